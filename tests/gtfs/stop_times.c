#include "gtfs/tables.h"

static void expect_calls(const char *rows, const char *trips, const char *warnings) {
    g_autofree char *table = g_strconcat(CALLS, rows, NULL);
    g_autoptr(Loaded) loaded = load_feed(.stop_times = table);
    expect_trips(loaded, trips);
    expect_warnings(loaded, warnings);
}

Test(stop_times, calls_are_ordered_by_number_and_the_first_duplicate_counts) {
    expect_calls(
        "t,10,C,8:20:00,8:20:00\nt,9,B,8:10:00,8:11:00\nt,9,D,8:15:00,8:15:00\nt,0,A,8:00:00,8:00:00\n",
        "t: A 8:00:00, B 8:10:00-8:11:00, C 8:20:00", "duplicate-call");
}

Test(stop_times, one_missing_time_equals_the_other) {
    expect_calls("t,1,A,8:00:00,\nt,2,B,,8:10\nt,3.0,C,108:20:00\n", "t: A 8:00:00, B 8:10:00, C 108:20:00",
                 "");
}

Test(stop_times, a_step_back_of_over_twelve_hours_wraps_at_midnight) {
    expect_calls("t,1,A,23:50:00,23:50:00\nt,2,B,23:59:00,0:01:00\nt,3,C,0:10:00,0:10:00\n",
                 "t: A 23:50:00, B 23:59:00-24:01:00, C 24:10:00", "");
    expect_calls("t,1,A,20:00:00\nt,2,B,7:59:59\n", "t: A 20:00:00, B 31:59:59", "");
    expect_calls("t,1,A,20:00:00\nt,2,B,8:00:00\n", "t: A 20:00:00, B 20:00:00", "time-steps-back");
}

Test(stop_times, blank_times_follow_the_shape) {
    expect_calls("t,1,A,7:59:00,8:00:00,0\nt,2,B,,,7\nt,3,C,,,7\nt,4,D,8:10:00,8:12:00,10\n",
                 "t: A 8:00:00, B 8:07:00, C 8:07:00, D 8:10:00", "");
}

Test(stop_times, blank_times_follow_straight_lines_if_the_shape_is_missing_falls_or_stands_still) {
    const char *by_distance = "t: A 8:00:00, B 8:02:30, C 8:07:30, D 8:10:00";
    expect_calls("t,1,A,8:00:00,,0\nt,2,B,,,7\nt,3,C,,,\nt,4,D,8:10:00,,10\n", by_distance, "");
    expect_calls("t,1,A,8:00:00,,0\nt,2,B,,,7\nt,3,C,,,6\nt,4,D,8:10:00,,10\n", by_distance, "");
    expect_calls("t,1,A,8:00:00,,5\nt,2,B,,,5\nt,3,C,,,5\nt,4,D,8:10:00,,5\n", by_distance, "");
}

Test(stop_times, blank_times_at_one_spot_are_spread_by_count_and_rounded_down) {
    expect_calls("t,1,A,8:00:00\nt,2,A\nt,3,A\nt,4,A,8:00:10\n",
                 "t: A 8:00:00, A 8:00:03, A 8:00:06, A 8:00:10", "");
}

Test(stop_times, untimed_ends_are_dropped_and_then_a_trip_of_one_call) {
    expect_calls("t,1,A\nt,2,B,8:00:00\nt,3,C,8:10:00\nt,4,D\n", "t: B 8:00:00, C 8:10:00", "untimed-end");
    expect_calls("t,1,A\nt,2,B,8:00:00\n", "", "untimed-end short-trip");
    expect_calls("", "", "short-trip");
}

Test(stop_times, a_trip_over_two_kilometres_in_no_time_is_dropped_but_a_fast_hop_is_kept) {
    expect_calls("t,1,A,7:00:00,8:00:00\nt,2,C,8:00:00,9:00:00\n", "", "teleport");
    expect_calls("t,1,A,8:00:00\nt,2,B,8:00:00\n", "t: A 8:00:00, B 8:00:00", "");
    expect_calls("t,1,A,8:00:00\nt,2,D,8:00:01\n", "t: A 8:00:00, D 8:00:01", "fast-hop");
}

Test(stop_times, unusable_rows_are_counted_in_one_warning_per_kind) {
    g_autoptr(Loaded) loaded =
        load_feed(.stop_times = CALLS "t,1,A,8:00:00\n\nt,2,X,8:01:00\nt,3,Y,8:02:00\nu,1,A,8:00:00\n"
                                      "u,first,A\nt,x,C,8:03:00\nt,5,C,8:61:00\nt,6,C,721:00:00\n"
                                      "t,7,C,8:04:00 AM\nt,4294967296,C,8:05:00\nt,9,B,8:10:00\n");
    expect_trips(loaded, "t: A 8:00:00, B 8:10:00");
    expect_warnings(loaded, "unknown-trip unknown-stop bad-sequence bad-time");
    expect_message(loaded->report, "unknown-stop", "feed: 2 calls", "stop_times.txt line 4: \"X\"");
    expect_message(loaded->report, "bad-sequence", "2 calls", "line 8: \"x\"");
    expect_message(loaded->report, "bad-time", "3 calls", "line 9: \"8:61:00\"");
}

