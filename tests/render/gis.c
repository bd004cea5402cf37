// GeoTIFF and GeoJSON, as GDAL reads them.
#include "render/readback.h"
#include "render/surfaces.h"

#define MORNING "--date 2026-07-08 --from A --depart 08:00"

Test(geotiff, a_pixel_equals_the_matrix) {
    test_feed_free(test_feed(TOWN));
    expect_equal_to_matrix("feed", "A", "--date 2026-07-08 --depart 08:00 --window 1", "200x300", 1);
    expect_equal_to_matrix("feed", "A", "--date 2026-07-08 --arrive-by 09:00 --window 1 --max-walk 15min",
                           "200x300", 1);
}

Test(geotiff, so_it_does_with_a_window_with_hops_and_without_a_driver) {
    test_feed_free(test_feed(TOWN));
    g_setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json", TRUE);
    expect_equal_to_matrix(
        "feed", "A", "--date 2026-07-08 --arrive-by 09:00 --window 30 --percentiles 75 --max-duration 40",
        "200x300", 1);
    expect_equal_to_matrix("feed", "A", "--date 2026-07-08 --depart 08:00 --window 5 --walk-hop 1km",
                           "200x300", 1);
}

Test(geotiff, torontos_pixels_equal_the_matrix) {
    expect_equal_to_matrix(shared_path("data/toronto/ttc.zip"), "13811",
                           "--date 2026-07-08 --arrive-by 09:00 --window 10", "600x450", 3);
}

Test(geotiff, so_they_do_where_hops_race_the_vehicles) {
    expect_equal_to_matrix(shared_path("data/toronto/ttc.zip"), "13811",
                           "--date 2026-07-08 --depart 23:00 --window 3 --walk-hop 300m --max-duration 30",
                           "200x200", 2);
}

Test(geotiff, it_names_its_projection_its_no_data_and_its_question) {
    test_feed_free(test_feed(TOWN));
    g_autofree char *info =
        output_of("bynine map feed " MORNING " --credit Someone --bbox 10,0,12,1 --size 400x400 "
                  "--quiet -o map.tif && gdalinfo map.tif 2>&1");
    expect_contains(info, "Size is 400, 200", "ID[\"EPSG\",3857]", "NoData Value=65535", "Type=UInt16",
                    "Leaving A at 08:00", "Someone", "( 10d 0' 0.00\"E,  1d 0' 0.00\"N)",
                    "( 12d 0' 0.00\"E,  1d");
    cr_expect_null(strstr(info, "Warning"), "%s", info);
}

// Of the isochrones in map.geojson, as the table `map`.
static int ask_sql(const char *query) {
    g_autofree char *value = output_of(
        "ogr2ogr -f CSV /vsistdout/ map.geojson -dialect SQLite -sql '%s' | tail -1 | tr -d '\"'", query);
    cr_assert(g_ascii_isdigit(*value), "%s gave %s", query, value);
    return (int)g_ascii_strtoll(value, NULL, 10);
}

static void expect_valid_and_nested(int count) {
    cr_expect_eq(
        ask_sql("SELECT count(*) FROM map WHERE ST_IsValid(geometry) = 1 AND ST_IsPolygonCCW(geometry) = 1 "
                "AND GeometryType(geometry) = \"MULTIPOLYGON\" AND MbrMinX(geometry) >= -180 AND "
                "MbrMaxX(geometry) <= 180"),
        count);
    cr_expect_eq(ask_sql("SELECT count(*) FROM map a, map b WHERE a.minutes > b.minutes AND "
                         "ST_Covers(a.geometry, b.geometry) = 1"),
                 count * (count - 1) / 2);
}

// Burns the isochrones into the raster's own grid, the smallest last.
static void expect_isochrones_to_hold_their_pixels(int step_minutes, int last_minutes) {
    g_free(output_of("gdal_create -q -if map.tif -burn 65535 burnt.tif && gdal_rasterize -q -a minutes "
                     "map.geojson burnt.tif"));
    g_auto(Samples) raster = samples_read("map.tif", 1), burnt = samples_read("burnt.tif", 1);
    int wrong = 0, reached = 0;
    for (guint i = 0; i < raster.minutes->len; i++) {
        int minutes = g_array_index(raster.minutes, int, i), band = g_array_index(burnt.minutes, int, i);
        int expected = minutes == UNREACHED || minutes >= last_minutes
                           ? UNREACHED
                           : (minutes / step_minutes + 1) * step_minutes;
        reached += expected != UNREACHED;
        wrong += band != expected && band != minutes; // a band includes the first second of its last minute
    }
    cr_expect(reached > 1000 && wrong == 0, "%d of %d pixels are in the wrong isochrone", wrong, reached);
}

// Eight stops in a ring around the place leave a moat, in which the place is an island.
static void write_ring_town(Coordinate centre) {
    g_autoptr(GString) stops = g_string_new(NULL);
    g_string_printf(stops, "stop_id,stop_name,stop_lat,stop_lon\nA,A,%f,%f\n", centre.lat, centre.lon);
    for (int i = 0; i < 8; i++) {
        Coordinate at = moved(centre, 3700 * cos(i * G_PI / 4), 3700 * sin(i * G_PI / 4));
        g_string_append_printf(stops, "%c,%c,%f,%f\n", 'B' + i, 'B' + i, at.lat, at.lon);
    }
    test_feed_free(
        test_feed("trip t: A 8:00, B 8:02, C 8:03, D 8:04, E 8:05, F 8:06, G 8:07, H 8:08, I 8:09"));
    write_file("feed/stops.txt", stops->str);
}

