#include "io/column.h"

enum { HEAD_BYTES = sizeof(uint32_t) + 1 };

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
    size_t start = column->cells->len, bytes = strlen(cell.text) + 1;
    char *head = g_string_set_size(column->cells, start + HEAD_BYTES + bytes)->str + start;
    memcpy(head, &cell.point, sizeof cell.point);
    head[HEAD_BYTES - 1] = (char)cell.is_json;
    memcpy(head + HEAD_BYTES, cell.text, bytes);
}

bool column_next(const Column *column, Cell *cell) {
    const char *head = cell->text ? cell->text + strlen(cell->text) + 1 : column->cells->str;
    if (head == column->cells->str + column->cells->len) {
        *cell = (Cell){NONE};
        return false;
    }
    memcpy(&cell->point, head, sizeof cell->point);
    cell->is_json = head[HEAD_BYTES - 1];
    cell->text = head + HEAD_BYTES;
    return true;
}
