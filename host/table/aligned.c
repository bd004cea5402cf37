// A table for a terminal: texts to the left, and numbers to the right with their points in line.
#include "base/text.h"
#include "table/write.h"
#include "timetable/clock.h"

#include <math.h>

enum { SHOWN_DIGITS = 5, MAX_DECIMALS = 9, GUTTER = 2 };

typedef struct {
    const BynineColumn *column;
    char format[8];
    size_t width;
} Track;

// As few as show every number whole, but no more than give the largest its SHOWN_DIGITS.
static int decimals_of(const double *numbers, size_t count) {
    double largest = 0;
    for (size_t row = 0; row < count; row++)
        largest = fmax(largest, fabs(numbers[row]));
    int decimals = 0;
    double scale = 1;
    for (size_t row = 0; row < count; row++)
        while (decimals < MAX_DECIMALS && largest * scale < pow(10, SHOWN_DIGITS - 1) &&
               fabs(remainder(numbers[row] * scale, 1)) > 1e-9)
            scale = pow(10, ++decimals);
    return decimals;
}

// Line 0 is the header.
static char *cell_text(const BynineTable *table, const Track *track, size_t line) {
    const BynineColumn *column = track->column;
    if (line == 0 || column->type == BYNINE_TEXTS)
        return text_printable(line ? column->texts[column->codes[line - 1]] : column->name);
    double number = column->numbers[line - 1];
    if (!isfinite(number))
        return g_strdup("");
    char text[DBL_MAX_10_EXP + MAX_DECIMALS + 4];
    if (column->type == BYNINE_INSTANTS)
        clock_iso(table->zone, (int64_t)number, text);
    else
        g_ascii_formatd(text, sizeof text, track->format, number);
    return g_strdup(text);
}

static size_t terminal_width(const char *text) {
    size_t width = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar c = g_utf8_get_char(text);
        width += g_unichar_iszerowidth(c) ? 0 : 1 + g_unichar_iswide(c);
    }
    return width;
}

static Track track_of(const BynineTable *table, const BynineColumn *column) {
    Track track = {column};
    g_snprintf(track.format, sizeof track.format, "%%.%df",
               column->numbers ? decimals_of(column->numbers, table->row_count) : 0);
    for (size_t line = 0; line <= table->row_count; line++) {
        g_autofree char *text = cell_text(table, &track, line);
        track.width = MAX(track.width, terminal_width(text));
    }
    return track;
}

static void append_line(GString *out, const BynineTable *table, const Track *tracks, size_t line) {
    size_t owed = 0; // spaces, which are written only if text follows
    for (guint i = 0; i < table->columns->len; i++) {
        g_autofree char *text = cell_text(table, &tracks[i], line);
        size_t slack = tracks[i].width - terminal_width(text);
        size_t before = tracks[i].column->numbers ? slack : 0;
        for (owed += before; *text && owed; owed--)
            g_string_append_c(out, ' ');
        g_string_append(out, text);
        owed += slack - before + GUTTER;
    }
    g_string_append_c(out, '\n');
}

void table_write_text(const BynineTable *table, FILE *stream) {
    g_autofree Track *tracks = g_new(Track, table->columns->len);
    for (guint i = 0; i < table->columns->len; i++)
        tracks[i] = track_of(table, bynine_table_column(table, i));
    g_autoptr(GString) out = g_string_new("");
    for (size_t line = 0; line <= table->row_count; line++) {
        append_line(out, table, tracks, line);
        table_drain(out, 0, stream);
    }
}
