#include "changed.h"

#define SPEED(keys) "{'type': 'set-speed', 'routes': ['bus'], " keys "}"

Test(scenario_speed, a_factor_keeps_the_start_and_the_dwells) {
    g_autoptr(BynineNetwork) network =
        changed_network("trip t: A 8:00, B 8:20 8:22, C 8:52", SPEED("'factor': 2"));
    expect_ride(network, "A", "8:00", "B", "8:10");
    expect_ride(network, "B", "8:12", "C", "8:27");
}

Test(scenario_speed, a_speed_is_along_straight_lines) {
    expect_as_edited("trip t: A 8:00, B 8:20 8:22, D 8:52; frequency t 8:00 9:00 900",
                     SPEED("'speed': '60km/h'"),
                     "trip t: A 8:00, B 8:10 8:12, D 8:32; frequency t 8:00 9:00 900");
}

Test(scenario_speed, rounding_does_not_add_up) {
    g_autoptr(BynineNetwork) network =
        changed_network("trip t: A 8:00, B 8:10, C 8:20, D 8:30, E 8:40", SPEED("'factor': 7"));
    expect_ride(network, "A", "8:00", "E", "8:05:43"); // 2400 / 7 = 342.9, where 4 hops of 86 are 344
}

Test(scenario_speed, trips_of_other_routes_keep_the_times_that_they_shared) {
    g_autoptr(BynineNetwork) network = changed_network(
        "trip t: A 8:00, B 8:20; trip u route_id=other: C 8:00, D 8:20", SPEED("'factor': 2"));
    expect_ride(network, "C", "8:00", "D", "8:20");
}

Test(scenario_speed, a_slower_trip_misses_the_next_of_its_block) {
#define ONWARD "trip on route_id=r block_id=1: B 8:20, C 8:30; trip later route_id=r: B 9:00, C 9:10"
    expect_as_edited("trip in block_id=1: A 8:00, B 8:20;" ONWARD, SPEED("'factor': 0.5"),
                     "trip in block_id=1: A 8:00, B 8:40;" ONWARD);
}

Test(scenario_speed, a_slower_trip_of_yesterday_reaches_past_midnight) {
    g_autoptr(BynineNetwork) network =
        changed_network("trip t: A 23:00, B 23:40, C 23:50", SPEED("'factor': 0.5"));
    expect_ride(network, "B", "0:20", "C", "0:40");
}
