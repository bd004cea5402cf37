// GEOS reads GeoJSON too, but refuses heights and features without a geometry, which GIS programs do write.
#include "render/geometry/clip.h"

#include "base/file.h"
#include "base/report.h"

#include <errno.h>
#include <jansson.h>

enum { MAX_CLIP_BYTES = 1 << 30 };

typedef struct {
    Geos *geos;
    const char *path;
    double near_lon;
    GPtrArray *polygons; // each valid by itself
    BynineReport *report;
} Reader;

static bool fail(const Reader *reader, const char *problem) {
    return report_fail(reader->report, "bad-clip", "--clip %s: %s", reader->path, problem);
}

static bool read_points(const Reader *reader, const json_t *ring, GArray *points) {
    if (json_array_size(ring) < 3)
        return fail(reader, "a polygon has a ring of fewer than three positions");
    for (size_t i = 0; i <= json_array_size(ring); i++) { // and the first again, should the ring be open
        Point at;
        if (json_unpack(json_array_get(ring, i % json_array_size(ring)), "[FF]", &at.x, &at.y) != 0)
            return fail(reader, "a polygon has a position that is not two numbers");
        if (fabs(at.x) > 360 || fabs(at.y) > 90)
            return fail(reader,
                        "its positions are not longitude and latitude; save it in WGS 84 (EPSG:4326)");
        g_array_append_val(points, at);
    }
    return true;
}

static bool add_polygon(Reader *reader, const json_t *rings) {
    GEOSContextHandle_t context = reader->geos->context;
    g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (size_t i = 0; i < json_array_size(rings); i++) {
        g_ptr_array_add(lists, g_array_new(FALSE, FALSE, sizeof(Point)));
        if (!read_points(reader, json_array_get(rings, i), lists->pdata[i]))
            return false;
    }
    if (!lists->len)
        return true;
    double turns = round((reader->near_lon - g_array_index((GArray *)lists->pdata[0], Point, 0).x) / 360);
    g_autofree GEOSGeometry **made = g_new(GEOSGeometry *, lists->len);
    for (guint i = 0; i < lists->len; i++) {
        GArray *points = lists->pdata[i];
        for (guint point = 0; point < points->len; point++)
            g_array_index(points, Point, point).x += 360 * turns;
        made[i] = geos_ring(reader->geos, points);
    }
    const GEOSGeometry *polygon =
        geos_keep(reader->geos, GEOSGeom_createPolygon_r(context, made[0], made + 1, lists->len - 1));
    const GEOSGeometry *valid = polygon ? geos_keep(reader->geos, GEOSMakeValid_r(context, polygon)) : NULL;
    if (!valid)
        return geos_fail(reader->geos, reader->report);
    g_ptr_array_extend_and_steal(reader->polygons, geos_polygons(reader->geos, valid));
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion): Jansson limits the depth
static bool add_object(Reader *reader, const json_t *object) {
    const char *type = json_string_value(json_object_get(object, "type"));
    const json_t *coordinates = json_object_get(object, "coordinates");
    if (g_strcmp0(type, "Polygon") == 0)
        return add_polygon(reader, coordinates);
    if (g_strcmp0(type, "Feature") == 0)
        return add_object(reader, json_object_get(object, "geometry"));
    for (size_t i = 0; g_strcmp0(type, "MultiPolygon") == 0 && i < json_array_size(coordinates); i++)
        if (!add_polygon(reader, json_array_get(coordinates, i)))
            return false;
    const json_t *members = json_object_get(object, "features") ?: json_object_get(object, "geometries");
    for (size_t i = 0; i < json_array_size(members); i++)
        if (!add_object(reader, json_array_get(members, i)))
            return false;
    return true;
}

static bool add_file(Reader *reader) {
    uint64_t bytes;
    g_autoptr(GString) text = file_read_text(reader->path, MAX_CLIP_BYTES, &bytes);
    if (!text)
        return fail(reader, bytes > MAX_CLIP_BYTES ? "it is over the limit of 1 GiB" : g_strerror(errno));
    json_error_t error;
    json_auto_t *root = json_loadb(text->str, text->len, 0, &error);
    if (!root)
        return report_fail(reader->report, "bad-json", "--clip %s line %d is not valid GeoJSON: %s",
                           reader->path, error.line, error.text);
    return add_object(reader, root) &&
           (reader->polygons->len || fail(reader, "it has no Polygon or MultiPolygon with an area"));
}

const GEOSGeometry *clip_read(Geos *geos, const char *path, double near_lon, BynineReport *report) {
    g_autoptr(GPtrArray) polygons = g_ptr_array_new();
    if (!add_file(&(Reader){geos, path, near_lon, polygons, report}))
        return NULL;
    const GEOSGeometry *all = geos_collect_copies(geos, GEOS_GEOMETRYCOLLECTION, polygons);
    const GEOSGeometry *area = all ? geos_keep(geos, GEOSUnaryUnion_r(geos->context, all)) : NULL;
    if (!area)
        geos_fail(geos, report);
    return area;
}
