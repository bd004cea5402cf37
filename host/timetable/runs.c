#include "timetable/runs.h"

#include "timetable/clock.h"
#include "timetable/draws.h"
#include "timetable/seats.h"

// One service day of one feed.
typedef struct {
    const Question *question;
    uint32_t feed_index;
    const Feed *feed;
    int64_t start_seconds; // from the start of the span
    int32_t longest_delay_seconds;
    GArray *trips;  // that run, and might reach into the span
    uint64_t *keys; // by trip, of its delay; NULL without delays
} Day;

static bool is_full(const Runs *runs, const Day *day) {
    return (runs->call_count - runs->run_count) * day->question->draw_count > MAX_SPAN_CONNECTIONS;
}

// Of the starts `first`, `first + headway`, ..., the first that is not before `least`.
static int64_t first_start_from(int64_t first, int32_t headway, int64_t least) {
    return first >= least ? first : first + (least - first + headway - 1) / headway * headway;
}

// Adds those of the starts `first`, `first + headway`, ... before `end` whose runs reach into the span.
static void add_series(Runs *runs, const Day *day, uint32_t trip_index, int64_t first, int64_t end,
                       int32_t headway) {
    const FeedTrip *trip = &day->feed->trips[trip_index];
    first = first_start_from(first, headway, -trip_duration(day->feed, trip));
    end = MIN(end, day->question->span_seconds + 1);
    if (first >= end)
        return;

    Series series = {day->feed_index,
                     trip_index,
                     (int32_t)first,
                     headway,
                     (uint32_t)runs->run_count,
                     (uint32_t)((end - first + headway - 1) / headway)};
    g_array_append_val(runs->series, series);
    runs->run_count += series.count;
    runs->call_count += (uint64_t)series.count * day->feed->patterns[trip->pattern].call_count;
}

static void add_run(Runs *runs, int draw, const Day *day, uint32_t trip, int64_t start, int32_t run) {
    if (day->keys)
        start += draws_delay(day->question, draw, day->feed->routes[day->feed->trips[trip].route].mode,
                             day->keys[trip], run);
    add_series(runs, day, trip, start, start + 1, 1);
}

static void add_frequency(Runs *runs, int draw, const Day *day, uint32_t trip,
                          const FeedFrequency *frequency) {
    int32_t headway = frequency->headway_seconds,
            phase = draws_phase(day->question, draw, draws_key(day->feed, trip), frequency);
    int64_t first = day->start_seconds + frequency->start_seconds + phase,
            end = day->start_seconds + frequency->end_seconds;
    if (!day->keys) {
        add_series(runs, day, trip, first, end, headway);
        return;
    }
    int64_t earliest = -trip_duration(day->feed, &day->feed->trips[trip]) - day->longest_delay_seconds;
    for (int64_t start = first_start_from(first, headway, earliest);
         start < MIN(end, day->question->span_seconds + 1); start += headway)
        add_run(runs, draw, day, trip, start, (int32_t)(start - day->start_seconds));
}

static void add_trips(Runs *runs, int draw, const Day *day) {
    for (guint i = 0; i < day->trips->len && !is_full(runs, day); i++) {
        uint32_t index = g_array_index(day->trips, uint32_t, i);
        const FeedTrip *trip = &day->feed->trips[index];
        if (!trip->frequency_count)
            add_run(runs, draw, day, index, day->start_seconds + trip->start_seconds, 0);
        for (uint32_t k = 0; k < trip->frequency_count && !is_full(runs, day); k++)
            add_frequency(runs, draw, day, index, &day->feed->frequencies[trip->first_frequency + k]);
    }
}

static GArray *list_trips(const Day *day, const bool *service_runs) {
    GArray *trips = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; i < day->feed->trip_count; i++) {
        const FeedTrip *trip = &day->feed->trips[i];
        int64_t start = day->start_seconds + trip->start_seconds;
        if (service_runs[trip->service] &&
            (trip->frequency_count ||
             (start <= day->question->span_seconds &&
              start + trip_duration(day->feed, trip) + day->longest_delay_seconds >= 0)))
            g_array_append_val(trips, i);
    }
    return trips;
}

static uint32_t vehicle_of(uint32_t *parents, uint32_t trip) {
    for (; parents[trip] != NONE; trip = parents[trip])
        if (parents[parents[trip]] != NONE)
            parents[trip] = parents[parents[trip]];
    return trip;
}

