// The API gives the library's answers.
#include "server/client.h"

Test(api, times_come_with_their_assumptions_and_warnings) {
    g_autoptr(Served) served = serve_feed(ONE_BUS, "");
    g_autoptr(Response) response = client_get(served, "/api/times?from=A&walk-speed=1.4&" MORNING);
    expect_contains(response->text->str, "200 OK", "Content-Type: application/json");
    expect_at(response, "columns/7", "'travel_seconds'");
    expect_at(response, "rows/1/1", "'B'");
    expect_at(response, "rows/1/7", "1200");
    expect_at(response, "rows/2/7", "2700");
    expect_at(response, "time", "'2026-07-08T08:00:00-04:00'");
    expect_at(response, "warnings/0/name", "'odd-speed'");
    expect_contains(response_at(response, "assumptions"), "Walking 1.4 km/h");
}

Test(api, a_body_and_a_url_ask_alike) {
    g_autoptr(Served) served = serve_feed(ONE_BUS, "");
    g_autoptr(Response) got =
        client_get(served, "/api/times?from=A&from=C&window=20&percentiles=5,90&allow-expired&" MORNING);
    g_autoptr(Response) posted =
        client_post(served, "/api/times?" MORNING,
                    "{'from': ['A', 'C'], 'window': 20, 'percentiles': [5, 90], 'allow-expired': true}");
    expect_at(got, "rows/1/5", "10");
    expect_at(got, "rows/1/6", "null");
    expect_at(got, "rows/2/6", "0");
    cr_expect_str_eq(got->body, posted->body);
}

Test(api, the_servers_options_are_defaults_but_its_place_does_not_add_up) {
    g_autoptr(Served) served =
        serve_feed(ONE_BUS, "--date 2026-07-08 --arrive-by 08:50 --to C --max-duration 35");
    g_autoptr(Response) usual = client_get(served, "/api/times?to=C");
    g_autoptr(Response) longer = client_get(served, "/api/times?to=B&max-duration=60");
    g_autoptr(Response) leaving = client_get(served, "/api/times?from=A&depart=08:05");
    g_autoptr(Response) network = client_get(served, "/api/network");
    expect_at(usual, "rows/0/1", "'B'");
    expect_at(longer, "rows/0/7", "2400");
    expect_at(longer, "rows/2", "nothing");
    expect_at(leaving, "rows/1/7", "900");
    expect_at(network, "opening", "{'date':'2026-07-08','arrive-by':'08:50','from':[],'to':['C']}");
}

Test(api, the_page_opens_on_a_day_that_every_feed_runs) {
    g_autoptr(Served) served =
        serve_feed("calendar long 20100101 20101231; trip a service_id=long: A 8:10, B 8:20; feed other; "
                   "calendar short 20100706 20100706; trip b service_id=short: B 8:30, C 8:40",
                   "");
    g_autoptr(Response) network = client_get(served, "/api/network");
    expect_at(network, "opening/date", "'2010-07-06'");
}

Test(api, a_hop_that_routes_share_is_sent_once) {
    g_autoptr(Served) served =
        serve_feed(ONE_BUS "; route back 3 route_color=FF0000; trip back route_id=back: B 9:00, A 9:10",
                   "--date 2026-07-08");
    g_autoptr(Response) network = client_get(served, "/api/network");
    cr_expect_eq(json_array_size(json_object_get(json_object_get(network->json, "lines"), "street")), 2);
}

Test(api, swapped_points_are_refused) {
    g_autoptr(Served) served = serve_feed(ONE_BUS, "");
    Coordinate a = served->network->stop_at[0];
    g_autofree char *body = g_strdup_printf("{'origins': [{'lat': %.9f, 'lon': %.9f}]}", a.lon, a.lat);
    expect_refused(client_post(served, "/api/matrix?" MORNING, body), 422, "swapped-coordinates", "1 of 1");
}

Test(api, a_matrix_is_dense_for_each_percentile) {
    g_autoptr(Served) served = serve_feed(ONE_BUS, "");
    g_autoptr(Response) stops = client_get(served, "/api/matrix?origins=stops&percentiles=10,100&" MORNING);
    expect_at(stops, "destinations/2/id", "'C'");
    expect_at(stops, "travel_time_p10", "[[0,11,36],[null,0,36],[null,null,0]]");
    expect_at(stops, "travel_time_p100", "[[0,20,45],[null,0,45],[null,null,0]]");

    Coordinate a = served->network->stop_at[0];
    g_autofree char *body =
        g_strdup_printf("{'origins': [{'id': 'home', 'lat': %.9f, 'lon': %.9f}, {'lat': 1, "
                        "'lon': 1}], 'destinations': 'stops', 'window': 1}",
                        a.lat, a.lon);
    g_autoptr(Response) listed =
        client_post(served, "/api/matrix?date=2026-07-08&depart=06:30&max-duration=200", body);
    expect_at(listed, "origins/0/id", "'home'");
    expect_at(listed, "origins/1/id", "'1'");
    expect_at(listed, "travel_time_p50", "[[0,110,135],[null,null,null]]");

    g_autoptr(Response) grid = client_get(served, "/api/matrix?origins=stops&destinations=grid:1km&" MORNING);
    cr_expect_gt(json_array_size(json_object_get(grid->json, "destinations")), 3, "%s", grid->body);
}

Test(api, routes) {
    g_autoptr(Served) served = serve_feed(ONE_BUS, "");
    g_autoptr(Response) json = client_get(served, "/api/route?from=A&to=C&" MORNING);
    g_autoptr(Response) geojson = client_get(served, "/api/route.geojson?from=A&to=C&" MORNING);
    g_autoptr(Response) none = client_get(served, "/api/route?from=C&to=A&" MORNING);
    expect_at(json, "journeys/0/travel_seconds", "2700");
    expect_at(geojson, "features/0/properties/trip_id", "'bus'");
    expect_at(none, "journeys", "[]");
    expect_at(none, "warnings/0/name", "'no-journey'");
}

