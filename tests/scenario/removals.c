#include "changed.h"

#define SLOW "trip slow: A 8:00, B 8:30, C 9:00;"
#define FAST "trip fast route_id=express: A 8:00, B 8:05, C 8:10;"
#define NO_EXPRESS "{'type': 'remove-routes', 'routes': ['express']}"

Test(scenario_removals, a_removed_route_leaves_the_slower_one) {
    g_autoptr(BynineNetwork) network = changed_network(FAST SLOW, NO_EXPRESS);
    expect_ride(network, "A", "8:00", "C", "9:00");
}

Test(scenario_removals, rules_follow_the_trips_and_routes_that_stay) {
#define REST                                                                                                 \
    "trip in route_id=r: A 8:00, B 8:20; trip near route_id=s: B 8:20, C 8:30; trip next route_id=s: B "     \
    "8:50, C 9:00;"                                                                                          \
    "trip on route_id=t: B 8:25, D 8:40; trip later route_id=t: B 8:55, D 9:10;"                             \
    "transfer B B 1 from_trip_id=in to_trip_id=near; transfer B B 3 from_route_id=r to_route_id=t;"
    expect_as_edited(FAST "transfer B B 3 from_route_id=express; seated fast on 4;" REST, NO_EXPRESS, REST);
}

Test(scenario_removals, a_feed_with_nothing_left_still_covers_its_dates) {
    g_autoptr(BynineNetwork) network = changed_network(FAST, NO_EXPRESS);
    g_autoptr(GArray) times = ask_times(network, "--date 2026-07-08 --from A --depart 8:00", "cpu");
    cr_expect_eq(g_array_index(times, int, stop_named(network, "C")), UNREACHED);
}

Test(scenario_removals, vehicles_pass_a_removed_stop_at_their_old_times) {
    expect_as_edited(SLOW, "{'type': 'remove-stops', 'stops': ['B']}", "trip slow: A 8:00, C 9:00");
}

Test(scenario_removals, a_stop_may_close_for_one_route) {
    g_autoptr(BynineNetwork) network =
        changed_network(FAST SLOW, "{'type': 'remove-stops', 'stops': ['B'], 'routes': ['express']}");
    expect_ride(network, "A", "8:00", "B", "8:30");
    expect_ride(network, "A", "8:00", "C", "8:10");
}

Test(scenario_removals, a_station_stands_for_its_platforms) {
    g_autoptr(BynineNetwork) network = changed_network(
        "stop hub at B location_type=1; stop one at B parent_station=hub; stop two at B+9 parent_station=hub;"
        "trip out: A 8:00, one 8:10, C 8:20; trip back: C 8:00, two 8:10, A 8:20",
        "{'type': 'remove-stops', 'stops': ['hub']}");
    cr_expect_str_eq(departures(network, "one", "2026-07-08"), "");
    cr_expect_str_eq(departures(network, "two", "2026-07-08"), "");
    cr_expect_str_eq(departures(network, "A", "2026-07-08"), "08:00>C");
}

Test(scenario_removals, riders_stay_seated_through_a_removed_terminus) {
    g_autoptr(BynineNetwork) network =
        changed_network("trip in block_id=1: A 8:00, B 8:10; trip on block_id=1: B 8:10, C 8:20",
                        "{'type': 'remove-stops', 'stops': ['B']}");
    expect_ride(network, "A", "8:00", "C", "8:20");
}

Test(scenario_removals, a_feeds_name_tells_clashing_ids_apart) {
    g_autoptr(BynineNetwork) network =
        changed_network("feed north;" FAST SLOW "feed south; trip t route_id=express: D 8:00, E 8:10",
                        "{'type': 'remove-routes', 'routes': ['north:express']}");
    expect_ride(network, "A", "8:00", "C", "9:00");
    expect_ride(network, "D", "8:00", "E", "8:10");
}
