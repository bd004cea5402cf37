#include "route/replay.h"

char *ask_route(const BynineNetwork *network, const char *options, BynineFormat format) {
    g_autoptr(BynineOptions) parsed = test_options("%s", options);
    BynineReport report = {0};
    char *text;
    size_t bytes;
    FILE *stream = open_memstream(&text, &bytes);
    cr_assert(bynine_route_write(network, parsed, format, stream, &report), "%s: %s", options, report.error);
    fclose(stream);
    return text;
}

char *ask_breakdown(const BynineNetwork *network, const char *options, const ByninePoints *origins,
                    const ByninePoints *destinations) {
    g_autoptr(BynineOptions) parsed = test_options("%s --breakdown", options);
    BynineReport report = {0};
    char *text;
    size_t bytes;
    FILE *stream = open_memstream(&text, &bytes);
    cr_assert(bynine_matrix_write(network, parsed, origins, destinations, BYNINE_CSV, stream, &report),
              "%s: %s", options, report.error);
    fclose(stream);
    return text;
}

typedef struct {
    const Rulebook *book;
    const char *question;
    const json_t *legs;
    Coordinate from, to;
} Replay;

// Criterion's own assertions cost a message each, even when they hold.
#define REQUIRE(replay, condition)                                                                           \
    do {                                                                                                     \
        if (!(condition))                                                                                    \
            cr_assert_fail("%s: %s: not %s in %s", (replay)->book->network->feeds[0]->name,                  \
                           (replay)->question, #condition, json_dumps((replay)->legs, JSON_COMPACT));        \
    } while (0)

static const char *text_of(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key)) ?: "";
}

static int number_of(const json_t *object, const char *key) {
    return (int)json_integer_value(json_object_get(object, key));
}

static int64_t instant_of(const json_t *object, const char *key) {
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(text_of(object, key), NULL);
    return g_date_time_to_unix(time);
}

static bool is_at(const Replay *replay, const json_t *waypoint, Halt halt, int64_t instant) {
    const Feed *feed = halt.working->feed;
    return g_str_equal(text_of(waypoint, "stop_id"),
                       feed_text(feed, network_stop(replay->book->network, halt.stop)->id)) &&
           g_str_equal(text_of(waypoint, "feed"), feed->name) && instant_of(waypoint, "time") == instant;
}

// Whether the leg describes the ride from this halt. If so, gives the halt at its end.
static bool rides_from(const Replay *replay, const json_t *leg, Halt start, Halt *end) {
    const json_t *between = json_object_get(leg, "stops_between");
    size_t count = json_array_size(between);
    if (start.index + count + 1 >= start.working->call_count ||
        !is_at(replay, json_object_get(leg, "from"), start, start.departure))
        return false;
    for (size_t i = 0; i <= count; i++) {
        *end = working_halt(start.working, start.index + 1 + i);
        if (!is_at(replay, i < count ? json_array_get(between, i) : json_object_get(leg, "to"), *end,
                   end->arrival))
            return false;
    }
    return true;
}

// What the legs since the last ride add up to.
typedef struct {
    const Halt *left; // NULL before the first ride
    bool seated;
    int walk_seconds, wait_seconds;
} Gap;

static bool may_board(const Replay *replay, Gap gap, Halt halt) {
    const Rulebook *book = replay->book;
    if (!gap.left)
        return halt.pickup && gap.wait_seconds == book->options->board_slack_seconds &&
               gap.walk_seconds == rulebook_walk(book, replay->from, book->network->stop_at[halt.stop]);
    if (gap.seated)
        return gap.left->index + 1 == gap.left->working->call_count && halt.index == 0 &&
               rulebook_seated(gap.left->working, halt.working);
    Crossing change = rulebook_change(book, *gap.left, halt);
    return gap.left->drop_off && halt.pickup && change.seconds != UNREACHED &&
           gap.left->arrival + change.seconds <= halt.departure && gap.walk_seconds == change.walk_seconds;
}

static bool may_finish(const Replay *replay, Gap gap) {
    Coordinate at = gap.left ? replay->book->network->stop_at[gap.left->stop] : replay->from;
    return (!gap.left || gap.left->drop_off) && !gap.seated && !gap.wait_seconds &&
           gap.walk_seconds == rulebook_walk(replay->book, at, replay->to);
}

// A trip may be at one stop twice in the same second, so each call that fits a leg is tried.
static bool can_go_on(const Replay *replay, size_t index, Gap gap) {
    const json_t *leg = json_array_get(replay->legs, index);
    if (!leg)
        return may_finish(replay, gap);
    const char *kind = text_of(leg, "kind"), *trip_id = text_of(leg, "trip_id");
    if (!g_str_equal(kind, "ride")) {
        gap.seated |= g_str_equal(kind, "stay_seated");
        *(g_str_equal(kind, "walk") ? &gap.walk_seconds : &gap.wait_seconds) += number_of(leg, "seconds");
        return can_go_on(replay, index + 1, gap);
    }
    for (guint i = 0; i < replay->book->workings->len; i++) {
        const Working *working = &g_array_index(replay->book->workings, Working, i);
        if (!g_str_equal(trip_id, feed_text(working->feed, working->feed->trips[working->trip].id)))
            continue;
        for (uint32_t call = 0; call < working->call_count; call++) {
            Halt start = working_halt(working, call), end;
            if (rides_from(replay, leg, start, &end) && may_board(replay, gap, start) &&
                can_go_on(replay, index + 1, (Gap){.left = &end}))
                return true;
        }
    }
    return false;
}

