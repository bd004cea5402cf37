// Writes the rows of a matrix, wherever they come from.
#pragma once

#include "base/common.h"

// Hands each origin's row to `on_row`, in order.
typedef bool RowSource(void *source, BynineRowFunction *on_row, void *user);

// As bynine_matrix_write does without the option "breakdown". Reads only the options and the points' ids.
bool matrix_write_rows(const BynineOptions *options, const ByninePoints *origins,
                       const ByninePoints *destinations, BynineFormat format, FILE *stream, RowSource *rows,
                       void *source, BynineReport *report);

// The first line of CSV, for an array of TravelColumn.
void matrix_append_header(GString *text, const GArray *columns);
