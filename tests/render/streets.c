// Maps with --osm.
#include "render/agree.h"
#include "render/paint/paint.h"
#include "render/readback.h"
#include "render/surfaces.h"

#define QUESTION "--osm town.osm.pbf --date 2026-07-08 --depart 08:00"

enum { BLOCK_M = 200, COLUMNS = 11, ROWS = 12, BRIDGE_COLUMN = 9 };

typedef struct {
    Coordinate place;
    GString *nodes, *ways;
    int node_count, way_count;
} Town;

static int add_node(Town *town, double east_m, double north_m) {
    Coordinate at = moved(town->place, east_m, north_m);
    g_string_append_printf(town->nodes, "n%d x%.7f y%.7f\n", ++town->node_count, at.lon, at.lat);
    return town->node_count;
}

static void add_street(Town *town, int from, int to) {
    g_string_append_printf(town->ways, "w%d Thighway=residential Nn%d,n%d\n", ++town->way_count, from, to);
}

static void add_area(Town *town, const char *tag, double west_m, double south_m, double east_m,
                     double north_m) {
    int first = add_node(town, west_m, south_m);
    add_node(town, east_m, south_m);
    add_node(town, east_m, north_m);
    add_node(town, west_m, north_m);
    g_string_append_printf(town->ways, "w%d T%s Nn%d,n%d,n%d,n%d,n%d\n", ++town->way_count, tag, first,
                           first + 1, first + 2, first + 3, first);
}

// A grid of streets around stop A. A river runs between the streets 200 and 400 m north of it, which a bridge
// may join 800 m to the east. Returns where A is.
static Coordinate write_town(bool bridged, const char *statements) {
    g_autoptr(TestFeed) feed = test_feed(statements);
    g_autoptr(BynineNetwork) network = test_network(feed);
    g_autoptr(GString) nodes = g_string_new(NULL), ways = g_string_new(NULL);
    Town town = {.place = network->stop_at[stop_named(network, "A")], .nodes = nodes, .ways = ways};
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++) {
            int node = add_node(&town, (column - 5) * BLOCK_M, (row - 4) * BLOCK_M);
            if (column > 0)
                add_street(&town, node - 1, node);
            if (row > 0 && (row != 6 || (bridged && column == BRIDGE_COLUMN)))
                add_street(&town, node - COLUMNS, node);
        }
    add_area(&town, "natural=water", -3000, 240, 3000, 360);
    add_area(&town, "leisure=park", -990, 410, -610, 790);
    add_area(&town, "leisure=park", -590, -590, -210, -210);
    write_file("town.opl", g_string_append(nodes, ways->str)->str);
    g_free(output_of("osmium cat --overwrite town.opl -o town.osm.pbf"));
    return town.place;
}

static char *box_around(Coordinate place) {
    Coordinate south_west = moved(place, -1000, -800), north_east = moved(place, 1000, 1400);
    return g_strdup_printf("--bbox %.7f,%.7f,%.7f,%.7f", south_west.lon, south_west.lat, north_east.lon,
                           north_east.lat);
}

static int minutes_across_the_river(bool bridged) {
    Coordinate place = write_town(bridged, "trip t: A 8:00, B 8:30"), across = moved(place, 30, 400);
    g_autofree char *box = box_around(place);
    g_autofree char *value =
        output_of("bynine map feed --from A " QUESTION " %s --size 500x550 -o map.tif && "
                  "gdallocationinfo -valonly -wgs84 map.tif %.7f %.7f",
                  box, across.lon, across.lat);
    return (int)g_ascii_strtoll(value, NULL, 10);
}

Test(map_streets, a_river_is_crossed_only_at_its_bridge) {
    cr_expect_eq(minutes_across_the_river(false), BYNINE_UNREACHED);
    cr_expect_eq(minutes_across_the_river(true), 29); // 800 + 400 + 770 m at 4 km/h
}

Test(map_streets, a_pixel_equals_the_matrix_on_the_streets_and_beyond_them) {
    write_town(
        true,
        "stop P at A+1000; stop Q at A+4000; trip t: A 7:00, P 7:04, Q 7:09; frequency t 7:00 10:00 660");
    expect_equal_to_matrix("feed", "A", QUESTION " --window 1", "200x300", 1);
    expect_equal_to_matrix(
        "feed", "P", "--osm town.osm.pbf --date 2026-07-08 --arrive-by 09:00 --window 20 --max-walk 1km",
        "200x300", 1);
}

Test(map_streets, so_do_its_parts_its_spread_and_its_simulated_days) {
    write_town(true, "stop P at A+1000; stop O at A+1200; stop Q at A+4000; frequency t 7:00 10:00 660; "
                     "frequency u 7:00 10:00 900;"
                     "trip t: A 7:00, P 7:04, O 7:07, Q 7:09; trip u: A 7:00, O 7:05");
    Asked question = {"feed", "A", QUESTION " --window 20 --max-duration 45", "200x300", 7};
    expect_part(question, "walk");
    expect_spread(question);
    expect_equal_to_matrix("feed", "A", QUESTION " --window 10 --draws 9 --delays bus=2min --percentiles 90",
                           "200x300", 7);
}

Test(map_streets, porto_alegres_parts_equal_the_breakdown) {
    g_autofree char *options =
        g_strdup_printf("--osm %s --date 2019-05-13 --arrive-by 14:00 --window 5 --max-duration 40",
                        shared_path("data/porto-alegre/streets.osm.pbf"));
    expect_part(
        (Asked){shared_path("data/porto-alegre/bus.zip"), "-30.027565,-51.227811", options, "200x200", 3},
        "walk");
}

Test(map_streets, porto_alegres_pixels_equal_the_matrix) {
    g_autofree char *question =
        g_strdup_printf("--osm %s --date 2019-05-13 --depart 14:00 --window 10 --max-duration 40",
                        shared_path("data/porto-alegre/streets.osm.pbf"));
    expect_equal_to_matrix(shared_path("data/porto-alegre/bus.zip"), "-30.027565,-51.227811", question,
                           "400x400", 3);
}

static uint32_t pixel_at(cairo_surface_t *image, int east_m, int north_m) {
    int x = (east_m + 1000) / 4, y = (1400 - north_m) / 4;
    return (
        (const uint32_t *)cairo_image_surface_get_data(image))[y * cairo_image_surface_get_width(image) + x];
}

Test(map_streets, water_takes_no_colour_and_lies_on_the_page_with_parks_and_the_credit) {
    g_autofree char *box = box_around(write_town(false, "trip t: A 8:00, B 8:30"));
    g_autofree char *description = output_of(
        "set -- feed --from A " QUESTION " %s --size 500x550; bynine map \"$@\" -o page.png && "
        "bynine map \"$@\" --transparent -o overlay.png && bynine map \"$@\" -o map.tif && gdalinfo map.tif",
        box);
    expect_contains(description, "OpenStreetMap contributors");
    cairo_surface_t *overlay = cairo_image_surface_create_from_png("overlay.png");
    cr_expect_eq(pixel_at(overlay, 100, 220) >> 24, 255);
    cr_expect_eq(pixel_at(overlay, 100, 260), 0);
    cairo_surface_destroy(overlay);
    cairo_surface_t *page = cairo_image_surface_create_from_png("page.png");
    cr_expect_gt(count_pixels(page, WATER_RGB), 5000);
    cr_expect_gt(count_pixels(page, PARK_RGB), 3000);
    cairo_surface_destroy(page);
}
