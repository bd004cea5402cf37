#include "render/geometry/bounds.h"

#define MARGIN_SHARE 0.025

Bounds bounds_of_box(Box box) {
    return (Bounds){mercator_point((Coordinate){box.north, box.west}, box.west * (G_PI / 180)),
                    mercator_point((Coordinate){box.south, box.east}, box.east * (G_PI / 180))};
}

Bounds bounds_join(Bounds a, Bounds b) {
    return (Bounds){{fmin(a.north_west.x, b.north_west.x), fmax(a.north_west.y, b.north_west.y)},
                    {fmax(a.south_east.x, b.south_east.x), fmin(a.south_east.y, b.south_east.y)}};
}

bool bounds_narrow(Bounds *bounds, Box box) {
    Bounds limit = bounds_of_box(box);
    Point north_west = limit.north_west, south_east = limit.south_east;
    Bounds both = {{fmax(bounds->north_west.x, north_west.x), fmin(bounds->north_west.y, north_west.y)},
                   {fmin(bounds->south_east.x, south_east.x), fmax(bounds->south_east.y, south_east.y)}};
    bool meet = both.north_west.x < both.south_east.x && both.north_west.y > both.south_east.y;
    if (meet)
        *bounds = both;
    return meet;
}

View bounds_view(Bounds bounds, int width, int height) {
    double margin_x = (bounds.south_east.x - bounds.north_west.x) * MARGIN_SHARE;
    double margin_y = (bounds.north_west.y - bounds.south_east.y) * MARGIN_SHARE;
    return view_around((Point){bounds.north_west.x - margin_x, bounds.north_west.y + margin_y},
                       (Point){bounds.south_east.x + margin_x, bounds.south_east.y - margin_y}, width,
                       height);
}
