// Tells the quotes that enclose a CSV field from stray ones. libcsv cannot: it reads on to the next quote,
// however many rows away that is.
#pragma once

#include "base/common.h"

enum { MAX_RECORD_BYTES = 1 << 16 };

typedef struct {
    char delimiter;
    char newline;             // '\r' in a file that has no '\n'
    size_t header_delimiters; // a line with this many could be a whole record
} Dialect;

// Learns the dialect from the start of a file.
Dialect dialect_of(const char *text, size_t length, char delimiter);

// Returns the length of the whole records at the start of the text, which is all of it `at_end`. Appends to
// `strays` the uint32_t offset of each quote that starts a field but is to be read as text.
size_t quotes_scan(Dialect dialect, const char *text, size_t length, bool at_end, GArray *strays);
