// Felt time on random feeds, against brute force.
#include "model/tangle.h"
#include "route/replay.h"
#include "solve/errand_search.h"

enum { WINDOW = 4 };

static char *question_for(const Tangle *tangle, uint32_t seed) {
    static const char *const weights[] = {"2", "1.01", "1.76", "10", "3.5", "1", "2"};
    bool arriving = seed % 2;
    return g_strdup_printf("--date 2026-07-08 --%s %s %s --window %d --max-duration %d --show felt "
                           "--wait-weight %s",
                           arriving ? "arrive-by" : "depart", clock_text(tangle_time(tangle, arriving)),
                           tangle->model, WINDOW, seed % 5 ? 100 : 30, weights[seed % G_N_ELEMENTS(weights)]);
}

static char *with_place(const Rulebook *book, const char *question, Coordinate at) {
    return g_strdup_printf("%s --%s %.17g,%.17g", question, book->arriving ? "to" : "from", at.lat, at.lon);
}

static Outcome *outcomes_of(const BynineNetwork *network, const char *question) {
    BynineReport report = {0};
    g_autoptr(BynineOptions) options = test_options("%s", question);
    g_autoptr(Errand) errand = errand_new(network, options, &report);
    Outcome *travels =
        errand ? errand_outcomes(errand, errand->router->question->walking->end_limit, &report) : NULL;
    cr_assert(travels, "%s: %s", question, report.error);
    return travels;
}

static bool is_score(Outcome travel, Score score, int start_seconds) {
    if (travel.cost == NO_COST || score.end_seconds == INT_MAX)
        return travel.cost == NO_COST && score.end_seconds == INT_MAX;
    return travel.seconds == score.end_seconds - start_seconds && cost_rides(travel.cost) == score.rides &&
           cost_walk_seconds(travel.cost) == score.walk_seconds &&
           cost_ride_seconds(travel.cost) == score.ride_seconds;
}

// Returns how many of the journeys are not the fastest.
static int check_every_stop(const Tangle *tangle, uint32_t seed) {
    const BynineNetwork *network = tangle->network;
    g_autofree char *question = question_for(tangle, seed);
    g_autoptr(Rulebook) book = rulebook_new(network, question);
    g_autoptr(ByninePoints) place = tangle_points(tangle, 1);
    g_autofree char *placed = with_place(book, question, place->at[0]);
    g_autofree char *unweighted = g_strconcat(placed, " --wait-weight 1", NULL);
    g_autofree Outcome *travels = outcomes_of(network, placed), *fastest = outcomes_of(network, unweighted);
    g_autofree char *highest = g_strconcat(placed, " --percentiles 100", NULL);
    g_autofree char *searched = g_strconcat(placed, " --window 3", NULL); // too short to be worth a flood
    g_autofree Outcome *early = outcomes_of(network, searched);
    g_autoptr(GArray) minutes = ask_times(network, highest, "auto");
    g_autoptr(Brute) brute = brute_new(book, place->at[0]);
    g_autofree int64_t *longest = g_new0(int64_t, network->stop_count);
    int slower = 0;
    for (int minute = 0; minute < WINDOW; minute++) {
        brute_search(brute, minute * MINUTE, false);
        for (uint32_t stop = 0; stop < network->stop_count; stop++) {
            Score best = brute_best_of_all(brute, network->stop_at[stop]);
            Outcome travel = travels[stop * WINDOW + minute];
            if (!is_score(travel, best, minute * MINUTE) ||
                (minute < 3 && !is_score(early[stop * 3 + minute], best, minute * MINUTE)))
                cr_assert_fail("seed %u, stop %u, minute %d: %s", seed, stop, minute, placed);
            longest[stop] = MAX(longest[stop], score_felt(book, best, minute * MINUTE) / 100);
            slower += travel.cost != NO_COST && travel.seconds > fastest[stop * WINDOW + minute].seconds;
        }
    }
    for (uint32_t stop = 0; stop < network->stop_count; stop++)
        if (g_array_index(minutes, int, stop) !=
            (longest[stop] > book->most_seconds ? UNREACHED : longest[stop] / MINUTE))
            cr_assert_fail("seed %u, stop %u: %s", seed, stop, highest);
    return slower;
}

