// Changes between rides, and transfers.txt.
#include "support/journey.h"

// Trip "in" reaches u at 08:10. A trip leaves v every second and reaches C 20 minutes later, so the arrival
// tells how long the change took.
static void check_change(const char *where, const char *statements, const char *options, int seconds) {
    g_autofree char *text = g_strconcat("trip in route_id=red: A 8:00, u 8:10;"
                                        "trip out route_id=blue: v 0:00, C 0:20; frequency out 8:09 8:40 1;",
                                        statements, NULL);
    g_autoptr(TestFeed) feed = test_feed(text);
    g_autofree char *arrive = g_strdup_printf("08:%02d:%02d", 30 + seconds / MINUTE, seconds % MINUTE);
    check_journey(
        where, feed,
        (Journey){"A", "C", "08:00", .arrive = seconds == UNREACHED ? NULL : arrive, .options = options});
}

#define expect_change(statements, options, seconds) check_change(G_STRLOC, statements, options, seconds)

// Walks of 130 m in 117 s, and of 1,300 m in 1,170 s.
#define NEAR "stop u at B; stop v at B+100;"
#define FAR "stop u at B; stop v at B+1000;"
#define PLATFORMS                                                                                            \
    "stop S at B location_type=1; stop u at B parent_station=S; stop v at B+1000 parent_station=S;"

Test(changes, take_the_walk_and_the_slack) {
    expect_change(NEAR, "", 117 + 60);
    expect_change(NEAR, "--transfer-slack 0s", 117);
    expect_change(NEAR, "--board-slack 0s --transfer-slack 5min --walk-speed 5", 94 + 300);
}

Test(changes, at_one_stop_exactly_the_slack_is_enough) {
    g_autoptr(TestFeed) feed = test_feed("trip in: A 8:00, B 8:10;"
                                         "trip tight: B 8:10:59, C 8:20; trip exact: B 8:11, C 8:30");
    expect_journey(feed, .from = "A", .to = "C", .depart = "08:00", .arrive = "08:30");
}

Test(changes, end_at_the_walking_limit_which_is_inclusive) {
    expect_change(FAR, "", UNREACHED);
    expect_change(NEAR, "--max-transfer-walk 117s", 117 + 60);
    expect_change(NEAR, "--max-transfer-walk 116s", UNREACHED);
    expect_change(NEAR, "--max-transfer-walk 129m", UNREACHED);
    expect_change(FAR, "--max-transfer-walk none", 1170 + 60);
}

Test(changes, have_a_limit_of_their_own) {
    expect_change(NEAR, "--max-walk 0m", 117 + 60);
}

Test(changes, join_a_stations_platforms_at_any_distance) {
    expect_change(PLATFORMS, "", 1170 + 60);
    expect_change("stop u at B parent_station=no_row; stop v at B+1000 parent_station=no_row", "", 1170 + 60);
}

Test(changes, stations_of_two_feeds_are_not_one_for_sharing_an_id) {
    g_autoptr(TestFeed) feed =
        test_feed("feed one; stop u at B parent_station=S; trip in: A 8:00, u 8:10;"
                  "feed two; stop v at B+1000 parent_station=S; trip out: v 8:50, C 9:10");
    expect_journey(feed, .from = "A", .to = "C", .depart = "08:00", .arrive = NULL);
}

Test(transfer_types, a_recommended_change_is_walked_at_any_distance) {
    expect_change(FAR "transfer u v 0", "", 1170 + 60);
    expect_change(FAR "transfer u v transfer_type=", "", 1170 + 60);
    expect_change(FAR "transfer u v 2", "", 1170 + 60);
}

Test(transfer_types, a_walk_beyond_the_limit_is_straight_even_with_hops) {
    expect_change(FAR "transfer u v 0", "--walk-hop 50m", 1170 + 60);
}

Test(transfer_types, a_timed_change_takes_no_time) {
    expect_change(FAR "transfer u v 1", "", 0);
}

