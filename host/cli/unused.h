// Options that a command takes, but that would change nothing in this run.
#pragma once

#include "cli/arguments.h"

// Refuses them, or warns of the few that one list of options may well carry from run to run. Needs the
// format.
bool unused_check(const Arguments *arguments, BynineReport *report);
