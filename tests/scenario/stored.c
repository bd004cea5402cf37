// Users keep their scenarios. This text has every key of version 1: never edit it, or what it must give.
#include "changed.h"

static const char VERSION_1[] =
    "{'version': 1, 'name': 'Every key', 'description': 'Of version 1', 'changes': ["
    " {'type': 'remove-routes', 'description': 'Closed', 'routes': ['feed:gone']},"
    " {'type': 'remove-stops', 'stops': ['B'], 'routes': ['bus']},"
    " {'type': 'remove-stops', 'stops': ['feed:G']},"
    " {'type': 'set-speed', 'routes': ['bus'], 'factor': 1.5},"
    " {'type': 'set-speed', 'routes': ['tram'], 'speed': '40km/h'},"
    " {'type': 'set-headway', 'routes': ['bus'], 'headway': '30min'},"
    " {'type': 'set-headway', 'routes': ['tram'], 'headway': '1200s', 'hours': '08:00-08:30'},"
    " {'type': 'add-line', 'id': 'L', 'name': 'Lake', 'mode': 'ferry', 'color': '#0080FF',"
    "  'stops': ['A', {'lat': 42.9, 'lon': -79, 'name': 'Pier'}, {'lat': 42.8, 'lon': -79}],"
    "  'speed': '60km/h', 'dwell': '30s', 'headway': '1h', 'hours': '23:00-25:00',"
    "  'days': ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'], 'directions': 'forward'},"
    " {'type': 'add-line', 'id': 'M', 'stops': ['H', 'L-3'], 'speed': '60km/h', 'headway': '1h',"
    "  'hours': '12:00-13:00', 'directions': 'both'}]}";

Test(scenario_stored, version_1_keeps_its_meaning) {
    g_autoptr(TestFeed) feed = test_feed("trip a: A 8:00, B 8:15, C 8:30; trip b: A 9:00, B 9:15, C 9:30; "
                                         "trip c route_id=gone: A 8:00, C 8:05;"
                                         "trip d route_id=tram: E 8:10, F 8:40, G 9:00, H 9:20");
    g_autoptr(BynineNetwork) original = test_network(feed);
    g_autofree char *json = g_strdelimit(g_strdup(VERSION_1), "'", '"');
    write_file("stored.json", json);
    BynineReport report = {0};
    g_autoptr(BynineNetwork) network = bynine_scenario_read(original, "stored.json", &report);
    cr_assert_not_null(network, "%s", report.error);

    cr_expect_str_eq(network->scenario, "Every key");
    static const char *const expected[][2] = {{"A", "08:00>C 08:30>C 09:00>C 23:00>L-3 24:00>L-3"},
                                              {"B", ""},
                                              {"F", "08:15>H 08:35>H"},
                                              {"G", ""},
                                              {"L-2", "23:11:37>L-3 24:11:37>L-3"},
                                              {"L-3", "12:00>H"}};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        cr_expect_str_eq(departures(network, expected[i][0], "2026-07-08"), expected[i][1]);
    expect_ride(network, "A", "8:00", "C", "8:20");

    const Feed *changed = network->feeds[0];
    const FeedRoute *line = &changed->routes[2];
    cr_expect_str_eq(feed_text(changed, line->long_name), "Lake");
    cr_expect(line->mode == MODE_FERRY && line->colour == 0x0080FF);
    cr_expect_str_eq(feed_text(changed, network_stop(network, stop_named(network, "L-2"))->name), "Pier");
}
