// Keeps text from feeds and files as text, wherever it is written.
#pragma once

#include "base/common.h"

// A copy for one line of a terminal or a picture: valid UTF-8, with control codes spelled out as \x1b.
char *text_printable(const char *text);

// Appends one CSV field: quoted if it must be, and behind an apostrophe if a spreadsheet would run it.
void text_append_csv(GString *line, const char *text);

// How many of these bytes equal `wanted`.
size_t text_count(const char *text, size_t length, char wanted);

// The length of the byte-order mark at its start, or 0.
size_t text_mark_bytes(const char *text, size_t length);

// Copies as many whole characters as fit.
void text_copy(char *to, size_t room, const char *valid_text);
