// What --help prints. cmake/manual.awk makes the manual from it.
#pragma once

#include "cli/commands.h"

// Of the command, or of them all if it is NULL. Only a terminal gets wrapped lines, so grep finds whole ones.
void help_write(const Command *command, FILE *stream);
