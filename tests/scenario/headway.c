#include "changed.h"

#define EVERY(headway) "{'type': 'set-headway', 'routes': ['bus'], 'headway': '" headway "'}"
#define DURING(headway, hours)                                                                               \
    "{'type': 'set-headway', 'routes': ['bus'], 'headway': '" headway "', 'hours': '" hours "'}"
#define expect_departures(network, stop, expected)                                                           \
    cr_expect_str_eq(departures(network, stop, "2026-07-08"), expected)

Test(scenario_headway, each_direction_runs_from_its_first_trip_to_its_last) {
    expect_as_edited(
        "trip a: A 8:00, B 8:10; trip b: A 9:00, B 9:10; trip c: B 8:05, A 8:20; trip d: B 8:50, A 9:05",
        EVERY("20min"),
        "trip a: A 8:00, B 8:10; frequency a 8:00 9:01 1200; trip c: B 8:05, A 8:20; frequency c 8:05 8:51 "
        "1200");
}

Test(scenario_headway, trips_outside_the_hours_stay) {
    g_autoptr(BynineNetwork) network = changed_network(
        "trip a: A 7:55, B 8:05; trip b: A 8:00, B 8:10; trip c: A 8:59, B 9:09; trip d: A 9:00, B 9:10",
        DURING("25min", "08:00-09:00"));
    expect_departures(network, "A", "07:55>B 08:00>B 08:25>B 08:50>B 09:00>B");
}

Test(scenario_headway, rows_of_frequencies_are_cut_around_the_hours) {
    g_autoptr(BynineNetwork) network = changed_network("trip t: A 0:00, B 0:10; frequency t 7:10 10:00 1800",
                                                       DURING("20min", "08:00-09:00"));
    expect_departures(network, "A", "07:10>B 07:40>B 08:00>B 08:20>B 08:40>B 09:10>B 09:40>B");
}

Test(scenario_headway, a_new_trip_takes_as_long_as_the_nearest_old_one) {
    g_autoptr(BynineNetwork) network =
        changed_network("trip a: A 8:00, B 8:10; trip b: A 9:00, B 9:15", EVERY("20min"));
    expect_ride(network, "A", "8:20", "B", "8:30");
    expect_ride(network, "A", "8:40", "B", "8:55");
}

Test(scenario_headway, short_turns_keep_their_share_and_are_even_on_the_trunk) {
    g_autoptr(BynineNetwork) network =
        changed_network("trip long: A 7:53, B 8:00, C 8:10, D 8:20; trip short: B 8:30, C 8:40",
                        DURING("15min", "08:00-09:00"));
    expect_departures(network, "B", "08:00>D 08:15>C 08:30>D 08:45>C");
    expect_departures(network, "A", "07:53>D 08:23>D");
}

Test(scenario_headway, a_loop_is_one_direction) {
    g_autoptr(BynineNetwork) network =
        changed_network("trip t: A 8:00, B 8:10, C 8:20, A 8:30", DURING("30min", "08:00-09:00"));
    expect_departures(network, "C", "08:20>A 08:50>A");
}

Test(scenario_headway, an_odd_trip_stays_as_it_is) {
    g_autoptr(BynineNetwork) network = changed_network(
        "trip t: A 8:00, B 8:10; frequency t 8:00 9:00 300; trip depot: B 8:07, Z 8:50", EVERY("30min"));
    expect_departures(network, "A", "08:00>B 08:30>B");
    expect_departures(network, "B", "08:07>Z");
}

Test(scenario_headway, branches_with_no_stop_in_common_are_spaced_apart_with_a_warning) {
    g_autoptr(BynineReport) report = test_report();
    g_autoptr(BynineNetwork) network =
        try_changes("trip all: A 8:00, B 8:10, C 8:20, D 8:30; trip west: A 8:05, B 8:15; trip east: C 8:00, "
                    "D 8:10; frequency east 8:00 8:20 600",
                    DURING("30min", "08:00-09:00"), report);
    expect_message(report, "overlapping-branches", "\"bus\"");
    expect_departures(network, "C", "08:00>D 08:30>D");
    expect_departures(network, "A", "08:00>B 08:10>D 08:30>B");
}

Test(scenario_headway, services_of_one_day_are_replaced_once_and_idle_days_stay_idle) {
    g_autoptr(BynineNetwork) network =
        changed_network("calendar week 20260701 20260731 saturday=0 sunday=0; exception week 20260709 2; "
                        "exception school 20260708 1;"
                        "trip a service_id=week: A 8:00, B 8:10; trip b service_id=week: A 8:30, B 8:40; "
                        "trip c service_id=school: A 9:00, B 9:10",
                        EVERY("30min"));
    cr_expect_str_eq(departures(network, "A", "2026-07-07"), "08:00>B 08:30>B");
    cr_expect_str_eq(departures(network, "A", "2026-07-08"), "08:00>B 08:30>B 09:00>B");
    cr_expect_str_eq(departures(network, "A", "2026-07-09"), "");
    cr_expect_str_eq(departures(network, "A", "2026-07-11"), "");
}

Test(scenario_headway, hours_may_extend_the_day_past_midnight) {
    g_autoptr(BynineNetwork) network =
        changed_network("trip t: A 22:00, B 22:10", DURING("1h", "23:30-25:00"));
    expect_departures(network, "A", "22:00>B 23:30>B 24:30>B");
    expect_ride(network, "A", "0:30", "B", "0:40");
}

Test(scenario_headway, new_trips_keep_rules_of_routes_but_not_of_trips_or_blocks) {
#define ONWARD                                                                                               \
    "trip on route_id=r block_id=1: B 8:10, C 8:20; trip later route_id=r: B 8:50, C 9:00;"                  \
    "trip timed route_id=s: B 8:10, D 8:20; transfer B B 1 from_route_id=bus to_route_id=s;"
    expect_as_edited(
        "trip in block_id=1: A 8:00, B 8:10; transfer B B 1 from_trip_id=in to_trip_id=on;" ONWARD,
        DURING("30min", "08:00-09:00"), "trip new: A 8:00, B 8:10; frequency new 8:00 9:00 1800;" ONWARD);
}

Test(scenario_headway, a_direction_moves_as_one_in_a_draw) {
    g_autoptr(BynineNetwork) network = changed_network(
        "trip long: A 8:00, B 8:05, C 8:20; trip short: A 8:30, B 8:35", DURING("10min", "07:00-10:00"));
    g_autoptr(ByninePoints) from = test_points(&network->stop_at[stop_named(network, "A")], 1),
                            to = test_points(&network->stop_at[stop_named(network, "B")], 1);
    for (int i = 0; i < BACKEND_COUNT; i++) {
        // With a phase each, two runs could be nearly 20 minutes apart. With none, 08:00 would have no wait.
        g_autoptr(GArray) minutes =
            ask_matrix(network, "--date 2026-07-08 --depart 8:00 --window 1 --draws 200 --percentiles 1,99",
                       BACKENDS[i], from, to);
        cr_expect_eq(g_array_index(minutes, int, 0), 5);
        cr_expect_eq(g_array_index(minutes, int, 1), 14);
    }
}
