#include "render/geometry/view.h"

// Mercator has no place for the poles.
#define MAX_LATITUDE 89.9

Point mercator_point(Coordinate at, double near_x) {
    double lat = CLAMP(at.lat, -MAX_LATITUDE, MAX_LATITUDE) * (G_PI / 180);
    return (Point){near_x + remainder(at.lon * (G_PI / 180) - near_x, 2 * G_PI), asinh(tan(lat))};
}

View view_around(Point north_west, Point south_east, int width, int height) {
    double step = fmax((south_east.x - north_west.x) / width, (north_west.y - south_east.y) / height);
    return (View){.west = (north_west.x + south_east.x - step * width) / 2,
                  .north = (north_west.y + south_east.y + step * height) / 2,
                  .step = step,
                  .width = width,
                  .height = height};
}

static void box_corners(Box box, double near_lon, Point *north_west, Point *south_east) {
    double half_span = (box.east - box.west + (box.east < box.west ? 360 : 0)) / 2 * (G_PI / 180);
    Coordinate north = {box.north, box.west + half_span * (180 / G_PI)}, south = {box.south, north.lon};
    *north_west = mercator_point(north, near_lon * (G_PI / 180));
    *south_east = mercator_point(south, near_lon * (G_PI / 180));
    north_west->x -= half_span;
    south_east->x += half_span;
}

View view_of_box(Box box, double near_lon, int width, int height) {
    Point north_west, south_east;
    box_corners(box, near_lon, &north_west, &south_east);
    return view_around(north_west, south_east, width, height);
}

View view_trimmed_to_box(Box box, double near_lon, int width, int height) {
    Point north_west, south_east;
    box_corners(box, near_lon, &north_west, &south_east);
    double step = view_around(north_west, south_east, width, height).step;
    return (View){north_west.x, north_west.y, step, MAX(1, (int)lround((south_east.x - north_west.x) / step)),
                  MAX(1, (int)lround((north_west.y - south_east.y) / step))};
}

View view_part(const View *view, Rectangle part) {
    return (View){view->west + part.x * view->step, view->north - part.y * view->step, view->step, part.width,
                  part.height};
}

Point view_point(const View *view, Coordinate at) {
    Point point = mercator_point(at, view->west + view->step * view->width / 2);
    return (Point){(point.x - view->west) / view->step, (view->north - point.y) / view->step};
}

Point view_point_for_cairo(const View *view, Coordinate at) {
    const double farthest = 4e6;
    Point point = view_point(view, at);
    return (Point){CLAMP(point.x, -farthest, farthest), CLAMP(point.y, -farthest, farthest)};
}

Coordinate view_coordinate(const View *view, Point pixel) {
    return (Coordinate){.lat = atan(sinh(view->north - pixel.y * view->step)) * (180 / G_PI),
                        .lon = (view->west + pixel.x * view->step) * (180 / G_PI)};
}

double view_pixel_m(const View *view, double y) {
    return EARTH_RADIUS_M * view->step / cosh(view->north - y * view->step);
}

Box view_unwrapped_box(const View *view) {
    Coordinate north_west = view_coordinate(view, (Point){0, 0});
    Coordinate south_east = view_coordinate(view, (Point){view->width, view->height});
    return (Box){true, north_west.lon, south_east.lat, south_east.lon, north_west.lat};
}

Box view_box(const View *view) {
    Box box = view_unwrapped_box(view);
    if (box.east - box.west >= 360)
        return (Box){true, -180, box.south, 180, box.north};
    return (Box){true, remainder(box.west, 360), box.south, remainder(box.east, 360), box.north};
}
