#include "io/column.h"

enum { IS_JSON = 1, HAS_POINT = 2 };

static void column_free(void *data) {
    Column *column = data;
    g_free(column->name);
    g_string_free(column->cells, TRUE);
    g_free(column);
}

GPtrArray *columns_new(void) {
    return g_ptr_array_new_with_free_func(column_free);
}

Column *columns_add(GPtrArray *columns, const char *name, bool is_typed) {
    Column *column = g_new(Column, 1);
    *column = (Column){g_strdup(name), is_typed, .cells = g_string_new("")};
    g_ptr_array_add(columns, column);
    return column;
}

void column_append(Column *column, Cell cell) {
    bool skips = cell.point != column->next_point;
    column->next_point = cell.point + 1;
    size_t start = column->cells->len, text_bytes = strlen(cell.text) + 1;
    char *at =
        g_string_set_size(column->cells, start + 1 + skips * sizeof cell.point + text_bytes)->str + start;
    *at++ = (char)((cell.is_json ? IS_JSON : 0) | (skips ? HAS_POINT : 0));
    memcpy(skips ? mempcpy(at, &cell.point, sizeof cell.point) : at, cell.text, text_bytes);
}

bool column_next(const Column *column, Cell *cell) {
    assert(column->cells->str);
    const char *head = cell->text ? cell->text + strlen(cell->text) + 1 : column->cells->str;
    if (head == column->cells->str + column->cells->len) {
        *cell = (Cell){NONE};
        return false;
    }
    *cell = (Cell){cell->text ? cell->point + 1 : 0, *head & IS_JSON, head + 1};
    if (*head & HAS_POINT) {
        memcpy(&cell->point, head + 1, sizeof cell->point);
        cell->text += sizeof cell->point;
    }
    return true;
}
