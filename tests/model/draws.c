#include "timetable/draws.h"
#include "support/journey.h"

#define AT_EIGHT "--date 2026-07-08 --depart 08:00 "
#define BY_NINE "--date 2026-07-08 --arrive-by 09:00 "

// Each percentile that is asked for lies well inside a whole minute, so 1,000 draws find that minute.
Test(draws, a_headway_gives_an_even_wait) {
    g_autoptr(TestFeed) feed = test_feed("trip t: A 0:00, B 0:20; frequency t 6:00 12:00 600");
    expect_minutes(feed, "A", "B", AT_EIGHT "--window 1 --percentiles 5,55,95", "20,20,20");
    expect_minutes(feed, "A", "B", AT_EIGHT "--window 1 --percentiles 5,55,95 --draws 1000", "20,25,29");
    expect_minutes(feed, "A", "B", BY_NINE "--window 1 --percentiles 5,55,95 --draws 1000", "20,25,29");
}

Test(draws, exact_times_keep_their_phase) {
    g_autoptr(TestFeed) feed = test_feed("trip t: A 0:00, B 0:20; frequency t 6:00 12:00 600 exact_times=1;"
                                         "trip other: C 0:00, D 0:20; frequency other 6:00 12:00 600");
    expect_minutes(feed, "A", "B", AT_EIGHT "--window 1 --percentiles 1,100 --draws 50", "20,20");
}

Test(draws, a_phase_never_runs_a_trip_past_the_end_of_its_row) {
    g_autoptr(TestFeed) feed = test_feed("trip t: A 0:00, B 0:20; frequency t 8:00 8:05 600");
    expect_minutes(feed, "A", "B", AT_EIGHT "--window 1 --percentiles 45,55 --draws 1000", "24,-");
}

// By the timetable, the last run has ended at 24:10. Half of all phases put it between 24:20 and 24:50.
Test(draws, a_phase_brings_a_run_of_yesterday_into_the_span) {
    g_autoptr(TestFeed) feed = test_feed("trip t: A 0:00, B 0:10; frequency t 23:00 24:50 3600");
    expect_minutes(feed, "A", "B",
                   "--date 2026-07-08 --depart 00:20 --window 1 --percentiles 1,60 --draws 1000", "10,-");
}

// With a mean of 3 minutes, percentile p is -3 ln(1 - p): 0.49, 2.53 and 3.51 minutes.
Test(delays, are_exponential_with_the_mean_of_their_mode) {
    g_autoptr(TestFeed) feed =
        test_feed("route metro 1; trip bus: A 8:00, B 8:20; trip train route_id=metro: C 8:00, D 8:20");
    const char *late = AT_EIGHT "--window 1 --percentiles 15,57,69 --draws 1000 --delays bus=3min";
    expect_minutes(feed, "A", "B", late, "20,22,23");
    expect_minutes(feed, "C", "D", late, "20,20,20");
}

Test(delays, have_the_mean_and_the_tail_that_the_manual_gives) {
    enum { COUNT = 200000 };
    g_autoptr(BynineOptions) options = test_options("--draws 1000 --delays bus=3min");
    double total_seconds = 0, over_thrice = 0;
    for (int i = 0; i < COUNT; i++) {
        int32_t seconds = draws_delay(&(Question){.options = options}, i % 1000, MODE_BUS, i / 1000, 0);
        total_seconds += seconds;
        over_thrice += seconds > 540;
    }
    cr_expect_float_eq(total_seconds / COUNT, 180, 1.5);
    cr_expect_float_eq(over_thrice / COUNT, exp(-3), 0.002);
}

// The 08:38 arrives in time unless it is over 2 minutes late, as it is 51% of the time; the 08:10 nearly
// always.
Test(delays, make_a_careful_rider_take_the_earlier_bus) {
    g_autoptr(TestFeed) feed = test_feed("trip early: A 8:10, B 8:30; trip late: A 8:38, B 8:58");
    expect_minutes(feed, "A", "B", BY_NINE "--window 1 --percentiles 10,35,95 --draws 1000 --delays bus=3min",
                   "20,21,49");
}

