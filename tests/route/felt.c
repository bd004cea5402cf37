// `--show felt` on feeds small enough to work out by hand. At this speed a metre takes a second.
#include "model/tangle.h"
#include "route/replay.h"
#include "support/journey.h"

#define FELT "--date 2026-07-08 --show felt " METRE_A_SECOND

// What follows the stop's coordinates in its row of `times`; empty if it has none.
static void expect_felt(const char *statements, const char *options, const char *stop, const char *expected) {
    g_autoptr(TestFeed) feed = test_feed(statements);
    g_autoptr(Shell) run =
        run_shell("bynine times feed " FELT "%s | sed -n '/^feed,%s,/p' | cut -d, -f6-", options, stop);
    cr_assert_eq(run->status, 0, "%s", run->err);
    cr_expect_str_eq(g_strchomp(run->out), expected, "%s: %s, not %s", options, run->out, expected);
}

static const char two_ways[] = "trip local: A 8:00, B 8:25; trip express: A 8:10, B 8:20;"
                               "trip back: B 8:35, A 9:00; trip back_fast: B 8:40, A 8:50";

Test(felt, a_slow_ride_now_beats_a_wait_for_a_fast_one) {
    expect_felt(two_ways, "--from A --depart 8:00 --breakdown", "B", "1500,1500,0,0,1500,1");
    expect_felt(two_ways, "--from A --depart 8:00 --breakdown --wait-weight 1.4", "B",
                "1440,1200,0,600,600,1");
    expect_felt(two_ways, "--to A --arrive-by 9:00 --breakdown", "B", "1500,1500,0,0,1500,1");
    expect_felt(two_ways, "--to A --arrive-by 9:00 --breakdown --wait-weight 1.4", "B",
                "1440,1200,0,600,600,1");
}

Test(felt, the_limit_is_on_whole_felt_minutes_and_seconds_round_down) {
    const char *feed = "trip t: A 8:10, B 8:20";
    expect_felt(feed, "--from A --depart 8:00 --max-duration 30 --wait-weight 2.0999", "B", "1859");
    expect_felt(feed, "--from A --depart 8:00 --max-duration 30 --wait-weight 2.1", "B", "");
    expect_felt(feed, "--to B --arrive-by 8:30 --max-duration 30 --wait-weight 2.0999", "A", "1859");
    expect_felt(feed, "--to B --arrive-by 8:30 --max-duration 30 --wait-weight 2.1", "A", "");
}

Test(felt, slack_is_waiting_while_dwells_and_staying_seated_are_riding) {
    const char *feed = "trip t: A 8:01, B 8:10; trip u block_id=1: B 8:11, C 8:20 8:22, D 8:25;"
                       "trip v block_id=1: D 8:28, E 8:30";
    expect_felt(feed, "--from A --depart 8:00 --board-slack 60s --breakdown", "E", "1920,1800,0,120,1680,2");
    expect_felt(feed, "--to E --arrive-by 8:30 --board-slack 60s --breakdown", "A", "1920,1800,0,120,1680,2");
}

static const char round_trip[] = "trip in: A 8:00, B 8:10; trip loop: B 8:11, D 8:20, B 8:29;"
                                 "trip out: B 8:30, C 8:40";

Test(felt, riding_a_loop_beats_waiting_unless_it_is_a_ride_too_many) {
    expect_felt(round_trip, "--from A --depart 8:00 --breakdown", "C", "2520,2400,0,120,2280,3");
    expect_felt(round_trip, "--to C --arrive-by 8:40 --breakdown", "A", "2520,2400,0,120,2280,3");
    expect_felt(round_trip, "--from A --depart 8:00 --breakdown --max-rides 2", "C",
                "3600,2400,0,1200,1200,2");
    expect_felt(round_trip, "--to C --arrive-by 8:40 --breakdown --max-rides 2", "A",
                "3600,2400,0,1200,1200,2");
    expect_felt(round_trip, "--from A --depart 8:00 --max-rides 1", "C", "");
    expect_felt(round_trip, "--from A --depart 8:00 --breakdown --wait-weight 1", "C",
                "2400,2400,0,1200,1200,2");
}

Test(felt, walking_to_a_farther_stop_beats_waiting_at_the_nearest) {
    const char *feed = "stop far at A+599.5; trip t: A 8:09, far 8:11, B 8:20";
    expect_felt(feed, "--from A --depart 8:00 --breakdown", "B", "1260,1200,600,60,540,1");
    expect_felt(feed, "--from A --depart 8:00 --breakdown --max-walk 500m", "B", "1740,1200,0,540,660,1");
}

