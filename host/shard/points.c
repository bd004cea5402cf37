#include "io/point_list.h"
#include "shard/contents.h"

#include <jansson.h>

static void put_column(FILE *stream, const Column *column) {
    put_text(stream, column->name);
    put_number(stream, column->is_typed);
    put_number(stream, column->mark);
    for (Cell cell = {0}; column_next(column, &cell);) {
        put_number(stream, cell.point);
        put_number(stream, cell.is_json);
        put_text(stream, cell.text);
    }
    put_number(stream, NONE);
}

bool put_points(const void *user, FILE *stream) {
    const ByninePoints *points = user;
    put_number(stream, points->count);
    for (uint32_t i = 0; i < points->count; i++) {
        put_text(stream, points->ids[i]);
        put_bytes(stream, &points->at[i], sizeof(Coordinate));
    }
    put_bytes(stream, &points->cell, sizeof(Coordinate));
    put_number(stream, points->columns->len);
    for (guint i = 0; i < points->columns->len; i++)
        put_column(stream, points->columns->pdata[i]);
    put_number(stream, points->shapes->len);
    for (guint i = 0; i < points->shapes->len; i++) {
        g_autofree char *json = json_dumps(points->shapes->pdata[i], JSON_COMPACT);
        put_text(stream, json ?: "");
    }
    return true;
}

static void get_column(ShardFile *file, PointList *list) {
    g_autofree char *name = get_text(file);
    Column *column = columns_add(list->columns, name, get_number(file));
    column->mark = get_number(file);
    for (uint32_t point, least = 0; (point = get_number(file)) != NONE; least = point + 1) {
        bool is_json = get_number(file);
        g_autofree char *text = get_text(file);
        if (!shard_file_expect(file, column->mark <= MARK_COMMA && point >= least && point < list->at->len))
            return;
        column_append(column, (Cell){point, is_json, text});
    }
}

ByninePoints *get_points(ShardFile *file) {
    g_auto(PointList) list = point_list_new(file->path, "point", file->report);
    for (uint32_t i = 0, count = get_count(file); i < count && !file->is_damaged; i++) {
        g_autofree char *id = get_text(file);
        Coordinate at;
        get_bytes(file, &at, sizeof at);
        shard_file_expect(file, point_list_add(&list, i + 1, id, at));
    }
    get_bytes(file, &list.cell, sizeof list.cell);
    for (uint32_t count = get_count(file); count && !file->is_damaged; count--)
        get_column(file, &list);
    for (uint32_t count = get_count(file); count && !file->is_damaged; count--) {
        g_autofree char *json = get_text(file);
        g_ptr_array_add(list.shapes, json_loads(json, 0, NULL));
    }
    return shard_file_expect(file, !list.shapes->len || list.shapes->len == list.at->len)
               ? point_list_finish(&list)
               : NULL;
}