Test(api, maps_are_those_of_the_command) {
    g_autoptr(Served) served = serve_feed(ONE_BUS, "");
    g_autoptr(Response) isochrones =
        client_get(served, "/api/isochrones?from=A&breaks=30,60&size=200x200&" MORNING);
    expect_at(isochrones, "type", "'FeatureCollection'");
    expect_at(isochrones, "features/1/properties/minutes", "30");
    expect_contains(response_at(isochrones, "assumptions"), "up to 60 min");

    g_autoptr(Response) png = client_get(served, "/api/map.png?from=A&size=300x300&walk-speed=1.4&" MORNING);
    expect_contains(png->text->str, "Content-Type: image/png", "Bynine-Warnings: odd-speed");
    g_file_set_contents("served.png", png->body, (gssize)png->body_bytes, NULL);
    assert_shell("bynine map feed --from A --size 300x300 --walk-speed 1.4 --date 2026-07-08 --depart 08:00 "
                 "-o drawn.png && cmp drawn.png served.png");
}

Test(api, the_surface_is_a_time_for_each_stop_or_else_a_raster) {
    g_autoptr(Served) served = serve_feed(ONE_BUS, "");
    g_autoptr(Response) cones = client_get(served, "/api/surface?from=B&detour=2&" MORNING);
    expect_at(cones, "cones", "{'radius_m':1000,'seconds':[null,0,2700]}");
    expect_at(cones, "bands/8/clock", "'10:00'");

    expect_refused(client_get(served, "/api/surface?from=A&window=10&" MORNING), 400, "missing-option",
                   "bbox");
    Coordinate b = served->network->stop_at[1];
    g_autofree char *path =
        g_strdup_printf("/api/surface?from=A&window=10&size=201x201&bbox=%f,%f,%f,%f&" MORNING, b.lon - 0.05,
                        b.lat - 0.01, b.lon + 0.05, b.lat + 0.01);
    g_autoptr(Response) raster = client_get(served, path);
    const char *bytes = strchr(raster->body, '\n') + 1;
    cr_assert_eq(raster->body + raster->body_bytes - bytes, 201 * 201 * sizeof(float));
    float corner, middle;
    memcpy(&corner, bytes, sizeof(float));
    memcpy(&middle, bytes + 201 * 201 / 2 * sizeof(float), sizeof(float));
    cr_expect_eq(corner, 1e9f);
    cr_expect_float_eq(middle, 15 * 60, 2, "%g s", middle);
}

Test(api, stops_are_found_as_people_type) {
    g_autoptr(Served) served =
        serve_feed("stop A at A stop_name=Grand-Bélair; stop A2 at A+50 stop_name=Grand-Bélair; "
                   "stop B at B stop_name=Bellevue; stop C at C stop_name=Abelard;" ONE_BUS,
                   "");
    g_autoptr(Response) part = client_get(served, "/api/stops?q=BEL");
    expect_at(part, "stops/0/name", "'Bellevue'");
    expect_at(part, "stops/1/place", "'feed:A'");
    expect_at(part, "stops/2/name", "'Abelard'");
    expect_at(part, "stops/3", "nothing");
    g_autoptr(Response) words = client_get(served, "/api/stops?q=b%C3%A9l+gr");
    expect_at(words, "stops/0/name", "'Grand-Bélair'");
    expect_at(words, "stops/1", "nothing");
    g_autoptr(Response) id = client_get(served, "/api/stops?q=A2");
    expect_at(id, "stops/0/place", "'feed:A2'");
    expect_refused(client_get(served, "/api/stops"), 400, "missing-option", "q");
}

Test(api, errors_have_the_librarys_names) {
    g_autoptr(Served) served = serve_feed(ONE_BUS, "");
    expect_refused(client_get(served, "/api/times?from=Atlantis&" MORNING), 422, "unknown-place", "Atlantis");
    expect_refused(client_get(served, "/api/times?from=A&date=2031-01-01&depart=8:00"), 422,
                   "date-not-covered", "2031");
    expect_refused(client_get(served, "/api/times?from=A&max-walk=400&" MORNING), 400, "bad-option", "unit");
    expect_refused(client_get(served, "/api/times?from=A"), 400, "missing-option", "date");
    expect_refused(client_get(served, "/api/times?from=A&palette=blues&" MORNING), 400, "unknown-option",
                   "palette");
    expect_refused(client_get(served, "/api/map.png?from=A&sweep=07:00-08:00/1"), 400, "unknown-option",
                   "sweep");
    expect_refused(client_get(served, "/api/times?from=%FF"), 400, "not-utf8", "URL");
    expect_refused(client_get(served, "/api/times?from=A%00B"), 400, "not-utf8", "URL");
    expect_refused(client_post(served, "/api/times", "{'from': \xff"), 400, "bad-json", "line 1");
    expect_refused(client_post(served, "/api/times", "[1]"), 400, "bad-json", "object");
    expect_refused(client_post(served, "/api/times", "{'from': {}}"), 400, "bad-option", "from");
    expect_refused(client_post(served, "/api/matrix?" MORNING, "{'origins': [[1, 2]]}"), 400, "bad-points",
                   "origins[0]");
    expect_refused(client_post(served, "/api/matrix?" MORNING, "{'origins': []}"), 422, "no-points",
                   "no points");
    expect_refused(client_post(served, "/api/times", "{'date': []}"), 400, "bad-option", "empty");
    expect_refused(client_get(served, "/api/nothing"), 404, "not-found", "/api/nothing");
}
