// What must hold on any feed. A failure names its seed; BYNINE_TEST_ROUNDS=N tries N times as many.
#include "model/tangle.h"
#include "support/journey.h"

// Shaders cost far more than the other backends on a software device, so they get a share of the seeds.
enum { SEEDS_PER_GPU_SEED = 5 };

static uint32_t seed_count(uint32_t usual) {
    const char *rounds = g_getenv("BYNINE_TEST_ROUNDS");
    return usual * (rounds ? (uint32_t)g_ascii_strtoull(rounds, NULL, 10) : 1);
}

static int backends_for(uint32_t seed) {
    return seed % SEEDS_PER_GPU_SEED == 0 ? BACKEND_COUNT : BACKEND_COUNT - 1;
}

static char *question_at(const Tangle *tangle, bool arriving, int seconds, const char *more) {
    return g_strdup_printf("--date 2026-07-08 --%s %s %s %s", arriving ? "arrive-by" : "depart",
                           clock_text(seconds), tangle->model, more);
}

// Returns how many of the values are reached.
static int assert_same(const GArray *found, const GArray *expected, uint32_t seed, const char *backend,
                       const char *question) {
    int reached = 0;
    for (unsigned i = 0; i < expected->len; i++) {
        int value = g_array_index(found, int, i), wanted = g_array_index(expected, int, i);
        if (value != wanted)
            cr_assert_fail("seed %u, %s: value %u is %d, not %d: %s", seed, backend, i, value, wanted,
                           question);
        reached += value != UNREACHED;
    }
    return reached;
}

typedef struct {
    uint32_t first_seed, seeds;
    int origins, destinations;
    int window_minutes, max_minutes;
    int draws;
} Shape;

static void check_matrices(Shape shape) {
    int reached = 0;
    g_autofree char *draws =
        shape.draws ? g_strdup_printf("--draws %d --delays bus=90s", shape.draws) : g_strdup("");
    g_autofree char *more =
        g_strdup_printf("--window %d --max-duration %d --percentiles 1,30,50,85%s %s", shape.window_minutes,
                        shape.max_minutes, shape.draws % 2 ? "" : ",100", draws);
    for (uint32_t seed = shape.first_seed; seed < shape.first_seed + seed_count(shape.seeds); seed++) {
        g_autoptr(Tangle) tangle = tangle_new(seed, 30 + shape.window_minutes + shape.max_minutes / 3);
        g_autoptr(ByninePoints) origins = tangle_points(tangle, shape.origins);
        g_autoptr(ByninePoints) destinations = tangle_points(tangle, shape.destinations);
        for (int arriving = 0; arriving < 2; arriving++) {
            g_autofree char *question = question_at(tangle, arriving, tangle_time(tangle, arriving), more);
            g_autoptr(GArray) expected =
                ask_matrix(tangle->network, question, "reference", origins, destinations);
            for (int i = 1; i < backends_for(seed); i++) {
                g_autoptr(GArray) found =
                    ask_matrix(tangle->network, question, BACKENDS[i], origins, destinations);
                reached += assert_same(found, expected, seed, BACKENDS[i], question);
            }
        }
    }
    cr_expect_gt(reached, (int)shape.seeds * shape.origins * shape.destinations,
                 "too little is reached to tell");
}