Test(stop_times, a_trip_that_wraps_past_the_limit_is_dropped) {
    expect_calls("t,1,A,719:00:00\nt,2,B,1:00:00\n", "", "endless-trip");
}

Test(stop_times, only_type_one_bars_boarding_or_alighting) {
    g_autoptr(Loaded) loaded =
        load_feed(.stop_times =
                      "trip_id,stop_sequence,stop_id,arrival_time,pickup_type,drop_off_type\n"
                      "t,1,A,8:00:00,2,1\nt,2,B,8:10:00,1,3\nt,3,C,8:20:00,1,1\nt,4,D,8:30:00,no,0\n");
    expect_trips(loaded, "t: A(no drop-off) 8:00:00, B(no pickup) 8:10:00, C(neither) 8:20:00, D 8:30:00");
    expect_warnings(loaded, "bad-optional-value");
}

Test(stop_times, flex_rows_and_trips_go_without_a_warning_and_are_no_loss) {
    g_autoptr(Loaded) loaded =
        load_feed(.trips = TRIPS "t,r,s\nu,r,s\nv,r,s\n",
                  .stop_times =
                      "trip_id,stop_sequence,stop_id,arrival_time,location_id\n"
                      "t,1,A,8:00:00\nt,2,,,area\nt,3,B,8:10:00\nu,1,,,area\nv,1,A,9:00:00\nv,2,,,area\n");
    expect_trips(loaded, "t: A 8:00:00, B 8:10:00");
    expect_warnings(loaded, "");
    cr_expect(feed_check_losses(loaded->feed, day_of("2026-07-08"), loaded->report));
}

Test(stop_times, interleaved_trips_are_gathered_and_their_problems_counted_once) {
    g_autoptr(Loaded) loaded =
        load_feed(.trips = TRIPS "t,r,s\nu,r,s\n",
                  .stop_times = CALLS "u,1,C,9:00:00\nu,5,X\nt,3,C,8:30:00\nt,2,B\nu,2,D,9:10:00\n"
                                      "t,1,A,8:00:00\nu,2,A,9:20:00\n");
    expect_trips(loaded, "t: A 8:00:00, B 8:10:00, C 8:30:00; u: C 9:00:00, D 9:10:00");
    expect_warnings(loaded, "unknown-stop duplicate-call");
    expect_message(loaded->report, "unknown-stop", "1 call ");
}

// Several chunks long, so that trips straddle them.
static Loaded *load_many_trips(bool shuffled) {
    enum { TRIP_COUNT = 9000, CALL_COUNT = 4, ROWS = TRIP_COUNT * CALL_COUNT, STRIDE = 7919 };
    g_autoptr(GString) trips = g_string_new(TRIPS), calls = g_string_new(CALLS);
    for (int trip = 0; trip < TRIP_COUNT; trip++)
        g_string_append_printf(trips, "trip%d,r,s\n", trip);
    for (int i = 0; i < ROWS; i++) {
        int row = shuffled ? i * STRIDE % ROWS : i, trip = row / CALL_COUNT, call = row % CALL_COUNT;
        g_string_append_printf(calls, "trip%d,%d,%c,%d:%02d:00\n", trip, call,
                               "ABCD"[trip % 2 ? call : 3 - call], trip % 24, call * (5 + trip % 3));
    }
    return load_feed(.trips = trips->str, .stop_times = calls->str);
}

Test(stop_times, the_order_of_rows_changes_nothing_and_patterns_and_timings_are_shared) {
    g_autoptr(Loaded) sorted = load_many_trips(false), shuffled = load_many_trips(true);
    g_autofree char *trips = describe_trips(sorted->feed);
    expect_contains(trips, "; trip8999: A 23:00:00, B 23:07:00, C 23:14:00, D 23:21:00");
    expect_trips(shuffled, trips);
    expect_warnings(sorted, "");
    cr_expect_eq(sorted->feed->pattern_count, 2);
    cr_expect_eq(sorted->feed->trips[0].first_timing, sorted->feed->trips[3].first_timing);
}

#define FREQUENCIES "trip_id,start_time,end_time,headway_secs\n"

Test(frequencies, rows_are_gathered_by_trip_and_the_last_run_starts_before_the_end) {
    g_autoptr(Loaded) loaded =
        load_feed(.trips = TRIPS "t,r,s\nu,r,s\n",
                  .stop_times = CALLS "t,1,A,90:00:00\nt,2,B,90:10:00\nu,1,A,0:00:00\nu,2,B,0:05:00\n",
                  .frequencies = FREQUENCIES "t,6:00:00,7:00:00,600\nu,1:00:00,2:00:00,60\n"
                                             "t,24:00:00,25:00:00,1200\nx,1:00:00,2:00:00,60\n");
    const FeedTrip *trip = &loaded->feed->trips[0];
    cr_assert_eq(trip->frequency_count, 2);
    cr_expect_eq(loaded->feed->frequencies[trip->first_frequency + 1].headway_seconds, 1200);
    cr_expect_eq(loaded->feed->latest_seconds, 24 * HOUR + 50 * MINUTE);
    expect_warnings(loaded, "unknown-trip");
}