Test(transfer_types, a_minimum_time_replaces_the_walk_but_not_the_slack) {
    expect_change(NEAR "transfer u v 2 300", "", 300);
    expect_change(FAR "transfer u v 2 90", "", 90);
    expect_change(NEAR "transfer u v 2 10", "", 60);
}

Test(transfer_types, a_forbidden_change_is_not_a_free_one) {
    expect_change(NEAR "transfer u v 3", "", UNREACHED);
    expect_change(PLATFORMS "transfer u v 3 0", "", UNREACHED);
}

Test(transfer_types, a_rule_has_one_direction) {
    expect_change(NEAR "transfer v u 3", "", 117 + 60);
    expect_change(FAR "transfer v u 1", "", UNREACHED);
}

Test(transfer_types, a_minimum_at_one_stop_is_not_undercut_by_walking_to_a_neighbour_and_back) {
    g_autoptr(TestFeed) feed = test_feed("stop beside at B+10; transfer B B 2 600; trip in: A 8:00, B 8:10;"
                                         "trip soon: B 8:19:59, C 8:30; trip exact: B 8:20, C 8:40;"
                                         "trip other: beside 6:00, D 6:30");
    expect_journey(feed, .from = "A", .to = "C", .depart = "08:00", .arrive = "08:40");
}

Test(transfer_types, rules_do_not_govern_the_first_or_last_walk) {
    g_autoptr(TestFeed) feed = test_feed("stop home at A-100; stop work at B+100; trip t: A 8:10, B 8:30;"
                                         "transfer home A 3; transfer B work 1");
    expect_journey(feed, .from = "home", .to = "work", .depart = "08:00", .arrive = "08:31:57",
                   .leave = "08:08:03");
}

Test(transfer_rules, a_station_stands_for_its_platforms) {
    expect_change(PLATFORMS "transfer S S 2 200", "", 200);
}

Test(transfer_rules, apply_only_to_the_routes_and_trips_that_they_name) {
    expect_change(NEAR "transfer u v 3 from_route_id=blue", "", 117 + 60);
    expect_change(NEAR "transfer u v 3 from_route_id=red to_route_id=red", "", 117 + 60);
    expect_change(NEAR "transfer u v 3 from_route_id=red to_route_id=blue", "", UNREACHED);
    expect_change(FAR "transfer u v 1 to_trip_id=in", "", UNREACHED);
    expect_change(FAR "transfer u v 1 to_trip_id=out", "", 0);
}

Test(transfer_rules, a_route_beside_a_trip_is_ignored) {
    expect_change(NEAR "transfer u v 2 400 from_trip_id=in from_route_id=blue", "", 400);
    expect_change(NEAR
                  "transfer u v 2 400 to_trip_id=out; transfer u v 2 500 from_trip_id=in from_route_id=red",
                  "", 400);
}

Test(transfer_rules, trips_win_over_routes) {
    expect_change(PLATFORMS
                  "transfer u v 3 from_route_id=red to_route_id=blue; transfer S S 2 400 to_trip_id=out",
                  "", 400);
    expect_change(NEAR "transfer u v 3 from_trip_id=in to_route_id=blue;"
                       "transfer u v 2 400 from_trip_id=in to_trip_id=out",
                  "", 400);
}

Test(transfer_rules, routes_win_over_stops) {
    expect_change(PLATFORMS "transfer u v 1; transfer S S 2 400 from_route_id=red", "", 400);
}

Test(transfer_rules, stops_win_over_stations) {
    expect_change(PLATFORMS "transfer S S 2 100; transfer S v 2 200; transfer u v 2 400", "", 400);
    expect_change(PLATFORMS "transfer S S 2 100; transfer S v 2 200", "", 200);
}

Test(transfer_rules, the_first_of_equals_wins) {
    expect_change(PLATFORMS "transfer u S 2 400; transfer S v 2 200", "", 400);
    expect_change(NEAR "transfer u v 2 400 to_route_id=blue; transfer u v 1 from_route_id=red", "", 400);
}