// A matrix is swept from its smaller side, in vectors of up to 64 points, with wider labels for long spans.
// clang-format off
Test(equal_to_the_reference, one_minute)                 { check_matrices((Shape){100000, 60, 12, 12, 1, 120}); }
Test(equal_to_the_reference, an_ordinary_window)         { check_matrices((Shape){200000, 60, 15, 20, 30, 60}); }
Test(equal_to_the_reference, a_short_limit)              { check_matrices((Shape){300000, 30, 20, 15, 10, 12}); }
Test(equal_to_the_reference, over_64_points)             { check_matrices((Shape){400000, 10, 65, 70, 10, 120}); }
Test(equal_to_the_reference, over_128_points)            { check_matrices((Shape){500000, 10, 150, 131, 7, 60}); }
Test(equal_to_the_reference, many_origins)               { check_matrices((Shape){600000, 30, 200, 3, 30, 60}); }
Test(equal_to_the_reference, many_destinations)          { check_matrices((Shape){700000, 30, 3, 200, 30, 60}); }
Test(equal_to_the_reference, the_most_that_7_bits_hold)  { check_matrices((Shape){800000, 10, 10, 10, 127, 126}); }
Test(equal_to_the_reference, just_past_7_bits)           { check_matrices((Shape){900000, 10, 10, 10, 128, 127}); }
Test(equal_to_the_reference, a_long_window)              { check_matrices((Shape){1000000, 10, 10, 12, 300, 60}); }
Test(equal_to_the_reference, a_long_limit)               { check_matrices((Shape){1100000, 10, 12, 10, 10, 300}); }
Test(equal_to_the_reference, long_with_many_origins)     { check_matrices((Shape){1200000, 10, 70, 4, 200, 200}); }
Test(equal_to_the_reference, long_with_many_destinations){ check_matrices((Shape){1300000, 10, 4, 70, 200, 200}); }
Test(equal_to_the_reference, draws_of_one_minute)        { check_matrices((Shape){1400000, 20, 12, 12, 1, 120, 9}); }
Test(equal_to_the_reference, draws_past_255_samples)     { check_matrices((Shape){1500000, 6, 70, 66, 30, 60, 11}); }
Test(equal_to_the_reference, draws_with_many_origins)    { check_matrices((Shape){1600000, 6, 70, 3, 30, 60, 10}); }
Test(equal_to_the_reference, draws_that_fill_7_bits)     { check_matrices((Shape){1700000, 10, 10, 10, 127, 126, 3}); }
Test(equal_to_the_reference, long_draws)                 { check_matrices((Shape){1800000, 10, 4, 40, 200, 200, 3}); }
Test(equal_to_the_reference, long_draws_many_origins)    { check_matrices((Shape){1900000, 10, 40, 4, 200, 200, 2}); }
// clang-format on

Test(equal_to_the_reference, times_for_a_place_of_two_stops) {
    int reached = 0;
    for (uint32_t seed = 0; seed < seed_count(60); seed++) {
        g_autoptr(Tangle) tangle = tangle_new(seed, 60);
        for (int arriving = 0; arriving < 2; arriving++) {
            const char *side = arriving ? "to" : "from";
            g_autofree char *more =
                g_strdup_printf("--%s s3 --%s station1 %s", side, side, seed % 2 ? "--window 30" : "");
            g_autofree char *question = question_at(tangle, arriving, tangle_time(tangle, arriving), more);
            g_autoptr(GArray) expected = ask_times(tangle->network, question, "reference");
            for (int i = 1; i < backends_for(seed); i++) {
                g_autoptr(GArray) found = ask_times(tangle->network, question, BACKENDS[i]);
                reached += assert_same(found, expected, seed, BACKENDS[i], question);
            }
        }
    }
    cr_expect_gt(reached, 600, "too little is reached to tell");
}

// The latest departure from s0 for that stop and deadline, or UNREACHED.
static int latest_departure(const Tangle *tangle, const char *backend, int stop, int deadline) {
    g_autofree char *more = g_strdup_printf("--to s%d", stop);
    g_autofree char *question = question_at(tangle, true, deadline, more);
    g_autoptr(GArray) times = ask_times(tangle->network, question, backend);
    int seconds = g_array_index(times, int, 0);
    return seconds == UNREACHED ? UNREACHED : deadline - seconds;
}

