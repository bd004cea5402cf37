// The text is written from the JSON, so the two cannot disagree.
#include "info/info.h"

#include "base/options.h"
#include "base/report.h"
#include "base/text.h"
#include "gtfs/network.h"

enum { MAX_LISTED_AGENCIES = 8, BAR_WIDTH = 40 };

static G_GNUC_PRINTF(3, 4) void write_line(FILE *stream, const char *label, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = text_printable(raw);
    fprintf(stream, "%-16s%s\n", label, line);
}

static long long count_of(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static double number_of(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static const char *text_of(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static char *join(const json_t *texts, size_t most) {
    GString *joined = g_string_new("");
    size_t count = json_array_size(texts);
    for (size_t i = 0; i < MIN(count, most); i++)
        g_string_append_printf(joined, "%s%s", i ? ", " : "", json_string_value(json_array_get(texts, i)));
    if (count > most)
        g_string_append_printf(joined, " and %zu more", count - most);
    return g_string_free(joined, FALSE);
}

static void write_contents(FILE *stream, const json_t *feed) {
    g_autofree char *agencies = join(json_object_get(feed, "agencies"), MAX_LISTED_AGENCIES);
    write_line(stream, "Feed", "%s", text_of(feed, "name"));
    write_line(stream, "Agencies", "%s", agencies);
    write_line(stream, "Time zone", "%s", text_of(feed, "time_zone"));
    write_line(stream, "Stops", "%lld", count_of(feed, "stops"));
    write_line(stream, "Stations", "%lld", count_of(feed, "stations"));
    const json_t *bounds = json_object_get(feed, "bounds");
    if (json_is_object(bounds))
        write_line(stream, "Bounds", "%.4f,%.4f to %.4f,%.4f", number_of(bounds, "south"),
                   number_of(bounds, "west"), number_of(bounds, "north"), number_of(bounds, "east"));
    write_line(stream, "Routes", "%lld", count_of(feed, "routes"));
    write_line(stream, "Trips", "%lld (%lld by headway)", count_of(feed, "trips"),
               count_of(feed, "headway_trips"));
    const char *label = "Modes", *name;
    const json_t *mode;
    json_object_foreach(json_object_get(feed, "modes"), name, mode) {
        long long routes = count_of(mode, "routes"), trips = count_of(mode, "trips");
        write_line(stream, label, "%s: %lld route%s, %lld trip%s", name, routes, routes == 1 ? "" : "s",
                   trips, trips == 1 ? "" : "s");
        label = "";
    }
    write_line(stream, "Transfer rules", "%lld", count_of(feed, "transfer_rules"));
    write_line(stream, "Fare zones", "%lld", count_of(feed, "fare_zones"));
    write_line(stream, "Fares", "%lld", count_of(feed, "fares"));
}

static void write_hours(FILE *stream, const json_t *counts) {
    long long most = 1;
    for (size_t hour = 0; hour < json_array_size(counts); hour++)
        most = MAX(most, json_integer_value(json_array_get(counts, hour)));
    const char *label = "Trips per hour";
    for (size_t hour = 0; hour < json_array_size(counts); hour++) {
        long long count = json_integer_value(json_array_get(counts, hour));
        if (count || !*label) {
            g_autofree char *bar = g_strnfill((count * BAR_WIDTH + most - 1) / most, '#');
            write_line(stream, label, "%02zu:00 %7lld%s%s", hour, count, count ? " " : "", bar);
            label = "";
        }
    }
}

static void write_service(FILE *stream, const json_t *service) {
    if (!json_is_object(service)) {
        write_line(stream, "Service", "none: no trip runs on any date");
        return;
    }
    write_line(stream, "Service", "%s to %s, on %lld of %lld days", text_of(service, "first_date"),
               text_of(service, "last_date"), count_of(service, "days_with_service"),
               count_of(service, "days"));
    const json_t *day = json_object_get(service, "busiest_day");
    write_line(stream, "Busiest day", "%s: %lld trips, %lld connections", text_of(day, "date"),
               count_of(day, "trips"), count_of(day, "connections"));
    write_hours(stream, json_object_get(day, "trips_by_hour"));
}

static void write_problems(FILE *stream, const char *label, const json_t *problems) {
    if (json_array_size(problems) == 0)
        write_line(stream, label, "none");
    for (size_t i = 0; i < json_array_size(problems); i++) {
        const json_t *problem = json_array_get(problems, i);
        write_line(stream, i ? "" : label, "%s: %s", text_of(problem, "name"), text_of(problem, "text"));
    }
}

static void write_unused(FILE *stream, const json_t *unused) {
    g_autofree char *files = join(json_object_get(unused, "files"), SIZE_MAX);
    write_line(stream, "Unused files", "%s", *files ? files : "none");
    const char *label = "Unused columns", *file;
    const json_t *names;
    json_object_foreach(json_object_get(unused, "columns"), file, names) {
        g_autofree char *columns = join(names, SIZE_MAX);
        write_line(stream, label, "%s: %s", file, columns);
        label = "";
    }
}

static void write_text(FILE *stream, const json_t *root) {
    if (text_of(root, "scenario"))
        write_line(stream, "Scenario", "%s", text_of(root, "scenario"));
    const json_t *feeds = json_object_get(root, "feeds");
    for (size_t i = 0; i < json_array_size(feeds); i++) {
        const json_t *feed = json_array_get(feeds, i);
        fputs(i ? "\n" : "", stream);
        write_contents(stream, feed);
        write_service(stream, json_object_get(feed, "service"));
        write_problems(stream, "Warnings", json_object_get(feed, "warnings"));
        write_problems(stream, "Notes", json_object_get(feed, "notes"));
        write_unused(stream, json_object_get(feed, "unused"));
    }
}

bool bynine_info_write(const BynineNetwork *network, const BynineOptions *options, FILE *stream,
                       BynineReport *report) {
    Stopwatch watch = stopwatch_start();
    json_t *feeds = json_array();
    json_auto_t *root = json_pack("{ss* so}", "scenario", network->scenario, "feeds", feeds);
    for (uint32_t i = 0; i < network->feed_count; i++)
        json_array_append_new(feeds, info_facts(network->feeds[i], options));
    if (options->json) {
        // Jansson would pass on the control codes above ASCII, which terminals also obey.
        json_dumpf(root, stream, JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(10));
        fputc('\n', stream);
    } else {
        write_text(stream, root);
    }
    stopwatch_lap(&watch, report, BYNINE_STAGE_WRITE);
    return report_written(report, stream);
}
