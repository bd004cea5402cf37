// A north-up grid of square pixels in Web Mercator. The centre of the top left pixel is at 0.5, 0.5.
#pragma once

#include "base/geo.h"
#include "base/options.h"

// In pixels, from the top left.
typedef struct {
    int x, y, width, height;
} Rectangle;

typedef struct {
    double x, y;
} Point;

static inline Rectangle rectangle_around(Point centre, double radius) {
    return (Rectangle){(int)lround(centre.x - radius), (int)lround(centre.y - radius), (int)(2 * radius),
                       (int)(2 * radius)};
}

// Mercator's coordinates are in radians of the equator. A view may reach past the antimeridian.
typedef struct {
    double west, north; // of the top left corner
    double step;        // of one pixel
    int width, height;
} View;

// The Mercator coordinates, with the longitude within half a turn of `near_x`.
Point mercator_point(Coordinate at, double near_x);

// The closest view that shows all between two Mercator points, north-west and south-east, in its middle.
View view_around(Point north_west, Point south_east, int width, int height);
// The same for a box. The view's middle is within half a turn of `near_lon`.
View view_of_box(Box box, double near_lon, int width, int height);
// Less what it shows beside the box, so that its edges are the box's to a pixel.
View view_trimmed_to_box(Box box, double near_lon, int width, int height);
// The rectangle may reach outside the view.
View view_part(const View *view, Rectangle part);

Point view_point(const View *view, Coordinate at);
// The same, but drawn in where it is so far out that Cairo's coordinates would overflow.
Point view_point_for_cairo(const View *view, Coordinate at);
static inline bool view_shows(const View *view, Point pixel) {
    return pixel.x >= 0 && pixel.x < view->width && pixel.y >= 0 && pixel.y < view->height;
}

// Its edges.
Box view_box(const View *view);
Box view_unwrapped_box(const View *view);
// The longitude is not wrapped.
Coordinate view_coordinate(const View *view, Point pixel);
// The ground that a pixel spans at that height.
double view_pixel_m(const View *view, double y);
