#include "changed.h"

#define TOWN "trip t: A 6:00, B 6:30, C 7:00;"
#define LINE(keys) "{'type': 'add-line', 'id': 'new', 'speed': '60km/h', 'headway': '20min', " keys "}"
#define MORNING "'hours': '08:00-09:00', "

Test(scenario_line, runs_both_ways_and_dwells_between_its_ends) {
    expect_as_edited(TOWN, LINE(MORNING "'stops': ['A', 'B', 'C'], 'dwell': '1min'"),
                     TOWN "trip out: A 8:00, B 8:10 8:11, C 8:21; frequency out 8:00 9:00 1200;"
                          "trip back: C 8:00, B 8:10 8:11, A 8:21; frequency back 8:00 9:00 1200");
}

Test(scenario_line, may_run_one_way_on_some_days_and_past_midnight) {
    g_autoptr(BynineNetwork) network = changed_network(
        TOWN, LINE("'hours': '23:40-24:40', 'stops': ['C', 'B'], 'directions': 'forward', 'days': ['tue']"));
    cr_expect_str_eq(departures(network, "C", "2026-07-07"), "23:40>B 24:00>B 24:20>B");
    cr_expect_str_eq(departures(network, "C", "2026-07-08"), "");
    cr_expect_str_eq(departures(network, "B", "2026-07-07"), "06:30>C");
    expect_ride(network, "C", "0:20", "B", "0:30");
}

Test(scenario_line, makes_stops_at_coordinates) {
    // A degree is 111,195 m, so a tenth takes 667 s.
    g_autoptr(BynineNetwork) network =
        changed_network(TOWN, LINE(MORNING "'stops': ['A', {'lat': 42.9, 'lon': -79}]"));
    expect_ride(network, "A", "8:20", "new-2", "8:31:07");
}

Test(scenario_line, gets_a_platform_in_a_station_whose_rules_hold) {
    g_autoptr(BynineNetwork) network = changed_network(
        "stop hub at B location_type=1; stop one at B parent_station=hub; transfer hub hub 2 900;"
        "trip t: one 8:20, C 8:30; trip u: one 8:25, C 8:40; trip v: A 5:00, C 6:00",
        LINE(MORNING "'stops': ['A', 'hub']"));
    expect_ride(network, "A", "8:00", "C", "8:40");
}

Test(scenario_line, may_join_two_feeds) {
    g_autoptr(BynineNetwork) network =
        changed_network("feed north;" TOWN "feed south; trip t: D 8:15, E 8:30, C 9:30",
                        LINE(MORNING "'stops': ['north:C', 'D']"));
    expect_ride(network, "north:C", "8:00", "E", "8:30");
}

Test(scenario_line, later_changes_see_it) {
    g_autoptr(BynineNetwork) network = changed_network(
        TOWN,
        LINE(MORNING "'stops': ['A', 'B', 'C']") ", {'type': 'remove-routes', 'routes': ['bus']},"
                                                 "{'type': 'set-speed', 'routes': ['new'], 'factor': 2},"
                                                 "{'type': 'set-headway', 'routes': ['new'], 'headway': "
                                                 "'10min', 'hours': '08:30-09:00'}");
    cr_expect_str_eq(departures(network, "A", "2026-07-08"), "08:00>C 08:20>C 08:30>C 08:40>C 08:50>C");
    expect_ride(network, "C", "8:30", "A", "8:40");
}
