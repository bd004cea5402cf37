// `--breakdown` on feeds small enough to work out by hand. At this speed a metre takes a second.
#include "io/points.h"
#include "model/tangle.h"
#include "route/replay.h"

// What follows the stop's coordinates, or its times, in its row of `times`.
static void expect_row(const char *statements, const char *options, const char *stop, const char *expected) {
    g_autoptr(TestFeed) feed = test_feed(statements);
    g_autoptr(Shell) run =
        run_shell("bynine times feed --date 2026-07-08 --walk-speed 3.6 --detour 1 --breakdown %s"
                  " | grep '^feed,%s,' | cut -d, -f%d-",
                  options, stop, strstr(options, "--window") ? 6 : 8);
    cr_expect_str_eq(g_strchomp(run->out), expected, "%s: %s, not %s %s", options, run->out, expected,
                     run->err);
}

Test(breakdown, parts_add_up_with_the_first_wait_or_the_early_arrival) {
    const char *feed = "stop home at A+99.5; stop pier at B+199.5; trip t: A 8:05, B 8:15;"
                       "trip u block_id=1: pier 8:30, C 8:40 8:41, D 8:45; trip v block_id=1: D 8:47, E 8:50";
    expect_row(feed, "--from home --depart 8:00", "E", "3000,300,900,1800,2");
    expect_row(feed, "--to E --arrive-by 9:00", "home", "3400,300,1300,1800,2");
}

// Each time, the journey that loses is at B first.
Test(breakdown, ties_go_to_fewer_rides_then_less_walking_then_less_riding) {
    expect_row("trip a: A 8:00, D 8:02; trip b: D 8:03, B 8:05; trip direct: A 8:00, B 8:20;"
               "trip last: B 8:30, C 8:40",
               "--from A --depart 8:00", "C", "2400,0,600,1800,2");
    expect_row("stop side at A+59.5; trip quick: side 8:01, B 8:05; trip door: A 8:00, B 8:20;"
               "trip last: B 8:30, C 8:40",
               "--from A --depart 8:00", "C", "2400,0,600,1800,2");
    expect_row("trip local: A 8:00, B 8:20; trip express: A 8:20, B 8:25; trip last: B 8:30, C 8:40",
               "--from A --depart 8:00", "C", "2400,0,1500,900,2");
}

Test(breakdown, a_minimum_change_time_is_walking_only_as_far_as_the_walk_goes) {
    const char *trips = "stop other at B+99.5; trip t: A 8:00, B 8:10; trip u: other 8:20, C 8:30;";
    g_autofree char *generous = g_strconcat(trips, "transfer B other 2 300", NULL);
    g_autofree char *tight = g_strconcat(trips, "transfer B other 2 70", NULL);
    expect_row(generous, "--from A --depart 8:00", "C", "1800,100,500,1200,2");
    expect_row(tight, "--from A --depart 8:00", "C", "1800,70,530,1200,2");
}

// The window is long enough to be flooded.
Test(breakdown, staying_on_to_a_nearer_stop_saves_the_walk_only_if_it_is_in_time) {
    const char *rest = "; stop pier at B+99.5; stop near at B+99.5; trip u: pier 8:53, C 9:00";
    g_autofree char *in_time = g_strconcat("trip t: A 8:40, B 8:50, near 8:52:00", rest, NULL);
    g_autofree char *too_late = g_strconcat("trip t: A 8:40, B 8:50, near 8:52:01", rest, NULL);
    expect_row(in_time, "--from A --depart 8:00 --window 40", "C", "40,2400,0,1260,1140,2");
    expect_row(too_late, "--from A --depart 8:00 --window 40", "C", "40,2400,100,1280,1020,2");
}

Test(breakdown, a_flood_makes_a_ruled_change_in_the_last_second_allowed) {
    expect_row("stop C at B+900; trip t: A 8:00, B 8:05; trip u: B 8:10:59, C 8:10:59;"
               "transfer B B 2 60 from_trip_id=t",
               "--from A --depart 8:00 --window 40 --percentiles 1 --max-duration 10", "C",
               "10,659,0,359,300,2");
}

