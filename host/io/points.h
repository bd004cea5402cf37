// Named coordinates: the origins and destinations of a matrix.
#pragma once

#include "base/geo.h"

struct ByninePoints {
    uint32_t count; // at least 1
    const char **ids;
    Coordinate *at;
    GStringChunk *text; // holds the ids
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ByninePoints, bynine_points_free)

// A column's value for each point, found by the name that `option` gave. Free the array, but not its texts.
// Amounts are finite and not negative, and 0 where blank; texts are "" where blank.
double *points_amounts(const ByninePoints *points, const char *column, const char *option,
                       BynineReport *report);
const char **points_texts(const ByninePoints *points, const char *column, const char *option,
                          BynineReport *report);

bool points_have_column(const ByninePoints *points, const char *column);
