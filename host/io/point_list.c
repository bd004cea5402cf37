#include "io/point_list.h"

#include "base/report.h"

#include <jansson.h>

static void drop_shape(void *shape) {
    json_decref(shape);
}

PointList point_list_new(const char *source, const char *unit, BynineReport *report) {
    return (PointList){.source = source,
                       .unit = unit,
                       .report = report,
                       .ids = ids_new(),
                       .at = g_array_new(FALSE, FALSE, sizeof(Coordinate)),
                       .positions = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                       .columns = columns_new(),
                       .shapes = g_ptr_array_new_with_free_func(drop_shape)};
}

void point_list_clear(PointList *list) {
    ids_clear(&list->ids);
    g_array_unref(list->at);
    g_array_unref(list->positions);
    g_ptr_array_unref(list->columns);
    g_ptr_array_unref(list->shapes);
}

bool point_list_fail(const PointList *list, uint32_t position, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return report_fail(list->report, name, "%s %s %u: %s", list->source, list->unit, position, cause);
}

static bool fail_for_coordinate(const PointList *list, uint32_t position, const char *id, Coordinate at) {
    if (geo_is_valid((Coordinate){at.lon, at.lat}))
        return point_list_fail(list, position, "swapped-coordinates",
                               "\"%.100s\" has the latitude %.10g; latitude and longitude seem to be swapped",
                               id, at.lat);
    return point_list_fail(list, position, "projected-coordinates",
                           "\"%.100s\" is at %.10g,%.10g, which are not degrees; if they are projected, "
                           "convert them to WGS 84 (EPSG:4326)",
                           id, at.lat, at.lon);
}

bool point_list_add(PointList *list, uint32_t position, const char *id, Coordinate at) {
    if (list->at->len == MAX_POINTS)
        return report_fail(list->report, "input-limit", "%s has over %d points, which is the limit",
                           list->source, MAX_POINTS);
    if (!*id)
        return point_list_fail(list, position, "missing-id", "the point has no id");
    if (!geo_is_valid(at))
        return fail_for_coordinate(list, position, id, at);
    if (!ids_add(&list->ids, id))
        return point_list_fail(list, position, "duplicate-id",
                               "the id \"%.100s\" is also that of %s %u; give each point its own", id,
                               list->unit,
                               g_array_index(list->positions, uint32_t, ids_find(&list->ids, id)));
    g_array_append_val(list->at, at);
    g_array_append_val(list->positions, position);
    return true;
}

ByninePoints *point_list_finish(PointList *list) {
    if (list->at->len == 0) {
        report_fail(list->report, "no-points", "%s has no points", list->source);
        return NULL;
    }
    ByninePoints *points = g_new(ByninePoints, 1);
    points->count = list->at->len;
    points->at = g_array_steal(list->at, NULL);
    points->ids = (const char **)g_ptr_array_steal(list->ids.texts, NULL);
    points->text = g_steal_pointer(&list->ids.storage);
    points->source = g_string_chunk_insert(points->text, list->source);
    points->unit = list->unit;
    points->positions = g_array_steal(list->positions, NULL);
    points->columns = g_ptr_array_ref(list->columns);
    points->shapes = g_ptr_array_ref(list->shapes);
    points->cell = list->cell;
    return points;
}
