// The command line, read into the library's options and the few things that only the command has.
#pragma once

#include <bynine.h>

#include <glib.h>

typedef struct {
    BynineCommand command;
    char *help; // if set, there is nothing to do but print it
    BynineOptions *options;
    char **feeds; // or the shards to merge
    char **other_feeds, **scenarios;
    char *origins, *destinations, *shard;
    char *output, *summary, *snap_report;
    BynineFormat format;
    gboolean quiet, timings;
} Arguments;

// `words` is NULL-terminated and starts with the program's name. Clear the arguments even on failure.
bool arguments_parse(Arguments *arguments, char **words, BynineReport *report);
void arguments_clear(Arguments *arguments);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arguments, arguments_clear)
