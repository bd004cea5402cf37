#include "render/geometry/geos.h"

#include "base/report.h"

static void on_error(const char *message, void *context) {
    Geos *geos = context;
    if (!*geos->error)
        g_strlcpy(geos->error, message, sizeof geos->error);
}

Geos *geos_new(void) {
    Geos *geos = g_new(Geos, 1);
    *geos = (Geos){.context = GEOS_init_r(), .kept = g_ptr_array_new()};
    GEOSContext_setErrorMessageHandler_r(geos->context, on_error, geos);
    return geos;
}

void geos_free(Geos *geos) {
    if (!geos)
        return;
    for (guint i = 0; i < geos->kept->len; i++)
        GEOSGeom_destroy_r(geos->context, geos->kept->pdata[i]);
    g_ptr_array_unref(geos->kept);
    GEOS_finish_r(geos->context);
    g_free(geos);
}

const GEOSGeometry *geos_keep(Geos *geos, GEOSGeometry *geometry) {
    if (geometry)
        g_ptr_array_add(geos->kept, geometry);
    return geometry;
}

bool geos_fail(const Geos *geos, BynineReport *report) {
    return report_fail(report, "geometry-failed", "cannot compute the polygons: %s", geos->error);
}

GEOSGeometry *geos_collect(Geos *geos, int type, GPtrArray *parts) {
    GEOSGeometry *whole =
        GEOSGeom_createCollection_r(geos->context, type, (GEOSGeometry **)parts->pdata, parts->len);
    g_ptr_array_unref(parts);
    return whole;
}

const GEOSGeometry *geos_collect_copies(Geos *geos, int type, const GPtrArray *parts) {
    GPtrArray *copies = g_ptr_array_sized_new(parts->len);
    for (guint i = 0; i < parts->len; i++)
        g_ptr_array_add(copies, GEOSGeom_clone_r(geos->context, parts->pdata[i]));
    return geos_keep(geos, geos_collect(geos, type, copies));
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as collections nest
static void add_polygons(Geos *geos, const GEOSGeometry *geometry, GPtrArray *polygons) {
    int type = GEOSGeomTypeId_r(geos->context, geometry);
    if (type == GEOS_POLYGON && !GEOSisEmpty_r(geos->context, geometry))
        g_ptr_array_add(polygons, (void *)geometry);
    if (type == GEOS_MULTIPOLYGON || type == GEOS_GEOMETRYCOLLECTION)
        for (int i = 0; i < GEOSGetNumGeometries_r(geos->context, geometry); i++)
            add_polygons(geos, GEOSGetGeometryN_r(geos->context, geometry, i), polygons);
}

GPtrArray *geos_polygons(Geos *geos, const GEOSGeometry *geometry) {
    GPtrArray *polygons = g_ptr_array_new();
    add_polygons(geos, geometry, polygons);
    return polygons;
}

Box geos_box(Geos *geos, const GEOSGeometry *area) {
    Box box = {.given = true};
    GEOSGeom_getXMin_r(geos->context, area, &box.west);
    GEOSGeom_getYMin_r(geos->context, area, &box.south);
    GEOSGeom_getXMax_r(geos->context, area, &box.east);
    GEOSGeom_getYMax_r(geos->context, area, &box.north);
    return box;
}

GArray *geos_ring_points(Geos *geos, const GEOSGeometry *polygon, int ring) {
    GEOSContextHandle_t context = geos->context;
    if (ring > GEOSGetNumInteriorRings_r(context, polygon))
        return NULL;
    const GEOSGeometry *line =
        ring ? GEOSGetInteriorRingN_r(context, polygon, ring - 1) : GEOSGetExteriorRing_r(context, polygon);
    GArray *points = g_array_new(FALSE, FALSE, sizeof(Point));
    g_array_set_size(points, (guint)GEOSGetNumCoordinates_r(context, line));
    GEOSCoordSeq_copyToBuffer_r(context, GEOSGeom_getCoordSeq_r(context, line), (double *)points->data, 0, 0);
    return points;
}

GEOSGeometry *geos_ring(Geos *geos, const GArray *points) {
    return GEOSGeom_createLinearRing_r(
        geos->context,
        GEOSCoordSeq_copyFromBuffer_r(geos->context, (double *)points->data, points->len, 0, 0));
}

const GEOSGeometry *geos_rectangle(Geos *geos, Point least, Point most) {
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(Point));
    Point ring[] = {least, {most.x, least.y}, most, {least.x, most.y}, least};
    g_array_append_vals(corners, ring, G_N_ELEMENTS(ring));
    return geos_keep(geos, GEOSGeom_createPolygon_r(geos->context, geos_ring(geos, corners), NULL, 0));
}

// An edge is straight in degrees, so a long one bends in Mercator.
static void trace_ring(const GArray *points, const View *view, cairo_t *cairo) {
    const double step_degrees = 0.01;
    cairo_new_sub_path(cairo);
    for (const Point *from = (Point *)points->data, *to = from + 1; to < (Point *)points->data + points->len;
         from++, to++) {
        int steps = 1 + (int)(fmin(fabs(to->x - from->x), fabs(to->y - from->y)) / step_degrees);
        for (int i = 0; i < steps; i++) {
            double lon = from->x + (to->x - from->x) * i / steps,
                   lat = from->y + (to->y - from->y) * i / steps;
            Point at = mercator_point((Coordinate){lat, lon}, lon * (G_PI / 180));
            cairo_line_to(cairo, (at.x - view->west) / view->step, (view->north - at.y) / view->step);
        }
    }
    cairo_close_path(cairo);
}

void geos_trace(Geos *geos, const GEOSGeometry *area, const View *view, cairo_t *cairo) {
    // Cairo's coordinates overflow far from the view. The margin hides the cut from a stroke.
    const int margin = 200;
    Coordinate north_west = view_coordinate(view, (Point){-margin, -margin});
    Coordinate south_east = view_coordinate(view, (Point){view->width + margin, view->height + margin});
    GEOSGeometry *near =
        GEOSClipByRect_r(geos->context, area, north_west.lon, south_east.lat, south_east.lon, north_west.lat);
    g_autoptr(GPtrArray) polygons = geos_polygons(geos, near ?: area);
    for (guint i = 0; i < polygons->len; i++) {
        GArray *points;
        for (int ring = 0; (points = geos_ring_points(geos, polygons->pdata[i], ring)); ring++) {
            trace_ring(points, view, cairo);
            g_array_unref(points);
        }
    }
    cairo_set_fill_rule(cairo, CAIRO_FILL_RULE_EVEN_ODD);
    GEOSGeom_destroy_r(geos->context, near);
}
