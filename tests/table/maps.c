#include "render/readback.h"
#include "render/tables/backdrop.h"
#include "render/tables/choropleth.h"
#include "render/tables/classes.h"
#include "table/results.h"

// The ends of the palette "greys", and the grey of nothing.
#define BEST 0xff1b1b1bU
#define WORST 0xffb7b7b7U
enum { NOTHING_RGB = 0xdadad8 };

#define OVERLAY "--palette greys --transparent --size 400x400 --bbox -79.02,42.985,-78.98,43.015 "

static cairo_surface_t *draw(const BynineTable *table, const ByninePoints *points, const char *options) {
    g_autoptr(BynineReport) report = test_report();
    cr_assert(results_write(table, points, options, "map.png", report), "%s", report->error);
    return cairo_image_surface_create_from_png("map.png");
}

// On an OVERLAY, over which Mercator is as good as even.
static void expect_colour(cairo_surface_t *image, double lat, double lon, uint32_t expected) {
    size_t x = (size_t)((lon + 79.02) / 0.04 * cairo_image_surface_get_width(image)),
           y = (size_t)((43.015 - lat) / 0.03 * cairo_image_surface_get_height(image));
    uint32_t got =
        ((uint32_t *)cairo_image_surface_get_data(image))[y * cairo_image_surface_get_width(image) + x];
    cr_expect_eq(got, expected, "%g,%g is %08x, not %08x", lat, lon, got, expected);
}

#define BOX(w, s, e, n) "[[" #w "," #s "],[" #e "," #s "],[" #e "," #n "],[" #w "," #n "],[" #w "," #s "]]"
#define AREA(id, rings) "{'id':" #id ",'geometry':{'type':'Polygon','coordinates':[" rings "]}}"
#define WEST AREA(1, BOX(-79.018, 42.99, -79, 43.01) "," BOX(-79.012, 42.998, -79.008, 43.002))
#define EAST AREA(2, BOX(-79, 42.99, -78.99, 43.01))

Test(table_map, polygons_meet_without_seams_and_keep_their_holes) {
    g_autoptr(ByninePoints) points = results_points("{'features':[" WEST "," EAST "]}");
    g_autoptr(BynineTable) table = results_add(NULL, "t", MEASURE_MINUTES, 2, (double[]){30, 31}, NULL);
    cairo_surface_t *image = draw(table, points, OVERLAY "--breaks 30");
    expect_colour(image, 43.005, -79.0002, BEST);
    expect_colour(image, 43.005, -78.9998, WORST);
    expect_colour(image, 43, -79.01, 0);
    expect_colour(image, 43, -78.985, 0);
    cairo_surface_destroy(image);

    write_file("clip", "{\"type\":\"Polygon\",\"coordinates\":[" BOX(-80, 43, -78, 44) "]}");
    image = draw(table, points, OVERLAY "--breaks 30 --clip clip");
    expect_colour(image, 43.005, -78.995, WORST);
    expect_colour(image, 42.995, -78.995, 0);
    cairo_surface_destroy(image);
}

// Those north of 43.001 have the most, and those south of 42.997 nothing.
static BynineTable *by_latitude(const ByninePoints *points) {
    g_autofree double *values = g_new(double, points->count);
    for (uint32_t i = 0; i < points->count; i++)
        values[i] = points->at[i].lat > 43.001 ? 800 : points->at[i].lat > 42.997;
    return results_add(NULL, "jobs", MEASURE_AMOUNT, points->count, values, NULL);
}

Test(table_map, squares_and_bare_points_colour_the_ground_nearest_them) {
    g_autoptr(ByninePoints) grid = results_points("grid:50m");
    g_autoptr(ByninePoints) bare = bynine_points_new(grid->ids, grid->at, grid->count, NULL);
    g_autoptr(BynineTable) table = by_latitude(grid);
    for (int is_bare = 0; is_bare <= 1; is_bare++) {
        cairo_surface_t *image = draw(table, is_bare ? bare : grid, OVERLAY);
        for (int step = 0; step < 20; step++) {
            expect_colour(image, 43.0014, -79.001 + step * 1e-4, BEST);
            expect_colour(image, 43.0006, -79.001 + step * 1e-4, WORST);
        }
        expect_colour(image, 42.996, -79, 0);
        expect_colour(image, 43.008, -79, 0);
        cairo_surface_destroy(image);
    }
    cairo_surface_t *page = draw(table, grid, "--size 600x600");
    cr_expect_gt(count_pixels(page, NOTHING_RGB), 10000);
    cairo_surface_destroy(page);
}

Test(table_map, a_change_has_its_own_colours_for_what_one_side_reaches) {
    g_autoptr(ByninePoints) points =
        results_points("id,lat,lon\na,43,-79.015\nb,43,-79.005\nc,43,-78.995\nd,43,-78.985\n");
    g_autoptr(BynineTable) table =
        results_add(NULL, "t", MEASURE_MINUTES, 4, (double[]){9, NAN, 9, NAN}, (double[]){NAN, 9, 9, NAN});
    cairo_surface_t *image = draw(table, points, strstr(OVERLAY, "--transparent"));
    const double pairs[][2] = {{NAN, 9}, {9, NAN}, {9, 9}};
    for (int i = 0; i < 3; i++) {
        Colour colour =
            change_colour(&(ChangeScale){0}, change_class(&(ChangeScale){0}, pairs[i][0], pairs[i][1]));
        expect_colour(image, 43, points->at[i].lon,
                      0xffU << 24 | lroundf(colour.red * 255) << 16 | lroundf(colour.green * 255) << 8 |
                          lroundf(colour.blue * 255));
    }
    expect_colour(image, 43, -78.985, 0);
    expect_colour(image, 43, -79.01, 0);
    cairo_surface_destroy(image);
}

