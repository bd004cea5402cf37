// What a map must show, and the view that does.
#pragma once

#include "render/geometry/view.h"
#include "surface/surface.h"

// In Mercator coordinates.
typedef struct {
    Point north_west, south_east;
} Bounds;

// Of the place, and all that is reached within these whole minutes, on either side of a comparison.
Bounds bounds_reached(const Surface *surface, int max_minutes);
Bounds bounds_join(Bounds a, Bounds b);
// To what lies within the box, whose longitudes are not wrapped. False, with no change, if nothing does.
bool bounds_narrow(Bounds *bounds, Box box);

// With a margin.
View bounds_view(Bounds bounds, int width, int height);
