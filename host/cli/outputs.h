// What a run will write, settled before anything is loaded.
#pragma once

#include "cli/arguments.h"

// Chooses the format. Refuses files that would replace others of the run.
bool outputs_settle(Arguments *arguments, BynineReport *report);

static inline bool is_standard_output(const char *path) {
    return !path || g_str_equal(path, "-");
}
