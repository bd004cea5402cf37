// Reads a column's numbers as spreadsheets, R and pandas write them, without guessing.
#pragma once

#include "io/column.h"

typedef enum { FIGURE_NUMBER, FIGURE_BLANK, FIGURE_AMBIGUOUS, FIGURE_TEXT } Figure;

// The mark that the column's own cells prove, or else its file's.
DecimalMark figures_mark(const Column *column);

// Sets the number only for FIGURE_NUMBER.
Figure figure_read(Cell cell, DecimalMark mark, double *number);
