// Gathers points from any source, and checks each as it comes.
#pragma once

#include "base/ids.h"
#include "io/column.h"
#include "io/points.h"

enum { MAX_POINTS = 20 * 1000 * 1000 };

typedef struct {
    const char *source, *unit; // for messages, such as "homes.csv" and "line"
    BynineReport *report;
    Ids ids;
    GArray *at, *positions;
    GPtrArray *columns, *shapes;
    Coordinate cell;
} PointList;

PointList point_list_new(const char *source, const char *unit, BynineReport *report);
void point_list_clear(PointList *list);

// `position` is the point's line, or whatever else the unit is.
bool point_list_add(PointList *list, uint32_t position, const char *id, Coordinate at);
// Fails with a message that starts with the source and the position.
bool point_list_fail(const PointList *list, uint32_t position, const char *name, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
// NULL if there are no points.
ByninePoints *point_list_finish(PointList *list);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PointList, point_list_clear)

// The readers take valid UTF-8 with a NUL after it.
bool points_from_csv(PointList *list, const char *text, size_t length);
bool points_from_geojson(PointList *list, const char *text, size_t length);

// `size` is the text after "grid:".
bool points_from_grid(PointList *list, const char *size, const BynineNetwork *network,
                      const BynineOptions *options);
