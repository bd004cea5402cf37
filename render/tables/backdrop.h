// The rail lines and names by which to find one's way on a table's map. The table keeps them as plain
// records, since it may outlive its network or be stored in a shard.
#pragma once

#include "render/type.h"
#include "render/view.h"
#include "table/table.h"

BYNINE_API void bynine_table_add_routes(BynineTable *table, const BynineNetwork *network,
                                        const BynineOptions *options);

// Cairo's origin is the view's. `line_scale` is 1 for the lines of a whole page.
void backdrop_draw(const BynineTable *table, const View *view, Typesetter *typesetter, double line_scale,
                   cairo_t *cairo);