Test(transfer_rules, rows_with_an_unknown_trip_or_without_a_stop_are_ignored) {
    expect_change(NEAR "transfer u v 3 from_trip_id=ghost; transfer u ghost 3;"
                       "transfer transfer_type=3 from_trip_id=in to_trip_id=out",
                  "", 117 + 60);
}

Test(transfer_rules, a_later_arrival_makes_a_change_that_is_barred_to_an_earlier_one) {
    g_autoptr(TestFeed) feed =
        test_feed("trip early: A 8:00, B 8:10; trip late: A 7:55, B 8:15; trip out: B 8:20, C 8:40;"
                  "transfer B B 3 from_trip_id=early");
    expect_journey(feed, .from = "A", .to = "C", .depart = "07:50", .arrive = "08:40", .leave = "07:55");
}

Test(transfer_rules, a_barred_trip_does_not_bar_the_ones_behind_it) {
    g_autoptr(TestFeed) feed =
        test_feed("trip in: A 8:00, B 8:10; trip first: B 8:15, C 8:35; trip second: B 8:20, C 8:40;"
                  "transfer B B 3 to_trip_id=first");
    expect_journey(feed, .from = "A", .to = "C", .depart = "08:00", .arrive = "08:40");
}

Test(slack, the_first_boarding_has_its_own_in_both_directions) {
    g_autoptr(TestFeed) feed =
        test_feed("trip t: A 8:02, B 8:20; trip u: B 8:21, C 8:40; trip next: A 8:30, C 9:00");
    expect_journey(feed, .from = "A", .to = "C", .depart = "08:00", .arrive = "08:40", .leave = "08:00",
                   .options = "--board-slack 2min");
    expect_journey(feed, .from = "A", .to = "C", .depart = "08:00:01", .arrive = "09:00", .leave = "08:28",
                   .options = "--board-slack 2min");
}

Test(slack, a_walk_alone_needs_none) {
    g_autoptr(TestFeed) feed = test_feed("stop near at A+100; trip t: A 8:02, B 8:20");
    expect_journey(feed, .from = "A", .to = "near", .depart = "08:00", .arrive = "08:01:57",
                   .options = "--board-slack 2min");
}

Test(transfer_rules, one_for_a_station_and_another_route_does_not_apply) {
    expect_change(PLATFORMS "transfer S S 3 from_route_id=blue", "", 1170 + 60);
}

Test(transfer_rules, of_a_second_feed_name_its_own_stops) {
    g_autoptr(TestFeed) feed = test_feed("feed one; trip other: E 8:00, F 8:10; feed two;" PLATFORMS
                                         "trip in: A 8:00, u 8:10; trip out: v 8:10, C 8:30; transfer u S 1;"
                                         "trip on: C 8:30, D 8:50; transfer C C 1");
    expect_journey(feed, .from = "A", .to = "D", .depart = "08:00", .arrive = "08:50");
}

Test(transfer_rules, a_row_for_staying_seated_is_no_rule_even_if_it_names_stops) {
    g_autoptr(TestFeed) feed = test_feed("trip in: A 8:00, B 8:20; trip out: B 8:25, C 8:40;"
                                         "seated in out 4 from_stop_id=B to_stop_id=B; seated in out 5;"
                                         "transfer B B 2 60 from_trip_id=in to_trip_id=out");
    expect_journey(feed, .from = "A", .to = "C", .depart = "08:00", .arrive = "08:40");
}

// The hops go round a corner: 300 m north and 400 m east, in place of 500 m straight.
Test(transfer_types, a_recommended_change_within_the_limit_takes_the_real_walk) {
    expect_change("stop u stop_lat=0 stop_lon=1; stop corner stop_lat=0.0026979 stop_lon=1;"
                  "stop v stop_lat=0.0026979 stop_lon=1.0035972; transfer u v 0",
                  METRE_A_SECOND "--walk-hop 450m --max-transfer-walk 1km", 700 + 60);
}
