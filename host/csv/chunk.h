// A run of whole CSV records, and their fields as libcsv reads them.
#pragma once

#include "csv/quotes.h"

enum { CHUNK_BYTES = 4 * MAX_RECORD_BYTES };

typedef struct {
    const char *const *fields; // without quotes or surrounding spaces
    uint32_t field_count;
    uint32_t bytes; // of the fields, each with its NUL
    uint32_t line;  // where it starts, from 1
    bool has_stray_quote;
} Record;

typedef struct {
    // Set before parsing, which overwrites the text with the fields.
    char text[CHUNK_BYTES + 1];
    size_t length;
    uint32_t first_line;
    GArray *strays; // from quotes_scan

    size_t longest_length; // `fields` has room for any text this long
    const char **fields;
    Record *records; // those that have any text
    size_t record_count, record_room;
    uint32_t overlong_line; // where the records stop short, at one over MAX_RECORD_BYTES; or 0
} Chunk;

Chunk *chunk_new(void);
void chunk_free(Chunk *chunk);
void chunk_parse(Chunk *chunk, Dialect dialect);
