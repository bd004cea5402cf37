// One column of a CSV file of points, or one property of GeoJSON features, kept as the text that it came in.
#pragma once

#include "base/common.h"

// What a file says of its numbers before any amount is read.
typedef enum {
    MARK_USUAL,   // 1.234 has a decimal point, and 1,234 could be either
    MARK_UNKNOWN, // semicolons between the fields: both could be either
    MARK_POINT,
    MARK_COMMA,
} DecimalMark;

typedef struct {
    char *name;
    bool is_typed; // its texts were not meant as numbers, whatever they look like
    DecimalMark mark;
    // In the order of the points, without the absent. Each is a byte of flags, its point if any was skipped,
    // and its text.
    GString *cells;
    uint32_t next_point;
} Column;

typedef struct {
    uint32_t point;
    bool is_json;     // the text spells a JSON value that is not a string
    const char *text; // NULL before the first cell and after the last
} Cell;

// The array frees its columns.
GPtrArray *columns_new(void);
Column *columns_add(GPtrArray *columns, const char *name, bool is_typed);

void column_append(Column *column, Cell cell);
// Starts from a cell of zeros. False after the last.
bool column_next(const Column *column, Cell *cell);
