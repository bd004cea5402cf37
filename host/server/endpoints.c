#include "server/endpoints.h"

#include "base/report.h"

#define GEOJSON_TYPE "application/geo+json"
#define NO_PICTURE " sweep style palette title transparent "

static bool answer_times(const Query *query, FILE *stream) {
    BynineTable *table = bynine_times(query->service->network, query->options, query->report);
    bool written = table && bynine_table_write(table, NULL, NULL, BYNINE_JSON, stream, query->report);
    bynine_table_free(table);
    return written;
}

static bool answer_route(const Query *query, FILE *stream) {
    return bynine_route_write(query->service->network, query->options, query->endpoint->format, stream,
                              query->report);
}

static bool write_frame(void *stream, G_GNUC_UNUSED const char *time, const void *bytes, size_t count) {
    (void)fwrite(bytes, 1, count, stream); // the stream keeps its error
    return true;
}

static bool answer_map(const Query *query, FILE *stream) {
    return bynine_map(query->service->network, query->options, query->endpoint->format, write_frame, stream,
                      query->report);
}

static bool answer_stops(const Query *query, FILE *stream) {
    const char *text = json_string_value(json_object_get(query->parameters, "q"));
    if (!text)
        return report_usage(query->report, "missing-option", "give one q: a stop's id, or part of its name");
    return reply_write_json(json_pack("{so}", "stops", finder_search(query->service->finder, text)), stream,
                            query->report);
}

static bool answer_network(const Query *query, FILE *stream) {
    GBytes *overview = query->service->overview;
    return write_frame(stream, NULL, g_bytes_get_data(overview, NULL), g_bytes_get_size(overview));
}

static Answer answer_index;

static const Endpoint endpoints[] = {
    {"/api", answer_index, 0, BYNINE_JSON, JSON_TYPE},
    {"/api/network", answer_network, 0, BYNINE_JSON, JSON_TYPE},
    {"/api/stops", answer_stops, 0, BYNINE_JSON, JSON_TYPE, .extras = " q "},
    {"/api/times", answer_times, BYNINE_TIMES, BYNINE_JSON, JSON_TYPE},
    {"/api/matrix", answer_matrix, BYNINE_MATRIX, BYNINE_JSON, JSON_TYPE, " breakdown show ",
     " origins destinations "},
    {"/api/route", answer_route, BYNINE_ROUTE, BYNINE_JSON, JSON_TYPE, " json "},
    {"/api/route.geojson", answer_route, BYNINE_ROUTE, BYNINE_GEOJSON, GEOJSON_TYPE, " json "},
    {"/api/isochrones", answer_map, BYNINE_MAP, BYNINE_GEOJSON, GEOJSON_TYPE, NO_PICTURE},
    {"/api/map.png", answer_map, BYNINE_MAP, BYNINE_PNG, "image/png", " sweep "},
    {"/api/map.tif", answer_map, BYNINE_MAP, BYNINE_TIFF, "image/tiff", NO_PICTURE "breaks "},
    {"/api/surface", answer_surface, BYNINE_MAP, BYNINE_JSON, "application/octet-stream",
     " sweep style title transparent credit breaks show wait-weight "},
};

const Endpoint *endpoint_at(const char *path) {
    for (size_t i = 0; i < G_N_ELEMENTS(endpoints); i++)
        if (g_str_equal(endpoints[i].path, path))
            return &endpoints[i];
    return NULL;
}

static bool is_in(const char *list, const char *name) {
    g_autofree char *word = g_strdup_printf(" %s ", name);
    return list && !strchr(name, ' ') && strstr(list, word);
}

bool endpoint_takes(const Endpoint *endpoint, const BynineOption *option) {
    return option->commands & endpoint->command && !option->is_local &&
           !is_in(endpoint->unused, option->name);
}

bool endpoint_has_extra(const Endpoint *endpoint, const char *name) {
    return is_in(endpoint->extras, name);
}

static json_t *parameter_names(const Endpoint *endpoint) {
    json_t *names = json_array();
    g_auto(GStrv) extras = g_strsplit(endpoint->extras ?: "", " ", -1);
    for (char **extra = extras; *extra; extra++)
        if (**extra)
            json_array_append_new(names, json_string(*extra));
    const BynineOption *option;
    for (size_t i = 0; (option = bynine_option(i)); i++)
        if (endpoint_takes(endpoint, option))
            json_array_append_new(names, json_string(option->name));
    return names;
}

static bool answer_index(const Query *query, FILE *stream) {
    const BynineOptions *own = query->service->options;
    json_t *paths = json_object(), *options = json_object();
    for (const Endpoint *endpoint = endpoints; endpoint < endpoints + G_N_ELEMENTS(endpoints); endpoint++) {
        json_object_set_new(paths, endpoint->path, parameter_names(endpoint));
        const BynineOption *option;
        for (size_t i = 0; (option = bynine_option(i)); i++)
            if (endpoint_takes(endpoint, option))
                json_object_set_new(options, option->name,
                                    json_pack("{ss ss? ss?}", "help", option->help, "value",
                                              option->placeholder, "default", option->fallback));
    }
    json_t *settings = json_object();
    const char *name;
    const json_t *value;
    json_object_foreach(options, name, value) {
        if (bynine_options_get(own, name))
            json_object_set_new(settings, name, reply_text(bynine_options_get(own, name)));
    }
    return reply_write_json(json_pack("{ss so so so}", "version", bynine_version(), "paths", paths, "options",
                                      options, "settings", settings),
                            stream, query->report);
}
