// The rail lines and names by which to find one's way on a table's map. The table keeps them as plain
// records, since it may outlive its network or be stored in a shard.
#pragma once

#include "render/transit/routes.h"
#include "table/table.h"

#include <cairo.h>

// What bynine_table_add_routes left, as far as it is in view. Its names last as long as the table.
Routes *backdrop_routes(const BynineTable *table, const View *view);
// Cairo's origin is the view's.
void backdrop_draw_lines(const Routes *routes, double scale, cairo_t *cairo);
