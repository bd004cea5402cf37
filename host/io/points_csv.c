// Points in a table, as spreadsheets save one.
#include "base/report.h"
#include "base/units.h"
#include "csv/records.h"
#include "io/point_list.h"

enum { MAX_TITLE_LINES = 30 };
enum { ID, LAT, LON, FIELD_COUNT };

// Where a header has names from both rows, the first row's count.
static const char *const column_names[FIELD_COUNT][2][6] = {
    [ID] = {{"id"}, {"point_id", "stop_id", "geoid"}},
    [LAT] = {{"lat", "latitude"}, {"y", "stop_lat"}},
    [LON] = {{"lon", "lng", "long", "longitude"}, {"x", "stop_lon"}},
};

typedef struct {
    const char *at, *end;
} Span;

typedef struct {
    Span text; // from the header on
    uint32_t lines_above;
    char delimiter;
    uint32_t width;
    uint32_t column[FIELD_COUNT]; // may be NONE
    bool has_decimal_commas;
    const char *repeated; // a field that two columns claim
} Layout;

static ptrdiff_t read_span(void *data, char *buffer, size_t size) {
    Span *span = data;
    size = MIN(size, (size_t)(span->end - span->at));
    memcpy(buffer, span->at, size);
    span->at += size;
    return (ptrdiff_t)size;
}

static void find_column(Layout *layout, const Record *header, int field) {
    for (int rank = 0; rank < 2 && layout->column[field] == NONE; rank++) {
        for (uint32_t i = 0; i < header->field_count; i++) {
            g_autofree char *name = g_ascii_strdown(header->fields[i], -1);
            if (!g_strv_contains(column_names[field][rank], name))
                continue;
            if (layout->column[field] != NONE)
                layout->repeated = column_names[field][0][0];
            layout->column[field] = i;
        }
    }
}

// Whether the line names both coordinates.
static bool try_header(Layout *layout, Span line) {
    g_autoptr(Records) records = records_new(read_span, &line, layout->delimiter, 1);
    const Record *header = records_next(records);
    if (!header)
        return false;
    layout->width = header->field_count;
    layout->repeated = NULL;
    for (int field = 0; field < FIELD_COUNT; field++) {
        layout->column[field] = NONE;
        find_column(layout, header, field);
    }
    return layout->column[LAT] != NONE && layout->column[LON] != NONE;
}

static bool find_header(Layout *layout) {
    for (; layout->lines_above <= MAX_TITLE_LINES && *layout->text.at; layout->lines_above++) {
        Span line = {layout->text.at, layout->text.at + strcspn(layout->text.at, "\r\n")};
        for (const char *delimiter = ",;\t|"; *delimiter; delimiter++) {
            layout->delimiter = *delimiter;
            if (try_header(layout, line))
                return true;
        }
        layout->text.at = line.end + (g_str_has_prefix(line.end, "\r\n") ? 2 : *line.end != '\0');
    }
    return false;
}

// No number of degrees has a thousands separator, so a comma can only be the decimal one.
static bool read_degrees(const char *text, double *degrees) {
    if (parse_number(text, "", degrees))
        return true;
    g_autoptr(GString) plain = g_string_new(text);
    g_string_replace(plain, "\u2212", "-", 1);
    g_string_replace(plain, "\u00a0", "", 0);
    g_strdelimit(plain->str, ",", '.');
    return parse_number(plain->str, "", degrees) || parse_number(plain->str, "°", degrees);
}

static bool add_row(PointList *list, Layout *layout, const Record *record) {
    uint32_t line = layout->lines_above + record->line;
    for (uint32_t i = layout->width; i < record->field_count; i++)
        if (*record->fields[i])
            return point_list_fail(
                list, line, "extra-fields",
                "%u fields under a header of %u; put quotes around any value that holds '%c'",
                record->field_count, layout->width, layout->delimiter);
    const char *text[FIELD_COUNT];
    for (int field = 0; field < FIELD_COUNT; field++)
        text[field] =
            layout->column[field] < record->field_count ? record->fields[layout->column[field]] : "";
    double degrees[FIELD_COUNT];
    for (int field = LAT; field <= LON; field++)
        if (!read_degrees(text[field], &degrees[field]))
            return point_list_fail(
                list, line, "bad-coordinate",
                "the %s of \"%.100s\" is \"%.100s\"; give decimal degrees or remove the row",
                field == LAT ? "latitude" : "longitude", text[ID], text[field]);
    layout->has_decimal_commas |= strchr(text[LAT], ',') != NULL;
    for (uint32_t i = 0; i < MIN(record->field_count, list->columns->len); i++)
        if (*record->fields[i])
            column_append(list->columns->pdata[i], (Cell){list->at->len, .text = record->fields[i]});
    return point_list_add(list, line, text[ID], (Coordinate){degrees[LAT], degrees[LON]});
}

// Nameless columns are row numbers or a spreadsheet's margin.
static void finish_columns(GPtrArray *columns, const Layout *layout) {
    for (guint i = columns->len; i--;) {
        Column *column = columns->pdata[i];
        column->is_typed = i == layout->column[ID];
        column->mark = layout->has_decimal_commas ? MARK_COMMA
                       : layout->delimiter == ';' ? MARK_UNKNOWN
                                                  : MARK_USUAL;
        if (!*column->name)
            g_ptr_array_remove_index(columns, i);
    }
}

bool points_from_csv(PointList *list, const char *text, size_t length) {
    Layout layout = {.text = {text, text + length}};
    if (!find_header(&layout))
        return report_fail(list->report, "missing-column",
                           "%s needs a header with the columns id, lat and lon, but starts \"%.*s\"",
                           list->source, (int)MIN(strcspn(text, "\r\n"), 100), text);
    if (layout.column[ID] == NONE)
        return point_list_fail(
            list, layout.lines_above + 1, "missing-column",
            "the header has no column id; give that name to the one that tells the points apart");
    if (layout.repeated)
        return point_list_fail(list, layout.lines_above + 1, "ambiguous-column",
                               "two columns could be %s; rename one", layout.repeated);
    g_autoptr(Records) records = records_new(read_span, &layout.text, layout.delimiter, 1);
    const Record *header = records_next(records);
    for (uint32_t i = 0; header && i < header->field_count; i++)
        columns_add(list->columns, header->fields[i], false);
    for (const Record *record; (record = records_next(records));)
        if (!add_row(list, &layout, record))
            return false;
    finish_columns(list->columns, &layout);
    uint32_t overlong_line = records_overlong_line(records);
    return !overlong_line || point_list_fail(list, layout.lines_above + overlong_line, "input-limit",
                                             "the row is over the limit of %d KiB", MAX_RECORD_BYTES >> 10);
}
