// Streams the records of a CSV file in order, while other threads read and parse ahead.
#pragma once

#include "csv/chunk.h"

// Returns the number of bytes read, 0 at the end, or -1. Called on any thread, one call at a time.
typedef ptrdiff_t ReadFunction(void *source, char *buffer, size_t size);

typedef struct Records Records;

// Skips a byte-order mark. The first line that is not blank must be the header.
Records *records_new(ReadFunction *read, void *source, char delimiter, unsigned threads);
void records_free(Records *records);

// The next record that has any text, valid until the next call; NULL at the end or after a failure.
const Record *records_next(Records *records);

// After the last record: the line that is longer than MAX_RECORD_BYTES, or 0.
uint32_t records_overlong_line(const Records *records);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Records, records_free)
