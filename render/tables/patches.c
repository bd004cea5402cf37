// Patches are painted with hard edges, which leave no seams between neighbours, on a finer image that is then
// shrunk.
#include "render/tables/patches.h"

#include "render/page/type.h"
#include "render/tables/quantile.h"
#include "table/phrases.h"

#include <jansson.h>

// In pixels at scale 1.
#define DOT_RADIUS 11.
#define LEAST_RADIUS 3.
#define OUTLINED_AREA 400. // of the map, for each polygon

#define LEAST_SPAN (400 / EARTH_RADIUS_M)
#define WIDEST_SHARE 0.05 // of the bounds, for a radius

enum { MOST_NAMED = 50, SAMPLE_COUNT = 200, NEIGHBOUR_COUNT = 3, MOST_FINE_PIXELS = 1 << 24 };

static bool is_bare(const ByninePoints *points, uint32_t point) {
    return points->cell.lat == 0 && !points_polygon(points, point, 0);
}

static Coordinate corner_of(const json_t *ring, size_t index) {
    const json_t *position = json_array_get(ring, index);
    return (Coordinate){json_number_value(json_array_get(position, 1)),
                        json_number_value(json_array_get(position, 0))};
}

// ---- Extents

static void include(Bounds *bounds, Coordinate at, double near_x) {
    Point point = mercator_point(at, near_x);
    *bounds = bounds_join(*bounds, (Bounds){point, point});
}

static void include_shape(Bounds *bounds, const ByninePoints *points, uint32_t point, double near_x) {
    const json_t *rings;
    for (size_t polygon = 0; (rings = points_polygon(points, point, polygon)); polygon++)
        for (size_t i = 0; i < json_array_size(json_array_get(rings, 0)); i++)
            include(bounds, corner_of(json_array_get(rings, 0), i), near_x);
}

// To the farthest of its nearest few, not counting any at the same spot.
static double neighbour_distance(const Point *all, uint32_t count, Point from) {
    double nearest[NEIGHBOUR_COUNT] = {INFINITY, INFINITY, INFINITY}; // squared, and descending
    for (const Point *other = all; other < all + count; other++) {
        double squared =
            (other->x - from.x) * (other->x - from.x) + (other->y - from.y) * (other->y - from.y);
        if (squared >= nearest[0] || squared == 0)
            continue;
        int rank = 0;
        for (; rank + 1 < NEIGHBOUR_COUNT && squared < nearest[rank + 1]; rank++)
            nearest[rank] = nearest[rank + 1];
        nearest[rank] = squared;
    }
    return sqrt(nearest[0]);
}

// Just enough to close the gaps between nearly all points. The corner of a square is 0.71 sides from its
// centre.
static double closing_radius(const Point *all, uint32_t count) {
    double distances[SAMPLE_COUNT];
    uint32_t samples = MIN(count, SAMPLE_COUNT);
    for (uint32_t i = 0; i < samples; i++)
        distances[i] = neighbour_distance(all, count, all[(uint64_t)i * count / samples]);
    return 0.75 * quantile_of(distances, samples, 0.95);
}

static Bounds widened(Bounds bounds, double x, double y) {
    return (Bounds){{bounds.north_west.x - x, bounds.north_west.y + y},
                    {bounds.south_east.x + x, bounds.south_east.y - y}};
}

Patches patches_find(const ByninePoints *points) {
    double near_x = points->at[0].lon * (G_PI / 180);
    Bounds bounds = {{INFINITY, -INFINITY}, {-INFINITY, INFINITY}};
    g_autofree Point *centres = g_new(Point, points->count);
    bool all_bare = true;
    for (uint32_t point = 0; point < points->count; point++) {
        centres[point] = mercator_point(points->at[point], near_x);
        bounds = bounds_join(bounds, (Bounds){centres[point], centres[point]});
        include_shape(&bounds, points, point, near_x);
        all_bare &= is_bare(points, point);
    }
    double span = fmax(bounds.south_east.x - bounds.north_west.x, bounds.north_west.y - bounds.south_east.y);
    double radius = all_bare ? closing_radius(centres, points->count) : 0;
    if (radius > WIDEST_SHARE * span)
        radius = 0;
    double margin = radius + points->cell.lon * (G_PI / 360) + fmax(0, LEAST_SPAN - span) / 2;
    return (Patches){points, widened(bounds, margin, margin), radius};
}

