#include "load/table.h"

#include "base/machine.h"
#include "base/report.h"
#include "csv/records.h"
#include "gtfs/feed_limits.h"

enum { BYTES_BETWEEN_CHECKS = 2 << 20, SPARE_BYTES = 40 << 20 };

typedef struct {
    uint32_t width;
    unsigned column_count;
    uint32_t position[MAX_TABLE_COLUMNS]; // may be NONE
} Header;

static bool fail_for_column(Loader *loader, const Record *record, const char *column) {
    const char *first = record->fields[0];
    const char *remedy = !g_utf8_validate(first, -1, NULL) ? "; save it as UTF-8"
                         : strpbrk(first, ";\t|")          ? "; separate its fields with commas"
                                                           : "";
    return report_fail(loader->report, "missing-column",
                       "%s: %s has no column %s in its header (line %u, which starts \"%.80s\")%s",
                       source_path(loader->source), loader->file, column, record->line, first, remedy);
}

static bool read_header(Loader *loader, const Table *table, const Record *record, Header *header) {
    bool first_reading = ids_add(&loader->files_read, table->file);
    *header = (Header){.width = record->field_count};
    while (table->columns[header->column_count])
        header->position[header->column_count++] = NONE;
    for (uint32_t i = 0; i < record->field_count; i++) {
        unsigned column = 0;
        while (table->columns[column] && g_ascii_strcasecmp(table->columns[column], record->fields[i]) != 0)
            column++;
        if (table->columns[column] && header->position[column] == NONE)
            header->position[column] = i;
        else if (first_reading && *record->fields[i])
            loader_list_unused(loader, table->file, record->fields[i]);
    }
    for (unsigned column = 0; column < table->required_columns; column++)
        if (header->position[column] == NONE)
            return fail_for_column(loader, record, table->columns[column]);
    return true;
}

static void note_damage(Loader *loader, const Header *header, const Record *record) {
    for (uint32_t i = 0; record->has_stray_quote && i < record->field_count; i++) {
        if (*record->fields[i] == '"') {
            loader_note(loader, PROBLEM_STRAY_QUOTE, record->fields[i]);
            break;
        }
    }
    for (uint32_t i = header->width; i < record->field_count; i++) {
        if (*record->fields[i]) {
            loader_note(loader, PROBLEM_EXTRA_FIELDS, record->fields[i]);
            break;
        }
    }
}

// GLib ends the process when an allocation fails, so stop while every array could still double.
static bool has_room(const Loader *loader) {
    const char *path = source_path(loader->source);
    if (loader->draft.text->len > MAX_TEXT_BYTES)
        return report_fail(loader->report, "input-limit",
                           "%s holds over 2 GiB of ids and names, which is the limit; split the feed", path);
    uint64_t resident_bytes = machine_resident_bytes();
    uint64_t held_bytes = resident_bytes - MIN(resident_bytes, loader->resident_bytes_at_start);
    return machine_free_bytes() >= held_bytes + SPARE_BYTES ||
           report_fail(
               loader->report, "out-of-memory",
               "%s: too little memory is left to read on from %s line %u; free some or split the feed", path,
               loader->file, loader->line);
}

static bool read_rows(Loader *loader, const Table *table, Records *records, void *context) {
    const Record *record = records_next(records);
    Header header;
    if (!record)
        return true;
    if (!read_header(loader, table, record, &header))
        return false;
    uint32_t max_rows = table->max_rows ? table->max_rows : MAX_TABLE_ROWS;
    size_t unchecked_bytes = 0;
    for (uint32_t row = 0; (record = records_next(records)); row++) {
        if (row == max_rows)
            return report_fail(loader->report, "input-limit",
                               "%s: %s has over %u rows, which is the limit; split the feed",
                               source_path(loader->source), table->file, max_rows);
        loader->line = record->line;
        note_damage(loader, &header, record);
        const char *field[MAX_TABLE_COLUMNS];
        for (unsigned i = 0; i < header.column_count; i++)
            field[i] = header.position[i] < record->field_count ? record->fields[header.position[i]] : "";
        if (!table->on_row(loader, field, context))
            return false;
        if ((unchecked_bytes += record->bytes) > BYTES_BETWEEN_CHECKS) {
            unchecked_bytes = 0;
            if (!has_room(loader))
                return false;
        }
    }
    return true;
}

bool table_read(Loader *loader, const Table *table, void *context) {
    if (!source_has(loader->source, table->file))
        return true;
    g_autoptr(SourceFile) file = source_file_open(loader->source, table->file, loader->report);
    if (!file)
        return false;
    loader->file = table->file;
    loader->line = 1;
    if (source_file_size(file) > CHUNK_BYTES && !has_room(loader))
        return false;
    unsigned threads = MIN(loader->threads, source_file_size(file) / CHUNK_BYTES + 1);
    g_autoptr(Records) records = records_new(source_file_read, file, ',', threads);
    if (!read_rows(loader, table, records, context))
        return false;
    uint32_t overlong_line = records_overlong_line(records);
    if (overlong_line)
        return report_fail(loader->report, "input-limit",
                           "%s: %s line %u is over the limit of %d KiB for a row",
                           source_path(loader->source), table->file, overlong_line, MAX_RECORD_BYTES >> 10);
    return source_file_check(file, loader->report);
}
