#include "info/info.h"

#include "load/fares.h"

static json_t *agencies_of(const Feed *feed) {
    const Columns *columns = feed_columns(feed);
    json_t *agencies = json_array();
    for (uint32_t i = 0; i < columns->agencies.count; i++)
        json_array_append_new(agencies, json_string(feed_text(feed, columns->agencies.at[i])));
    return agencies;
}

static json_t *modes_of(const Feed *feed) {
    int routes[MODE_COUNT] = {0}, trips[MODE_COUNT] = {0};
    for (uint32_t i = 0; i < feed->route_count; i++)
        routes[feed->routes[i].mode]++;
    for (uint32_t i = 0; i < feed->trip_count; i++)
        trips[feed->routes[feed->trips[i].route].mode]++;
    json_t *modes = json_object();
    for (Mode mode = 0; mode < MODE_COUNT; mode++)
        if (routes[mode])
            json_object_set_new(modes, mode_name(mode),
                                json_pack("{si si}", "routes", routes[mode], "trips", trips[mode]));
    return modes;
}

static json_t *bounds_of(const Feed *feed) {
    if (!feed->stop_count)
        return json_null();
    Coordinate least = feed->stops[0].at, most = least;
    for (uint32_t i = 1; i < feed->stop_count; i++) {
        Coordinate at = feed->stops[i].at;
        least = (Coordinate){fmin(least.lat, at.lat), fmin(least.lon, at.lon)};
        most = (Coordinate){fmax(most.lat, at.lat), fmax(most.lon, at.lon)};
    }
    return json_pack("{sf sf sf sf}", "south", least.lat, "west", least.lon, "north", most.lat, "east",
                     most.lon);
}

// Counts by the hour rather than by the run, since a headway can be a second.
static void count_departures(json_int_t *by_hour, FeedFrequency frequency) {
    int32_t last_hour = frequency_last_start(&frequency) / HOUR;
    uint32_t all = frequency_run_count(&frequency), earlier = 0;
    for (int32_t hour = frequency.start_seconds / HOUR; hour <= last_hour; hour++) {
        frequency.end_seconds = (hour + 1) * HOUR;
        uint32_t so_far = MIN(all, frequency_run_count(&frequency));
        by_hour[hour] += so_far - earlier;
        earlier = so_far;
    }
}

static json_t *describe_day(const Feed *feed, uint32_t day) {
    g_autofree bool *runs = g_new(bool, feed->service_count);
    feed_services_on(feed, day, runs);
    int32_t hours = feed->latest_seconds / HOUR + 1;
    g_autofree json_int_t *by_hour = g_new0(json_int_t, hours);
    json_int_t trips = 0, connections = 0;
    for (const FeedTrip *trip = feed->trips; trip < feed->trips + feed->trip_count; trip++) {
        if (!runs[trip->service])
            continue;
        json_int_t run_count = (json_int_t)feed_run_count(trip, feed->frequencies);
        trips += run_count;
        connections += run_count * (feed->patterns[trip->pattern].call_count - 1);
        if (!trip->frequency_count)
            by_hour[trip->start_seconds / HOUR]++;
        for (uint32_t i = 0; i < trip->frequency_count; i++)
            count_departures(by_hour, feed->frequencies[trip->first_frequency + i]);
    }
    while (hours && !by_hour[hours - 1])
        hours--;
    json_t *counts = json_array();
    for (int32_t hour = 0; hour < hours; hour++)
        json_array_append_new(counts, json_integer(by_hour[hour]));
    return json_pack("{ss sI sI so}", "date", day_text(day).text, "trips", trips, "connections", connections,
                     "trips_by_hour", counts);
}

static json_t *service_of(const Feed *feed) {
    if (!feed->first_day)
        return json_null();
    return json_pack("{ss ss si si so}", "first_date", day_text(feed->first_day).text, "last_date",
                     day_text(feed->last_day).text, "days", (int)(feed->last_day - feed->first_day + 1),
                     "days_with_service", (int)feed_columns(feed)->summary.at->days_with_service,
                     "busiest_day", describe_day(feed, feed_busiest_day(feed)));
}

