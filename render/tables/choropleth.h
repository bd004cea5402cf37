// Results for points as a PNG: one map, or a small one for each measure.
#pragma once

#include "io/points.h"
#include "table/table.h"

// Finds before the question is asked what would keep its answer from being drawn.
bool choropleth_check(const BynineOptions *options, bool is_change, BynineReport *report);

bool choropleth_write(const BynineTable *table, const ByninePoints *points, const BynineOptions *options,
                      FILE *stream, BynineReport *report);
