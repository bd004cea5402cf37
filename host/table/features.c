// Results for points as GeoJSON, streamed a feature to a line.
#include "base/literal.h"
#include "base/report.h"
#include "io/figures.h"
#include "io/points.h"
#include "table/phrases.h"
#include "table/write.h"

enum { EXACT_DIGITS = 15 };

// From an input column, from a measure, or else the id.
typedef struct {
    char *key; // as JSON, with its colon
    const double *values;
    const Column *column;
    Cell next;
    DecimalMark mark;
    bool is_numeric;
} Property;

typedef struct {
    GArray *list;
    GHashTable *names; // folded, since a GeoPackage or a database does not tell cases apart
    BynineReport *report;
} Properties;

static void add_property(Properties *properties, const char *name, Property property) {
    g_autofree char *unique = g_strdup(name);
    for (int copy = 2; !g_hash_table_add(properties->names, g_utf8_casefold(unique, -1)); copy++) {
        g_free(unique);
        unique = g_strdup_printf("%s_%d", name, copy);
    }
    if (!g_str_equal(unique, name))
        report_warn(properties->report, "renamed-property",
                    "the points already have a column \"%.100s\", so the next is written as \"%.100s\"", name,
                    unique);
    GString *key = g_string_new("");
    literal_append_string(key, unique);
    property.key = g_string_free(g_string_append_c(key, ':'), FALSE);
    g_array_append_val(properties->list, property);
}

// A postal code, a telephone number or a long key, which would not survive as a number.
static bool is_code(const char *text) {
    return (text[0] == '0' && g_ascii_isdigit(text[1])) || text[0] == '+' ||
           strspn(text, "0123456789") > EXACT_DIGITS;
}

static bool holds_numbers(const Column *column, DecimalMark mark) {
    bool has_number = false;
    for (Cell cell = {0}; column_next(column, &cell);) {
        Figure figure = figure_read(cell, mark, &(double){0});
        if (figure != FIGURE_BLANK && (figure != FIGURE_NUMBER || is_code(cell.text)))
            return false;
        has_number |= figure == FIGURE_NUMBER;
    }
    return has_number;
}

static void add_column(Properties *properties, const Column *column) {
    Property property = {.column = column};
    if (!column->is_typed) {
        property.mark = figures_mark(column);
        property.is_numeric = holds_numbers(column, property.mark);
    }
    column_next(column, &property.next);
    add_property(properties, column->name, property);
}

static bool has_every_id(const ByninePoints *points) {
    for (guint i = 0; i < points->columns->len; i++) {
        const Column *column = points->columns->pdata[i];
        uint32_t count = 0;
        for (Cell cell = {0}; g_ascii_strcasecmp(column->name, "id") == 0 && column_next(column, &cell);)
            count += !cell.is_json || !g_str_equal(cell.text, "null");
        if (count == points->count)
            return true;
    }
    return false;
}

static void add_measure(Properties *properties, const Measure *measure) {
    const char *const suffixes[] = {"_before", "_after", measure->before ? "_change" : ""};
    const double *const values[] = {measure->before, measure->after, measure->values};
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        g_autofree char *name = g_strconcat(measure->name, suffixes[i], NULL);
        if (values[i])
            add_property(properties, name, (Property){.values = values[i]});
    }
}

static void clear_property(void *property) {
    g_free(((Property *)property)->key);
}

static GArray *properties_of(const BynineTable *table, const ByninePoints *points, BynineReport *report) {
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Properties properties = {g_array_new(FALSE, FALSE, sizeof(Property)), names, report};
    g_array_set_clear_func(properties.list, clear_property);
    for (guint i = 0; i < points->columns->len; i++)
        add_column(&properties, points->columns->pdata[i]);
    if (!has_every_id(points))
        add_property(&properties, "id", (Property){0});
    for (guint i = 0; i < table->measures->len; i++)
        add_measure(&properties, &table_measures(table)[i]);
    return properties.list;
}

