#include "gtfs/invariants.h"

#include "gtfs/columns.h"

static bool is_text(const Feed *feed, Text text) {
    return text < feed_columns(feed)->text.count && g_utf8_validate(feed_text(feed, text), -1, NULL);
}

static bool is_index_or_none(uint32_t index, uint32_t count) {
    return index < count || index == NONE;
}

static void check_patterns(const Feed *feed) {
    g_autoptr(GHashTable) seen =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    for (uint32_t i = 0; i < feed->pattern_count; i++) {
        FeedPattern pattern = feed->patterns[i];
        assert(pattern.call_count >= 2);
        assert(pattern.first_call + pattern.call_count <= feed_columns(feed)->calls.count);
        const FeedCall *calls = feed->calls + pattern.first_call;
        for (uint32_t call = 0; call < pattern.call_count; call++)
            assert(calls[call].stop < feed->stop_count);
        bool is_new = g_hash_table_add(seen, g_bytes_new_static(calls, pattern.call_count * sizeof *calls));
        assert(is_new);
    }
}

static void check_trip(const Feed *feed, const FeedTrip *trip) {
    assert(is_text(feed, trip->id) && is_text(feed, trip->headsign));
    assert(trip->route < feed->route_count && trip->service < feed->service_count);
    assert(trip->pattern < feed->pattern_count && trip->start_seconds >= 0);
    uint32_t call_count = feed->patterns[trip->pattern].call_count;
    assert(trip->first_timing + call_count <= feed_columns(feed)->timings.count);
    const FeedTiming *timings = feed->timings + trip->first_timing;
    assert(timings[0].departure == 0);
    int32_t seconds = 0;
    for (uint32_t call = 0; call < call_count; call++) {
        assert(seconds <= timings[call].arrival && timings[call].arrival <= timings[call].departure);
        seconds = timings[call].departure;
    }
    assert(trip->frequency_count || trip->start_seconds + seconds <= feed->latest_seconds);
    assert(trip->first_frequency + trip->frequency_count <= feed_columns(feed)->frequencies.count);
    for (uint32_t i = 0; i < trip->frequency_count; i++) {
        const FeedFrequency *frequency = &feed->frequencies[trip->first_frequency + i];
        assert(frequency->start_seconds < frequency->end_seconds && frequency->headway_seconds > 0);
        assert(frequency_last_start(frequency) + seconds <= feed->latest_seconds);
    }
}

static void check_side(const Feed *feed, FeedTransferSide side, TransferType type) {
    assert(is_index_or_none(side.stop, feed->stop_count) &&
           is_index_or_none(side.station, feed->station_count));
    assert(is_index_or_none(side.route, feed->route_count) && is_index_or_none(side.trip, feed->trip_count));
    assert(side.trip == NONE || side.route == NONE);
    assert(type >= TRANSFER_SEATED ? side.trip != NONE : side.stop != NONE || side.station != NONE);
}

static uint64_t runs_on(const Feed *feed, uint32_t day) {
    g_autofree bool *runs = g_new(bool, feed->service_count);
    feed_services_on(feed, day, runs);
    uint64_t count = 0;
    for (uint32_t i = 0; i < feed->trip_count; i++)
        count += runs[feed->trips[i].service] ? feed_run_count(&feed->trips[i], feed->frequencies) : 0;
    return count;
}

// Holds the sweep over all days against the answers for single ones.
static void check_days(const Feed *feed) {
    if (!feed_columns(feed)->summary.at->days_with_service)
        return;
    uint32_t busiest_day = feed_busiest_day(feed);
    uint64_t most = runs_on(feed, busiest_day);
    for (uint32_t step = 1; step <= 7; step++) {
        assert(!runs_on(feed, feed->first_day - step) && !runs_on(feed, feed->last_day + step));
        assert(runs_on(feed, busiest_day - step) < most && runs_on(feed, busiest_day + step) <= most);
    }
}

void assert_changed_invariants(const Feed *feed) {
    for (uint32_t i = 0; i < feed->stop_count; i++) {
        const FeedStop *stop = &feed->stops[i];
        assert(geo_is_valid(stop->at) && is_text(feed, stop->id) && is_text(feed, stop->name));
        assert(is_index_or_none(stop->station, feed->station_count));
    }
    for (uint32_t i = 0; i < feed->station_count; i++)
        assert(is_text(feed, feed->stations[i].id) && is_text(feed, feed->stations[i].name));
    for (uint32_t i = 0; i < feed->route_count; i++)
        assert(feed->routes[i].mode < MODE_COUNT && is_text(feed, feed->routes[i].long_name));
    check_patterns(feed);
    for (uint32_t i = 0; i < feed->trip_count; i++)
        check_trip(feed, &feed->trips[i]);
    for (uint32_t i = 0; i < feed->transfer_count; i++) {
        check_side(feed, feed->transfers[i].from, feed->transfers[i].type);
        check_side(feed, feed->transfers[i].to, feed->transfers[i].type);
    }
    check_days(feed);
}

void assert_invariants(const Feed *feed) {
    assert_changed_invariants(feed);
    assert(!feed->first_day || (runs_on(feed, feed->first_day) && runs_on(feed, feed->last_day)));
}
