#include "changed.h"

#define FEEDS                                                                                                \
    "feed north; route r7 route_short_name=7; route idle; stop lone at K; trip t route_id=r7: A 8:00, B "    \
    "8:10;"                                                                                                  \
    "trip owl route_id=night: A 25:00, C 25:10; trip u: A 8:00, B 8:10; feed south; trip t: D 8:00, E 8:10"
#define REMOVE(ids) "{'type': 'remove-routes', 'routes': [" ids "]}"
#define CLOSE(keys) "{'type': 'remove-stops', " keys "}"
#define SPEED(keys) "{'type': 'set-speed', 'routes': ['r7']" keys "}"
#define HEADWAY(keys) "{'type': 'set-headway', 'routes': ['night'], " keys "}"
#define LINE(keys)                                                                                           \
    "{'type': 'add-line', 'speed': '30km/h', 'headway': '5min', 'hours': '6:00-9:00', " keys "}"

Test(scenario_errors, name_their_place_and_cause) {
    static const char *const cases[][3] = {
        {"", "bad-value", "changes is []"},
        {"7", "bad-value", "changes[0] is 7"},
        {"{}", "missing-key", "changes[0].type is missing"},
        {"{'type': 'close'}", "bad-value", "one of remove-routes,"},
        {"{'type': 'remove-routes', 'route': 'r7'}", "unknown-key", "changes[0].route is not"},
        {"{'type': 'a', 'type': 'b'}", "duplicate-key", "line 1, column"},
        {REMOVE("'r7',"), "bad-json", "line 1, column"},
        {REMOVE("7"), "bad-value", "routes[0] is 7; give an id in quotes"},
        {REMOVE("'7'"), "unknown-route", "has the id \"r7\""},
        {REMOVE("'south:r7'"), "unknown-route", "routes[0]"},
        {REMOVE("'r7'") "," REMOVE("'r7'"), "unknown-route", "changes[1].routes[0]"},
        {REMOVE("'bus'"), "ambiguous-id", "\"north:bus\" or \"south:bus\""},
        {REMOVE("'idle'"), "no-effect", "has no trips"},
        {CLOSE("'stops': ['Q']"), "unknown-stop", "stops[0] is \"Q\""},
        {CLOSE("'stops': ['A', 'north:A']"), "bad-value", "each stop once"},
        {CLOSE("'stops': ['A', 'lone']"), "no-effect", "stops[1] is \"lone\", where nothing calls"},
        {CLOSE("'stops': ['C'], 'routes': ['r7']"), "no-effect", "calls at none"},
        {SPEED(""), "missing-key", "either"},
        {SPEED(", 'factor': 2, 'speed': '9km/h'"), "bad-value", "either"},
        {SPEED(", 'factor': '2'"), "bad-value", "without quotes"},
        {SPEED(", 'speed': 25"), "bad-value", "with its unit"},
        {SPEED(", 'factor': 1"), "no-effect", "stay as they are"},
        {"{'type': 'set-speed', 'routes': ['r7', 'north:r7'], 'factor': 2}", "bad-value", "each route once"},
        {HEADWAY("'headway': '5'"), "bad-value", "headway is \"5\""},
        {HEADWAY("'headway': '0s'"), "bad-value", "from 10s"},
        {HEADWAY("'headway': '5min', 'hours': '22:00-02:00'"), "bad-value", "22:00-26:00"},
        {HEADWAY("'headway': '5min', 'hours': '00:00-03:00'"), "hours-of-another-day", "25:00"},
        {LINE("'id': 'r7', 'stops': ['A', 'B']"), "bad-value", "no route has yet"},
        {LINE("'id': 'x', 'stops': ['A']"), "bad-value", "2 or more stops"},
        {LINE("'id': 'x', 'stops': ['A', 'A']"), "bad-value", "stops[1]"},
        {LINE("'id': 'x', 'stops': ['A', [43, -79]]"), "bad-value", "\"lat\" and \"lon\""},
        {LINE("'id': 'x', 'stops': ['A', {'lat': 43, 'lng': -79}]"), "unknown-key", "stops[1].lng"},
        {LINE("'id': 'x', 'stops': ['A', {'lat': -79, 'lon': 43}]"), "swapped-coordinates", "stops[1]"},
        {LINE("'id': 'x', 'stops': ['A', 'B'], 'days': ['mon', 'mon']"), "bad-value", "days[1]"},
        {LINE("'id': 'x', 'stops': ['A', 'B'], 'color': 'red'"), "bad-value", "hexadecimal"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(BynineReport) report = test_report();
        cr_assert_null(try_changes(FEEDS, cases[i][0], report), "%s", cases[i][0]);
        expect_error(report, cases[i][1], "the scenario", cases[i][2]);
    }
}

Test(scenario_errors, name_the_file) {
    static const char *const cases[][3] = {
        {NULL, "unreadable-scenario", "No such file"},
        {"", "bad-json", "line 1"},
        {"[]", "bad-value", "an object with"},
        {"{\"name\": \"Caf\xe9\"}", "not-utf8", "UTF-8"},
        {"{\"version\": 2, \"steps\": []}", "newer-scenario", "upgrade"},
        {"\ufeff{\r\n\"title\": 1}", "unknown-key", "plan.json: title"},
    };
    g_autoptr(TestFeed) feed = test_feed("trip t: A 8:00, B 8:10");
    g_autoptr(BynineNetwork) network = test_network(feed);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        if (cases[i][0])
            write_file("plan.json", cases[i][0]);
        g_autoptr(BynineReport) report = test_report();
        cr_assert_null(bynine_scenario_read(network, "plan.json", report));
        expect_error(report, cases[i][1], "plan.json", cases[i][2]);
    }
    g_autoptr(BynineReport) report = test_report();
    cr_assert_null(bynine_scenario_read(network, "/dev/zero", report));
    expect_error(report, "input-limit", "4 MiB");
}
