#include "timetable/timetable.h"

#include "base/groups.h"
#include "base/parallel.h"
#include "base/report.h"
#include "timetable/clock.h"

typedef struct {
    Timetable *timetable;
    bool mirrored;
    GArray *calls;
    uint32_t timing_count;

    // Of the feed in hand.
    const Feed *feed;
    uint32_t first_stop;
    uint32_t *first_call_of_pattern;
    bool *route_named, *trip_named;
} Build;

static uint32_t call_index(const Build *build, uint32_t call, uint32_t call_count) {
    return build->mirrored ? call_count - 1 - call : call;
}

static uint32_t add_pattern(Build *build, uint32_t number) {
    if (build->first_call_of_pattern[number] != NONE)
        return build->first_call_of_pattern[number];
    const FeedPattern *pattern = &build->feed->patterns[number];
    build->first_call_of_pattern[number] = build->calls->len;
    for (uint32_t i = 0; i < pattern->call_count; i++) {
        FeedCall call = build->feed->calls[pattern->first_call + call_index(build, i, pattern->call_count)];
        call.stop += build->first_stop;
        if (build->mirrored)
            call.bans = (call.bans & CALL_NO_PICKUP ? CALL_NO_DROP_OFF : 0) |
                        (call.bans & CALL_NO_DROP_OFF ? CALL_NO_PICKUP : 0);
        g_array_append_val(build->calls, call);
    }
    return build->first_call_of_pattern[number];
}

static void add_series(Build *build, const Series *series) {
    Timetable *timetable = build->timetable;
    const FeedTrip *trip = &build->feed->trips[series->trip];
    const FeedTiming *offsets = build->feed->timings + trip->first_timing;
    Run run = {.first_call = add_pattern(build, trip->pattern),
               .call_count = build->feed->patterns[trip->pattern].call_count,
               .vehicle = {build->route_named[trip->route] ? trip->route : NONE,
                           build->trip_named[series->trip] ? series->trip : NONE}};
    for (uint32_t k = 0; k < series->count; k++) {
        int32_t start = series->start_seconds + (int32_t)k * series->headway_seconds;
        int32_t mirrored_start = timetable->question->span_seconds - start;
        run.first_timing = build->timing_count;
        timetable->runs[series->first_run + k] = run;
        for (uint32_t i = 0; i < run.call_count; i++) {
            FeedTiming offset = offsets[call_index(build, i, run.call_count)];
            timetable->timings[build->timing_count++] =
                build->mirrored
                    ? (FeedTiming){mirrored_start - offset.departure, mirrored_start - offset.arrival}
                    : (FeedTiming){start + offset.arrival, start + offset.departure};
        }
    }
}

static void mark_named(Build *build, const FeedTransferSide *side) {
    if (side->route != NONE)
        build->route_named[side->route] = true;
    if (side->trip != NONE)
        build->trip_named[side->trip] = true;
}

// Adds the series of one feed, and returns the first of the next.
static guint add_feed(Build *build, const GArray *all_series, guint next) {
    const BynineNetwork *network = build->timetable->question->network;
    uint32_t feed_index = g_array_index(all_series, Series, next).feed;
    const Feed *feed = build->feed = network->feeds[feed_index];
    build->first_stop = network->first_stop[feed_index];
    g_autofree uint32_t *first_calls = build->first_call_of_pattern = nones_new(feed->pattern_count);
    g_autofree bool *routes = build->route_named = g_new0(bool, feed->route_count);
    g_autofree bool *trips = build->trip_named = g_new0(bool, feed->trip_count);
    for (uint32_t i = 0; i < feed->transfer_count; i++) {
        if (feed->transfers[i].type < TRANSFER_SEATED) {
            mark_named(build, &feed->transfers[i].from);
            mark_named(build, &feed->transfers[i].to);
        }
    }
    for (; next < all_series->len && g_array_index(all_series, Series, next).feed == feed_index; next++)
        add_series(build, &g_array_index(all_series, Series, next));
    return next;
}

static void add_seats(Timetable *timetable, const GArray *found, bool mirrored) {
    const Seat *seats = (Seat *)found->data;
    timetable->first_seat = groups_new(timetable->run_count);
    for (guint i = 0; i < found->len; i++)
        groups_count(timetable->first_seat, mirrored ? seats[i].to_run : seats[i].from_run);
    timetable->seats = g_new(uint32_t, groups_seal(timetable->first_seat, timetable->run_count) + 1);
    for (guint i = 0; i < found->len; i++) {
        Seat seat = mirrored ? (Seat){seats[i].to_run, seats[i].from_run} : seats[i];
        timetable->seats[groups_place(timetable->first_seat, seat.from_run)] = seat.to_run;
    }
}

static Tree *index_served_stops(const Timetable *timetables) {
    const BynineNetwork *network = timetables->question->network;
    g_autofree uint32_t *stops = g_new0(uint32_t, network->stop_count + 1);
    for (int draw = 0; draw < timetables->question->draw_count; draw++)
        for (uint32_t i = 0; i < timetables[draw].call_count; i++)
            stops[timetables[draw].calls[i].stop] = true;
    uint32_t count = 0;
    for (uint32_t stop = 0; stop < network->stop_count; stop++)
        if (stops[stop])
            stops[count++] = stop;
    return tree_new(network->stop_at, stops, count);
}

