// The command line, read into the library's options and the few things that only the command has.
#pragma once

#include "cli/commands.h"

#include <glib.h>

typedef struct {
    const Command *command; // NULL with `version`, or with `help` for all commands
    bool help, version;
    BynineOptions *options;
    char **feeds; // or the shards to merge
    char **other_feeds, **scenarios;
    char *origins, *destinations, *shard;
    char *output, *summary, *snap_report;
    BynineFormat format; // set by outputs_settle
    bool quiet, timings;
} Arguments;

// `words` is NULL-terminated and starts with the program's name. Clear the arguments even on failure.
bool arguments_parse(Arguments *arguments, char **words, BynineReport *report);
void arguments_clear(Arguments *arguments);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arguments, arguments_clear)

static inline bool arguments_ask_for(const Arguments *arguments, unsigned command_bits) {
    return arguments->command->command & command_bits;
}
