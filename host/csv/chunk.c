#include "csv/chunk.h"

#include "base/text.h"

#include <csv.h>

typedef struct {
    Chunk *chunk;
    char newline;
    char *text_end; // never overtakes libcsv's place in the same text
    const char **field_end;
    uint32_t line;
    uint32_t quoted_newlines;

    const char **record_fields;
    bool has_stray_quote;
} Cursor;

Chunk *chunk_new(void) {
    Chunk *chunk = g_new(Chunk, 1);
    chunk->strays = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    chunk->longest_length = chunk->record_room = 0;
    chunk->fields = g_new(const char *, 1);
    chunk->records = NULL;
    return chunk;
}

void chunk_free(Chunk *chunk) {
    if (!chunk)
        return;
    g_array_unref(chunk->strays);
    g_free(chunk->fields);
    g_free(chunk->records);
    g_free(chunk);
}

static void add_field(void *bytes, size_t length, void *data) {
    Cursor *cursor = data;
    const char *from = bytes;
    char *to = cursor->text_end;
    *cursor->field_end++ = to;
    cursor->text_end = to + length + 1;
    // libcsv has just stored these one by one, and memcpy's wide loads would wait for those stores.
    for (size_t i = 0; i < length; i++)
        to[i] = from[i];
    to[length] = '\0';
}

// Only inside quotes does libcsv keep line breaks and surrounding spaces.
static void add_field_maybe_quoted(void *bytes, size_t length, void *data) {
    Cursor *cursor = data;
    char *text = bytes;
    cursor->quoted_newlines += text_count(text, length, cursor->newline);
    for (; length && g_ascii_isspace(*text); length--)
        text++;
    while (length && g_ascii_isspace(text[length - 1]))
        length--;
    add_field(text, length, data);
}

static void add_record(Chunk *chunk, Record record) {
    if (chunk->record_count == chunk->record_room) {
        chunk->record_room = 2 * chunk->record_room + 64;
        chunk->records = g_renew(Record, chunk->records, chunk->record_room);
    }
    chunk->records[chunk->record_count++] = record;
}

static void end_record(int terminator, void *data) {
    Cursor *cursor = data;
    Chunk *chunk = cursor->chunk;
    size_t field_count = cursor->field_end - cursor->record_fields;
    size_t bytes = field_count ? cursor->text_end - cursor->record_fields[0] : 0;
    if (bytes > MAX_RECORD_BYTES && !chunk->overlong_line)
        chunk->overlong_line = cursor->line;
    if (bytes > field_count && !chunk->overlong_line)
        add_record(chunk, (Record){cursor->record_fields, field_count, bytes, cursor->line,
                                   cursor->has_stray_quote});
    cursor->line += cursor->quoted_newlines + (terminator == cursor->newline);
    cursor->quoted_newlines = 0;
    cursor->record_fields = cursor->field_end;
    cursor->has_stray_quote = false;
}

static void make_room(Chunk *chunk) {
    if (chunk->length <= chunk->longest_length)
        return;
    chunk->longest_length = MIN(2 * chunk->length, CHUNK_BYTES);
    chunk->fields = g_renew(const char *, chunk->fields, chunk->longest_length + 1);
}

void chunk_parse(Chunk *chunk, Dialect dialect) {
    make_room(chunk);
    Cursor cursor = {.chunk = chunk,
                     .newline = dialect.newline,
                     .text_end = chunk->text,
                     .field_end = chunk->fields,
                     .line = chunk->first_line,
                     .record_fields = chunk->fields};
    chunk->record_count = chunk->overlong_line = 0;
    void (*on_field)(void *, size_t, void *) =
        memchr(chunk->text, '"', chunk->length) ? add_field_maybe_quoted : add_field;

    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, dialect.delimiter);
    csv_set_realloc_func(&parser, g_realloc);
    csv_set_free_func(&parser, g_free);
    size_t done = 0;
    for (guint i = 0; i < chunk->strays->len; i++) {
        size_t stray = g_array_index(chunk->strays, uint32_t, i);
        if (stray >= chunk->length)
            break;
        csv_parse(&parser, chunk->text + done, stray - done, on_field, end_record, &cursor);
        csv_set_quote(&parser, '\0');
        csv_parse(&parser, "\"", 1, on_field, end_record, &cursor);
        csv_set_quote(&parser, '"');
        cursor.has_stray_quote = true;
        done = stray + 1;
    }
    csv_parse(&parser, chunk->text + done, chunk->length - done, on_field, end_record, &cursor);
    csv_fini(&parser, on_field, end_record, &cursor);
    csv_free(&parser);
}
