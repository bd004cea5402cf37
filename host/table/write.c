// CSV and JSON, which differ only in their punctuation.
#include "table/write.h"

#include "base/literal.h"
#include "base/text.h"
#include "timetable/clock.h"

#include <math.h>

typedef struct {
    void (*append_text)(GString *out, const char *text);
    const char *empty, *instant_quote;
    const char *first_row, *next_row, *row_end;
} Syntax;

static const Syntax CSV = {text_append_csv, "", "", "\n", "\n", ""};
static const Syntax JSON = {literal_append_string, "null", "\"", "\n[", ",\n[", "]"};

// A column's texts, each escaped when it is first needed, or its latest instant.
typedef struct {
    const BynineColumn *column;
    GString *spelled;
    struct {
        size_t start, length;
    } * texts;
    double instant;
} Speller;

void table_drain(GString *buffer, size_t least, FILE *stream) {
    if (buffer->len < least)
        return;
    (void)fwrite(buffer->str, 1, buffer->len, stream);
    g_string_truncate(buffer, 0);
}

static void append_text(GString *out, Speller *speller, const Syntax *syntax, uint32_t code) {
    if (!speller->texts[code].length) {
        speller->texts[code].start = speller->spelled->len;
        syntax->append_text(speller->spelled, speller->column->texts[code]);
        speller->texts[code].length = speller->spelled->len - speller->texts[code].start;
    }
    g_string_append_len(out, speller->spelled->str + speller->texts[code].start,
                        (gssize)speller->texts[code].length);
}

static void append_instant(GString *out, Speller *speller, const Syntax *syntax, GTimeZone *zone,
                           double instant) {
    if (instant != speller->instant) {
        char text[CLOCK_ISO_SIZE];
        clock_iso(zone, (int64_t)instant, text);
        g_string_printf(speller->spelled, "%s%s%s", syntax->instant_quote, text, syntax->instant_quote);
        speller->instant = instant;
    }
    g_string_append(out, speller->spelled->str);
}

static void append_cell(GString *out, Speller *speller, const Syntax *syntax, GTimeZone *zone, size_t row) {
    const BynineColumn *column = speller->column;
    if (column->type == BYNINE_TEXTS)
        append_text(out, speller, syntax, column->codes[row]);
    else if (!isfinite(column->numbers[row]))
        g_string_append(out, syntax->empty);
    else if (column->type == BYNINE_INSTANTS)
        append_instant(out, speller, syntax, zone, column->numbers[row]);
    else
        literal_append_number(out, column->numbers[row]);
}

static void append_rows(GString *out, const BynineTable *table, const Syntax *syntax, FILE *stream) {
    guint width = table->columns->len;
    g_autofree Speller *spellers = g_new(Speller, width);
    for (guint i = 0; i < width; i++) {
        const BynineColumn *column = bynine_table_column(table, i);
        spellers[i] = (Speller){column, g_string_new(""),
                                g_malloc0_n(column->text_count, sizeof *spellers->texts), NAN};
    }
    for (size_t row = 0; row < table->row_count && !ferror(stream); row++) {
        g_string_append(out, row ? syntax->next_row : syntax->first_row);
        for (guint i = 0; i < width; i++) {
            if (i)
                g_string_append_c(out, ',');
            append_cell(out, &spellers[i], syntax, table->zone, row);
        }
        g_string_append(out, syntax->row_end);
        table_drain(out, DRAIN_BYTES, stream);
    }
    for (guint i = 0; i < width; i++) {
        g_string_free(spellers[i].spelled, TRUE);
        g_free(spellers[i].texts);
    }
}

static void append_names(GString *out, const BynineTable *table, const Syntax *syntax) {
    for (guint i = 0; i < table->columns->len; i++) {
        g_string_append(out, i ? "," : "");
        syntax->append_text(out, bynine_table_column(table, i)->name);
    }
}

void table_write_csv(const BynineTable *table, FILE *stream) {
    g_autoptr(GString) out = g_string_new("");
    append_names(out, table, &CSV);
    append_rows(out, table, &CSV, stream);
    g_string_append_c(out, '\n');
    table_drain(out, 0, stream);
}

void table_write_json(const BynineTable *table, FILE *stream) {
    g_autoptr(GString) out = g_string_new("");
    for (const BynineTable *part = table; part; part = part->summary) {
        g_string_append(out, "{\"columns\":[");
        append_names(out, part, &JSON);
        g_string_append(out, "],\"rows\":[");
        append_rows(out, part, &JSON, stream);
        g_string_append(out, part->summary ? "\n],\"summary\":" : "\n]");
    }
    for (const BynineTable *part = table; part; part = part->summary)
        g_string_append_c(out, '}');
    g_string_append_c(out, '\n');
    table_drain(out, 0, stream);
}
