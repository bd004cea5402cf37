// Jobs that the gpu backend must split: into batches, dispatches, windows of a buffer, or slices of a loop.
#include "backend/cities.h"

#define AT_EIGHT "--date 2026-07-08 --depart 08:00 --verify 0 "

// Copies of the places of the stops s0, s1, ... in turn.
static ByninePoints *points_at_stops(const BynineNetwork *network, int stop_count, int count) {
    g_autofree Coordinate *at = g_new(Coordinate, count);
    for (int i = 0; i < count; i++) {
        g_autofree char *name = g_strdup_printf("s%d", i % stop_count);
        at[i] = network->stop_at[stop_named(network, name)];
    }
    return test_points(at, count);
}

static ByninePoints *points_at(const BynineNetwork *network, const char *stop, int count) {
    g_autofree Coordinate *at = g_new(Coordinate, count);
    for (int i = 0; i < count; i++)
        at[i] = network->stop_at[stop_named(network, stop)];
    return test_points(at, count);
}

// Only an origin at stop i is in time for its trip, which takes 10 + i minutes, but it can walk to all stops.
static void expect_own_trips(int origin_count, const char *options) {
    enum { STOPS = 100 };
    g_autoptr(GString) text = g_string_new("trip other: E 0:00, F 0:10; frequency other 8:00 8:10 600");
    for (int i = 0; i < STOPS; i++)
        g_string_append_printf(text, "; stop s%d at A+%d; trip t%d: s%d 8:00, B %d:%02d", i, 10 * i, i, i,
                               8 + (10 + i) / 60, (10 + i) % 60);
    g_autoptr(TestFeed) feed = test_feed(text->str);
    g_autoptr(BynineNetwork) network = test_network(feed);
    g_autoptr(ByninePoints) origins = points_at_stops(network, STOPS, origin_count);
    g_autoptr(ByninePoints) destinations = points_at(network, "B", origin_count);
    g_autoptr(GArray) minutes = ask_matrix(network, options, "gpu", origins, destinations);
    for (int cell = 0; cell < origin_count * origin_count; cell++)
        if (g_array_index(minutes, int, cell) != 10 + cell / origin_count % STOPS)
            cr_assert_fail("%s: cell %d is %d", options, cell, g_array_index(minutes, int, cell));
}

Test(pieces, a_last_batch_of_one_source_is_swept_and_starts_with_empty_tallies) {
    expect_own_trips(257, AT_EIGHT "--window 1 --draws 2 --percentiles 100");
}

// The 11 groups of a dispatch would take first walks that just fill a block, were windows not aligned.
Test(pieces, a_window_of_first_walks_leaves_room_for_its_alignment) {
    g_setenv("BYNINE_GL_LIMITS", "minimum,block=8448,groups=11", TRUE);
    expect_own_trips(100, AT_EIGHT "--window 1");
}

Test(pieces, every_kernel_works_one_group_at_a_time) {
    g_autoptr(City) city = test_city((CityParams){.stops = 150, .points = 40});
    g_setenv("BYNINE_GL_LIMITS", "minimum,groups=1", TRUE);
    expect_city_verified(city, CITY_MORNING "--max-duration 45 --window 3 --percentiles 20,80 --draws 3 "
                                            "--delays bus=2min --backend gpu --verify 40");
    const char *question = CITY_MORNING "--max-duration 45 --verify 0 --from " CITY_CENTRE;
    g_autoptr(GArray) found = ask_times(city->network, question, "gpu");
    g_autoptr(GArray) expected = ask_times(city->network, question, "reference");
    cr_expect_arr_eq(found->data, expected->data, expected->len * sizeof(int));
}

// Seven lines arrive every second, within a walk of each other, and each is the best for its own stop. So
// the walks come in three slices, and each slice holds the best one of some sink. The long first walk keeps
// enough of the runs in the plan.
Test(pieces, every_slice_of_a_sinks_walks_counts_and_sinks_keep_their_rows_apart) {
    enum { LINES = 7, SINKS = 2400 };
    g_autoptr(GString) text = g_string_new("stop end at B");
    for (int i = 0; i < LINES; i++)
        g_string_append_printf(text,
                               "; stop s%d at B+%d; trip t%d: A 0:00, s%d 0:%d; frequency t%d 8:00 11:00 1",
                               i, 200 * i, i, i, 10 + i, i);
    g_autoptr(TestFeed) feed = test_feed(text->str);
    g_autoptr(BynineNetwork) network = test_network(feed);
    g_autoptr(ByninePoints) origin = points_at(network, "A", 1);
    g_autoptr(ByninePoints) sinks = points_at_stops(network, LINES, SINKS);
    g_autoptr(GArray) minutes =
        ask_matrix(network, AT_EIGHT "--window 2 --max-rides 1 --max-walk 5km", "gpu", origin, sinks);
    for (int i = 0; i < SINKS; i++)
        if (g_array_index(minutes, int, i) != 10 + i % LINES)
            cr_assert_fail("sink %d is %d minutes away", i, g_array_index(minutes, int, i));
    g_autoptr(GArray) seconds = ask_times(network, AT_EIGHT "--from A --max-rides 1 --max-walk 5km", "gpu");
    for (int i = 0; i < LINES; i++) {
        g_autofree char *name = g_strdup_printf("s%d", i);
        cr_expect_eq(g_array_index(seconds, int, stop_named(network, name)), (10 + i) * MINUTE, "%s", name);
    }
}

// Of the 200 minutes, the first 180 each have a run of their own.
Test(pieces, a_hundred_percentiles_of_a_long_window_outlast_one_invocation) {
    g_autoptr(TestFeed) feed = test_feed("trip t: A 0:00, B 0:10; frequency t 8:00 11:00 60");
    g_autoptr(BynineNetwork) network = test_network(feed);
    g_autoptr(ByninePoints) origin = points_at(network, "A", 1), sink = points_at(network, "B", 1);
    g_autoptr(GString) options = g_string_new(AT_EIGHT "--window 200 --max-duration 100 --percentiles 1");
    for (int percentile = 2; percentile <= 100; percentile++)
        g_string_append_printf(options, ",%d", percentile);
    g_autoptr(GArray) minutes = ask_matrix(network, options->str, "gpu", origin, sink);
    for (int i = 0; i < 100; i++)
        cr_expect_eq(g_array_index(minutes, int, i), i < 90 ? 10 : UNREACHED, "percentile %d", i + 1);
}

Test(pieces, more_departures_from_one_stop_than_an_invocation_can_seed_are_refused) {
    g_autoptr(TestFeed) feed =
        test_feed("trip b: A 0:00, B 0:01; trip c: A 0:00, C 0:01; trip d: A 0:00, D 0:01;"
                  "frequency b 8:00 13:00 1; frequency c 8:00 13:00 1;"
                  "frequency d 8:00 13:00 1");
    g_autoptr(BynineNetwork) network = test_network(feed);
    g_autoptr(BynineReport) report = test_report();
    cr_expect_null(try_times(network, AT_EIGHT "--from A --window 300 --max-rides 1", "gpu", report));
    expect_error(report, "device-limit", "calls in the span");
}