Test(felt, each_coordinate_of_a_place_counts_by_itself) {
    const char *statements = "stop far at A+599.5; trip t: A 8:10, B 8:20";
    expect_felt(statements, "--from A --from far --depart 8:00", "B", "1200");
    g_autoptr(TestFeed) feed = test_feed(statements);
    g_autoptr(BynineNetwork) network = test_network(feed);
    g_autofree char *text = ask_route(network, FELT "--from A --from far --to B --depart 8:00", BYNINE_JSON);
    json_auto_t *root = json_loads(text, 0, NULL);
    double lat;
    cr_assert_eq(json_unpack(root, "{s[{s[{s{sf}}]}]}", "journeys", "legs", "from", "lat", &lat), 0);
    cr_expect_float_eq(lat, network->stop_at[stop_named(network, "far")].lat, 1e-7);
}

// From 8:00, 8:01 and 8:02 it feels like 25, 28 and 26 minutes.
Test(felt, percentiles_rank_the_felt_minutes) {
    expect_felt(two_ways, "--from A --depart 8:00 --window 3 --percentiles 1,50,100", "B", "25,26,28");
    expect_felt(two_ways, "--from A --depart 8:00 --window 3 --breakdown", "B", "26,1560,1080,0,480,600,1");
}

Test(felt, route_lists_the_best_for_each_minute_once) {
    g_autoptr(TestFeed) feed = test_feed(two_ways);
    g_autoptr(BynineNetwork) network = test_network(feed);
    g_autofree char *text = ask_route(network, FELT "--from A --to B --depart 8:00 --window 3", BYNINE_TEXT);
    expect_contains(text, "1. Leave 08:00:00, arrive 08:25:00",
                    "Feels like 25 min from 08:00:00, with 0 s of", "2. Leave 08:10:00, arrive 08:20:00",
                    "Feels like 28 min from 08:01:00, with 9 min of waiting in all, times 2\n");
    cr_expect_null(strstr(text, "\n3. "));
    g_autofree char *none =
        ask_route(network, FELT "--from A --to B --depart 8:00 --max-duration 24", BYNINE_TEXT);
    expect_contains(none, "No journey feels as short as 24 min");
}

Test(felt, columns_are_named_for_what_they_hold) {
    g_autoptr(TestFeed) feed = test_feed(two_ways);
    static const char *const headers[][2] = {
        {"--show felt", "felt_seconds"},
        {"--show felt --window 5 --percentiles 5,50", "felt_time_p05,felt_time_p50"},
        {"--show felt --breakdown",
         "felt_seconds,travel_seconds,walk_seconds,wait_seconds,ride_seconds,rides"},
        {"--show wait",
         "departure_time,arrival_time,travel_seconds,walk_seconds,wait_seconds,ride_seconds,rides"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++) {
        g_autoptr(Shell) run = run_shell(
            "bynine times feed --date 2026-07-08 --from A --depart 8:00 %s | sed -n 1p | cut -d, -f6-",
            headers[i][0]);
        cr_expect_str_eq(g_strchomp(run->out), headers[i][1]);
    }
}

Test(felt, what_means_nothing_is_refused) {
    g_autoptr(TestFeed) feed = test_feed(two_ways);
    static const char *const refusals[][2] = {
        {"route feed --from A --to B --show wait", "time or felt"},
        {"route feed --from A --to B --show spread", "time or felt"},
        {"matrix feed --origins stops --show felt", "ask times, map or route"},
        {"matrix feed --origins stops --show felt --breakdown", "ask times, map or route"},
        {"matrix feed --origins stops --show rides", "--breakdown"},
        {"matrix feed --origins stops --show spread -o m.npy", "writes CSV"},
        {"times feed --from A --show felt --verify 1", "--verify"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(refusals); i++) {
        g_autoptr(Shell) run = run_shell("bynine %s --date 2026-07-08 --depart 8:00", refusals[i][0]);
        cr_expect_eq(run->status, 2, "%s", refusals[i][0]);
        expect_contains(run->err, refusals[i][1]);
    }
}

Test(felt, a_weight_of_one_gives_the_references_travel_times) {
    for (uint32_t seed = 7000; seed < 7020; seed++) {
        g_autoptr(Tangle) tangle = tangle_new(seed, 60);
        g_autofree char *question = g_strdup_printf("--date 2026-07-08 %s %s %s",
                                                    seed % 2 ? "--to s0 --arrive-by" : "--from s0 --depart",
                                                    clock_text(tangle_time(tangle, seed % 2)), tangle->model);
        g_autofree char *by_feel = g_strconcat(question, " --show felt --wait-weight 1", NULL);
        g_autoptr(GArray) plain = ask_times(tangle->network, question, "reference");
        g_autoptr(GArray) felt = ask_times(tangle->network, by_feel, "auto");
        cr_expect_arr_eq(felt->data, plain->data, plain->len * sizeof(int), "seed %u", seed);
    }
}
