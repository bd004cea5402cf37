#include "server/service.h"

#include "base/report.h"
#include "server/overview.h"

// With two, one long job does not hold up the page. Each job runs on all threads, so more gain little.
enum { LEAST_WORKERS = 2, MOST_WORKERS = 4 };

const BynineOption *service_option(const char *name) {
    const BynineOption *option;
    for (size_t i = 0; (option = bynine_option(i)) && !g_str_equal(option->name, name);)
        i++;
    return option;
}

BynineOptions *service_defaults(const Service *service, BynineCommand command, bool with_time) {
    BynineOptions *options = bynine_options_new();
    const GPtrArray *settings = service->options->settings;
    for (guint i = 0; i < settings->len; i += 2) {
        const char *name = settings->pdata[i];
        bool is_place = g_str_equal(name, "from") || g_str_equal(name, "to");
        bool is_time = g_str_equal(name, "depart") || g_str_equal(name, "arrive-by");
        if (service_option(name)->commands & command && !is_place && (with_time || !is_time))
            bynine_options_set(options, name, settings->pdata[i + 1], &(BynineReport){0});
    }
    options->memory_bytes /= (uint64_t)service->worker_count;
    return options;
}

static bool all_cover(const BynineNetwork *network, uint32_t day) {
    for (uint32_t i = 0; i < network->feed_count; i++)
        if (!feed_covers(network->feeds[i], day))
            return false;
    return true;
}

// A day on which all feeds run: today, or the busiest day of one, or the first day of one. If there is none,
// the first question says so.
static uint32_t opening_day(const BynineNetwork *network) {
    g_autoptr(GDateTime) now = g_date_time_new_now(network->feeds[0]->zone);
    GDate date = {0};
    g_date_set_dmy(&date, g_date_time_get_day_of_month(now), g_date_time_get_month(now),
                   g_date_time_get_year(now));
    uint32_t today = g_date_get_julian(&date);
    if (all_cover(network, today))
        return today;
    for (uint32_t i = 0; i < network->feed_count; i++)
        if (all_cover(network, feed_busiest_day(network->feeds[i])))
            return feed_busiest_day(network->feeds[i]);
    for (uint32_t i = 0; i < network->feed_count; i++)
        if (all_cover(network, network->feeds[i]->first_day))
            return network->feeds[i]->first_day;
    return feed_busiest_day(network->feeds[0]) ?: today;
}

// The date, time and place with which the page opens, as a request's parameters.
static json_t *opening_question(const Service *service) {
    const BynineOptions *options = service->options;
    json_t *question = json_pack(
        "{ss}", "date",
        day_text(options->day == UNSET ? opening_day(service->network) : (uint32_t)options->day).text);
    const char *depart = bynine_options_get(options, "depart"),
               *arrive = bynine_options_get(options, "arrive-by");
    if (depart || (options->from->len && !arrive))
        json_object_set_new(question, "depart", json_string(depart ?: "08:00"));
    if (arrive || !json_object_get(question, "depart"))
        json_object_set_new(question, "arrive-by", json_string(arrive ?: "09:00"));
    for (int end = 0; end < 2; end++) {
        const GPtrArray *names = end ? options->to : options->from;
        json_t *places = json_array();
        for (guint i = 0; i < names->len; i++)
            json_array_append_new(places, json_string(names->pdata[i]));
        json_object_set_new(question, end ? "to" : "from", places);
    }
    return question;
}

// Each request chooses its own backend.
static void relay_message(void *user, BynineLevel level, const char *name, const char *text) {
    const BynineReport *report = user;
    if (report->on_message && !g_str_equal(name, "backend"))
        report->on_message(report->user, level, name, text);
}

// Without a place of its own, the question takes the first stop.
static Surface *rehearse(const Service *service, json_t *question, BynineReport *report) {
    g_autoptr(BynineOptions) options = service_defaults(service, BYNINE_MAP, false);
    const char *name;
    json_t *value;
    json_object_foreach(question, name, value) {
        if (json_is_string(value))
            bynine_options_set(options, name, json_string_value(value), report);
        for (size_t i = 0; i < json_array_size(value); i++)
            bynine_options_set(options, name, json_string_value(json_array_get(value, i)), report);
    }
    if (!options->from->len && !options->to->len && service->network->stop_count) {
        Coordinate at = service->network->stop_at[0];
        g_autofree char *place = g_strdup_printf("%.7f,%.7f", at.lat, at.lon);
        bynine_options_set(options, options->depart_seconds == UNSET ? "to" : "from", place, report);
    }
    BynineReport relay = {relay_message, .user = report};
    Surface *surface = surface_new(service->network, options, SURFACE_STOPS, &relay);
    if (!surface)
        (relay.status == BYNINE_USAGE ? report_usage : report_fail)(report, relay.error_name, "%s",
                                                                    relay.error);
    return surface;
}

Service *service_new(const BynineNetwork *network, const BynineOptions *options, BynineReport *report) {
    Service service = {network, options, CLAMP(options->threads, LEAST_WORKERS, MOST_WORKERS)};
    json_auto_t *question = opening_question(&service);
    g_autoptr(Surface) surface = palette_find(options, report) ? rehearse(&service, question, report) : NULL;
    if (!surface)
        return NULL;
    service.finder = finder_new(network);
    service.overview = reply_json_bytes(overview_json(network, options, question, surface));
    return g_memdup2(&service, sizeof service);
}

void service_free(Service *service) {
    finder_free(service->finder);
    g_bytes_unref(service->overview);
    g_free(service);
}
