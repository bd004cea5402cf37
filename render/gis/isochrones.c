// Marching squares. A ring has one point on each step from a pixel inside to a neighbour outside. The point
// never reaches either pixel, so rings do not touch; and it only moves outwards as the limit grows, so they
// nest.
#include "render/gis/isochrones.h"

#include "render/geometry/geojson.h"

#define LEAST_SHARE 0.05 // of a step, between its point and either end
// With larger pixels, that keeps the rings several steps of the grid apart, so rounding cannot pinch them.
#define COARSE_PIXEL_M 1.

typedef struct {
    int x, y;
} Pixel;

typedef struct {
    const float *seconds;
    const View *view;
    float limit_seconds;
    Geos *geos;
    GHashTable *traced; // from a step along a row, by its eastern pixel, to the rings of its polygon
} Tracer;

static float seconds_at(const Tracer *tracer, Pixel at) {
    const View *view = tracer->view;
    bool in_view = at.x >= 0 && at.x < view->width && at.y >= 0 && at.y < view->height;
    return in_view ? tracer->seconds[(size_t)at.y * (size_t)view->width + at.x] : INFINITY;
}

static bool is_inside(const Tracer *tracer, Pixel at) {
    return seconds_at(tracer, at) <= tracer->limit_seconds;
}

static void *step_key(const Tracer *tracer, int eastern_x, int y) {
    return GINT_TO_POINTER(y * (tracer->view->width + 1) + eastern_x);
}

static void add_point(const Tracer *tracer, Pixel in, Pixel out, GArray *points) {
    float near = seconds_at(tracer, in), far = seconds_at(tracer, out);
    double share = far < INFINITY ? (tracer->limit_seconds - near) / (far - near) : 0.5;
    share = CLAMP(share, LEAST_SHARE, 1 - LEAST_SHARE);
    Coordinate at = view_coordinate(
        tracer->view, (Point){in.x + 0.5 + share * (out.x - in.x), in.y + 0.5 + share * (out.y - in.y)});
    Point point = {at.lon, at.lat}, *last = (Point *)points->data + points->len;
    if (points->len >= 2 && ((last[-2].x == point.x && last[-1].x == point.x) ||
                             (last[-2].y == point.y && last[-1].y == point.y)))
        last[-1] = point;
    else
        g_array_append_val(points, point);
}

// Pixels that meet only at a corner are kept apart.
static void trace_ring(const Tracer *tracer, Pixel first_in, Pixel first_out, GPtrArray *rings) {
    g_autoptr(GArray) points = g_array_sized_new(FALSE, FALSE, sizeof(Point), 16);
    Pixel in = first_in, out = first_out;
    do {
        add_point(tracer, in, out, points);
        if (in.y == out.y)
            g_hash_table_insert(tracer->traced, step_key(tracer, MAX(in.x, out.x), in.y), rings);
        Pixel ahead = {in.y - out.y, out.x - in.x};
        Pixel next_in = {in.x + ahead.x, in.y + ahead.y}, next_out = {out.x + ahead.x, out.y + ahead.y};
        if (!is_inside(tracer, next_in)) {
            out = next_in;
        } else if (is_inside(tracer, next_out)) {
            in = next_out;
        } else {
            in = next_in;
            out = next_out;
        }
    } while (in.x != first_in.x || in.y != first_in.y || out.x != first_out.x || out.y != first_out.y);
    add_point(tracer, in, out, points);
    g_ptr_array_add(rings, geos_ring(tracer->geos, points));
}

// A ring that is first met on the way in is a shell. On the way out it is a hole, of the polygon last
// entered.
static void trace_row(const Tracer *tracer, int y, GPtrArray *polygons) {
    GPtrArray *entered = NULL;
    const float *row = tracer->seconds + (size_t)y * (size_t)tracer->view->width;
    for (int x = 0, width = tracer->view->width; x <= width; x++) {
        while (x < width && (row[x] <= tracer->limit_seconds) == (entered != NULL))
            x++;
        Pixel here = {x, y}, before = {x - 1, y};
        if (x == width && !entered)
            break;
        GPtrArray *rings = g_hash_table_lookup(tracer->traced, step_key(tracer, x, y));
        if (!rings && entered) {
            trace_ring(tracer, before, here, entered);
        } else if (!rings) {
            g_ptr_array_add(polygons, rings = g_ptr_array_new());
            trace_ring(tracer, here, before, rings);
        }
        entered = entered ? NULL : rings;
    }
}

static bool add_isochrone(json_t *features, const Isochrones *isochrones, int minutes, BynineReport *report) {
    const View *view = isochrones->view;
    g_autoptr(Geos) geos = geos_new();
    g_autoptr(GHashTable) traced = g_hash_table_new(NULL, NULL);
    GPtrArray *polygons = g_ptr_array_new();
    for (int y = 0; y < view->height; y++)
        trace_row(&(Tracer){isochrones->seconds, view, (float)(minutes * MINUTE), geos, traced}, y, polygons);
    for (guint i = 0; i < polygons->len; i++) {
        g_autoptr(GPtrArray) rings = polygons->pdata[i];
        GEOSGeometry **shell = (GEOSGeometry **)rings->pdata;
        polygons->pdata[i] = GEOSGeom_createPolygon_r(geos->context, *shell, shell + 1, rings->len - 1);
    }
    const GEOSGeometry *area = geos_keep(geos, geos_collect(geos, GEOS_MULTIPOLYGON, polygons));
    if (area && fmin(view_pixel_m(view, 0), view_pixel_m(view, view->height)) < COARSE_PIXEL_M)
        area = geojson_round_area(geos, area);
    return geojson_add_area(geos, features, area, json_pack("{si}", isochrones->property, minutes), report);
}

bool isochrones_write(const Isochrones *isochrones, FILE *stream, BynineReport *report) {
    const Breaks *breaks = isochrones->breaks;
    json_auto_t *features = json_array();
    for (int i = breaks->count - 1; i >= 0; i--)
        if (!add_isochrone(features, isochrones, breaks->minutes[i], report))
            return false;
    return geojson_write_features(features, isochrones->description, stream, report);
}