static Score replay_journey(Replay *replay, const json_t *journey) {
    replay->legs = json_object_get(journey, "legs");
    REQUIRE(replay, json_array_size(replay->legs) && can_go_on(replay, 0, (Gap){0}));
    int64_t departure = instant_of(journey, "departure_time"), now = departure, asked = replay->book->instant;
    int walk = 0, wait = 0, ride = 0, rides = 0;
    for (size_t i = 0; i < json_array_size(replay->legs); i++) {
        const json_t *leg = json_array_get(replay->legs, i);
        const char *kind = text_of(leg, "kind");
        int seconds = number_of(leg, "seconds");
        REQUIRE(replay, instant_of(json_object_get(leg, "from"), "time") == now && seconds >= 0);
        now += seconds;
        REQUIRE(replay, instant_of(json_object_get(leg, "to"), "time") == now);
        *(g_str_equal(kind, "walk") ? &walk : g_str_equal(kind, "wait") ? &wait : &ride) += seconds;
        rides += g_str_equal(kind, "ride") - g_str_equal(kind, "stay_seated");
    }
    Score score = replay->book->arriving
                      ? (Score){(int)(asked - departure), rides, (int)(now - asked), walk, ride}
                      : (Score){(int)(now - asked), rides, (int)(asked - departure), walk, ride};
    REQUIRE(replay, instant_of(journey, "arrival_time") == now && score.minus_start_seconds <= 0);
    REQUIRE(replay, number_of(journey, "travel_seconds") == score.end_seconds);
    REQUIRE(replay, number_of(journey, "duration_seconds") == now - departure);
    REQUIRE(replay, number_of(journey, "walk_seconds") == walk && number_of(journey, "wait_seconds") == wait);
    REQUIRE(replay, number_of(journey, "ride_seconds") == ride && number_of(journey, "rides") == rides);
    if (replay->book->options->show == SHOW_FELT) {
        int start = (int)llabs(instant_of(journey, "felt_from") - asked);
        REQUIRE(replay, start % MINUTE == 0 && start <= -score.minus_start_seconds);
        REQUIRE(replay, number_of(journey, "felt_seconds") == score_felt(replay->book, score, start) / 100);
        REQUIRE(replay, number_of(journey, "total_wait_seconds") == score.end_seconds - start - walk - ride);
    }
    return score;
}

static int compare_ints(const void *one, const void *other) {
    return COMPARE(*(const int *)one, *(const int *)other);
}

// The best of the journeys for each minute of the window, in whole minutes, ascending; INT_MAX if there is
// none.
static int *sorted_minutes(const Rulebook *book, const GArray *scores) {
    int *minutes = g_new(int, book->window_minutes);
    for (int minute = 0; minute < book->window_minutes; minute++) {
        int start = minute * MINUTE, best = INT_MAX;
        for (guint i = 0; i < scores->len; i++) {
            Score score = g_array_index(scores, Score, i);
            if (!score.rides || -score.minus_start_seconds >= start)
                best = MIN(best, score.end_seconds - (score.rides ? start : 0));
        }
        minutes[minute] = best <= book->most_seconds ? best / MINUTE : INT_MAX;
    }
    qsort(minutes, book->window_minutes, sizeof *minutes, compare_ints);
    return minutes;
}

static void compare_with_matrix(const Replay *replay, const char *question, const GArray *scores) {
    const Rulebook *book = replay->book;
    g_autoptr(ByninePoints) origin = test_points(&replay->from, 1), destination = test_points(&replay->to, 1);
    g_autofree char *options =
        g_strdup_printf("%s --window %d --percentiles 1,25,50,75,100", question, book->window_minutes);
    g_autoptr(GArray) cell = ask_matrix(book->network, options, "reference", origin, destination);
    g_autofree int *minutes = sorted_minutes(book, scores);
    for (int p = 0; p < (int)cell->len; p++) {
        int found = minutes[(MAX(25 * p, 1) * book->window_minutes + 99) / 100 - 1];
        REQUIRE(replay, g_array_index(cell, int, p) == (found == INT_MAX ? UNREACHED : found));
    }
}

GArray *replay_route(const Rulebook *book, const char *question, Coordinate from, Coordinate to) {
    g_autofree char *placed = g_strdup_printf("%s --from %.17g,%.17g --to %.17g,%.17g", question, from.lat,
                                              from.lon, to.lat, to.lon);
    g_autofree char *text = ask_route(book->network, placed, BYNINE_JSON);
    json_auto_t *root = json_loads(text, 0, NULL);
    const json_t *journeys = json_object_get(root, "journeys");
    cr_assert(json_is_array(journeys), "%s", text);
    Replay replay = {book, placed, journeys, from, to};
    GArray *scores = g_array_new(FALSE, FALSE, sizeof(Score));
    for (size_t i = 0; i < json_array_size(journeys); i++) {
        Score score = replay_journey(&replay, json_array_get(journeys, i));
        g_array_append_val(scores, score);
    }
    replay.legs = journeys;
    if (book->options->show != SHOW_FELT)
        compare_with_matrix(&replay, question, scores);
    return scores;
}