Test(duality, a_departure_meets_a_deadline_exactly_if_its_earliest_arrival_does) {
    enum { LIMIT_SECONDS = 121 * MINUTE };
    int journeys = 0;
    for (uint32_t seed = 0; seed < seed_count(40); seed++) {
        g_autoptr(Tangle) tangle = tangle_new(seed, 60);
        int depart = tangle_time(tangle, false);
        g_autofree char *question = question_at(tangle, false, depart, "--from s0");
        for (int i = 0; i < backends_for(seed); i++) {
            g_autoptr(GArray) times = ask_times(tangle->network, question, BACKENDS[i]);
            for (int stop = 1; stop < 4; stop++) {
                int seconds = g_array_index(times, int, stop);
                int arrive = depart + (seconds == UNREACHED ? LIMIT_SECONDS : seconds);
                cr_assert_lt(latest_departure(tangle, BACKENDS[i], stop, arrive - 1), depart,
                             "seed %u, %s: s%d is reached sooner by --arrive-by: %s", seed, BACKENDS[i], stop,
                             question);
                if (seconds == UNREACHED)
                    continue;
                cr_assert_geq(latest_departure(tangle, BACKENDS[i], stop, arrive), depart,
                              "seed %u, %s: --arrive-by misses the way to s%d: %s", seed, BACKENDS[i], stop,
                              question);
                journeys++;
            }
        }
    }
    cr_expect_gt(journeys, 100, "too little is reached to tell");
}

// UNREACHED sorts last.
static int compare_minutes(const void *a, const void *b) {
    return COMPARE(*(const unsigned *)a, *(const unsigned *)b);
}

// Each cell's minutes in rising order, from one question for each minute of the window.
static GArray *sorted_minutes(const Tangle *tangle, bool arriving, int seconds, int window,
                              const char *backend, const ByninePoints *origins,
                              const ByninePoints *destinations) {
    unsigned cells = origins->count * destinations->count;
    GArray *sorted = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(int)), cells * window);
    for (int minute = 0; minute < window; minute++) {
        g_autofree char *question =
            question_at(tangle, arriving, seconds + (arriving ? -minute : minute) * MINUTE, "--window 1");
        g_autoptr(GArray) single = ask_matrix(tangle->network, question, backend, origins, destinations);
        for (unsigned cell = 0; cell < cells; cell++)
            g_array_index(sorted, int, cell *window + minute) = g_array_index(single, int, cell);
    }
    for (unsigned cell = 0; cell < cells; cell++)
        qsort(&g_array_index(sorted, int, cell *window), window, sizeof(int), compare_minutes);
    return sorted;
}

Test(windows, equal_their_minutes_asked_one_by_one) {
    // These percentiles have the ranks 1 to 7.
    const char *every_rank = "--window 7 --percentiles 14,28,42,57,71,85,100";
    int reached = 0;
    for (uint32_t seed = 0; seed < seed_count(30); seed++) {
        g_autoptr(Tangle) tangle = tangle_new(seed, 45);
        g_autoptr(ByninePoints) origins = tangle_points(tangle, seed % 3 ? 8 : 24);
        g_autoptr(ByninePoints) destinations = tangle_points(tangle, seed % 3 == 1 ? 24 : 8);
        bool arriving = seed % 2;
        int seconds = tangle_time(tangle, arriving);
        g_autofree char *question = question_at(tangle, arriving, seconds, every_rank);
        for (int i = 0; i < backends_for(seed); i++) {
            g_autoptr(GArray) whole =
                ask_matrix(tangle->network, question, BACKENDS[i], origins, destinations);
            g_autoptr(GArray) parts =
                sorted_minutes(tangle, arriving, seconds, 7, BACKENDS[i], origins, destinations);
            reached += assert_same(whole, parts, seed, BACKENDS[i], question);
        }
    }
    cr_expect_gt(reached, 10000, "too little is reached to tell");
}

// So many sinks share each exit that it gets a bound of its own, at a rank that no narrow lane holds.
Test(equal_to_the_reference, draws_with_many_destinations) {
    check_matrices((Shape){2000000, 6, 3, 200, 30, 60, 11});
}
