#include "render/geometry/geojson.h"

#include "base/report.h"

#define GRID_DEGREES (1 / GRID_STEPS_PER_DEGREE)

enum { SIGNIFICANT_DIGITS = 10 }; // of 179.9999999

static bool is_anticlockwise(const GArray *points) {
    const Point *at = (const Point *)points->data;
    double area = 0;
    for (guint i = 2; i < points->len; i++)
        area += (at[i - 1].x - at->x) * (at[i].y - at->y) - (at[i].x - at->x) * (at[i - 1].y - at->y);
    return area > 0;
}

static json_t *ring_json(const GArray *points, bool is_shell, int turns) {
    json_t *ring = json_array();
    bool reversed = is_anticlockwise(points) != is_shell;
    for (guint i = 0; i < points->len; i++) {
        Point at = g_array_index(points, Point, reversed ? points->len - 1 - i : i);
        at = geos_on_grid(at.x - 360 * turns, at.y);
        json_array_append_new(ring, json_pack("[ff]", at.x, at.y));
    }
    return ring;
}

// Adds the part that lies that many whole turns east of where GeoJSON wants it.
static bool add_turn(Geos *geos, json_t *polygons, const GEOSGeometry *area, int turns, bool must_cut) {
    GEOSContextHandle_t context = geos->context;
    if (must_cut) {
        const GEOSGeometry *world =
            geos_rectangle(geos, (Point){360 * turns - 180, -90}, (Point){360 * turns + 180, 90});
        area = geos_keep(geos, GEOSIntersectionPrec_r(context, area, world, GRID_DEGREES));
    }
    if (!area)
        return false;
    g_autoptr(GPtrArray) parts = geos_polygons(geos, area);
    for (guint i = 0; i < parts->len; i++) {
        json_t *rings = json_array();
        GArray *points;
        for (int ring = 0; (points = geos_ring_points(geos, parts->pdata[i], ring)); ring++) {
            json_array_append_new(rings, ring_json(points, ring == 0, turns));
            g_array_unref(points);
        }
        json_array_append_new(polygons, rings);
    }
    return true;
}

const GEOSGeometry *geojson_round_area(Geos *geos, const GEOSGeometry *area) {
    g_autoptr(GPtrArray) polygons = geos_polygons(geos, area);
    area = geos_collect_copies(geos, GEOS_MULTIPOLYGON, polygons);
    return area ? geos_keep(geos, GEOSGeom_setPrecision_r(geos->context, area, GRID_DEGREES, 0)) : NULL;
}

bool geojson_add_area(Geos *geos, json_t *features, const GEOSGeometry *area, json_t *properties,
                      BynineReport *report) {
    json_t *polygons = json_array();
    json_array_append_new(features, json_pack("{ss so s{ss so}}", "type", "Feature", "properties", properties,
                                              "geometry", "type", "MultiPolygon", "coordinates", polygons));
    if (!area)
        return geos_fail(geos, report);
    if (GEOSisEmpty_r(geos->context, area))
        return true;
    Box box = geos_box(geos, area);
    int first = (int)floor((box.west + 180) / 360), last = (int)ceil((box.east - 180) / 360);
    for (int turns = first; turns <= last; turns++)
        if (!add_turn(geos, polygons, area, turns, first < last))
            return geos_fail(geos, report);
    return true;
}

bool geojson_write_features(json_t *features, const char *description, FILE *stream, BynineReport *report) {
    json_auto_t *collection = json_pack("{ss ss sO}", "type", "FeatureCollection", "description", description,
                                        "features", features);
    (void)json_dumpf(collection, stream, JSON_COMPACT | JSON_REAL_PRECISION(SIGNIFICANT_DIGITS));
    (void)fputc('\n', stream); // the stream keeps its error
    return report_written(report, stream);
}