static bool check_size(Question *question, const Runs *runs, BynineReport *report) {
    const char *remedy =
        question->draw_count > 1
            ? question_remedy(question)
            : "shorten --window or --max-duration, or look for tiny headways in frequencies.txt";
    if (runs->call_count - runs->run_count > MAX_SPAN_CONNECTIONS)
        return report_fail(report, "too-many-connections",
                           "the span holds over %d connections, which is the limit: %s", MAX_SPAN_CONNECTIONS,
                           remedy);
    return budget_take(&question->budget,
                       runs->call_count * sizeof(FeedTiming) + runs->run_count * sizeof(Run),
                       "the span's connections", remedy, report);
}

typedef struct {
    const Question *question;
    const Runs *runs;
    bool mirrored;
    Timetable *timetables;
} Draws;

static bool add_draw(void *context, size_t draw, G_GNUC_UNUSED unsigned worker) {
    const Draws *draws = context;
    const Runs *runs = &draws->runs[draw];
    int32_t board_slack = draws->question->options->board_slack_seconds;
    Timetable *timetable = &draws->timetables[draw];
    *timetable = (Timetable){.question = draws->question,
                             .stop_count = draws->question->network->stop_count,
                             .run_count = (uint32_t)runs->run_count,
                             .connection_count = runs->call_count - runs->run_count,
                             .runs = g_new(Run, runs->run_count),
                             .timings = g_new(FeedTiming, runs->call_count),
                             .first_slack_seconds = draws->mirrored ? 0 : board_slack,
                             .last_slack_seconds = draws->mirrored ? board_slack : 0};
    Build build = {.timetable = timetable,
                   .mirrored = draws->mirrored,
                   .calls = g_array_new(FALSE, FALSE, sizeof(FeedCall))};
    for (guint next = 0; next < runs->series->len;)
        next = add_feed(&build, runs->series, next);
    add_seats(timetable, runs->seats, draws->mirrored);
    timetable->call_count = build.calls->len;
    timetable->calls = (FeedCall *)g_array_free(build.calls, FALSE);
    return true;
}

Timetable *timetable_new(Question *question, const Runs *runs, bool mirrored, BynineReport *report) {
    Stopwatch watch = stopwatch_start();
    Runs total = runs_total(runs, question);
    if (!check_size(question, &total, report))
        return NULL;
    g_autoptr(Timetable) timetables = g_new(Timetable, question->draw_count);
    parallel_for(question->options->threads, question->draw_count, add_draw,
                 &(Draws){question, runs, mirrored, timetables});
    stopwatch_lap(&watch, report, BYNINE_STAGE_PLAN);

    timetables->served = index_served_stops(timetables);
    if (!changes_init(&timetables->changes, question, timetables->served, mirrored, report))
        return NULL;
    for (int draw = 1; draw < question->draw_count; draw++) {
        timetables[draw].served = timetables->served;
        timetables[draw].changes = timetables->changes;
    }
    stopwatch_lap(&watch, report, BYNINE_STAGE_WALK);
    return g_steal_pointer(&timetables);
}

void timetable_free(Timetable *timetables) {
    if (!timetables)
        return;
    for (Timetable *timetable = timetables; timetable < timetables + timetables->question->draw_count;
         timetable++) {
        g_free(timetable->runs);
        g_free(timetable->calls);
        g_free(timetable->timings);
        g_free(timetable->first_seat);
        g_free(timetable->seats);
    }
    tree_free(timetables->served);
    changes_clear(&timetables->changes);
    g_free(timetables);
}

// The nearest day with trips from `day` on in one direction, which the feed's first and last days bound.
static uint32_t day_with_trips(const Feed *feed, const bool *has_trips, uint32_t day, int step) {
    g_autofree bool *runs = g_new(bool, feed->service_count + 1);
    for (; day > feed->first_day && day < feed->last_day; day += step) {
        feed_services_on(feed, day, runs);
        for (uint32_t service = 0; service < feed->service_count; service++)
            if (runs[service] && has_trips[service])
                return day;
    }
    return day;
}

// Empty if the feed has trips that day.
static char *describe_day_off(const Feed *feed, uint32_t day) {
    g_autofree bool *has_trips = g_new0(bool, feed->service_count + 1);
    for (uint32_t i = 0; i < feed->trip_count; i++)
        has_trips[feed->trips[i].service] = true;
    uint32_t before = day_with_trips(feed, has_trips, day, -1),
             after = day_with_trips(feed, has_trips, day, 1);
    return before == day
               ? g_strdup("")
               : g_strdup_printf(", and has no trips that day: the nearest dates with some are %s and %s",
                                 day_text(before).text, day_text(after).text);
}

void timetable_warn_of_idle_feeds(const Timetable *timetable, BynineReport *report) {
    const Question *question = timetable->question;
    const BynineNetwork *network = question->network;
    g_autofree bool *runs = g_new0(bool, network->feed_count);
    for (uint32_t i = 0; i < timetable->served->count; i++)
        runs[network->stop_feed[timetable->served->entries[i].id]] = true;
    int64_t start = question_span_start(question);
    g_autofree char *from = clock_format(question_zone(question), start, "%F %R");
    g_autofree char *to = clock_format(question_zone(question), start + question->span_seconds, "%F %R");
    for (uint32_t feed = 0; feed < network->feed_count; feed++) {
        if (!question->feed_in_use[feed] || runs[feed])
            continue;
        // A scenario may leave a feed no trips on any day.
        g_autofree char *instead =
            network->scenario ? g_strdup("") : describe_day_off(network->feeds[feed], question->options->day);
        report_warn(report, "idle-feed", "%s runs nothing between %s and %s%s", network->feeds[feed]->name,
                    from, to, instead);
    }
}