static void expect_key(MeasureKind kind, const double values[2], const double *before, const char *expected) {
    g_autoptr(BynineTable) table = results_add(NULL, "n", kind, 2, values, before);
    Classes *classes = classes_new((Measure *)table->measures->data, 1, "n", 2,
                                   palette_find(&(BynineOptions){0}, NULL), &(Breaks){0});
    g_autoptr(GString) labels = g_string_new("");
    for (int i = 0; i < classes->key.count; i++)
        g_string_append_printf(labels, "%s|", classes->key.swatches[i].label);
    g_string_append(labels, classes->key.other.label ?: "");
    cr_expect_str_eq(labels->str, expected, "got %s", labels->str);
    classes_free(classes);
}

Test(table_map, classes_are_round_and_cover_the_values) {
    expect_key(MEASURE_AMOUNT, (double[]){0, 10001}, NULL, "0|2,000|4,000|6,000|8,000|10,000|12,000|none");
    expect_key(MEASURE_AMOUNT, (double[]){1, 3}, NULL, "0|1|2|3|");
    expect_key(MEASURE_AMOUNT, (double[]){0.01, 0.6}, NULL, "0|0.1|0.2|0.3|0.4|0.5|0.6|");
    expect_key(MEASURE_AMOUNT, (double[]){0, 0}, NULL, "0|1|none");
    expect_key(MEASURE_MINUTES, (double[]){52, 101}, NULL, "50|60|70|80|90|100|110|");
    expect_key(MEASURE_MINUTES, (double[]){NAN, NAN}, NULL, "0|1|not reached");
    expect_key(MEASURE_AMOUNT, (double[]){0, 60000}, (double[]){5, 0},
               "over 50|20 to 50|10 to 20|1 to 10|under 1,000|1 to 10|10 to 20|20 to 50|over 50|");
}

static void expect_undrawn(const BynineTable *table, const ByninePoints *points, const char *options,
                           const char *fragment) {
    g_autoptr(BynineReport) report = test_report();
    cr_expect_not(results_write(table, points, options, "map.png", report));
    expect_contains(report->error, fragment);
}

Test(table_map, several_measures_share_a_page_and_idle_options_are_refused) {
    g_autoptr(ByninePoints) point = results_points("id,lat,lon\na,43,-79\n");
    g_autoptr(BynineTable) table = results_add(NULL, "jobs", MEASURE_AMOUNT, 1, (double[]){0}, NULL);
    expect_undrawn(table, point, "--breaks 10", "in minutes");
    expect_undrawn(table, point, "--palette pink", "sunset");
    results_add(table, "schools", MEASURE_AMOUNT, 1, (double[]){4}, NULL);
    cairo_surface_t *page = draw(table, point, "--size 800x600 --palette greys");
    cr_expect(count_pixels(page, NOTHING_RGB) && count_pixels(page, WORST & 0xffffff));
    cairo_surface_destroy(page);
    expect_undrawn(table, point, "--transparent", "2 maps");

    g_autoptr(BynineOptions) many = test_options("--opportunities a,b --cutoffs 1,2,3,4 --percentiles 5,50"),
                             coloured = test_options("--palette blues");
    g_autoptr(BynineReport) crowded = test_report(), idle = test_report(), swapped = test_report();
    cr_expect_not(choropleth_check(many, false, crowded) || choropleth_check(coloured, true, idle));
    expect_error(crowded, "too-many-maps", "16 maps", "--cutoffs");
    expect_error(idle, "bad-option", "--palette");
    cr_expect(results_write(table, point, "--size 800x600 --bbox 42,-80,44,-78", "map.png", swapped));
    expect_message(swapped, "nothing-to-see", "--bbox");
}

Test(table_map, rail_lines_outlive_their_network) {
    write_file("feed/agency.txt", "agency_name,agency_timezone\nA,America/Toronto\n");
    write_file("feed/stops.txt", "stop_id,stop_name,stop_lat,stop_lon\nA,Alder,43,-79\nB,Birch,43.01,-79\n");
    write_file("feed/routes.txt", "route_id,route_type,route_color\nr,1,00FF00\n");
    write_file("feed/trips.txt", "route_id,service_id,trip_id\nr,s,t\n");
    write_file("feed/calendar_dates.txt", "service_id,date,exception_type\ns,20260708,1\n");
    write_file(
        "feed/stop_times.txt",
        "trip_id,stop_id,stop_sequence,departure_time,arrival_time\nt,A,1,8:00,8:00\nt,B,2,8:05,8:05\n");
    g_autoptr(BynineOptions) options = test_options("--date 2026-07-08");
    g_autoptr(BynineReport) report = test_report();
    BynineNetwork *network = bynine_network_open((const char *[]){"feed"}, 1, options, report);
    cr_assert_not_null(network, "%s", report->error);
    g_autoptr(ByninePoints) grid = results_points("grid:250m");
    g_autoptr(BynineTable) table = by_latitude(grid);
    bynine_table_add_routes(table, network, options);
    bynine_network_free(network);
    cairo_surface_t *page = draw(table, grid, "");
    cr_expect_gt(count_pixels(page, 0x00ff00), 500);
    cairo_surface_destroy(page);
}
