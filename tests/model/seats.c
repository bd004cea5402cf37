// Staying seated from one trip into the next.
#include "support/journey.h"

// With one ride allowed, only staying seated leads from A to C.
static void check_seated(const char *where, const char *statements, const char *arrive) {
    g_autoptr(TestFeed) feed = test_feed(statements);
    check_journey(where, feed, (Journey){"A", "C", "08:00", arrive, .options = "--max-rides 1"});
}

#define expect_seated(statements, arrive) check_seated(G_STRLOC, statements, arrive)

#define BLOCK "trip in block_id=7: A 8:00, B 8:20; trip out block_id=7: B 8:20, C 8:40;"
#define NO_BLOCK "trip in: A 8:00, B 8:20; trip out: B 8:25, C 8:40;"

Test(blocks, staying_seated_is_no_ride_and_needs_no_slack) {
    expect_seated(BLOCK, "08:40");
    expect_seated(NO_BLOCK, NULL);
}

Test(blocks, staying_seated_ignores_bans_and_rules) {
    g_autoptr(TestFeed) feed = test_feed("trip in block_id=7: A 8:00, B 8:20 drop_off_type=1;"
                                         "trip out block_id=7: B 8:25 pickup_type=1, C 8:40; transfer B B 3");
    expect_journey(feed, .from = "A", .to = "C", .depart = "08:00", .arrive = "08:40");
    expect_journey(feed, .from = "A", .to = "B", .depart = "08:00", .arrive = NULL);
    expect_journey(feed, .from = "B", .to = "C", .depart = "08:00", .arrive = NULL);
}

Test(blocks, go_on_through_several_trips_whatever_their_order_in_the_file) {
    expect_seated("trip third block_id=7: D 8:40, C 8:50; trip first block_id=7: A 8:00, B 8:20;"
                  "trip second block_id=7: B 8:20, D 8:40",
                  "08:50");
}

Test(blocks, join_trips_of_different_services_that_run_on_the_day) {
    expect_seated("trip in block_id=7: A 8:00, B 8:20; trip out on 2026-07-08 block_id=7: B 8:30, C 8:40;"
                  "trip not_today on 2026-07-09 block_id=7: B 8:22, D 8:29",
                  "08:40");
}

Test(blocks, do_not_cross_feeds) {
    expect_seated(
        "feed one; trip in block_id=7: A 8:00, B 8:20; feed two; trip out block_id=7: B 8:20, C 8:40", NULL);
}

Test(blocks, do_not_cross_service_days) {
    expect_seated("trip in on 2026-07-07 block_id=7: A 32:00, B 32:20;"
                  "trip out on 2026-07-08 block_id=7: B 8:25, C 8:40",
                  NULL);
}

Test(blocks, need_the_next_trip_to_start_where_and_after_the_last_ends) {
    expect_seated("stop B2 at B; trip in block_id=7: A 8:00, B 8:20; trip out block_id=7: B2 8:25, C 8:40",
                  NULL);
    expect_seated("trip in block_id=7: A 8:00, B 8:20; trip out block_id=7: B 8:19:59, C 8:40", NULL);
}

Test(blocks, never_skip_a_trip) {
    expect_seated("trip in block_id=7: A 8:00, B 8:20; trip between block_id=7: E 8:21, F 8:29;"
                  "trip out block_id=7: B 8:30, C 8:40",
                  NULL);
}

Test(blocks, leave_out_dropped_trips_and_headways) {
    expect_seated("trip in block_id=7: A 8:00, B 8:20; trip short block_id=7: E 8:21;"
                  "trip shuttle block_id=7: E 8:22, F 8:29; frequency shuttle 8:22 8:23 600;"
                  "trip out block_id=7: B 8:30, C 8:40",
                  "08:40");
    expect_seated(BLOCK "frequency out 8:20 8:21 600", NULL);
}

Test(blocks, a_ride_covers_a_hop_of_each_trip) {
    g_autoptr(TestFeed) feed = test_feed("trip in block_id=7: A 8:00, B 8:20;"
                                         "trip out block_id=7: B 8:25 pickup_type=1, C 8:40");
    expect_journey(feed, .from = "B", .to = "C", .depart = "08:00", .arrive = NULL);
}

Test(seated_rows, type_4_joins_trips_at_any_stops) {
    expect_seated("trip in: A 8:00, B 8:20; trip out: D 8:20, C 8:40; seated in out 4", "08:40");
}