Test(delays, bring_a_trip_that_has_left_and_ended_into_the_span) {
    g_autoptr(TestFeed) feed = test_feed("trip t on 2026-07-07: A 23:40, B 23:50");
    // It is over 20 minutes late 51% of the time, and then leaves within the first minute 3% of the time.
    expect_minutes(
        feed, "A", "B",
        "--date 2026-07-08 --depart 00:00 --window 1 --percentiles 1,60 --draws 1000 --delays bus=30min",
        "10,-");
}

Test(delays, never_part_a_vehicle_from_itself) {
    g_autoptr(TestFeed) feed = test_feed("trip in block_id=7: A 8:00, B 8:10; trip on block_id=7: B 8:10, C "
                                         "8:20; trip out: C 8:20, D 8:30; seated on out 4");
    g_autoptr(BynineNetwork) network = test_network(feed);
    for (int i = 0; i < BACKEND_COUNT; i++) {
        g_autoptr(GArray) worst = ask_times(
            network,
            AT_EIGHT "--from A --window 1 --max-rides 1 --draws 30 --delays bus=2min --percentiles 100",
            BACKENDS[i]);
        int at_b = g_array_index(worst, int, stop_named(network, "B"));
        cr_expect_gt(at_b, 12);
        cr_expect_eq(g_array_index(worst, int, stop_named(network, "D")), at_b + 20);
    }
}

Test(delays, of_a_vehicle_do_not_depend_on_the_span) {
    g_autoptr(TestFeed) feed =
        test_feed("trip first block_id=7: C 4:00, D 4:10; trip second block_id=7: D 4:10, E 4:20;"
                  "trip third block_id=7: E 4:20, D 4:30; trip fourth block_id=7: D 4:30, C 4:40;"
                  "trip dawn block_id=7: C 5:00, D 5:10; trip early block_id=7: D 5:20, A 5:30;"
                  "trip t block_id=7: A 8:00, B 8:20");
    g_autoptr(BynineNetwork) network = test_network(feed);
    uint32_t b = stop_named(network, "B");
    for (int seed = 0; seed < 10; seed++) {
        g_autofree char *dice = g_strdup_printf(
            "--from A --window 1 --draws 1  --delays bus=5min --seed %d --max-duration 300", seed);
        g_autofree char *late = g_strconcat(AT_EIGHT, dice, NULL),
                        *early = g_strconcat("--date 2026-07-08 --depart 05:00 ", dice, NULL);
        g_autoptr(GArray) from_eight = ask_times(network, late, "reference");
        g_autoptr(GArray) from_five = ask_times(network, early, "reference");
        cr_expect_eq(g_array_index(from_five, int, b), g_array_index(from_eight, int, b) + 180);
    }
}

// A published result must come out the same in later versions.
Test(draws, a_seed_means_the_same_days_for_good) {
    g_autoptr(TestFeed) feed = test_feed("trip t: A 0:00, B 0:20; frequency t 6:00 12:00 1800");
    expect_minutes(feed, "A", "B", AT_EIGHT "--window 1 --percentiles 33,66,100 --draws 3 --delays bus=5min",
                   "27,39,41");
    expect_minutes(feed, "A", "B",
                   AT_EIGHT "--window 1 --percentiles 33,66,100 --draws 3 --delays bus=5min --seed 2",
                   "21,27,47");
}

