// Named coordinates, with the columns and shapes that came with them: the origins and destinations of a
// matrix.
#pragma once

#include "base/geo.h"
#include "base/options.h"

struct json_t;

struct ByninePoints {
    uint32_t count; // at least 1
    const char **ids;
    Coordinate *at;
    GStringChunk *text; // holds the ids and the source

    // For messages: "homes.csv", "line", and each point's line.
    const char *source, *unit;
    uint32_t *positions;

    GPtrArray *columns; // Column
    GPtrArray *shapes;  // json_t: each point's GeoJSON geometry, or NULL; empty if none has one
    Coordinate cell;    // the degrees that a grid's cells measure; otherwise 0
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ByninePoints, bynine_points_free)

// A copy of `count` points, at least 1, with all that they carry.
ByninePoints *points_slice(const ByninePoints *points, uint32_t first, uint32_t count);

// Of a grid. Neighbours share their edges exactly.
Box points_cell_box(const ByninePoints *points, uint32_t index);
// The rings of one of the polygons in a point's shape, for `polygon` 0, 1, ... until NULL.
const struct json_t *points_polygon(const ByninePoints *points, uint32_t index, size_t polygon);

// A column's value for each point, found by the name that `option`, such as "weight", gave. Free the array,
// but not its texts. Amounts are finite and not negative, and 0 where blank; texts are "" where blank.
double *points_amounts(const ByninePoints *points, const char *column, const char *option,
                       BynineReport *report);
const char **points_texts(const ByninePoints *points, const char *column, const char *option,
                          BynineReport *report);

bool points_have_column(const ByninePoints *points, const char *column);
