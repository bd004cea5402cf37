#include "gtfs/columns.h"

#include "base/report.h"

static void point_at_columns(Columns *columns) {
    gsize size;
#define POINT_AT(name, Type)                                                                                 \
    columns->name.at = g_bytes_get_data(columns->bytes[COLUMN_##name], &size);                               \
    columns->name.count = size / sizeof(Type);
    FEED_COLUMNS(POINT_AT)
}

Feed *feed_new(GBytes *bytes[COLUMN_COUNT]) {
    Columns *columns = g_new(Columns, 1);
    memcpy(columns->bytes, bytes, sizeof columns->bytes);
    point_at_columns(columns);
    const FeedSummary *summary = columns->summary.at;
    columns->feed = (Feed){
        .first_day = summary->first_day,
        .last_day = summary->last_day,
        .latest_seconds = summary->latest_seconds,
        .text = columns->text.at,
        .stops = columns->stops.at,
        .stations = columns->stations.at,
        .routes = columns->routes.at,
        .calls = columns->calls.at,
        .patterns = columns->patterns.at,
        .timings = columns->timings.at,
        .trips = columns->trips.at,
        .frequencies = columns->frequencies.at,
        .transfers = columns->transfers.at,
        .stop_count = columns->stops.count,
        .station_count = columns->stations.count,
        .route_count = columns->routes.count,
        .pattern_count = columns->patterns.count,
        .trip_count = columns->trips.count,
        .transfer_count = columns->transfers.count,
        .service_count = columns->services.count,
    };
    return &columns->feed;
}

Feed *feed_share(const Feed *feed) {
    GBytes *bytes[COLUMN_COUNT];
    for (size_t i = 0; i < COLUMN_COUNT; i++)
        bytes[i] = g_bytes_ref(feed_columns(feed)->bytes[i]);
    return feed_new(bytes);
}

void feed_free(Feed *feed) {
    if (!feed)
        return;
    for (size_t i = 0; i < COLUMN_COUNT; i++)
        g_bytes_unref(feed_columns(feed)->bytes[i]);
    g_clear_pointer(&feed->zone, g_time_zone_unref);
    g_free(feed->name);
    g_free(feed->path);
    g_free(feed);
}

void feed_warn(const Feed *feed, BynineReport *report) {
    const Problems *problems = &feed_columns(feed)->summary.at->problems;
    for (ProblemKind kind = 0; kind < PROBLEM_FIRST_ORDINARY; kind++) {
        if (problems->of[kind].count) {
            g_autofree char *description = problem_describe(problems, kind);
            report_warn(report, problem_name(kind), "%s: %s", feed->name, description);
        }
    }
}

static uint32_t first_exception_from(const Columns *columns, uint32_t day) {
    uint32_t low = 0, high = columns->exceptions.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (columns->exceptions.at[middle].day < day)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void feed_services_on(const Feed *feed, uint32_t day, bool *runs) {
    const Columns *columns = feed_columns(feed);
    for (uint32_t service = 0; service < feed->service_count; service++)
        runs[service] = false;
    for (uint32_t i = 0; i < columns->periods.count; i++) {
        const FeedPeriod *period = &columns->periods.at[i];
        if (period->first_day <= day && day <= period->last_day && period->weekdays >> weekday_of(day) & 1)
            runs[period->service] = true;
    }
    const FeedException *exceptions = columns->exceptions.at;
    for (uint32_t i = first_exception_from(columns, day);
         i < columns->exceptions.count && exceptions[i].day == day; i++)
        runs[exceptions[i].service] = exceptions[i].runs;
}

bool feed_covers(const Feed *feed, uint32_t day) {
    return feed->first_day && feed->first_day <= day && day <= feed->last_day;
}

DayText day_text(uint32_t day) {
    GDate date = {0};
    g_date_set_julian(&date, day);
    DayText result;
    g_snprintf(result.text, sizeof result.text, "%04d-%02d-%02d", g_date_get_year(&date),
               g_date_get_month(&date), g_date_get_day(&date));
    return result;
}

char *feed_describe_dates(const Feed *feed) {
    if (!feed->first_day)
        return g_strdup("on no date");
    if (feed->first_day == feed->last_day)
        return g_strdup_printf("only on %s", day_text(feed->first_day).text);
    return g_strdup_printf("from %s to %s", day_text(feed->first_day).text, day_text(feed->last_day).text);
}

bool feed_check_losses(const Feed *feed, uint32_t day, BynineReport *report) {
    const FeedService *services = feed_columns(feed)->services.at;
    g_autofree bool *runs = g_new(bool, feed->service_count);
    feed_services_on(feed, day, runs);
    uint32_t kept = 0, lost = 0;
    for (uint32_t service = 0; service < feed->service_count; service++) {
        if (runs[service]) {
            kept += services[service].trips;
            lost += services[service].lost_trips;
        } else if (services[service].has_bad_row && !services[service].has_dates) {
            // Its dates were lost, and this day may be one of them.
            lost += services[service].trips + services[service].lost_trips;
        }
    }
    return lost <= kept || report_fail(report, "trips-lost",
                                       "%s: %u of the %u trips on %s could not be used; repair the rows that "
                                       "the warnings or `bynine info` name",
                                       feed->name, lost, lost + kept, day_text(day).text);
}

uint32_t feed_busiest_day(const Feed *feed) {
    return feed_columns(feed)->summary.at->busiest_day;
}

uint64_t feed_run_count(const FeedTrip *trip, const FeedFrequency *frequencies) {
    uint64_t runs = trip->frequency_count == 0;
    for (uint32_t i = 0; i < trip->frequency_count; i++)
        runs += frequency_run_count(&frequencies[trip->first_frequency + i]);
    return runs;
}
