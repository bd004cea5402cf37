// /api/matrix: its points, which are never a file, and a dense array for each percentile.
#include "base/literal.h"
#include "base/report.h"
#include "base/units.h"
#include "io/points.h"
#include "server/endpoints.h"

enum { LEAST_CELL_M = 100 };

typedef struct {
    size_t destination_count;
    GPtrArray *arrays; // a GString of rows for each percentile
} Writer;

static ByninePoints *read_listed(const Query *query, const json_t *list, const char *name) {
    BynineReport *report = query->report;
    size_t count = json_array_size(list);
    g_autoptr(GPtrArray) ids = g_ptr_array_new_with_free_func(g_free);
    g_autofree Coordinate *at = g_new(Coordinate, count + 1);
    for (size_t i = 0; i < count; i++) {
        json_t *id = NULL;
        if (json_unpack(json_array_get(list, i), "{s?o sF sF}", "id", &id, "lat", &at[i].lat, "lon",
                        &at[i].lon) ||
            (id && !json_is_string(id) && !json_is_integer(id))) {
            report_usage(report, "bad-points",
                         "%s[%zu] is not like {\"id\": \"a\", \"lat\": 43.6, \"lon\": -79.4}", name, i);
            return NULL;
        }
        g_ptr_array_add(
            ids, json_is_string(id)
                     ? g_strdup(json_string_value(id))
                     : g_strdup_printf("%" JSON_INTEGER_FORMAT, id ? json_integer_value(id) : (json_int_t)i));
    }
    g_autoptr(ByninePoints) points = bynine_points_new((const char *const *)ids->pdata, at, count, report);
    return points && bynine_points_check(points, query->service->network, report) ? g_steal_pointer(&points)
                                                                                  : NULL;
}

static bool is_coarse_grid(const char *source) {
    double cell_m;
    return g_str_has_prefix(source, "grid:") && parse_metres(source + strlen("grid:"), &cell_m) &&
           cell_m >= LEAST_CELL_M;
}

static ByninePoints *read_points(const Query *query, const char *name) {
    const json_t *value = json_object_get(query->parameters, name);
    const char *source = json_string_value(value) ?: "";
    if (json_is_array(value))
        return read_listed(query, value, name);
    if (g_str_equal(source, "stops") || is_coarse_grid(source))
        return bynine_points_read(source, query->service->network, query->options, query->report);
    report_usage(
        query->report, "bad-points",
        "%s needs an array of points, \"stops\", or a grid of at least %d m such as \"grid:500m\"; the "
        "server reads no files",
        name, LEAST_CELL_M);
    return NULL;
}

static bool check_pairs(const Query *query, size_t origins, size_t destinations) {
    int most = query->service->options->max_pairs;
    return (uint64_t)origins * destinations <= (uint64_t)most ||
           report_fail(query->report, "job-too-large",
                       "%zu origins by %zu destinations are over the %d pairs of --max-pairs; ask in parts",
                       origins, destinations, most);
}

static bool add_row(void *user, const BynineRow *row) {
    const Writer *writer = user;
    for (size_t p = 0; p < row->percentile_count; p++) {
        GString *text = writer->arrays->pdata[p];
        g_string_append(text, row->origin ? ",[" : "[");
        for (size_t to = 0, i = 0; to < writer->destination_count; to++) {
            bool is_listed = i < row->count && row->destinations[i] == to;
            uint16_t minutes = is_listed ? row->minutes[p * row->count + i++] : BYNINE_UNREACHED;
            if (minutes == BYNINE_UNREACHED)
                g_string_append(text, "null");
            else
                literal_append_number(text, minutes);
            g_string_append_c(text, to + 1 < writer->destination_count ? ',' : ']');
        }
    }
    return true;
}

static void write_points(const ByninePoints *points, const char *opening, FILE *stream) {
    g_autoptr(GString) text = g_string_new(opening);
    for (uint32_t i = 0; i < points->count; i++) {
        json_auto_t *point =
            json_pack("{ss sf sf}", "id", points->ids[i], "lat", points->at[i].lat, "lon", points->at[i].lon);
        g_string_append_c(text, i ? ',' : '[');
        literal_append_json(text, point);
    }
    (void)fprintf(stream, "%s]", text->str);
}

static void free_text(void *text) {
    g_string_free(text, TRUE);
}

static bool write_matrix(const Query *query, const ByninePoints *origins, const ByninePoints *destinations,
                         FILE *stream) {
    const Percentiles *percentiles = &query->options->percentiles;
    g_autoptr(GPtrArray) arrays = g_ptr_array_new_with_free_func(free_text);
    for (int p = 0; p < percentiles->count; p++)
        g_ptr_array_add(arrays, g_string_new(NULL));
    if (!bynine_matrix(query->service->network, query->options, origins, destinations, add_row,
                       &(Writer){destinations->count, arrays}, query->report))
        return false;
    write_points(origins, "{\"origins\":", stream);
    write_points(destinations, ",\"destinations\":", stream);
    for (int p = 0; p < percentiles->count; p++)
        (void)fprintf(stream, ",\"travel_time_p%02d\":[%s]", percentiles->values[p],
                      ((GString *)arrays->pdata[p])->str);
    (void)fputs("}\n", stream);
    return true;
}

bool answer_matrix(const Query *query, FILE *stream) {
    bool is_square = !json_object_get(query->parameters, "destinations");
    g_autoptr(ByninePoints) origins = read_points(query, "origins");
    g_autoptr(ByninePoints) others = origins && !is_square ? read_points(query, "destinations") : NULL;
    const ByninePoints *destinations = is_square ? origins : others;
    return destinations && check_pairs(query, origins->count, destinations->count) &&
           write_matrix(query, origins, destinations, stream);
}