// Trips that riders stay seated through are one vehicle, and so are late together: they share their least
// key.
static uint64_t *share_keys(const Feed *feed, const GArray *links) {
    uint64_t *keys = g_new(uint64_t, feed->trip_count + 1);
    for (uint32_t trip = 0; trip < feed->trip_count; trip++)
        keys[trip] = draws_key(feed, trip);
    g_autofree uint32_t *parents = nones_new(feed->trip_count);
    for (guint i = 0; i < links->len; i++) {
        const Link *link = &g_array_index(links, Link, i);
        uint32_t one = vehicle_of(parents, link->from_trip), other = vehicle_of(parents, link->to_trip);
        if (one != other)
            parents[keys[one] < keys[other] ? other : one] = keys[one] < keys[other] ? one : other;
    }
    for (uint32_t trip = 0; trip < feed->trip_count; trip++)
        keys[trip] = keys[vehicle_of(parents, trip)];
    return keys;
}

// Some of a draw's series, in the order of their trips.
typedef struct {
    guint first, end;
} SeriesRange;

static int compare_trips(const void *trip, const void *series) {
    return COMPARE(*(const uint32_t *)trip, ((const Series *)series)->trip);
}

static const Series *find_series(const Runs *runs, SeriesRange range, uint32_t trip) {
    return range.first == range.end ? NULL
                                    : bsearch(&trip, &g_array_index(runs->series, Series, range.first),
                                              range.end - range.first, sizeof(Series), compare_trips);
}

static void add_seats(Runs *runs, const Feed *feed, const GArray *links, SeriesRange day,
                      SeriesRange next_day) {
    for (guint i = 0; i < links->len; i++) {
        const Link *link = &g_array_index(links, Link, i);
        const Series *from = find_series(runs, day, link->from_trip),
                     *to = from ? find_series(runs, link->overnight ? next_day : day, link->to_trip) : NULL;
        if (to && from->start_seconds + trip_duration(feed, &feed->trips[from->trip]) <= to->start_seconds)
            g_array_append_vals(runs->seats, &(Seat){from->first_run, to->first_run}, 1);
    }
}

// `ranges` holds each draw's series of the next day, and then of this one.
static void add_day(Runs *draws, Day *day, uint32_t date, const SeatRules *seat_rules, SeriesRange *ranges) {
    g_autofree bool *service_runs = g_new(bool, day->feed->service_count + 1);
    feed_services_on(day->feed, date, service_runs);
    g_autoptr(GArray) trips = day->trips = list_trips(day, service_runs);
    // A vehicle's delay must not depend on the span, so then all of its day counts.
    bool delays = day->longest_delay_seconds && trips->len;
    g_autoptr(GArray) links = seats_find(seat_rules, service_runs, delays ? NULL : trips);
    g_autofree uint64_t *keys = day->keys = delays ? share_keys(day->feed, links) : NULL;
    for (int draw = 0; draw < day->question->draw_count; draw++) {
        SeriesRange range = {draws[draw].series->len};
        add_trips(&draws[draw], draw, day);
        range.end = draws[draw].series->len;
        add_seats(&draws[draw], day->feed, links, range, ranges[draw]);
        ranges[draw] = range;
    }
}

static void add_feed(Runs *draws, const Question *question, uint32_t feed_index) {
    const Feed *feed = question->network->feeds[feed_index];
    int64_t span_start = question_span_start(question);
    int32_t latest_seconds = draws_latest_arrival(question, feed);
    g_autoptr(SeatRules) seat_rules = seat_rules_new(feed);
    g_autofree SeriesRange *ranges = g_new0(SeriesRange, question->draw_count);
    Day day = {question, feed_index, feed, .longest_delay_seconds = draws_longest_delay(question)};

    // Backwards, since a seat may lead into the next day. No zone is a whole day from UTC.
    for (uint32_t date = clock_utc_day(span_start + question->span_seconds) + 1;; date--) {
        day.start_seconds = clock_service_start(feed->zone, date) - span_start;
        if (day.start_seconds + latest_seconds < 0)
            break;
        if (day.start_seconds <= question->span_seconds)
            add_day(draws, &day, date, seat_rules, ranges);
    }
}

void runs_init(Runs *draws, const Question *question) {
    for (int draw = 0; draw < question->draw_count; draw++)
        draws[draw] =
            (Runs){g_array_new(FALSE, FALSE, sizeof(Series)), g_array_new(FALSE, FALSE, sizeof(Seat))};
    for (uint32_t feed = 0; feed < question->network->feed_count; feed++)
        if (question->feed_in_use[feed])
            add_feed(draws, question, feed);
}

Runs runs_total(const Runs *draws, const Question *question) {
    Runs total = {0};
    for (int draw = 0; draw < question->draw_count; draw++) {
        total.run_count += draws[draw].run_count;
        total.call_count += draws[draw].call_count;
    }
    return total;
}

void runs_clear(Runs *runs) {
    g_clear_pointer(&runs->series, g_array_unref);
    g_clear_pointer(&runs->seats, g_array_unref);
}
