// Points from the text of a file, and tables of made-up results for them.
#pragma once

#include "io/points.h"
#include "support/support.h"
#include "table/table.h"

// Takes ' for ". A source that starts with "grid:" lies around a stop at 43,-79.
ByninePoints *results_points(const char *text);

// Adds a measure to the table, or to a new one if it is NULL. With `before`, the values are those after.
BynineTable *results_add(BynineTable *table, const char *name, MeasureKind kind, uint32_t count,
                         const double *values, const double *before);

bool results_write(const BynineTable *table, const ByninePoints *points, const char *options,
                   const char *path, BynineReport *report);
