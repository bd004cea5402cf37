// Itineraries and breakdowns on random and real feeds, against the feed itself, brute force and the
// reference.
#include "base/text.h"
#include "model/tangle.h"
#include "route/replay.h"

static char *question_for(const Tangle *tangle, uint32_t seed, int window_minutes) {
    bool arriving = seed % 2;
    return g_strdup_printf("--date 2026-07-08 --%s %s %s --window %d --max-duration %d",
                           arriving ? "arrive-by" : "depart", clock_text(tangle_time(tangle, arriving)),
                           tangle->model, window_minutes, seed % 5 ? 90 : 20);
}

static void add_once(GArray *scores, Score score) {
    for (guint i = 0; i < scores->len; i++)
        if (score_compare(&g_array_index(scores, Score, i), &score) == 0)
            return;
    g_array_append_val(scores, score);
}

// For each start that matters: the best for each number of rides, if it is faster than with fewer.
static GArray *worth_taking(const Rulebook *book, Brute *brute, Coordinate sink) {
    GArray *scores = g_array_new(FALSE, FALSE, sizeof(Score));
    g_autoptr(GArray) starts = brute_outsets(brute);
    int last_start = (book->window_minutes - 1) * MINUTE;
    g_array_append_vals(starts, (int[]){0, last_start}, 2);
    g_autoptr(GHashTable) tried = g_hash_table_new(g_int_hash, g_int_equal);
    for (guint i = 0; i < starts->len; i++) {
        int start = g_array_index(starts, int, i), to_beat = INT_MAX;
        if (start > last_start || !g_hash_table_add(tried, &g_array_index(starts, int, i)))
            continue;
        brute_search(brute, start, true);
        for (int rides = 0; rides <= BRUTE_RIDES; rides++) {
            Score score = brute_best(brute, sink, rides);
            if (score.end_seconds < to_beat && (rides || !start))
                add_once(scores, score);
            to_beat = MIN(to_beat, score.end_seconds);
        }
    }
    g_array_sort(scores, score_compare);
    return scores;
}

static char *describe_scores(const GArray *scores) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < scores->len; i++) {
        Score score = g_array_index(scores, Score, i);
        g_string_append_printf(text, "[%d to %d, %d rides, walk %d, ride %d]", -score.minus_start_seconds,
                               score.end_seconds, score.rides, score.walk_seconds, score.ride_seconds);
    }
    return g_string_free(text, FALSE);
}

static void check_routes(uint32_t first_seed, uint32_t seeds, int window_minutes) {
    enum { SINKS = 4 };
    uint32_t with_changes = 0;
    for (uint32_t seed = first_seed; seed < first_seed + seeds; seed++) {
        g_autoptr(Tangle) tangle = tangle_new(seed, 60);
        g_autofree char *question = question_for(tangle, seed, window_minutes);
        g_autoptr(Rulebook) book = rulebook_new(tangle->network, question);
        g_autoptr(ByninePoints) points = tangle_points(tangle, 1 + SINKS);
        g_autoptr(Brute) brute = brute_new(book, points->at[0]);
        for (int sink = 1; sink <= SINKS; sink++) {
            g_autoptr(GArray) scores = replay_route(book, question, points->at[book->arriving ? sink : 0],
                                                    points->at[book->arriving ? 0 : sink]);
            g_autoptr(GArray) wanted = worth_taking(book, brute, points->at[sink]);
            g_autofree char *found = describe_scores(scores), *expected = describe_scores(wanted);
            cr_assert_str_eq(found, expected, "seed %u, sink %d: %s, not %s", seed, sink, found, expected);
            with_changes += scores->len && g_array_index(scores, Score, 0).rides > 1;
        }
    }
    cr_expect_gt(with_changes, seeds / 4, "too few journeys change vehicles to tell");
}

Test(route_on_tangles, journeys_can_be_made_and_are_the_best) {
    check_routes(1000, 100, 1);
}

Test(route_on_tangles, a_window_has_every_departure_worth_taking) {
    check_routes(2000, 60, 15);
}

enum { SIDE = 4, WINDOW = 10 };

