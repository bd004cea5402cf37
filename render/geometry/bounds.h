// What a map must show, and the view that does.
#pragma once

#include "render/geometry/view.h"

// In Mercator coordinates.
typedef struct {
    Point north_west, south_east;
} Bounds;

// Its longitudes are not wrapped.
Bounds bounds_of_box(Box box);
Bounds bounds_join(Bounds a, Bounds b);
// To what lies within the box, whose longitudes are not wrapped. False, with no change, if nothing does.
bool bounds_narrow(Bounds *bounds, Box box);

// With a margin.
View bounds_view(Bounds bounds, int width, int height);