static void make_both_files(const char *arguments) {
    g_free(output_of("for file in map.tif map.geojson; do bynine map %s -o $file || exit; done", arguments));
}

Test(isochrones, they_are_valid_nested_with_holes_and_hold_exactly_their_pixels) {
    write_ring_town(TORONTO);
    make_both_files("feed " MORNING " --breaks 10,20,30,40 --size 230x210 --bbox -79.44,43.60,-79.31,43.70");
    expect_valid_and_nested(4);
    cr_expect_eq(ask_sql("SELECT NumGeometries(geometry) FROM map WHERE minutes = 10"), 9);
    cr_expect_eq(
        ask_sql("SELECT 10 * NumGeometries(geometry) + ST_NRings(geometry) FROM map WHERE minutes = 40"), 23);
    expect_isochrones_to_hold_their_pixels(10, 40);
}

Test(isochrones, pixels_as_fine_as_the_grid_leave_them_valid) {
    write_ring_town(TORONTO);
    g_free(output_of("bynine map feed " MORNING " --max-walk 0.1m --breaks 10 --size 200x200 "
                     "--bbox -79.380002,43.649998,-79.379998,43.650002 -o map.geojson"));
    expect_valid_and_nested(1);
}

Test(isochrones, they_are_cut_at_the_antimeridian) {
    write_ring_town((Coordinate){-16.8, 179.99});
    make_both_files("feed " MORNING " --breaks 10,20,40 --size 300x300");
    cr_expect_eq(
        ask_sql("SELECT count(*) FROM map WHERE ST_IsValid(geometry) = 1 AND MbrMinX(geometry) < -179.9 AND "
                "MbrMinX(geometry) >= -180 AND MbrMaxX(geometry) <= 180 AND ST_Area(geometry) < 0.01"),
        3);
    cr_expect_eq(ask_sql("SELECT NumGeometries(geometry) FROM map WHERE minutes = 40"), 4);
}

Test(isochrones, torontos_are_valid_and_nested) {
    g_autofree char *arguments =
        g_strdup_printf("%s --date 2026-07-08 --to 13811 --arrive-by 09:00 --size 400x300 "
                        "--bbox -79.6,43.6,-79.2,43.8 --clip %s",
                        shared_path("data/toronto/ttc.zip"), shared_path("data/toronto/boundary.geojson"));
    make_both_files(arguments);
    expect_valid_and_nested(8);
    expect_isochrones_to_hold_their_pixels(15, 120);
}

// As a GIS might save it: a byte-order mark, heights, an open ring, a bow tie, and features that are no
// areas.
Test(geotiff, a_clip_keeps_the_pixels_whose_centres_it_holds) {
    write_ring_town(TORONTO);
    write_file("area.geojson",
               "\xef\xbb\xbf{\"type\": \"FeatureCollection\", \"features\": [{\"type\": \"Feature\", "
               "\"geometry\": null},"
               "{\"type\": \"Feature\", \"geometry\": {\"type\": \"Point\", \"coordinates\": [0, 0]}},"
               "{\"type\": \"Feature\", \"geometry\": {\"type\": \"MultiPolygon\", \"coordinates\": ["
               "[[[-79.38, 43, 9], [-70, 43, 9], [-70, 44, 9], [-79.38, 44, 9]],"
               " [[-79.37, 43.65], [-79.34, 43.65], [-79.34, 43.68], [-79.37, 43.68], [-79.37, 43.65]]],"
               "[[[-79.3, 43.6], [-79.2, 43.7], [-79.2, 43.6], [-79.3, 43.7], [-79.3, 43.6]]]]}}]}");
    g_free(output_of("set -- feed " MORNING " --size 200x200 --bbox -79.44,43.60,-79.31,43.70;"
                     "bynine map \"$@\" -o whole.tif && bynine map \"$@\" --clip area.geojson -o part.tif"));
    g_auto(Samples) whole = samples_read("whole.tif", 1), part = samples_read("part.tif", 1);
    int wrong = 0, dropped = 0;
    for (guint i = 0; i < whole.minutes->len; i++) {
        Coordinate at = g_array_index(whole.centres, Coordinate, i);
        bool in_hole = at.lon > -79.37 && at.lon < -79.34 && at.lat > 43.65 && at.lat < 43.68;
        int minutes = g_array_index(whole.minutes, int, i),
            expected = at.lon > -79.38 && !in_hole ? minutes : UNREACHED;
        dropped += expected != minutes;
        wrong += g_array_index(part.minutes, int, i) != expected;
    }
    cr_expect(dropped > 5000 && wrong == 0, "%d wrong, %d dropped", wrong, dropped);
}

Test(geotiff, a_sweeps_frames_share_the_view_of_all_and_equal_single_maps) {
    test_feed_free(test_feed("stop P at A+9000; trip t: A 8:10, P 8:20"));
    g_free(output_of(
        "bynine map feed --date 2026-07-08 --from A --sweep 08:00-08:45/20 --size 200x200 -o f.tif && "
        "bynine map feed " MORNING " --size 200x200 -o one.tif && cmp one.tif f-0800.tif"));
    g_autofree char *files = output_of("echo f-*");
    cr_expect_str_eq(files, "f-0800.tif f-0820.tif f-0840.tif\n");
    g_auto(Samples) early = samples_read("f-0800.tif", 7), late = samples_read("f-0820.tif", 7);
    cr_expect_arr_eq(early.centres->data, late.centres->data, early.centres->len * sizeof(Coordinate));
    cr_expect_arr_neq(early.minutes->data, late.minutes->data, early.minutes->len * sizeof(int));
}