// ---- Painting

typedef struct {
    View view;
    uint32_t *pixels; // in rows of the view's width
} Canvas;

// The first pixel whose centre is not before the coordinate.
static int pixel_from(double coordinate, int count) {
    return (int)ceil(CLAMP(coordinate - 0.5, 0, count));
}

// A cell that is smaller than a pixel still gets one.
static void paint_square(const Canvas *canvas, Box box, uint32_t colour) {
    const View *view = &canvas->view;
    Point from = view_point(view, (Coordinate){box.north, box.west}),
          to = view_point(view, (Coordinate){box.south, box.east});
    int left = pixel_from(from.x, view->width), right = pixel_from(fmax(to.x, from.x + 1), view->width);
    int bottom = pixel_from(fmax(to.y, from.y + 1), view->height);
    for (int y = pixel_from(from.y, view->height); y < bottom; y++)
        for (int x = left; x < right; x++)
            canvas->pixels[(size_t)y * view->width + x] = colour;
}

// `closeness` holds, for each pixel, the squared radius less the squared distance to its nearest point so
// far.
static void paint_disc(const Canvas *canvas, float *closeness, Point centre, double radius, uint32_t colour) {
    const View *view = &canvas->view;
    int left = pixel_from(centre.x - radius, view->width), right = pixel_from(centre.x + radius, view->width);
    int bottom = pixel_from(centre.y + radius, view->height);
    float middle = (float)(centre.x - 0.5);
    for (int y = pixel_from(centre.y - radius, view->height); y < bottom; y++) {
        float room = (float)(radius * radius - pow(y + 0.5 - centre.y, 2));
        float *best = closeness + (size_t)y * view->width;
        uint32_t *row = canvas->pixels + (size_t)y * view->width;
        for (int x = left; x < right; x++) {
            float own = room - ((float)x - middle) * ((float)x - middle);
            row[x] = own > best[x] ? colour : row[x];
            best[x] = MAX(own, best[x]);
        }
    }
}

static void trace_polygons(const ByninePoints *points, uint32_t point, const View *view, cairo_t *cairo) {
    const json_t *rings;
    for (size_t polygon = 0; (rings = points_polygon(points, point, polygon)); polygon++) {
        for (size_t ring = 0; ring < json_array_size(rings); ring++) {
            const json_t *corners = json_array_get(rings, ring);
            cairo_new_sub_path(cairo);
            for (size_t i = 0; i < json_array_size(corners); i++) {
                Point at = view_point_for_cairo(view, corner_of(corners, i));
                cairo_line_to(cairo, at.x, at.y);
            }
            cairo_close_path(cairo);
        }
    }
}

static void paint_polygons(const ByninePoints *points, const uint32_t *colours, const View *view,
                           cairo_surface_t *image) {
    cairo_t *cairo = cairo_create(image);
    cairo_set_antialias(cairo, CAIRO_ANTIALIAS_NONE);
    cairo_set_fill_rule(cairo, CAIRO_FILL_RULE_EVEN_ODD);
    for (uint32_t point = 0; point < points->count; point++) {
        if (colours[point] && points_polygon(points, point, 0)) {
            trace_polygons(points, point, view, cairo);
            set_colour(cairo, colour_from_hex(colours[point]), 1);
            cairo_fill(cairo);
        }
    }
    cairo_destroy(cairo);
}

