// Journeys that the planner would lose if one of its shortcuts went a little too far.
#include "support/journey.h"

#define NO_WALKS "--max-walk 0m --max-transfer-walk 0m "

Test(lines, do_not_hold_a_run_that_is_overtaken_while_it_waits) {
    g_autoptr(TestFeed) feed = test_feed("trip in: D 8:00, B 8:14; trip waits: A 8:00, B 8:10 8:20, C 8:30;"
                                         "trip a: A 8:01, B 8:11, C 8:31; trip b: A 8:02, B 8:12, C 8:32;"
                                         "trip c: A 8:03, B 8:13, C 8:33");
    expect_journey(feed, .from = "D", .to = "C", .depart = "08:00", .arrive = "08:30");
}

// Only the second run at A leads on to C, for those who stay seated.
static void expect_waiting_pays(const char *arrival, const char *at_end, const char *at_start) {
    g_autofree char *text = g_strdup_printf("trip in: E 7:40, A 7:50; trip early: A 8:00, B %s %s;"
                                            "trip late block_id=7: A 8:05, B 8:15 %s;"
                                            "trip out block_id=7: B 8:15 %s, C 8:30",
                                            arrival, at_end, at_end, at_start);
    g_autoptr(TestFeed) feed = test_feed(text);
    expect_journey(feed, .from = "E", .to = "C", .depart = "07:40", .arrive = "08:30");
}

Test(queues, let_a_rider_wait_for_the_seat_wherever_a_change_cannot_replace_it) {
    expect_waiting_pays("8:10", "drop_off_type=1", "");
    expect_waiting_pays("8:10", "", "pickup_type=1");
    expect_waiting_pays("8:14:01", "", "");
}

Test(queues, a_rider_who_came_in_seated_may_change_to_the_next_run_for_its_seat) {
    g_autoptr(TestFeed) feed = test_feed("trip in block_id=1: A 8:00, B 8:10;"
                                         "trip early block_id=1: B 8:10, D 8:15, E 8:20 drop_off_type=1;"
                                         "trip late block_id=2: B 8:10:30, D 8:17, E 8:22 drop_off_type=1;"
                                         "trip out block_id=2: E 8:22, C 8:40");
    expect_journey(feed, .from = "A", .to = "C", .depart = "08:00", .arrive = "08:40");
}

// Enough lines for a board leave the stop at that time, each for a stop of its own, which takes no time.
static void add_lines(GString *text, const char *stop, const char *time) {
    for (int i = 0; i < 30; i++)
        g_string_append_printf(text, "stop %s%d at %s+%d; trip %s%d: %s %s, %s%d %s;", stop, i, stop,
                               10 * (i + 1), stop, i, stop, time, stop, i, time);
}

Test(boards, hold_departures_in_the_first_second_that_a_rider_can_be_there_and_the_last_of_the_span) {
    g_autoptr(GString) text =
        g_string_new("trip in: A 8:00, B 8:10; trip between: B 8:10:30, C 8:30;"
                     "stop last at B+500; trip last: B 8:10:59, last 8:10:59; trip slow: D 8:00, B 8:10:59;");
    add_lines(text, "B", "8:10");
    g_autoptr(TestFeed) feed = test_feed(text->str);
    const char *options = NO_WALKS "--max-duration 10 --transfer-slack 0s";
    expect_journey(feed, .from = "A", .to = "B9", .depart = "08:00", .arrive = "08:10", .options = options);
    expect_journey(feed, .from = "A", .to = "last", .depart = "08:00", .arrive = "08:10:59",
                   .options = options);
    expect_journey(feed, .from = "D", .to = "last", .depart = "08:00", .arrive = "08:10:59",
                   .options = options);
}

Test(boards, catching_the_last_departure_of_one_says_nothing_of_the_next) {
    g_autoptr(GString) text =
        g_string_new("stop B at B; stop D at D; trip in: A 8:00, D 8:10 pickup_type=1, B 8:20;"
                     "trip last: B 8:30, C 8:40;");
    add_lines(text, "B", "8:20");
    add_lines(text, "D", "8:12");
    g_autoptr(TestFeed) feed = test_feed(text->str);
    expect_journey(feed, .from = "A", .to = "D9", .depart = "08:00", .arrive = "08:12", .options = NO_WALKS);
}

// With many points at one end, the sweep starts from the other, and each exit may get a bound of its own.
static void expect_for_all(const TestFeed *feed, int origin_count, int destination_count, const char *options,
                           const int expected[2]) {
    g_autoptr(BynineNetwork) network = test_network(feed);
    g_autofree Coordinate *at = g_new(Coordinate, origin_count + destination_count);
    for (int i = 0; i < origin_count + destination_count; i++)
        at[i] = network->stop_at[stop_named(network, i < origin_count ? "A" : "B")];
    g_autoptr(ByninePoints) origins = test_points(at, origin_count);
    g_autoptr(ByninePoints) destinations = test_points(at + origin_count, destination_count);
    for (int i = 0; i < BACKEND_COUNT; i++) {
        g_autoptr(GArray) minutes = ask_matrix(network, options, BACKENDS[i], origins, destinations);
        cr_expect_arr_eq(minutes->data, expected, 2 * sizeof *expected, "%s gives %d and %d", BACKENDS[i],
                         g_array_index(minutes, int, 0), g_array_index(minutes, int, 1));
    }
}

Test(exits, are_bounded_by_the_highest_percentile_wherever_it_is_in_the_list) {
    g_autoptr(TestFeed) feed = test_feed("trip t: A 8:09, B 8:20");
    expect_for_all(feed, 1, 40, "--date 2026-07-08 --depart 08:00 --percentiles 90,10", (int[]){19, 11});
}

Test(exits, keep_the_arrivals_that_the_first_boardings_slack_brings_into_a_flipped_window) {
    g_autoptr(TestFeed) feed = test_feed("trip t: A 8:24, B 8:30");
    expect_for_all(feed, 200, 1, "--date 2026-07-08 --depart 08:00 --percentiles 10,50 --board-slack 20min",
                   (int[]){26, 30});
}
