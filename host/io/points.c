#include "io/figures.h"
#include "io/point_list.h"

#include <jansson.h>

ByninePoints *bynine_points_new(const char *const *ids, const BynineCoordinate *coordinates, size_t count,
                                BynineReport *report) {
    g_auto(PointList) list = point_list_new("the array", "index", report);
    for (size_t i = 0; i < count; i++) {
        bool added = g_utf8_validate(ids[i], -1, NULL)
                         ? point_list_add(&list, i, ids[i], coordinates[i])
                         : point_list_fail(&list, i, "not-utf8", "the id is not in UTF-8");
        if (!added)
            return NULL;
    }
    return point_list_finish(&list);
}

ByninePoints *points_slice(const ByninePoints *points, uint32_t first, uint32_t count) {
    assert(count > 0 && first < points->count && count <= points->count - first);
    g_auto(PointList) list = point_list_new(points->source, points->unit, NULL);
    list.cell = points->cell;
    for (uint32_t i = first; i < first + count; i++) {
        point_list_add(&list, points->positions[i], points->ids[i], points->at[i]);
        if (points->shapes->len)
            g_ptr_array_add(list.shapes, json_incref(points->shapes->pdata[i]));
    }
    for (guint i = 0; i < points->columns->len; i++) {
        const Column *whole = points->columns->pdata[i];
        Column *part = columns_add(list.columns, whole->name, whole->is_typed);
        part->mark = figures_mark(whole);
        for (Cell cell = {0}; column_next(whole, &cell) && cell.point < first + count;)
            if (cell.point >= first)
                column_append(part, (Cell){cell.point - first, cell.is_json, cell.text});
    }
    return point_list_finish(&list);
}

void bynine_points_free(ByninePoints *points) {
    if (!points)
        return;
    g_string_chunk_free(points->text);
    g_free(points->ids);
    g_free(points->at);
    g_free(points->positions);
    g_ptr_array_unref(points->columns);
    g_ptr_array_unref(points->shapes);
    g_free(points);
}

size_t bynine_points_count(const ByninePoints *points) {
    return points->count;
}

const char *bynine_points_id(const ByninePoints *points, size_t index) {
    assert(index < points->count);
    return points->ids[index];
}

BynineCoordinate bynine_points_coordinate(const ByninePoints *points, size_t index) {
    assert(index < points->count);
    return points->at[index];
}
