#include "gtfs/feed_limits.h"
#include "scenario/changes.h"

bool scenario_retime(Edit *edit, uint32_t trip_index, Speed speed, const Value *place) {
    FeedTrip *trip = edit_trip(edit, trip_index);
    const FeedCall *calls = edit_calls(edit, trip->pattern);
    uint32_t count = edit_call_count(edit, trip->pattern), first = edit->draft.timings->len;
    g_array_set_size(edit->draft.timings, first + count);
    const FeedTiming *before = EDIT_AT(edit, timings, FeedTiming, trip->first_timing);
    FeedTiming *after = EDIT_AT(edit, timings, FeedTiming, first);
    double seconds = 0; // rounded at each stop, but summed as it is, so that errors do not add up
    for (uint32_t i = 1; i < count; i++) {
        seconds += speed.factor ? (before[i].arrival - before[i - 1].departure) / speed.factor
                                : geo_distance_m(edit_stop(edit, calls[i - 1].stop)->at,
                                                 edit_stop(edit, calls[i].stop)->at) *
                                      3.6 / speed.kmh;
        int32_t dwell_seconds = before[i].departure - before[i].arrival;
        if (seconds + dwell_seconds > MAX_FEED_SECONDS)
            return value_fail(place, "input-limit", "would have a trip of over %d days, which is the limit",
                              MAX_FEED_SECONDS / DAY);
        after[i].arrival = MAX((int32_t)lround(seconds), after[i - 1].departure);
        after[i].departure = after[i].arrival + dwell_seconds;
        seconds += dwell_seconds;
    }
    if (memcmp(before, after, count * sizeof *after) == 0)
        g_array_set_size(edit->draft.timings, first);
    else
        trip->first_timing = patterns_keep_timings(&edit->index, &edit->draft, first);
    return true;
}

static guint hash_times(const void *key) {
    const FeedTrip *trip = key;
    return trip->pattern ^ trip->first_timing;
}

static gboolean have_same_times(const void *one, const void *other) {
    const FeedTrip *a = one, *b = other;
    return a->pattern == b->pattern && a->first_timing == b->first_timing;
}

static bool retime_route(Edit *edit, uint32_t route, const Value *place, void *speed) {
    // From a trip as it was to the first like it, as it is now.
    g_autoptr(GHashTable) done = g_hash_table_new_full(hash_times, have_same_times, g_free, NULL);
    const GArray *trips = edit_route_trips(edit, route);
    bool changed = false;
    for (guint i = 0; i < trips->len; i++) {
        uint32_t index = g_array_index(trips, uint32_t, i);
        FeedTrip *trip = edit_trip(edit, index), before = *trip;
        const FeedTrip *like = g_hash_table_lookup(done, trip);
        if (like)
            trip->first_timing = like->first_timing;
        else if (scenario_retime(edit, index, *(Speed *)speed, place))
            g_hash_table_insert(done, g_memdup2(&before, sizeof before), trip);
        else
            return false;
        changed |= trip->first_timing != before.first_timing;
    }
    return changed || value_fail(place, "no-effect", "is \"%.100s\", whose times would stay as they are",
                                 value_text(place));
}

bool scenario_set_speed(const Edits *edits, const Value *change) {
    Value kmh = value_member(change, "speed"), factor = value_member(change, "factor");
    if (!kmh.json == !factor.json)
        return value_fail(change, kmh.json ? "bad-value" : "missing-key",
                          "needs either a \"speed\" such as \"25km/h\" or a \"factor\" such as 1.25");
    Speed speed = {.factor = json_number_value(factor.json)};
    return (kmh.json ? value_kmh(&kmh, &speed.kmh)
                     : value_expect(&factor, speed.factor >= 0.1 && speed.factor <= 10,
                                    "a number from 0.1 to 10, without quotes")) &&
           names_each_route(edits, change, retime_route, &speed);
}
