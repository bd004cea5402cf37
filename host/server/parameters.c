#include "server/parameters.h"

#include "base/report.h"
#include "solve/matrix.h"

enum { MAX_VALUES = 100, MAX_VALUE_BYTES = 1000 };

// As it would be typed.
static bool append_value(GString *text, const json_t *value) {
    if (json_is_number(value))
        g_string_append_printf(text, "%.15g", json_number_value(value));
    else if (json_is_boolean(value))
        g_string_append(text, json_is_true(value) ? "true" : "false");
    else if (json_is_string(value))
        g_string_append(text, json_string_value(value));
    else
        return false;
    return true;
}

// An array's values are each a place, or else the parts of one list.
static bool set_option(BynineOptions *options, const BynineOption *option, const json_t *value,
                       BynineReport *report) {
    size_t count = json_is_array(value) ? json_array_size(value) : 1;
    bool adds_up = g_strcmp0(option->placeholder, "PLACE") == 0;
    if (!count && !adds_up)
        return report_usage(report, "bad-option", "%s needs a value, not an empty array", option->name);
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        if (!append_value(text, json_is_array(value) ? json_array_get(value, i) : value))
            return report_usage(report, "bad-option", "%s needs text, a number, true or false", option->name);
        if (count > MAX_VALUES || text->len > MAX_VALUE_BYTES)
            return report_fail(report, "request-too-large", "%s may have %d values, of up to %d bytes",
                               option->name, MAX_VALUES, MAX_VALUE_BYTES);
        if (!adds_up && i + 1 < count) {
            g_string_append_c(text, ',');
            continue;
        }
        if (!bynine_options_set(options, option->name, option->placeholder || text->len ? text->str : "true",
                                report))
            return false;
        g_string_truncate(text, 0);
    }
    return true;
}

static bool set_parameter(const Query *query, BynineOptions *options, const char *name, const json_t *value) {
    const BynineOption *option = service_option(name);
    if (option && endpoint_takes(query->endpoint, option))
        return set_option(options, option, value, query->report);
    if (option && option->is_local)
        return report_usage(query->report, "local-option",
                            "%s names a file or bears on the server's machine, so no request may set it",
                            name);
    return endpoint_has_extra(query->endpoint, name) ||
           report_usage(query->report, "unknown-option", "%s takes no \"%.100s\"; /api lists what it takes",
                        query->endpoint->path, name);
}

// The measures of a job's size.
typedef enum {
    SAMPLES,
    DURATION,
    END_WALK,
    CHANGE_WALK,
    PERCENTILES,
    PIXELS,
    PIXEL_SAMPLES,
    MEASURE_COUNT
} Measure;

static const struct {
    const char *what;
    double most;
} limits[MEASURE_COUNT] = {
    [SAMPLES] = {"the window's minutes times the draws", 1200},
    [DURATION] = {"max-duration, in minutes,", 360},
    [END_WALK] = {"the longest first or last walk, in metres,", 10000},
    [CHANGE_WALK] = {"the longest walk at a change, in metres,", 2000},
    [PERCENTILES] = {"the number of percentiles", 10},
    [PIXELS] = {"the number of pixels", 9e6},
    [PIXEL_SAMPLES] = {"the pixels times the window's minutes and the draws", 4e8},
};

static double walk_m(const BynineOptions *options, WalkLimit limit) {
    return fmin(limit.metres,
                fmin(limit.seconds, seconds_over(options->max_minutes)) * options->walk_kmh / 3.6);
}

static double measure_job(const BynineOptions *options, BynineCommand command, Measure measure) {
    int window = options->window_minutes != UNSET ? options->window_minutes
                 : command == BYNINE_MATRIX       ? MATRIX_WINDOW_MINUTES
                                                  : 1;
    double samples = window * MAX(options->draw_count, 1);
    double pixels = command == BYNINE_MAP ? (double)options->size.width * options->size.height : 0;
    const double sizes[MEASURE_COUNT] = {[SAMPLES] = samples,
                                         [DURATION] = options->max_minutes,
                                         [END_WALK] = walk_m(options, options->max_walk),
                                         [CHANGE_WALK] = walk_m(options, options->max_transfer_walk),
                                         [PERCENTILES] = options->percentiles.count,
                                         [PIXELS] = pixels,
                                         [PIXEL_SAMPLES] = pixels * samples};
    return sizes[measure];
}

// What the server's own options ask for is never too much.
static bool check_size(const Query *query, const BynineOptions *options) {
    BynineCommand command = query->endpoint->command;
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        double size = measure_job(options, command, measure);
        double most = fmax(limits[measure].most, measure_job(query->service->options, command, measure));
        if (size > most)
            return report_fail(
                query->report, "job-too-large",
                "%s is %.0f, and this server takes up to %.0f; ask for less, or use the command line",
                limits[measure].what, size, most);
    }
    return true;
}

BynineOptions *parameters_read(const Query *query) {
    json_t *parameters = (json_t *)query->parameters;
    bool has_time = json_object_get(parameters, "depart") || json_object_get(parameters, "arrive-by");
    g_autoptr(BynineOptions) options = service_defaults(query->service, query->endpoint->command, !has_time);
    const char *name;
    const json_t *value;
    json_object_foreach(parameters, name, value) {
        if (!set_parameter(query, options, name, value))
            return NULL;
    }
    return check_size(query, options) ? g_steal_pointer(&options) : NULL;
}