// Travel times and their parts as [source][sink][rank].
static void brute_breakdown(const Rulebook *book, const ByninePoints *sources, const ByninePoints *sinks,
                            Score travels[SIDE][SIDE][WINDOW]) {
    for (int source = 0; source < SIDE; source++) {
        g_autoptr(Brute) brute = brute_new(book, sources->at[source]);
        for (int minute = 0; minute < WINDOW; minute++) {
            brute_search(brute, minute * MINUTE, false);
            for (int sink = 0; sink < SIDE; sink++) {
                Score best = brute_best_of_all(brute, sinks->at[sink]);
                best.end_seconds -= best.end_seconds == INT_MAX ? 0 : minute * MINUTE;
                travels[source][sink][minute] = best;
            }
        }
        for (int sink = 0; sink < SIDE; sink++)
            qsort(travels[source][sink], WINDOW, sizeof(Score), score_compare);
    }
}

// For the percentiles 10, 50 and 100.
static void append_row(GString *csv, int origin, int destination, const Score *ranked) {
    const Score travels[] = {ranked[0], ranked[4], ranked[9]};
    if (travels->end_seconds == INT_MAX)
        return;
    g_autoptr(GString) parts = g_string_new(NULL);
    g_string_append_printf(csv, "%d,%d", origin, destination);
    for (const Score *travel = travels; travel < travels + G_N_ELEMENTS(travels); travel++) {
        g_string_append_c(csv, ',');
        if (travel->end_seconds == INT_MAX) {
            g_string_append(parts, ",,,,,");
            continue;
        }
        g_string_append_printf(csv, "%d", travel->end_seconds / MINUTE);
        g_string_append_printf(parts, ",%d,%d,%d,%d,%d", travel->end_seconds, travel->walk_seconds,
                               travel->end_seconds - travel->walk_seconds - travel->ride_seconds,
                               travel->ride_seconds, travel->rides);
    }
    g_string_append_printf(csv, "%s\n", parts->str);
}

Test(breakdown_on_tangles, describes_the_true_optimum) {
    enum { FIRST_SEED = 3000, SEEDS = 60 };
    size_t row_count = 0;
    for (uint32_t seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
        g_autoptr(Tangle) tangle = tangle_new(seed, 60);
        g_autofree char *question = question_for(tangle, seed, WINDOW);
        g_autoptr(Rulebook) book = rulebook_new(tangle->network, question);
        g_autoptr(ByninePoints) origins = tangle_points(tangle, SIDE),
                                destinations = tangle_points(tangle, SIDE);
        bool turned = book->arriving;
        Score travels[SIDE][SIDE][WINDOW];
        brute_breakdown(book, turned ? destinations : origins, turned ? origins : destinations, travels);
        g_autoptr(GString) expected = g_string_new(NULL);
        for (int from = 0; from < SIDE; from++)
            for (int to = 0; to < SIDE; to++)
                append_row(expected, from, to, turned ? travels[to][from] : travels[from][to]);
        g_autofree char *options =
            g_strdup_printf("%s --percentiles 10,50,100 --threads %u", question, 1 + seed % 3);
        g_autofree char *csv = ask_breakdown(tangle->network, options, origins, destinations);
        cr_assert_str_eq(strchr(csv, '\n') + 1, expected->str, "seed %u:\n%snot\n%s", seed, csv,
                         expected->str);
        row_count += text_count(expected->str, expected->len, '\n');
    }
    cr_expect_gt(row_count, SEEDS * SIDE * SIDE / 3, "too little is reached to tell");
}

// The table without its last columns.
static char *drop_columns(const char *csv, int count) {
    g_auto(GStrv) lines = g_strsplit(csv, "\n", -1);
    for (char **line = lines; **line; line++)
        for (int i = 0; i < count; i++)
            *strrchr(*line, ',') = '\0';
    return g_strjoinv("\n", lines);
}

static void expect_same_times(const BynineNetwork *network, const char *question, int added_columns) {
    BynineReport report = {0};
    g_autofree char *options = g_strconcat(question, " --breakdown", NULL);
    g_autofree char *plain = try_times(network, question, "reference", &report);
    g_autofree char *full = try_times(network, options, "auto", &report);
    cr_assert(plain && full, "%s: %s", question, report.error);
    g_autofree char *cut = drop_columns(full, added_columns);
    cr_assert(g_str_equal(cut, plain), "%s: --breakdown changes %s", network->feeds[0]->name, question);
}

