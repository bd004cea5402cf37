#include "table/table.h"

#include <math.h>

static void column_free(void *data) {
    BynineColumn *column = data;
    g_free((void *)column->numbers);
    g_free((void *)column->codes);
    g_free((void *)column->texts);
    g_free(column);
}

static void measure_clear(void *data) {
    Measure *measure = data;
    g_free(measure->name);
    g_free(measure->title);
    g_free(measure->unit);
    g_free(measure->values);
    g_free(measure->before);
    g_free(measure->after);
}

BynineTable *table_new(size_t row_count) {
    BynineTable table = {row_count, g_ptr_array_new_with_free_func(column_free), g_string_chunk_new(1 << 16),
                         .measures = g_array_new(FALSE, FALSE, sizeof(Measure)),
                         .backdrop = g_byte_array_new()};
    g_array_set_clear_func(table.measures, measure_clear);
    return g_memdup2(&table, sizeof table);
}

void bynine_table_free(BynineTable *table) {
    for (BynineTable *summary; table; table = summary) {
        summary = table->summary;
        g_ptr_array_unref(table->columns);
        g_string_chunk_free(table->text);
        g_clear_pointer(&table->zone, g_time_zone_unref);
        g_array_unref(table->measures);
        g_byte_array_unref(table->backdrop);
        g_free(table->subtitle);
        g_free(table->caption);
        g_free(table);
    }
}

static void add_column(BynineTable *table, BynineColumn column) {
    column.name = g_string_chunk_insert(table->text, column.name);
    g_ptr_array_add(table->columns, g_memdup2(&column, sizeof column));
}

static double *nans_new(size_t count) {
    double *numbers = g_new(double, count + 1);
    for (size_t i = 0; i < count; i++)
        numbers[i] = NAN;
    return numbers;
}

double *table_add_numbers(BynineTable *table, const char *name, BynineColumnType type) {
    double *numbers = nans_new(table->row_count);
    add_column(table, (BynineColumn){name, type, .numbers = numbers});
    return numbers;
}

uint32_t *table_add_texts(BynineTable *table, const char *name, const char *const *texts, size_t text_count) {
    const char **copies = g_new(const char *, text_count + 1);
    for (size_t i = 0; i < text_count; i++)
        copies[i] = g_string_chunk_insert(table->text, texts[i]);
    uint32_t *codes = g_new0(uint32_t, table->row_count + 1);
    add_column(table, (BynineColumn){name, BYNINE_TEXTS, NULL, codes, copies, text_count});
    return codes;
}

Measure *table_add_measure(BynineTable *table, const char *name, const char *title, const char *unit,
                           MeasureKind kind) {
    Measure measure = {g_strdup(name), g_strdup(title), g_strdup(unit), kind, nans_new(table->point_count)};
    g_array_append_val(table->measures, measure);
    return table_measures(table) + table->measures->len - 1;
}

size_t bynine_table_row_count(const BynineTable *table) {
    return table->row_count;
}

const BynineColumn *bynine_table_column(const BynineTable *table, size_t index) {
    return index < table->columns->len ? table->columns->pdata[index] : NULL;
}

const char *bynine_table_zone(const BynineTable *table) {
    return table->zone ? g_time_zone_get_identifier(table->zone) : NULL;
}

const BynineTable *bynine_table_summary(const BynineTable *table) {
    return table->summary;
}