static void append_cell(GString *out, Property *property) {
    double number;
    if (property->next.is_json)
        g_string_append(out, property->next.text);
    else if (!property->is_numeric)
        literal_append_string(out, property->next.text);
    else if (figure_read(property->next, property->mark, &number) == FIGURE_NUMBER)
        literal_append_exact(out, number);
    else
        g_string_append(out, "null");
    column_next(property->column, &property->next);
}

// An empty field of a CSV file is null, and a property that a feature lacked stays away.
static void append_properties(GString *out, GArray *properties, const ByninePoints *points, uint32_t point) {
    const char *separator = "";
    for (guint i = 0; i < properties->len; i++) {
        Property *property = &g_array_index(properties, Property, i);
        bool has_cell = property->column && property->next.point == point;
        if (property->column && !has_cell && property->column->is_typed)
            continue;
        g_string_append(g_string_append(out, separator), property->key);
        separator = ",";
        if (has_cell)
            append_cell(out, property);
        else if (!property->column && !property->values)
            literal_append_string(out, points->ids[point]);
        else if (property->values && isfinite(property->values[point]))
            literal_append_number(out, property->values[point]);
        else
            g_string_append(out, "null");
    }
}

static void append_position(GString *out, Coordinate at) {
    literal_append_exact(g_string_append_c(out, '['), at.lon);
    literal_append_exact(g_string_append_c(out, ','), at.lat);
    g_string_append_c(out, ']');
}

// Anticlockwise, to about a centimetre.
static void append_square(GString *out, Box box) {
    g_string_append(out, "{\"type\":\"Polygon\",\"coordinates\":[");
    for (int corner = 0; corner <= 4; corner++) {
        double lat = corner & 2 ? box.north : box.south, lon = (corner + 1) & 2 ? box.east : box.west;
        append_position(g_string_append_c(out, corner ? ',' : '['),
                        (Coordinate){round(lat * 1e7) / 1e7, round(lon * 1e7) / 1e7});
    }
    g_string_append(out, "]]}");
}

static void append_geometry(GString *out, const ByninePoints *points, uint32_t point) {
    if (points->shapes->len && points->shapes->pdata[point]) {
        literal_append_json(out, points->shapes->pdata[point]);
    } else if (points->cell.lat > 0) {
        append_square(out, points_cell_box(points, point));
    } else {
        append_position(g_string_append(out, "{\"type\":\"Point\",\"coordinates\":"), points->at[point]);
        g_string_append_c(out, '}');
    }
}

// Without the marks that keep a name's direction apart on a page.
static void append_description(GString *out, const BynineTable *table) {
    g_autoptr(GString) text = g_string_new("");
    g_string_printf(text, "%s. %s", table->subtitle, table->caption);
    g_string_replace(text, PHRASE_ISOLATE, "", 0);
    g_string_replace(text, PHRASE_END_ISOLATE, "", 0);
    literal_append_string(g_string_append(out, ",\"description\":"), text->str);
}

void table_write_geojson(const BynineTable *table, const ByninePoints *points, FILE *stream,
                         BynineReport *report) {
    g_autoptr(GArray) properties = properties_of(table, points, report);
    g_autoptr(GString) out = g_string_new("{\"type\":\"FeatureCollection\"");
    if (table->subtitle && table->caption)
        append_description(out, table);
    g_string_append(out, ",\"features\":[");
    for (uint32_t point = 0; point < points->count && !ferror(stream); point++) {
        g_string_append(out, point ? ",\n" : "\n");
        append_properties(g_string_append(out, "{\"type\":\"Feature\",\"properties\":{"), properties, points,
                          point);
        append_geometry(g_string_append(out, "},\"geometry\":"), points, point);
        g_string_append_c(out, '}');
        table_drain(out, DRAIN_BYTES, stream);
    }
    table_drain(g_string_append(out, "\n]}\n"), 0, stream);
}