Test(frequencies, a_trip_without_a_usable_row_does_not_run_at_its_own_times) {
    g_autoptr(Loaded) loaded =
        load_feed(.frequencies = FREQUENCIES "t,6:00:00,7:00:00,0\nt,7:00:00,7:00:00,60\n");
    expect_trips(loaded, "");
    expect_message(loaded->report, "bad-frequency", "2 headways", "frequencies.txt line 2");
}

Test(frequencies, the_latest_run_may_be_in_any_row_and_a_headway_of_any_size_runs_once) {
    g_autoptr(Loaded) loaded = load_feed(.frequencies = FREQUENCIES "t,25:00:00,26:00:00,4294967295\n"
                                                                    "t,6:00:00,7:00:00,600\n");
    cr_expect_eq(loaded->feed->latest_seconds, 25 * HOUR + 10 * MINUTE);
    cr_expect_geq(loaded->feed->frequencies[0].headway_seconds, HOUR);
}

Test(stop_times, blank_times_count_the_shape_from_the_last_timed_call_and_never_from_below_zero) {
    expect_calls("t,1,A,8:00:00,,100\nt,2,B,,,107\nt,3,D,8:10:00,,110\n",
                 "t: A 8:00:00, B 8:07:00, D 8:10:00", "");
    expect_calls("t,1,A,8:00:00,,-1\nt,2,B,,,6\nt,3,D,8:10:00,,9\n", "t: A 8:00:00, B 8:02:30, D 8:10:00",
                 "");
}

Test(stop_times, the_limit_of_30_days_is_inclusive) {
    expect_calls("t,1,A,719:50:00\nt,2,B,720:00:00\n", "t: A 719:50:00, B 720:00:00", "");
}

Test(stop_times, a_time_has_no_60th_minute_and_nothing_after_its_seconds) {
    expect_calls("t,1,A,8:00:00\nt,2,B,8:60:00\nt,3,C,9:05:001\nt,4,D,9:10:00\n", "t: A 8:00:00, D 9:10:00",
                 "bad-time");
}

// The stops are 1,990 m and 2,013 m from A.
Test(stop_times, a_trip_in_no_time_is_dropped_from_just_over_two_kilometres) {
    g_autoptr(Loaded) loaded =
        load_feed(.stops = STOPS "A,,43,-79\nB,,43.0179,-79\nC,,43.0181,-79\n",
                  .trips = TRIPS "t,r,s\nu,r,s\n",
                  .stop_times = CALLS "t,1,A,8:00:00\nt,2,B,8:00:00\nu,1,A,8:00:00\nu,2,C,8:00:00\n");
    expect_trips(loaded, "t: A 8:00:00, B 8:00:00");
}

// The first two rows of t make a sound trip, until its third turns up.
Test(stop_times, a_scattered_trip_is_judged_by_all_of_its_rows) {
    g_autoptr(Loaded) loaded =
        load_feed(.trips = TRIPS "t,r,s\nu,r,s\n", .stop_times = CALLS
                                                   "t,1,A,719:00:00\nt,2,B,719:10:00\nu,1,C,9:00:00\n"
                                                   "u,2,D,9:10:00\nt,3,C,1:00:00\n");
    expect_trips(loaded, "u: C 9:00:00, D 9:10:00");
}

// Gathering these rows by trip moves t's duplicate in front of the row that counts.
Test(stop_times, the_first_duplicate_counts_in_scattered_trips_too) {
    g_autoptr(Loaded) loaded = load_feed(.trips = TRIPS "t,r,s\nu,r,s\n",
                                         .stop_times = CALLS "u,1,C,9:00:00\nu,2,D,9:10:00\nt,1,A,8:00:00\n"
                                                             "t,2,B,8:10:00\nt,2,D,8:11:00\nu,2,B,9:11:00\n");
    expect_trips(loaded, "t: A 8:00:00, B 8:10:00; u: C 9:00:00, D 9:10:00");
}

Test(stop_times, calls_on_request_and_every_kind_of_flex_row_get_no_warning) {
    g_autoptr(Loaded) loaded =
        load_feed(.stop_times = "trip_id,stop_sequence,stop_id,arrival_time,pickup_type,location_group_id,"
                                "start_pickup_drop_off_window\n"
                                "t,1,A,8:00:00,3\nt,2,,,,group\nt,3,,,,,8:00:00\nt,4,B,8:10:00,2\n");
    expect_warnings(loaded, "");
}
