// Points from GeoJSON features. A polygon stands for its centroid.
#include "base/literal.h"
#include "base/report.h"
#include "io/point_list.h"

#define GEOMETRY_RULE "must be one point, or polygons with an area, with numbers as coordinates"

// Sums of the triangles between an origin and each edge. An origin on the shape keeps the digits that count.
typedef struct {
    bool has_origin;
    Coordinate origin;
    double area, lat_moment, lon_moment;
} Centroid;

static bool read_position(const json_t *position, Coordinate *at) {
    const json_t *lon = json_array_get(position, 0), *lat = json_array_get(position, 1);
    *at = (Coordinate){json_number_value(lat), json_number_value(lon)};
    return json_is_number(lon) && json_is_number(lat);
}

// Files wind their rings either way, so a ring's place in its polygon says whether it is a hole.
static bool add_ring(Centroid *centroid, const json_t *ring, bool is_hole) {
    double area = 0, lat_moment = 0, lon_moment = 0;
    size_t count = json_array_size(ring);
    for (size_t i = 0; i < count; i++) {
        Coordinate a, b;
        if (!read_position(json_array_get(ring, i), &a) ||
            !read_position(json_array_get(ring, (i + 1) % count), &b))
            return false;
        if (!centroid->has_origin)
            *centroid = (Centroid){.has_origin = true, .origin = a};
        double ax = remainder(a.lon - centroid->origin.lon, 360), ay = a.lat - centroid->origin.lat;
        double bx = remainder(b.lon - centroid->origin.lon, 360), by = b.lat - centroid->origin.lat;
        double cross = ax * by - bx * ay;
        area += cross;
        lon_moment += cross * (ax + bx) / 3;
        lat_moment += cross * (ay + by) / 3;
    }
    double sign = (area < 0) == is_hole ? 1 : -1;
    centroid->area += sign * area;
    centroid->lat_moment += sign * lat_moment;
    centroid->lon_moment += sign * lon_moment;
    return true;
}

static bool add_polygon(Centroid *centroid, const json_t *rings) {
    for (size_t i = 0; i < json_array_size(rings); i++)
        if (!add_ring(centroid, json_array_get(rings, i), i > 0))
            return false;
    return true;
}

static bool has_type(const json_t *object, const char *type) {
    return g_strcmp0(json_string_value(json_object_get(object, "type")), type) == 0;
}

static const json_t *polygon_of(const json_t *geometry, size_t index) {
    const json_t *coordinates = json_object_get(geometry, "coordinates");
    if (has_type(geometry, "MultiPolygon"))
        return json_array_get(coordinates, index);
    return index == 0 && has_type(geometry, "Polygon") ? coordinates : NULL;
}

const json_t *points_polygon(const ByninePoints *points, uint32_t index, size_t polygon) {
    return points->shapes->len ? polygon_of(points->shapes->pdata[index], polygon) : NULL;
}

static bool locate(const json_t *geometry, Coordinate *at) {
    const json_t *coordinates = json_object_get(geometry, "coordinates");
    if (has_type(geometry, "Point"))
        return read_position(coordinates, at);
    if (has_type(geometry, "MultiPoint"))
        return json_array_size(coordinates) == 1 && read_position(json_array_get(coordinates, 0), at);
    Centroid centroid = {0};
    const json_t *rings;
    for (size_t i = 0; (rings = polygon_of(geometry, i)); i++)
        if (!add_polygon(&centroid, rings))
            return false;
    *at = centroid.origin;
    // A projected polygon is left at its first corner, for the message that it earns there.
    if (!geo_is_valid(*at))
        return true;
    if (!(centroid.area > 0))
        return false;
    at->lat += centroid.lat_moment / centroid.area;
    at->lon = remainder(at->lon + centroid.lon_moment / centroid.area, 360);
    return true;
}

static char *id_of(json_t *feature) {
    const json_t *id = json_object_get(feature, "id"), *value;
    const char *key;
    json_object_foreach(json_object_get(feature, "properties"), key, value) {
        if (g_ascii_strcasecmp(key, "id") == 0 && !json_is_null(value))
            id = value;
    }
    if (json_is_number(id))
        return json_dumps(id, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    return strdup(json_is_string(id) ? json_string_value(id) : "");
}

// `names` numbers the columns.
static void add_properties(PointList *list, Ids *names, json_t *properties) {
    g_autoptr(GString) spelled = g_string_new("");
    const char *key;
    const json_t *value;
    json_object_foreach(properties, key, value) {
        uint32_t number = ids_number(names, key);
        if (number == list->columns->len)
            columns_add(list->columns, key, true);
        const char *text = json_string_value(value);
        if (!text)
            literal_append_json(g_string_truncate(spelled, 0), value);
        column_append(list->columns->pdata[number], (Cell){list->at->len, !text, text ?: spelled->str});
    }
}

static bool add_feature(PointList *list, Ids *names, uint32_t position, json_t *feature) {
    json_t *geometry = json_object_get(feature, "geometry");
    Coordinate at;
    if (!locate(geometry, &at))
        return point_list_fail(list, position, "bad-geometry", "its geometry " GEOMETRY_RULE);
    g_ptr_array_add(list->shapes, json_incref(geometry));
    add_properties(list, names, json_object_get(feature, "properties"));
    char *id = id_of(feature);
    bool added = point_list_add(list, position, id, at);
    free(id);
    return added;
}

bool points_from_geojson(PointList *list, const char *text, size_t length) {
    json_error_t error;
    json_auto_t *root = json_loadb(text, length, 0, &error);
    if (!root)
        return report_fail(list->report, "bad-json", "%s line %d is not valid JSON: %s", list->source,
                           error.line, error.text);
    g_auto(Ids) names = ids_new();
    if (has_type(root, "Feature"))
        return add_feature(list, &names, 1, root);
    const json_t *features = json_object_get(root, "features");
    if (!json_is_array(features))
        return report_fail(list->report, "bad-json", "%s is not a GeoJSON Feature or FeatureCollection",
                           list->source);
    for (size_t i = 0; i < json_array_size(features); i++)
        if (!add_feature(list, &names, i + 1, json_array_get(features, i)))
            return false;
    return true;
}

bool bynine_points_set_shapes(ByninePoints *points, const char *const *geometries, BynineReport *report) {
    g_auto(PointList) list = point_list_new("the array", "index", report);
    for (uint32_t i = 0; i < points->count; i++) {
        json_t *shape = geometries[i] ? json_loads(geometries[i], 0, NULL) : NULL;
        g_ptr_array_add(list.shapes, shape);
        Coordinate at;
        if (geometries[i] && !(locate(shape, &at) && geo_is_valid(at)))
            return point_list_fail(&list, i, "bad-geometry",
                                   "a shape, as GeoJSON in degrees, " GEOMETRY_RULE);
    }
    g_ptr_array_unref(points->shapes);
    points->shapes = g_ptr_array_ref(list.shapes);
    return true;
}