Test(seated_rows, type_4_does_not_apply_to_headways) {
    expect_seated(NO_BLOCK "seated in out 4; frequency in 8:00 8:01 600", NULL);
}

Test(seated_rows, type_4_leads_into_the_next_service_day_if_the_second_trip_is_earlier) {
    g_autoptr(TestFeed) feed = test_feed("trip in on 2026-07-08: A 23:30, B 24:05;"
                                         "trip out on 2026-07-09: B 0:05, C 0:30; seated in out 4");
    expect_journey(feed, .from = "A", .to = "C", .depart = "23:30", .arrive = "2026-07-09 00:30");
}

Test(seated_rows, type_4_needs_the_second_trip_to_run_that_day) {
    expect_seated("trip in: A 8:00, B 8:20; trip out on 2026-07-07: B 32:25, C 32:40; seated in out 4", NULL);
}

Test(seated_rows, type_4_splits_and_joins_trains) {
    g_autoptr(TestFeed) feed = test_feed("trip in: A 8:00, B 8:20; trip also_in: E 8:00, B 8:20;"
                                         "trip front: B 8:20, C 8:40; trip rear: B 8:20, D 8:45;"
                                         "seated in front 4; seated in rear 4; seated also_in rear 4");
    expect_journey(feed, .from = "A", .to = "C", .depart = "08:00", .arrive = "08:40");
    expect_journey(feed, .from = "A", .to = "D", .depart = "08:00", .arrive = "08:45");
    expect_journey(feed, .from = "E", .to = "D", .depart = "08:00", .arrive = "08:45");
    expect_journey(feed, .from = "E", .to = "C", .depart = "08:00", .arrive = NULL);
}

Test(seated_rows, type_4_out_of_the_first_trip_or_into_the_second_overrides_the_block) {
    expect_seated(BLOCK "trip other: E 9:00, F 9:20; seated in other 4", NULL);
    expect_seated(BLOCK "trip other: E 7:00, F 7:20; seated other out 4", NULL);
}

Test(seated_rows, type_5_ends_the_ride_but_allows_a_change) {
    expect_seated(BLOCK "seated in out 5", NULL);
    g_autoptr(TestFeed) feed = test_feed(BLOCK "seated in out 5");
    expect_journey(feed, .from = "A", .to = "C", .depart = "08:00", .arrive = "08:40",
                   .options = "--transfer-slack 0s");
}

Test(seated_rows, the_last_row_for_a_pair_counts) {
    expect_seated(NO_BLOCK "seated in out 5; seated in out 4", "08:40");
    expect_seated(NO_BLOCK "seated in out 4; seated in out 5", NULL);
}

Test(seated_rows, type_4_does_not_lead_into_a_headway) {
    expect_seated(NO_BLOCK "seated in out 4; frequency out 8:25 8:26 600", NULL);
}

Test(seated_rows, type_4_never_leads_into_a_trip_of_the_next_day_that_has_left) {
    expect_seated("trip in on 2026-07-07: A 32:00, B 32:20; trip out on 2026-07-08: B 8:19, C 8:40;"
                  "seated in out 4",
                  NULL);
}

Test(seated_rows, type_4_leads_into_the_next_service_day_in_every_draw) {
    g_autoptr(TestFeed) feed = test_feed("trip in on 2026-07-08: A 23:30, B 24:05;"
                                         "trip out on 2026-07-09: B 0:05, C 0:30; seated in out 4;"
                                         "trip other: E 0:00, F 0:10; frequency other 23:00 25:00 600");
    expect_minutes(feed, "A", "C", "--date 2026-07-08 --depart 23:30 --window 1 --draws 3 --percentiles 100",
                   "60");
}

Test(blocks, do_not_run_into_each_other) {
    expect_seated("trip in block_id=7: A 8:00, B 8:20; trip out block_id=8: B 8:20, C 8:40", NULL);
}

Test(blocks, order_trips_that_start_together_by_their_end_and_then_as_in_the_file) {
    expect_seated("trip in block_id=7: A 8:00, B 8:20; trip long block_id=7: B 8:20, D 8:50;"
                  "trip short block_id=7: B 8:20, C 8:40",
                  "08:40");
    expect_seated(BLOCK "trip twin block_id=7: B 8:20, D 8:40", "08:40");
}