Test(draws, without_delay_give_the_plain_answer_and_say_so) {
    g_autoptr(TestFeed) feed = test_feed("trip t: A 8:04, B 8:20; trip u: A 8:14, B 8:30");
    expect_minutes(feed, "A", "B", AT_EIGHT "--percentiles 10,50,90", "16,20,24");
    expect_minutes(feed, "A", "B", AT_EIGHT "--percentiles 10,50,90 --draws 7 --delays bus=0s", "16,20,24");
    // Now the draws are made, though no bus is late in them.
    expect_minutes(feed, "A", "B", AT_EIGHT "--percentiles 10,50,90 --draws 7 --delays ferry=5min",
                   "16,20,24");
    g_autoptr(BynineReport) report = report_of_times(feed, AT_EIGHT "--from A --draws 7");
    expect_message(report, "nothing-to-draw", "--delays");
}

Test(delays, of_a_mode_that_no_route_has_get_a_warning) {
    g_autoptr(TestFeed) feed = test_feed("trip t: A 8:04, B 8:20");
    g_autoptr(BynineReport) report =
        report_of_times(feed, AT_EIGHT "--from A --draws 7 --delays bus=1min,ferry=1min");
    expect_message(report, "nothing-to-delay", "names ferry");
}

Test(draws, are_called_a_simulation) {
    g_autoptr(TestFeed) feed = test_feed("trip t: A 8:04, B 8:20");
    g_autoptr(BynineReport) report =
        report_of_times(feed, AT_EIGHT "--from A --draws 7 --seed 3 --delays bus=3min,subway=30s");
    expect_message(report, "assumptions", "simulation of 7 days (seed 3)", "30 s by subway, 180 s by bus",
                   "replan perfectly");
}

Test(draws, refuse_what_they_cannot_mean) {
    static const char *const refused[][3] = {
        {"--delays bus=3min", "missing-option", "--delays needs --draws"},
        {"--seed 4", "missing-option", "--seed needs --draws"},
        {"--draws 2 --breakdown", "bad-option", "--breakdown"},
        {"--draws 2 --show felt", "bad-option", "--show"},
        {"--draws 1000 --window 31", "too-many-samples", "30000"},
        {"--wait-weight 3", "missing-option", "--show felt"},
        {"--show spread --window 1", "bad-option", "always 0"},
        {"--show spread --draws 1", "bad-option", "always 0"},
        {"--show spread --percentiles 50", "bad-option", "two --percentiles"}};
    g_autoptr(TestFeed) feed = test_feed("trip t: A 8:04, B 8:20");
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        g_autofree char *options = g_strconcat(AT_EIGHT "--from A ", refused[i][0], NULL);
        g_autoptr(BynineReport) report = report_of_times(feed, options);
        expect_error(report, refused[i][1], refused[i][2]);
    }
}

#define ONE_MINUTE AT_EIGHT "--window 1 "

// As for a trip with times of its own, at 23:40 above. The trams' short delays must not hide the buses'.
Test(delays, bring_a_headways_run_that_has_ended_into_the_span) {
    g_autoptr(TestFeed) feed = test_feed("trip t: A 0:00, B 0:10; frequency t 7:40 7:41 600 exact_times=1");
    expect_minutes(feed, "A", "B", ONE_MINUTE "--percentiles 1,60 --draws 1000 --delays tram=1s,bus=30min",
                   "10,-");
}

// With a mean of 1 s, a delay is under half a second 39% of the time.
Test(delays, are_rounded_to_the_nearest_second) {
    g_autoptr(BynineOptions) options = test_options("--draws 1000 --delays bus=1s");
    int on_time = 0;
    for (int draw = 0; draw < 1000; draw++)
        on_time += draws_delay(&(Question){.options = options}, draw, MODE_BUS, 1, 0) == 0;
    cr_expect_float_eq(on_time, 393, 50);
}

// The change from "in" to "out" is missed by a minute, unless their delays differ.
static void expect_late_apart(const char *statements) {
    g_autoptr(TestFeed) feed = test_feed(statements);
    expect_minutes(feed, "A", "C", ONE_MINUTE "--percentiles 1 --draws 1000 --delays bus=30s", "41");
}

