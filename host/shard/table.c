#include "shard/contents.h"

static void put_column(FILE *stream, const BynineColumn *column, size_t row_count) {
    put_text(stream, column->name);
    put_number(stream, column->type);
    if (column->type != BYNINE_TEXTS) {
        put_bytes(stream, column->numbers, row_count * sizeof(double));
        return;
    }
    put_number(stream, column->text_count);
    for (size_t i = 0; i < column->text_count; i++)
        put_text(stream, column->texts[i]);
    put_bytes(stream, column->codes, row_count * sizeof(uint32_t));
}

void put_table(FILE *stream, const BynineTable *table) {
    put_text(stream, table->subtitle);
    put_text(stream, table->caption);
    put_number(stream, table->backdrop->len);
    put_bytes(stream, table->backdrop->data, table->backdrop->len);
    put_number(stream, table->row_count);
    put_number(stream, table->columns->len);
    for (guint i = 0; i < table->columns->len; i++)
        put_column(stream, table->columns->pdata[i], table->row_count);
    put_number(stream, table->measures->len);
    for (guint i = 0; i < table->measures->len; i++) {
        const Measure *measure = &table_measures(table)[i];
        put_text(stream, measure->name);
        put_text(stream, measure->title);
        put_text(stream, measure->unit);
        put_number(stream, measure->kind);
        put_bytes(stream, measure->values, table->point_count * sizeof(double));
    }
}

static void get_column(ShardFile *file, BynineTable *table) {
    g_autofree char *name = get_text(file);
    uint32_t type = get_number(file);
    if (type != BYNINE_TEXTS) {
        shard_file_expect(file, type <= BYNINE_NUMBERS);
        get_bytes(file, table_add_numbers(table, name, type), table->row_count * sizeof(double));
        return;
    }
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (uint32_t count = get_count(file); count && !file->is_damaged; count--)
        g_ptr_array_add(texts, get_text(file));
    uint32_t *codes = table_add_texts(table, name, (const char *const *)texts->pdata, texts->len);
    get_bytes(file, codes, table->row_count * sizeof *codes);
    for (size_t row = 0; row < table->row_count && !file->is_damaged; row++)
        shard_file_expect(file, codes[row] < texts->len);
}

static void get_measure(ShardFile *file, BynineTable *table) {
    g_autofree char *name = get_text(file), *title = get_text(file), *unit = get_text(file);
    Measure *measure = table_add_measure(table, name, title, unit, get_number(file));
    get_bytes(file, measure->values, table->point_count * sizeof(double));
    shard_file_expect(file, measure->kind <= MEASURE_AMOUNT);
}

static bool is_like(const BynineTable *table, const BynineTable *like) {
    bool same = table->columns->len == like->columns->len && table->measures->len == like->measures->len;
    for (guint i = 0; same && i < table->columns->len; i++)
        same = bynine_table_column(table, i)->type == bynine_table_column(like, i)->type;
    return same;
}

BynineTable *get_table(ShardFile *file, uint32_t point_count, const BynineTable *like) {
    g_autoptr(BynineTable) table = table_new(0);
    table->point_count = point_count;
    table->subtitle = get_text(file);
    table->caption = get_text(file);
    g_byte_array_set_size(table->backdrop, get_count(file));
    get_bytes(file, table->backdrop->data, table->backdrop->len);
    table->row_count = get_count(file);
    for (uint32_t count = get_count(file); count && !file->is_damaged; count--)
        get_column(file, table);
    for (uint32_t count = get_count(file); count && !file->is_damaged; count--)
        get_measure(file, table);
    return shard_file_expect(file, table->measures->len && is_like(table, like ?: table))
               ? g_steal_pointer(&table)
               : NULL;
}

static void join_texts(BynineTable *whole, BynineTable *const *tables, size_t count, guint index) {
    g_autoptr(GArray) texts = g_array_new(FALSE, FALSE, sizeof(char *));
    for (size_t i = 0; i < count; i++) {
        const BynineColumn *part = bynine_table_column(tables[i], index);
        g_array_append_vals(texts, part->texts, part->text_count);
    }
    uint32_t *codes = table_add_texts(whole, bynine_table_column(*tables, index)->name,
                                      (const char *const *)texts->data, texts->len);
    for (size_t i = 0, first_text = 0; i < count; i++) {
        const BynineColumn *part = bynine_table_column(tables[i], index);
        for (size_t row = 0; row < tables[i]->row_count; row++)
            *codes++ = first_text + part->codes[row];
        first_text += part->text_count;
    }
}

static void join_numbers(BynineTable *whole, BynineTable *const *tables, size_t count, guint index) {
    const BynineColumn *first = bynine_table_column(*tables, index);
    double *numbers = table_add_numbers(whole, first->name, first->type);
    for (size_t i = 0; i < count; i++)
        numbers = mempcpy(numbers, bynine_table_column(tables[i], index)->numbers,
                          tables[i]->row_count * sizeof(double));
}

static void join_measure(BynineTable *whole, BynineTable *const *tables, size_t count, guint index) {
    const Measure *first = &table_measures(*tables)[index];
    double *values = table_add_measure(whole, first->name, first->title, first->unit, first->kind)->values;
    for (size_t i = 0; i < count; i++)
        values =
            mempcpy(values, table_measures(tables[i])[index].values, tables[i]->point_count * sizeof(double));
}

BynineTable *join_tables(BynineTable *const *tables, size_t count) {
    BynineTable *whole = table_new(0);
    whole->subtitle = g_strdup((*tables)->subtitle);
    whole->caption = g_strdup((*tables)->caption);
    g_byte_array_append(whole->backdrop, (*tables)->backdrop->data, (*tables)->backdrop->len);
    for (size_t i = 0; i < count; i++) {
        whole->row_count += tables[i]->row_count;
        whole->point_count += tables[i]->point_count;
    }
    for (guint i = 0; i < (*tables)->columns->len; i++)
        (bynine_table_column(*tables, i)->type == BYNINE_TEXTS ? join_texts : join_numbers)(whole, tables,
                                                                                            count, i);
    for (guint i = 0; i < (*tables)->measures->len; i++)
        join_measure(whole, tables, count, i);
    return whole;
}