// False if memory runs out.
static bool paint(const Patches *patches, const uint32_t *colours, const View *view, double scale,
                  cairo_surface_t *image) {
    const ByninePoints *points = patches->points;
    g_autofree float *closeness = g_try_new0(float, (size_t)view->width * view->height);
    if (!closeness || cairo_surface_status(image) != CAIRO_STATUS_SUCCESS)
        return false;
    paint_polygons(points, colours, view, image);
    cairo_surface_flush(image);
    Canvas canvas = {*view, (uint32_t *)cairo_image_surface_get_data(image)};
    double radius =
        patches->radius ? fmax(patches->radius / view->step, LEAST_RADIUS * scale) : DOT_RADIUS * scale;
    for (uint32_t point = 0; point < points->count; point++) {
        if (is_bare(points, point))
            paint_disc(&canvas, closeness, view_point(view, points->at[point]), radius, colours[point]);
        else if (!points_polygon(points, point, 0))
            paint_square(&canvas, points_cell_box(points, point), colours[point]);
    }
    cairo_surface_mark_dirty(image);
    return true;
}

void patches_draw(const Patches *patches, const uint32_t *colours, const View *view, double scale,
                  cairo_t *cairo) {
    int fineness = 4. * view->width * view->height <= MOST_FINE_PIXELS ? 2 : 1;
    View fine = {view->west, view->north, view->step / fineness, view->width * fineness,
                 view->height * fineness};
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, fine.width, fine.height);
    if (!paint(patches, colours, &fine, scale * fineness, image)) {
        cairo_surface_destroy(image);
        image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, -1, -1); // a surface in error
    }
    cairo_surface_set_device_scale(image, fineness, fineness);
    cairo_set_source_surface(cairo, image, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cairo), CAIRO_FILTER_BILINEAR);
    cairo_surface_destroy(image);
    cairo_paint(cairo);
}

static bool shows_dot(const Patches *patches, uint32_t point, const View *view) {
    return patches->radius == 0 && is_bare(patches->points, point) &&
           view_shows(view, view_point(view, patches->points->at[point]));
}

void patches_outline(const Patches *patches, const View *view, double scale, cairo_t *cairo) {
    const ByninePoints *points = patches->points;
    uint32_t shown = 0;
    for (uint32_t point = 0; point < points->count; point++)
        shown += view_shows(view, view_point(view, points->at[point]));
    if (shown * OUTLINED_AREA * scale * scale > (double)view->width * view->height)
        return;
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_BEVEL);
    for (uint32_t point = 0; point < points->count; point++) {
        Point at = view_point(view, points->at[point]);
        bool is_dot = shows_dot(patches, point, view);
        if (is_dot)
            cairo_arc(cairo, at.x, at.y, DOT_RADIUS * scale, 0, 2 * G_PI);
        trace_polygons(points, point, view, cairo);
        set_colour(cairo, colour_from_hex(INK_RGB), is_dot ? 0.8 : 0.25);
        cairo_set_line_width(cairo, (is_dot ? 1.4 : 0.7) * scale);
        cairo_stroke(cairo);
    }
}

bool patches_name_dots(const Patches *patches, const View *view, Labels *labels, cairo_t *cairo) {
    const ByninePoints *points = patches->points;
    double radius = DOT_RADIUS * labels->typesetter->scale;
    uint32_t dots[MOST_NAMED], count = 0;
    for (uint32_t point = 0; point < points->count; point++) {
        if (!shows_dot(patches, point, view))
            continue;
        if (count == MOST_NAMED)
            return false;
        dots[count++] = point;
        labels_avoid(labels, rectangle_around(view_point(view, points->at[point]), radius));
    }
    for (uint32_t i = 0; i < count; i++) {
        g_autofree char *id = phrase_name(points->ids[dots[i]]);
        labels_draw_beside(labels, cairo, id, (TextStyle){20, false, INK_RGB},
                           view_point(view, points->at[dots[i]]), 1.3 * radius);
    }
    return count > 0;
}