Test(breakdown, each_percentile_describes_the_journey_of_its_minute) {
    expect_row("trip fast: A 8:01, B 8:11; trip slow: A 8:02:30, B 8:32:30",
               "--from A --depart 8:00 --window 4 --percentiles 50,75,100", "B",
               "11,30,,660,0,60,600,1,1830,0,30,1800,1,,,,,");
}

Test(breakdown, little_memory_and_any_backend_give_the_same_bytes) {
    g_autoptr(Tangle) tangle = tangle_new(7, 60);
    g_autoptr(ByninePoints) points = tangle_points(tangle, 150);
    for (int arriving = 0; arriving < 2; arriving++) {
        g_autofree char *question =
            g_strdup_printf("--date 2026-07-08 --%s %s --percentiles 10,90",
                            arriving ? "arrive-by" : "depart", clock_text(tangle_time(tangle, arriving)));
        g_autofree char *ample = g_strconcat(question, " --threads 8 --backend reference", NULL);
        g_autofree char *tight =
            g_strconcat(question, " --threads 1 --backend cpu --memory 1M --verify 3", NULL);
        g_autofree char *expected = ask_breakdown(tangle->network, ample, points, points);
        g_autofree char *found = ask_breakdown(tangle->network, tight, points, points);
        cr_expect_gt(strlen(expected), 150 * 150 * 20);
        cr_expect(g_str_equal(found, expected));
        expect_contains(expected,
                        "from_id,to_id,travel_time_p10,travel_time_p90,travel_seconds_p10,walk_seconds_p10,"
                        "wait_seconds_p10,ride_seconds_p10,rides_p10,travel_seconds_p90,");
    }
}

// The flood stops once that destination is settled, and otherwise goes on for the others.
Test(breakdown, one_destination_has_the_rows_that_it_has_among_many) {
    int row_count = 0;
    for (uint32_t seed = 1; seed <= 6; seed++) {
        g_autoptr(Tangle) tangle = tangle_new(seed, 60);
        g_autoptr(ByninePoints) points = tangle_points(tangle, 20);
        g_autofree char *question = g_strdup_printf(
            "--date 2026-07-08 --depart %s --window 14 --percentiles 1,50,100 --max-walk 400m",
            clock_text(tangle_time(tangle, false)));
        g_autofree char *all = ask_breakdown(tangle->network, question, points, points);
        for (uint32_t i = 0; i < points->count; i += 2) {
            g_autoptr(ByninePoints) one = points_slice(points, i, 1);
            g_autofree char *text = ask_breakdown(tangle->network, question, points, one);
            g_auto(GStrv) rows = g_strsplit(text, "\n", -1);
            for (char **row = rows + 1; **row; row++, row_count++)
                expect_contains(all, *row);
        }
    }
    cr_expect_gt(row_count, 300);
}

static bool refuse(G_GNUC_UNUSED void *user, G_GNUC_UNUSED double share) {
    return false;
}

Test(breakdown, can_be_cancelled_and_is_no_array) {
    g_autoptr(TestFeed) feed = test_feed("trip t: A 8:00, B 8:10");
    g_autoptr(BynineNetwork) network = test_network(feed);
    g_autoptr(ByninePoints) points = test_points(network->stop_at, network->stop_count);
    g_autoptr(BynineOptions) options =
        test_options("--date 2026-07-08 --depart 8:00 --breakdown --threads 1");
    FILE *stream = tmpfile();
    BynineReport cancelled = {.on_progress = refuse}, refused = {0};
    cr_expect_not(bynine_matrix_write(network, options, points, points, BYNINE_CSV, stream, &cancelled));
    cr_expect_eq(cancelled.status, BYNINE_CANCELLED);
    cr_expect_not(bynine_matrix_write(network, options, points, points, BYNINE_NPY, stream, &refused));
    expect_error(&refused, "bad-option", "--breakdown", ".npy");
    cr_expect_eq(ftell(stream), 0);
    fclose(stream);
}
