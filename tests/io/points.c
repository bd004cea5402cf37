#include "io/points.h"
#include "gtfs/tables.h"
#include "io/point_list.h"

#define CLEAN "5350001.00 43.5,-79.25; São 43.125,-79"

static ByninePoints *read_points(const char *source, const char *options, const Loaded *loaded) {
    g_autoptr(BynineOptions) parsed = test_options("%s", options);
    return bynine_points_read(source, loaded->network, parsed, loaded->report);
}

static void expect_points(const Loaded *loaded, const char *source, const char *expected) {
    g_autoptr(ByninePoints) points = read_points(source, "", loaded);
    cr_assert_not_null(points, "%s", loaded->report->error);
    g_autoptr(GString) text = g_string_new("");
    for (size_t i = 0; i < bynine_points_count(points); i++) {
        Coordinate at = bynine_points_coordinate(points, i);
        g_string_append_printf(text, "%s%s %g,%g", i ? "; " : "", bynine_points_id(points, i), at.lat,
                               at.lon);
    }
    cr_expect_str_eq(text->str, expected, "got %s", text->str);
}

static void expect_file(const char *text, const char *expected) {
    g_autoptr(Loaded) loaded = load_feed();
    write_file("points", text);
    expect_points(loaded, "points", expected);
}

static void expect_bad_file(const char *text, const char *name, const char *fragment) {
    g_autoptr(Loaded) loaded = load_feed();
    write_file("points", text);
    cr_expect_null(read_points("points", "", loaded), "%s", text);
    expect_error(loaded->report, name, fragment);
}

Test(points, tables_as_spreadsheets_save_them_give_the_clean_result) {
    expect_file("id,lat,lon\n5350001.00,43.5,-79.25\nSão,43.125,-79\n", CLEAN);
    expect_file("\xef\xbb\xbfLongitude;Latitude;ID\r\n-79,25;43,5;5350001.00\r\n;;\r\n-79;43,125;São\r\n",
                CLEAN);
    expect_file("id\tjobs\ty\tx\n5350001.00\t\t43.5\t-79.25\nSão\t1,200\t43.125\t-79", CLEAN);
    expect_file(
        "sep=,\nHomes, by \"tract\n\n,id,lng,lat,\n,5350001.00,\"-79,25\",\"43,5\",\n,São ,−79,43.125°\n",
        CLEAN);
    expect_file("id,x,y,lat,lon\r5350001.00,630000,4830000,43.5,-79.25\rSão,1,2,43.125,-79\r", CLEAN);
}

Test(points, what_is_wrong_or_ambiguous_is_named_with_its_line) {
    expect_bad_file("Title\nid,lat,lon\na,43,-79\n\na,43,-79\n", "duplicate-id",
                    "points line 5: the id \"a\" is also that of line 3");
    expect_bad_file("id,lat,lon\n,43,-79\n", "missing-id", "line 2");
    expect_bad_file("id,lat,lon\na,43,-79\nTotal\n", "bad-coordinate", "line 3: the latitude of \"Total\"");
    expect_bad_file("id;lat;lon\na;43.645.200;-79\n", "bad-coordinate", "43.645.200");
    expect_bad_file("id,lat,lon\na,43,5,-79,25\n", "extra-fields", "line 2");
    expect_bad_file("id,x,y\na,630000,4830000\n", "projected-coordinates", "WGS 84");
    expect_bad_file("id,lat,lon\na,-122.4,37.8\n", "swapped-coordinates", "line 2");
    expect_bad_file("id,lat,lon\na,-79,43.01\n", "swapped-coordinates", "1 of 1 points");
    expect_bad_file("id,lat,lon\na,43,-79\nS\xe3o,43,-79\n", "not-utf8", "line 3");
    expect_bad_file("id,lat,latitude,lon\na,43,44,-79\n", "ambiguous-column", "lat");
    expect_bad_file("place,lat,lon\na,43,-79\n", "missing-column", "no column id");
    expect_bad_file("a,43,-79\n", "missing-column", "starts \"a,43,-79\"");
    expect_bad_file("id,lat,lon\n", "no-points", "points");
}

Test(points, a_missing_or_endless_file_is_an_error) {
    g_autoptr(Loaded) missing = load_feed(), huge = load_feed();
    cr_expect_null(read_points("homes.csv", "", missing));
    expect_error(missing->report, "unreadable-points", "homes.csv: No such file");
    shell_free(run_shell("truncate -s 2G huge.csv"));
    cr_expect_null(read_points("huge.csv", "", huge));
    expect_error(huge->report, "input-limit", "1 GiB");
}

// Takes ' for ".
static char *collection(const char *features) {
    return g_strdelimit(g_strconcat(" {'type': 'FeatureCollection', 'features': [", features, "]}", NULL),
                        "'", '"');
}

