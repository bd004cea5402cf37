// Reads one file of a feed row by row, with its columns in the order that the loader asks for.
#pragma once

#include "load/loader.h"

enum { MAX_TABLE_COLUMNS = 12 };

// A field is "" where the row or the file lacks it. Return false to stop.
typedef bool RowFunction(Loader *loader, const char *const *field, void *context);

typedef struct {
    const char *file;
    const char *columns[MAX_TABLE_COLUMNS + 1]; // ends in NULL
    unsigned required_columns;                  // so many of the first must be in the header
    uint32_t max_rows;                          // 0 for MAX_TABLE_ROWS
    RowFunction *on_row;
} Table;

// A file that is absent or empty has no rows. False if reading failed, or the row function stopped it.
bool table_read(Loader *loader, const Table *table, void *context);
