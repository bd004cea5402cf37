#include "gtfs/tables.h"

Test(stops, the_first_of_an_id_counts_and_one_without_coordinates_is_unknown) {
    g_autoptr(Loaded) loaded = load_feed(.stops = STOPS "A,First,43,-79\nA,Second,44,-79\nB,Birch,43.01,-79\n"
                                                        "C,,0,0\nD,,,\nE,,91,0\nF,,nan,1\nC,,43,-79\n"
                                                        "node,,,,3\ndoor,,43,-79,2\n,Nameless,43,-79\n");
    cr_assert_eq(loaded->feed->stop_count, 2);
    cr_expect_str_eq(feed_text(loaded->feed, loaded->feed->stops[0].name), "First");
    expect_warnings(loaded, "missing-id duplicate-stop stop-without-coordinates");
    expect_message(loaded->report, "stop-without-coordinates", "4 stops", "stops.txt line 5: \"C\"");
}

Test(stops, platforms_share_a_station_whether_its_row_comes_later_or_never) {
    g_autoptr(Loaded) loaded = load_feed(.stops = STOPS "A,,43,-79,0,S\nB,,43,-79,,S\nC,,43,-79,,gone\n"
                                                        "D,,43,-79,,gone\nE,,43,-79\nS,Central,,,1\n");
    const Feed *feed = loaded->feed;
    cr_assert(feed->stop_count == 5 && feed->station_count == 2);
    const uint32_t expected[] = {0, 0, 1, 1, NONE};
    for (uint32_t i = 0; i < feed->stop_count; i++)
        cr_expect_eq(feed->stops[i].station, expected[i]);
    cr_expect_str_eq(feed_text(feed, feed->stations[0].name), "Central");
    expect_warnings(loaded, "");
}

Test(stops, a_station_becomes_a_stop_only_if_a_trip_calls_there) {
    g_autoptr(Loaded) loaded = load_feed(.stops = STOPS "B,,43.01,-79,1\nidle,,43,-79,1\nA,,43,-79\n");
    expect_trips(loaded, "t: A 8:00:00, B 8:10:00");
    cr_assert_eq(loaded->feed->stop_count, 2);
    cr_expect(loaded->feed->stops[1].is_station);
}

Test(routes, extended_types_have_modes_and_a_missing_row_costs_only_a_warning) {
    g_autoptr(Loaded) loaded =
        load_feed(.routes = "route_id,route_type,route_color\na,109,ff8000\nb,401,red\n"
                            "c,715\nd,1500\ne,0\na,3\n");
    const Mode expected[] = {MODE_RAIL, MODE_SUBWAY, MODE_BUS, MODE_OTHER, MODE_TRAM, MODE_OTHER};
    cr_assert_eq(loaded->feed->route_count, G_N_ELEMENTS(expected));
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        cr_expect_eq(loaded->feed->routes[i].mode, expected[i]);
    cr_expect(loaded->feed->routes[0].colour == 0xff8000 && loaded->feed->routes[1].colour == NONE);
    expect_trips(loaded, "t: A 8:00:00, B 8:10:00");
    expect_warnings(loaded, "duplicate-route unknown-route");
}

Test(trips, the_first_of_an_id_counts_and_blocks_are_numbered) {
    g_autoptr(Loaded) loaded =
        load_feed(.trips = "trip_id,route_id,service_id,block_id\nt,r,s,7\nt,r,s,8\nu,r,s,7\nv,r,s\n",
                  .stop_times =
                      CALLS "v,1,A,7:00\nv,2,B,7:10\nu,1,A,9:00\nu,2,B,9:10\nt,1,A,8:00\nt,2,B,8:10\n");
    expect_trips(loaded, "t: A 8:00:00, B 8:10:00; u: A 9:00:00, B 9:10:00; v: A 7:00:00, B 7:10:00");
    const FeedTrip *trips = loaded->feed->trips;
    cr_expect(trips[0].block == trips[1].block && trips[0].block != NONE && trips[2].block == NONE);
    expect_warnings(loaded, "duplicate-trip");
}

Test(agency, a_zone_must_be_a_name_in_the_database) {
    const char *const zones[] = {"PST",     "UTC+3", "+02:00", "/etc/localtime", "../zoneinfo/UTC",
                                 "America", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(zones); i++) {
        g_autofree char *agency = g_strconcat("agency_name,agency_timezone\nTransit,", zones[i], NULL);
        write_feed(.agency = agency);
        expect_refusal("feed", "unknown-zone", "agency.txt line 2");
    }
    write_feed(.agency = "agency_timezone\n");
    expect_refusal("feed", "unknown-zone", "no row");
}

Test(agency, the_first_zone_counts) {
    g_autoptr(Loaded) loaded = load_feed(.agency = "agency_timezone\nEurope/Paris\nEurope/London\n");
    cr_expect_str_eq(g_time_zone_get_identifier(loaded->feed->zone), "Europe/Paris");
    expect_warnings(loaded, "mixed-zones");
}

Test(stops, may_lie_on_the_equator_or_the_prime_meridian) {
    g_autoptr(Loaded) loaded = load_feed(.stops = STOPS "A,,0,0.01\nB,,0.01,0\n");
    expect_trips(loaded, "t: A 8:00:00, B 8:10:00");
}

Test(stops, neither_a_boarding_area_nor_a_station_without_coordinates_becomes_a_stop) {
    g_autoptr(Loaded) loaded = load_feed(.stops = STOPS "A,,43,-79\nB,,,,1\narea,,43,-79,4,A\n");
    cr_expect_eq(loaded->feed->stop_count, 1);
    expect_warnings(loaded, "unknown-stop short-trip");
}

Test(stops, of_two_columns_of_one_name_the_first_counts) {
    g_autoptr(Loaded) loaded =
        load_feed(.stops = "stop_id,stop_lat,stop_lon,stop_lat\nA,43,-79,1\nB,43,-79,2\n");
    cr_expect_eq(loaded->feed->stops[0].at.lat, 43);
}

Test(routes, the_last_type_of_a_range_is_in_it) {
    g_autoptr(Loaded) loaded = load_feed(.routes = "route_id,route_type\nr,7\n");
    cr_expect_eq(loaded->feed->routes[0].mode, MODE_CABLE);
}