Test(felt_on_tangles, every_stop_gets_the_true_minimum) {
    enum { FIRST_SEED = 5000, SEEDS = 100 };
    int slower = 0;
    for (uint32_t seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
        g_autoptr(Tangle) tangle = tangle_new(seed, 60);
        slower += check_every_stop(tangle, seed);
    }
    cr_expect_gt(slower, SEEDS, "too few journeys differ from the fastest to tell");
}

// Whether the list has the journey for someone who is ready at that time. On foot, any time serves.
static bool is_listed(const GArray *scores, Score wanted, int start_seconds) {
    for (guint i = 0; i < scores->len; i++) {
        Score score = g_array_index(scores, Score, i);
        bool in_time = -score.minus_start_seconds >= start_seconds && score.end_seconds == wanted.end_seconds;
        if ((in_time || !score.rides) && score.rides == wanted.rides &&
            score.walk_seconds == wanted.walk_seconds && score.ride_seconds == wanted.ride_seconds)
            return true;
    }
    return false;
}

// Returns the most rides of a journey.
static int check_route(const Rulebook *book, Brute *brute, const char *question, Coordinate source,
                       Coordinate sink) {
    g_autoptr(GArray) scores =
        replay_route(book, question, book->arriving ? sink : source, book->arriving ? source : sink);
    Score before = NO_SCORE;
    guint distinct = 0;
    int most_rides = 0;
    for (int minute = 0; minute < WINDOW; minute++) {
        brute_search(brute, minute * MINUTE, false);
        Score best = brute_best_of_all(brute, sink);
        if (best.end_seconds == INT_MAX)
            continue;
        cr_assert(is_listed(scores, best, minute * MINUTE), "minute %d: %s", minute, question);
        distinct += !distinct || ((best.rides || before.rides) && score_compare(&best, &before));
        most_rides = MAX(most_rides, best.rides);
        before = best;
    }
    cr_assert_leq(scores->len, distinct, "%s", question);
    return most_rides;
}

Test(felt_on_tangles, routes_can_be_made_and_feel_shortest) {
    enum { FIRST_SEED = 6000, SEEDS = 60, SINKS = 3 };
    int with_changes = 0;
    for (uint32_t seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
        g_autoptr(Tangle) tangle = tangle_new(seed, 60);
        g_autofree char *question = question_for(tangle, seed);
        g_autoptr(Rulebook) book = rulebook_new(tangle->network, question);
        g_autoptr(ByninePoints) points = tangle_points(tangle, 1 + SINKS);
        g_autoptr(Brute) brute = brute_new(book, points->at[0]);
        for (int sink = 1; sink <= SINKS; sink++)
            with_changes += check_route(book, brute, question, points->at[0], points->at[sink]) > 1;
    }
    cr_expect_gt(with_changes, SEEDS / 4, "too few journeys change vehicles to tell");
}

// A long window is flooded in several parts, and a short one is searched.
Test(felt_on_tangles, a_long_window_is_its_minutes_asked_apart) {
    enum { FIRST_SEED = 8000, SEEDS = 60, LONG = 34, SHORT = 2 };
    int reached = 0;
    for (uint32_t seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
        g_autoptr(Tangle) tangle = tangle_new(seed, 60);
        g_autofree char *question = question_for(tangle, seed);
        bool arriving = seed % 2;
        int time = tangle_time(tangle, arriving);
        const char *place = arriving ? "--to s0 --arrive-by" : "--from s0 --depart";
        g_autofree char *whole =
            g_strdup_printf("%s %s %s --window %d", question, place, clock_text(time), LONG);
        g_autofree Outcome *travels = outcomes_of(tangle->network, whole);
        for (int first = 0; first < LONG; first += 5 * SHORT - 1) {
            g_autofree char *part =
                g_strdup_printf("%s %s %s --window %d", question, place,
                                clock_text(time + (arriving ? -first : first) * MINUTE), SHORT);
            g_autofree Outcome *wanted = outcomes_of(tangle->network, part);
            for (uint32_t i = 0; i < tangle->network->stop_count * SHORT; i++) {
                if (outcome_compare(&travels[i / SHORT * LONG + first + i % SHORT], &wanted[i]))
                    cr_assert_fail("seed %u, stop %u: %s", seed, i / SHORT, part);
                reached += wanted[i].cost != NO_COST && cost_rides(wanted[i].cost);
            }
        }
    }
    cr_expect_gt(reached, 10 * SEEDS, "too little is reached to tell");
}
