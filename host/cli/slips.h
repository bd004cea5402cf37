// Slips on a command line, and what was probably meant.
#pragma once

#include "cli/commands.h"

// These two report a word that means nothing, and return false.
bool slip_in_command(const char *word, BynineReport *report);
bool slip_in_flag(const Command *command, const char *word, BynineReport *report);

// Fails on --transparent=false, which GLib would take for --transparent.
bool slip_check_switches(char **words, BynineReport *report);

// Fails if an operand after the first looks like the rest of a name that lacks its quotes.
bool slip_check_operands(char **operands, BynineReport *report);
