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

// Its coordinate tells all of it, and is written back the same.
static bool is_plain_point(json_t *geometry) {
    return has_type(geometry, "Point") && json_object_size(geometry) == 2 &&
           g_str_equal(json_object_iter_key(json_object_iter(geometry)), "type") &&
           json_array_size(json_object_get(geometry, "coordinates")) == 2;
}

static bool add_feature(PointList *list, Ids *names, uint32_t position, json_t *feature) {
    json_t *geometry = json_object_get(feature, "geometry");
    Coordinate at;
    if (!locate(geometry, &at))
        return point_list_fail(list, position, "bad-geometry", "its geometry " GEOMETRY_RULE);
    g_ptr_array_add(list->shapes, is_plain_point(geometry) ? NULL : json_incref(geometry));
    add_properties(list, names, json_object_get(feature, "properties"));
    char *id = id_of(feature);
    bool added = point_list_add(list, position, id, at);
    free(id);
    return added;
}

// The text that is still to be read. Jansson gets one feature at a time, since the tree of a whole file takes
// ten times its size.
typedef struct {
    const char *at, *end;
} Rest;

static bool take_mark(Rest *rest, char mark) {
    rest->at += strspn(rest->at, " \t\r\n");
    return *rest->at == mark && rest->at++;
}

static json_t *take_value(Rest *rest) {
    json_error_t error;
    json_t *value =
        json_loadb(rest->at, rest->end - rest->at, JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &error);
    rest->at += error.position;
    return value;
}

// After the opening bracket.
static bool take_features(Rest *rest, PointList *list, Ids *names) {
    if (take_mark(rest, ']'))
        return true;
    do {
        json_auto_t *feature = take_value(rest);
        if (!feature || !add_feature(list, names, list->at->len + 1, feature))
            return false;
    } while (take_mark(rest, ','));
    return take_mark(rest, ']');
}

// Leaves an empty array in place of the features.
static bool take_root(Rest *rest, PointList *list, Ids *names, json_t *root) {
    take_mark(rest, '{');
    do {
        json_auto_t *key = take_value(rest);
        if (!json_is_string(key) || !take_mark(rest, ':'))
            return false;
        bool has_features = g_str_equal(json_string_value(key), "features") && take_mark(rest, '[');
        if (json_object_set_new(root, json_string_value(key),
                                has_features ? json_array() : take_value(rest)) != 0 ||
            (has_features && !take_features(rest, list, names)))
            return false;
    } while (take_mark(rest, ','));
    return take_mark(rest, '}') && take_mark(rest, '\0');
}

bool points_from_geojson(PointList *list, const char *text, size_t length) {
    g_auto(Ids) names = ids_new();
    json_auto_t *root = json_object();
    bool is_read = take_root(&(Rest){text, text + length}, list, &names, root);
    if (is_read && json_is_array(json_object_get(root, "features")))
        return true;
    if (is_read && has_type(root, "Feature"))
        return add_feature(list, &names, 1, root);
    // A lost bracket can look like a fault of one feature.
    json_error_t error;
    json_auto_t *whole = json_loadb(text, length, 0, &error);
    if (whole) // a feature's own error comes first
        return report_fail(list->report, "bad-json", "%s is not a GeoJSON Feature or FeatureCollection",
                           list->source);
    report_forget_error(list->report);
    return report_fail(list->report, "bad-json", "%s line %d is not valid JSON: %s", list->source, error.line,
                       error.text);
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