Test(delays, are_not_shared_by_trips_that_nobody_stays_seated_through) {
    expect_late_apart("trip in block_id=7: A 8:00, B 8:19; trip out block_id=7: B 8:18:59, C 8:40");
    expect_late_apart("trip in: A 8:00, B 8:19; trip out: B 8:18:59, C 8:40; seated in idle 4;"
                      "trip idle on 2026-07-01: C 9:00, D 9:10; seated out idle 4");
}

Test(delays, are_not_shared_by_trips_of_two_feeds_for_having_one_id) {
    expect_late_apart("feed one; trip t: A 8:00, B 8:19; feed two; trip t: B 8:18:59, C 8:40");
}

Test(delays, of_a_vehicle_do_not_depend_on_the_order_of_its_rows) {
    enum { PARTS = 20 };
    int minutes[2];
    for (int backwards = 0; backwards < 2; backwards++) {
        g_autoptr(GString) text = g_string_new("");
        g_string_printf(text, "feed order%d; trip joined: B 8:10, C 8:20", backwards);
        for (int i = 0; i < PARTS; i++)
            g_string_append_printf(text, "; trip part%d: %c 8:00, B 8:10; seated part%d joined 4", i, 'D' + i,
                                   backwards ? PARTS - 1 - i : i);
        g_autoptr(TestFeed) feed = test_feed(text->str);
        g_autoptr(BynineNetwork) network = test_network(feed);
        g_autoptr(GArray) times =
            ask_times(network, BY_NINE "--to C --window 1 --draws 1 --delays bus=5min", "reference");
        minutes[backwards] = g_array_index(times, int, stop_named(network, "B")) + 10;
        for (char stop[] = "D"; *stop < 'D' + PARTS; ++*stop)
            cr_expect_eq(g_array_index(times, int, stop_named(network, stop)), minutes[backwards], "%s",
                         stop);
    }
    cr_expect_eq(minutes[0], minutes[1]);
}

// With one phase for both rows, a run would leave every ten minutes. With two, the gap at 08:00 is often
// longer: from 07:55 the wait is over 11 minutes in 12% of all draws.
Test(draws, each_row_of_a_trip_has_its_own_phase) {
    g_autoptr(TestFeed) feed =
        test_feed("trip t: A 0:00, B 0:20; frequency t 7:00 8:00 600; frequency t 8:00 9:00 600");
    expect_minutes(feed, "A", "B",
                   "--date 2026-07-08 --depart 07:55 --window 1 --percentiles 93 --draws 1000", "33");
}

// The first phase of this seed is past the row's end, so only later draws call at these stops.
Test(draws, a_stop_may_be_served_in_only_some) {
    g_autoptr(TestFeed) feed = test_feed("trip t: A 0:00, B 0:20; frequency t 8:00 8:01 1200");
    expect_minutes(feed, "A", "B", ONE_MINUTE "--percentiles 2,10 --draws 1000", "20,-");
}

Test(draws, find_nothing_to_draw_in_a_feed_that_is_left_out) {
    g_autoptr(TestFeed) feed = test_feed("feed now; trip t: A 8:04, B 8:20; feed old; calendar past 20250101 "
                                         "20250131; trip u service_id=past: C 0:00, D 0:20;"
                                         "frequency u 6:00 12:00 600");
    g_autoptr(BynineReport) report = report_of_times(feed, AT_EIGHT "--from A --draws 7 --allow-expired");
    expect_message(report, "nothing-to-draw", "--delays");
}

// Yesterday's row has ended at 23:59, but a third of all phases bring its run to B after 24:10.
Test(draws, a_run_is_still_on_its_way_after_the_end_of_its_row) {
    g_autoptr(TestFeed) feed = test_feed("trip t: A 0:00, B 0:30, C 0:40; frequency t 23:00 23:59 3540");
    expect_minutes(feed, "B", "C",
                   "--date 2026-07-08 --depart 00:10 --window 1 --percentiles 1,50 --draws 1000", "10,-");
}