static json_t *add_problems(json_t *list, const Feed *feed, ProblemKind first, ProblemKind end) {
    const Problems *problems = &feed_columns(feed)->summary.at->problems;
    for (ProblemKind kind = first; kind < end; kind++) {
        const Problem *problem = &problems->of[kind];
        if (!problem->count)
            continue;
        g_autofree char *text = problem_describe(problems, kind);
        json_array_append_new(list, json_pack("{ss sI ss sI ss ss}", "name", problem_name(kind), "count",
                                              (json_int_t)problem->count, "file", problem->file, "line",
                                              (json_int_t)problem->line, "example", problem->example, "text",
                                              text));
    }
    return list;
}

static void add_unused(json_t *files, json_t *columns_by_file, const Feed *feed) {
    const Columns *columns = feed_columns(feed);
    for (uint32_t i = 0; i < columns->unused_parts.count; i++) {
        FeedPart part = columns->unused_parts.at[i];
        const char *file = feed_text(feed, part.file);
        if (!part.column) {
            json_array_append_new(files, json_string(file));
            continue;
        }
        if (!json_object_get(columns_by_file, file))
            json_object_set_new(columns_by_file, file, json_array());
        json_array_append_new(json_object_get(columns_by_file, file),
                              json_string(feed_text(feed, part.column)));
    }
}

static json_t *unused_of(const Feed *feed, const Fares *fares) {
    json_t *files = json_array(), *columns_by_file = json_object();
    add_unused(files, columns_by_file, feed);
    if (fares)
        add_unused(files, columns_by_file, fares->tables);
    return json_pack("{so so}", "files", files, "columns", columns_by_file);
}

// Fares that cannot be read at all are one more warning.
static json_t *warnings_of(const Feed *feed, const Fares *fares, const BynineReport *of_fares) {
    json_t *list = add_problems(json_array(), feed, 0, PROBLEM_FIRST_ORDINARY);
    if (fares)
        return add_problems(list, fares->tables, 0, PROBLEM_FIRST_ORDINARY);
    json_array_append_new(
        list, json_pack("{ss si ss}", "name", "unusable-fares", "count", 1, "text", of_fares->error));
    return list;
}

static int fare_zone_count(const Feed *feed) {
    g_autoptr(GHashTable) zones = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < feed->stop_count; i++)
        if (feed->stops[i].fare_zone)
            g_hash_table_add(zones, GUINT_TO_POINTER(feed->stops[i].fare_zone));
    return (int)g_hash_table_size(zones);
}

static int headway_trip_count(const Feed *feed) {
    int count = 0;
    for (uint32_t i = 0; i < feed->trip_count; i++)
        count += feed->trips[i].frequency_count > 0;
    return count;
}

json_t *info_facts(const Feed *feed, const BynineOptions *options) {
    BynineReport of_fares = {0};
    g_autoptr(Fares) fares = fares_open(feed, options, &of_fares);
    // clang-format off
    return json_pack("{ss so ss si si so si so si si si si si so so so so}",
                     "name", feed->name,
                     "agencies", agencies_of(feed),
                     "time_zone", g_time_zone_get_identifier(feed->zone),
                     "stops", (int)feed->stop_count,
                     "stations", (int)feed->station_count,
                     "bounds", bounds_of(feed),
                     "routes", (int)feed->route_count,
                     "modes", modes_of(feed),
                     "trips", (int)feed->trip_count,
                     "headway_trips", headway_trip_count(feed),
                     "transfer_rules", (int)feed->transfer_count,
                     "fare_zones", fare_zone_count(feed),
                     "fares", fares ? (int)fares->fare_count : 0,
                     "service", service_of(feed),
                     "warnings", warnings_of(feed, fares, &of_fares),
                     "notes", add_problems(json_array(), feed, PROBLEM_FIRST_ORDINARY, PROBLEM_COUNT),
                     "unused", unused_of(feed, fares));
    // clang-format on
}
