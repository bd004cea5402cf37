// Values at the edge of what a lane holds, and bounds that are met exactly.
#include "support/journey.h"

#define AT_EIGHT "--date 2026-07-08 --depart 08:00 --verify 0 "

Test(lanes, count_128_starts_under_a_short_limit) {
    g_autoptr(TestFeed) feed = test_feed("trip t: A 0:00, B 0:10; frequency t 8:00 11:00 120");
    expect_minutes(feed, "A", "B", AT_EIGHT "--window 128 --max-duration 20 --percentiles 50,100", "10,11");
}

Test(lanes, tell_127_minutes_from_never_in_a_short_window) {
    g_autoptr(TestFeed) feed = test_feed("trip t: A 8:00, B 10:07");
    expect_minutes(feed, "A", "B", AT_EIGHT "--window 2 --max-duration 127 --percentiles 50,100", "127,-");
}

// The first walk of 256 minutes must not pass for one of none.
Test(lanes, do_not_wrap_a_first_walk_that_outlasts_the_span) {
    g_autoptr(TestFeed) feed = test_feed("stop home at A+2100; trip t: A 8:05, C 8:20");
    expect_minutes(feed, "home", "C",
                   AT_EIGHT "--window 1 --max-duration 220 --max-walk none --detour 1 --walk-speed 0.6 "
                            "--board-slack 46min",
                   "-");
}

Test(bounds_on_minutes, a_last_walk_of_one_second_past_the_minute_carries) {
    g_autoptr(TestFeed) feed = test_feed("stop home at B+61; trip t: A 8:00, B 8:09:59");
    expect_minutes(feed, "A", "home", AT_EIGHT METRE_A_SECOND "--window 1", "11");
}

Test(bounds_on_minutes, the_last_minute_of_the_limit_counts_in_draws) {
    g_autoptr(TestFeed) feed =
        test_feed("trip t: A 8:02, B 8:20; trip other: C 0:00, D 0:20; frequency other 6:00 12:00 600");
    expect_minutes(feed, "A", "B", AT_EIGHT "--window 3 --max-duration 19 --draws 2 --percentiles 33,66,100",
                   "18,19,-");
    expect_minutes(feed, "A", "B", AT_EIGHT "--window 4 --max-duration 21 --draws 2 --percentiles 75,76",
                   "20,-");
}

// The cpu backend's seconds pass 16 bits after 18 hours.
Test(lanes, hold_a_journey_of_19_hours) {
    g_autoptr(TestFeed) feed = test_feed("trip t: A 9:00, B 27:00");
    g_autoptr(BynineNetwork) network = test_network(feed);
    g_autoptr(GArray) seconds = ask_times(network, AT_EIGHT "--from A --max-duration 1200", "cpu");
    cr_expect_eq(g_array_index(seconds, int, stop_named(network, "B")), 19 * HOUR);
}

// Each exit gets a bound of its own, from more ramps than there are rows.
Test(bounds_on_minutes, hold_for_exits_that_many_origins_reach_one_after_another) {
    enum { ORIGINS = 60, SINKS = 64 };
    g_autoptr(GString) text = g_string_new("");
    for (int i = 0; i < ORIGINS; i++)
        g_string_append_printf(text,
                               "stop s%d at C+%d; trip t%d: s%d 0:00, A 0:02:%02d, B 0:03:%02d;"
                               "frequency t%d 8:00 8:03 120;",
                               i, 100 * i, i, i, i, i, i);
    g_autoptr(TestFeed) feed = test_feed(text->str);
    g_autoptr(BynineNetwork) network = test_network(feed);
    Coordinate from[ORIGINS], to[SINKS];
    for (int i = 0; i < ORIGINS; i++) {
        g_autofree char *name = g_strdup_printf("s%d", i);
        from[i] = network->stop_at[stop_named(network, name)];
    }
    for (int i = 0; i < SINKS; i++)
        to[i] = network->stop_at[stop_named(network, i % 2 ? "B" : "A")];
    g_autoptr(ByninePoints) origins = test_points(from, ORIGINS), sinks = test_points(to, SINKS);
    static const int expected[] = {2, 3, 3, 4}; // A's two percentiles, then B's
    for (int i = 0; i < BACKEND_COUNT; i++) {
        g_autoptr(GArray) minutes =
            ask_matrix(network, AT_EIGHT "--window 2 --max-duration 5 --max-walk 0m --percentiles 50,100",
                       BACKENDS[i], origins, sinks);
        for (guint cell = 0; cell < minutes->len; cell++)
            if (g_array_index(minutes, int, cell) != expected[cell % 4])
                cr_assert_fail("%s: value %u is %d", BACKENDS[i], cell, g_array_index(minutes, int, cell));
    }
}

// The second minute never reaches B, and 241 minutes plus the walk are more than a byte holds.
Test(lanes, do_not_wrap_a_bound_when_the_last_walk_is_added) {
    g_autoptr(TestFeed) feed = test_feed("stop home at B+1200; trip t: A 8:00, B 8:10");
    expect_minutes(feed, "A", "home",
                   AT_EIGHT METRE_A_SECOND "--window 2 --max-duration 240 --percentiles 50,100", "30,-");
}

// The first arrival is 140 minutes after the first start: more than a narrow lane of the gpu backend holds.
Test(lanes, do_not_wrap_a_bound_when_the_first_arrival_is_late) {
    g_autoptr(TestFeed) feed = test_feed("trip t: A 9:50, B 10:20");
    expect_minutes(feed, "A", "B", AT_EIGHT "--window 100 --percentiles 1,80,81", "41,120,-");
}

// A node's inputs may be skipped only once all 16 lanes hold the last start.
Test(lanes, that_all_hold_the_last_start_but_one_can_still_improve) {
    g_autoptr(TestFeed) feed =
        test_feed("trip a: A 8:00, B 8:10; trip b: A 8:01, B 8:11; trip out: B 8:20, C 8:30");
    g_autoptr(BynineNetwork) network = test_network(feed);
    Coordinate at[32];
    for (int i = 0; i < 32; i++)
        at[i] = network->stop_at[stop_named(network, i < 16 ? "A" : "C")];
    g_autoptr(ByninePoints) origins = test_points(at, 16), sinks = test_points(at + 16, 16);
    g_autoptr(GArray) minutes = ask_matrix(network, AT_EIGHT "--window 2", "gpu", origins, sinks);
    cr_expect_eq(g_array_index(minutes, int, 0), 29);
}

// In the row where D's rider arrives, A's one ramp is 180 minutes old, which must not borrow from D's lane.
Test(lanes, do_not_borrow_from_their_neighbours) {
    g_autoptr(TestFeed) feed = test_feed("trip early: A 8:00, B 8:10; trip late: D 9:39, B 11:00");
    g_autoptr(BynineNetwork) network = test_network(feed);
    static const char *const stops[] = {"A", "D", "A", "B", "B", "B"};
    Coordinate at[G_N_ELEMENTS(stops)];
    for (size_t i = 0; i < G_N_ELEMENTS(stops); i++)
        at[i] = network->stop_at[stop_named(network, stops[i])];
    g_autoptr(ByninePoints) origins = test_points(at, 3), sinks = test_points(at + 3, 3);
    g_autoptr(GArray) minutes =
        ask_matrix(network, AT_EIGHT "--window 100 --percentiles 1", "gpu", origins, sinks);
    cr_expect_eq(g_array_index(minutes, int, 0), 10);
    cr_expect_eq(g_array_index(minutes, int, 3), 81);
}