Test(points, geojson_gives_points_and_the_centroids_of_polygons) {
    g_autofree char *text = collection(
        "{'id': 0, 'properties': {'ID': 'a'}, 'geometry': {'type': 'Point', 'coordinates': [-79, 43.5, 80]}},"
        "{'id': 7, 'geometry': {'type': 'Polygon', 'coordinates': "
        "  [[[0, 0], [4, 0], [4, 2], [0, 2], [0, 0]], [[2, 0], [4, 0], [4, 2], [2, 2], [2, 0]]]}},"
        "{'id': 'isles', 'geometry': {'type': 'MultiPolygon', 'coordinates': "
        "  [[[[179, 0], [179, 2], [180, 2], [180, 0]]], [[[-180, 0], [-177, 0], [-177, 2], [-180, 2]]]]}}");
    expect_file(text, "a 43.5,-79; 7 1,1; isles 1,-179");
}

Test(points, bad_geojson_is_named_by_its_feature) {
    const char *const cases[][3] = {
        {"{'id': 1, 'geometry': null}", "bad-geometry", "feature 1"},
        {"{'id': 1, 'geometry': {'type': 'LineString', 'coordinates': [[0, 0], [1, 1]]}}", "bad-geometry",
         "feature 1"},
        {"{'geometry': {'type': 'Point', 'coordinates': [-79, 43]}}", "missing-id", "feature 1"},
        {"{'id': 1, 'geometry': {'type': 'Polygon', 'coordinates': [[[6e5, 4e6], [7e5, 4e6], [7e5, 5e6]]]}}",
         "projected-coordinates", "feature 1"},
        {"\n{", "bad-json", "line 2"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = collection(cases[i][0]);
        expect_bad_file(text, cases[i][1], cases[i][2]);
    }
}

Test(points, geojson_may_have_its_members_in_any_order_but_must_be_whole) {
#define FEATURE "{\"id\": 1, \"geometry\": {\"type\": \"Point\", \"coordinates\": [-79, 43]}"
    expect_file("{\"n\":1,\"crs\":{\"features\":[0]} , \"features\" :\n[ " FEATURE "} ] ,\"m\":2}\n",
                "1 43,-79");
    expect_file("\ufeff" FEATURE ", \"type\": \"Feature\"}", "1 43,-79");
    expect_bad_file("{\"features\": [" FEATURE "},\n]}", "bad-json", "line 2");
    expect_bad_file("{\"features\": [" FEATURE "}]", "bad-json", "not valid JSON");
    expect_bad_file("{\"features\": [" FEATURE "}]}\n\n{}", "bad-json", "line 3");
    expect_bad_file("{\"features\": [\"id\": 1}]}", "bad-json", "not valid JSON");
    expect_bad_file("{\"features\": []}", "no-points", "points");
    expect_bad_file("{\"features\": 5}", "bad-json", "not a GeoJSON");
    expect_bad_file("{}", "bad-json", "not a GeoJSON");
}

// The list only claims to be that long.
Test(points, one_over_the_limit_is_refused) {
    g_autoptr(BynineReport) report = test_report();
    g_auto(PointList) list = point_list_new("homes.csv", "line", report);
    list.at->len = MAX_POINTS;
    cr_expect_not(point_list_add(&list, 1, "a", (Coordinate){43, -79}));
    list.at->len = 0;
    expect_error(report, "input-limit", "homes.csv has over 20000000 points");
}

Test(points, stops_carry_their_feeds_name_only_where_ids_clash) {
    write_feed(.folder = "bus", .stops = STOPS "A,,43,-79\nB,,43.01,-79\n");
    write_feed(.folder = "rail", .stops = STOPS "A,,44,-79\nE,,45,-79\n");
    g_autoptr(Loaded) loaded = load("bus rail");
    expect_points(loaded, "stops", "bus:A 43,-79; B 43.01,-79; rail:A 44,-79; E 45,-79");
}

Test(points, stops_whose_ids_still_look_alike_are_numbered) {
    g_autoptr(Loaded) loaded = load_feed(.stops = STOPS "\xe5,,43,-79\n\xe6,,44,-79\n");
    expect_points(loaded, "stops", "\ufffd 43,-79; \ufffd#2 44,-79");
}

Test(points, arrays_are_copied_and_checked) {
    g_autoptr(BynineReport) report = test_report();
    char id[] = "a";
    const Coordinate at[] = {{43, -79}, {44, -79}};
    g_autoptr(ByninePoints) points = bynine_points_new((const char *[]){id, "b"}, at, 2, report);
    id[0] = 'b';
    cr_expect_str_eq(bynine_points_id(points, 0), "a");
    cr_expect_null(bynine_points_new((const char *[]){id, "b"}, at, 2, report));
    expect_error(report, "duplicate-id", "index 1");
}