// Looks up one stop in the table of `times`.
static int seconds_in(const char *csv, const BynineNetwork *network, uint32_t stop) {
    const Feed *feed = network_feed_of(network, stop);
    g_autofree char *start =
        g_strdup_printf("\n%s,%s,", feed->name, feed_text(feed, network_stop(network, stop)->id));
    const char *row = strstr(csv, start);
    return row ? (int)g_ascii_strtoll(g_strrstr_len(row, strchr(row + 1, '\n') - row, ",") + 1, NULL, 10)
               : UNREACHED;
}

// Between stops that are spread over the network. Returns how many pairs are best joined by vehicle.
static int check_network(const BynineNetwork *network, const char *when, bool arriving, uint32_t pair_count) {
    g_autoptr(Rulebook) book = rulebook_new(network, when);
    uint32_t source = network->stop_count / 2;
    g_autofree char *placed = g_strdup_printf("%s --%s %.17g,%.17g", when, arriving ? "to" : "from",
                                              network->stop_at[source].lat, network->stop_at[source].lon);
    g_autofree char *windowed = g_strconcat(placed, " --window 20 --percentiles 5,90", NULL);
    expect_same_times(network, placed, 4);
    expect_same_times(network, windowed, 10);
    g_autofree char *times = try_times(network, placed, "reference", &(BynineReport){0});
    int ridden = 0;
    for (uint32_t pair = 0; pair < pair_count; pair++) {
        uint32_t sink = pair * network->stop_count / pair_count;
        g_autoptr(GArray) scores = replay_route(book, when, network->stop_at[arriving ? sink : source],
                                                network->stop_at[arriving ? source : sink]);
        int seconds = scores->len ? g_array_index(scores, Score, 0).end_seconds : UNREACHED;
        cr_assert_eq(seconds, seconds_in(times, network, sink), "%s: %s, stop %u", network->feeds[0]->name,
                     placed, sink);
        ridden += scores->len && g_array_index(scores, Score, 0).rides;
    }
    return ridden;
}

Test(route_on_tangles, seconds_are_those_of_times) {
    enum { FIRST_SEED = 4000, SEEDS = 60 };
    int ridden = 0;
    for (uint32_t seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
        g_autoptr(Tangle) tangle = tangle_new(seed, 60);
        bool arriving = seed % 2;
        g_autofree char *when =
            g_strdup_printf("--date 2026-07-08 --%s %s %s", arriving ? "arrive-by" : "depart",
                            clock_text(tangle_time(tangle, arriving)), tangle->model);
        ridden += check_network(tangle->network, when, arriving, 4);
    }
    cr_expect_gt(ridden, SEEDS);
}

static void check_real_feed(const char *path, const char *options, const char *clock) {
    TestFeed feed = {g_ptr_array_new()};
    g_ptr_array_add(feed.paths, (char *)shared_path(path));
    g_autoptr(BynineNetwork) network = test_network(&feed);
    g_ptr_array_unref(feed.paths);
    for (int arriving = 0; arriving < 2; arriving++) {
        g_autofree char *when =
            g_strdup_printf("%s --%s %s", options, arriving ? "arrive-by" : "depart", clock);
        cr_expect_gt(check_network(network, when, arriving, 6), 1, "%s: too little is reached to tell", when);
    }
}

// clang-format off
Test(route_on_real_feeds, toronto)  { check_real_feed("data/toronto/ttc.zip", "--date 2026-07-08", "08:00"); }
Test(route_on_real_feeds, new_york) { check_real_feed("data/feeds/nyc-subway.zip", "--date 2018-07-18", "00:30"); }
Test(route_on_real_feeds, zug)      { check_real_feed("data/feeds/zug.zip", "--date 2021-11-12 --preset r5r", "17:00"); }
Test(route_on_real_feeds, bart)     { check_real_feed("data/feeds/bart.zip", "--date 2019-02-11", "21:00"); }
// clang-format on

Test(route_on_real_feeds, porto_alegre_on_streets) {
    g_autofree char *options =
        g_strdup_printf("--date 2019-05-13 --osm '%s'", shared_path("data/porto-alegre/streets.osm.pbf"));
    check_real_feed("data/porto-alegre/bus.zip", options, "14:00");
}
