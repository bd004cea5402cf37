// Maps of spreads, felt times, parts of journeys, simulated days and changes.
#include "render/agree.h"
#include "render/pixels/grades.h"
#include "render/surfaces.h"

// Riding on from P to N takes as long as walking there, so that many journeys tie.
#define TIED_TOWN                                                                                            \
    TOWN "; stop N at A+1700; stop M at A+2000;"                                                             \
         "trip slow: A 7:00:00, P 7:05:00, N 7:08:54, M 7:14:45; frequency slow 7:00 10:00 600;"             \
         "trip back: M 7:00:00, N 7:05:51, P 7:09:45, A 7:15:00; frequency back 7:00 10:00 600"

#define LEAVING "--date 2026-07-08 --depart 08:00 "
#define ARRIVING "--date 2026-07-08 --arrive-by 09:00 "

static Asked in_town(const char *options) {
    return (Asked){"feed", "A", options, "200x200", 7};
}

Test(map_shows, a_pixels_parts_are_those_of_the_breakdown) {
    test_feed_free(test_feed(TIED_TOWN));
    expect_part(in_town(LEAVING "--window 1"), "wait");
    expect_part(in_town(LEAVING "--window 25 --percentiles 30 --board-slack 45s"), "ride");
    expect_part(in_town(ARRIVING "--window 40 --board-slack 45s"), "walk");
    expect_part(in_town(ARRIVING "--window 3"), "rides");
}

Test(map_shows, so_they_are_with_hops) {
    test_feed_free(test_feed(TIED_TOWN));
    expect_part(in_town(LEAVING "--window 20 --walk-hop 900m"), "walk");
    expect_part(in_town(ARRIVING "--window 1 --walk-hop 1500m --max-walk 3km"), "ride");
}

Test(map_shows, torontos_parts_and_simulated_days_equal_the_matrix) {
    const char *feed = shared_path("data/toronto/ttc.zip");
    expect_part((Asked){feed, "13811", ARRIVING "--window 10 --max-duration 60", "400x300", 5}, "walk");
    expect_equal_to_matrix(
        feed, "13811", LEAVING "--window 20 --draws 4 --delays bus=3min --percentiles 90 --max-duration 50",
        "400x300", 5);
}

Test(map_shows, a_spread_is_the_matrixs) {
    test_feed_free(test_feed(TOWN));
    expect_spread(in_town(LEAVING "--max-duration 35"));
    expect_spread(in_town(ARRIVING "--window 20 --draws 5 --walk-hop 1500m"));
}

Test(map_shows, a_felt_time_is_that_of_a_stop_there) {
    test_feed_free(test_feed(TOWN));
    expect_felt(in_town(LEAVING "--window 7 --wait-weight 3 --max-transfer-walk 0m"));
    expect_felt(in_town(ARRIVING "--window 2 --max-transfer-walk 0m"));
}

Test(map_shows, simulated_days_equal_the_matrix) {
    test_feed_free(test_feed(TOWN));
    expect_equal_to_matrix("feed", "A", ARRIVING "--window 1 --draws 30 --percentiles 90", "200x200", 3);
    expect_equal_to_matrix("feed", "A", LEAVING "--window 30 --draws 21 --delays bus=2min --walk-hop 1km",
                           "200x200", 3);
}

Test(map_shows, a_change_is_that_of_the_table) {
    test_feed_free(test_feed(TOWN));
    cr_expect_gt(expect_change(in_town(ARRIVING "--other-time 07:20 --max-duration 45")), 10);
    expect_change(in_town(LEAVING "--other-time 08:04 --window 1 --walk-hop 1500m"));
}

// The bus leaves A every 20 minutes and takes 5 to B. Over 20 minutes the waits are 0 to 19.
#define SHUTTLE "trip t: A 8:00, B 8:05; frequency t 8:00 10:00 1200"

static cairo_surface_t *draw_at_b(const char *command, const char *options) {
    g_autoptr(TestFeed) feed = test_feed(SHUTTLE);
    g_autoptr(BynineNetwork) network = test_network(feed);
    Coordinate b = network->stop_at[stop_named(network, "B")], low = moved(b, -20, -20),
               high = moved(b, 20, 20);
    g_free(output_of("bynine %s feed --date 2026-07-08 --from A %s --transparent --size 200x200 --bbox "
                     "%.7f,%.7f,%.7f,%.7f -o b.png",
                     command, options, low.lon, low.lat, high.lon, high.lat));
    return cairo_image_surface_create_from_png("b.png");
}

static void expect_colour(const char *command, const char *options, Colour colour, int least_pixels) {
    cairo_surface_t *image = draw_at_b(command, options);
    uint32_t rgb = (uint32_t)(lroundf(colour.red * 255) << 16 | lroundf(colour.green * 255) << 8 |
                              lroundf(colour.blue * 255));
    cr_expect_geq(count_pixels(image, rgb), least_pixels, "%s: %d pixels", options, count_pixels(image, rgb));
    cairo_surface_destroy(image);
}

enum { WHOLE = 190 * 190, DOT = 20 };

Test(map_shows, a_value_on_a_break_takes_the_grade_that_ends_there_without_speckles) {
    g_autoptr(BynineOptions) options = bynine_options_new();
    const Palette *palette = palette_find(options, &(BynineReport){0});
    const char *spread = "--depart 08:00 --window 20 --show spread --breaks 10,16"; // waits of 17 and 1
    expect_colour("map", spread, palette_colour(palette, 0.5), WHOLE);
    expect_colour("map", "--depart 08:00 --window 20 --show spread --max-duration 15",
                  palette_foreign_colour(palette), WHOLE);
    expect_colour("map", "--depart 08:09 --show wait --breaks 5,10", palette_colour(palette, 1), WHOLE);
    expect_colour("map", "--depart 08:10 --show wait --breaks 5,10 --style dots",
                  palette_colour(palette, 0.5), DOT);
    expect_colour("map", "--depart 08:00 --show rides", palette_colour(palette, 0.2), WHOLE);
}

Test(map_shows, a_change_is_after_minus_before) {
    ChangeScale scale = {.negligible = 1, .break_count = 3, .breaks = {2, 5, 10}};
    static const struct {
        const char *options;
        double before, after;
    } cases[] = {{"--depart 08:10 --other-time 08:15", 15, 10},
                 {"--depart 08:20 --other-time 08:01", 5, 24},
                 {"--depart 08:20 --other-time 08:40", 5, 5},
                 {"--depart 08:20 --other-time 11:00", 5, NAN},
                 {"--depart 11:00 --other-time 08:20", NAN, 5}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *options = g_strconcat("--window 1 ", cases[i].options, NULL);
        expect_colour("compare", options,
                      change_colour(&scale, change_class(&scale, cases[i].before, cases[i].after)), WHOLE);
    }
}

Test(change, classes_run_from_better_to_worse_and_include_their_ends) {
    ChangeScale scale = {0};
    change_choose_breaks(&scale, &(Breaks){0}, 1, 20);
    cr_assert(scale.break_count == 3 && scale.breaks[0] == 2 && scale.breaks[2] == 10);
    static const double afters[] = {19, 20, 25, 28, 30, 32, 35, 40, 41};
    for (int i = 0; i < (int)G_N_ELEMENTS(afters); i++)
        cr_expect_eq(change_class(&scale, 30, afters[i]), i + 1);
    cr_expect(change_class(&scale, NAN, 1) == 0 && change_class(&scale, 1, NAN) == 10 &&
              change_class(&scale, NAN, NAN) == 11);
    Colour better = change_colour(&scale, 1), worse = change_colour(&scale, 9);
    cr_expect(better.blue > 2 * better.red && worse.red > 2 * worse.blue);
    scale.more_is_better = true;
    cr_expect_eq(change_class(&scale, 30, 41), 1);
}

Test(map_shows, a_change_names_its_lines_and_keeps_the_place_that_a_name_had_before) {
    test_feed_free(
        test_feed("stop X at A+0; route old 3 route_short_name=Old; trip t route_id=old: A 8:00, B 8:30;"
                  "feed other; stop X at A+5000; route new 3 route_short_name=New; trip t route_id=new: A "
                  "8:00, B 8:10"));
    g_autofree char *info =
        output_of("bynine compare feed --other-feed other " LEAVING
                  "--window 1 --from X --size 200x200 -o map.tif && gdalinfo -mm map.tif");
    expect_contains(info, "Change in travel time, leaving X at 08:00", "feed before; other after",
                    "Description = change", "Min/Max=-20.000,0.000", "NoData Value=-32768");
}

Test(map_shows, areas_are_nested_by_rides) {
    test_feed_free(test_feed(TOWN));
    g_autofree char *areas = output_of(
        "bynine map feed " ARRIVING
        "--to A --show rides --size 200x200 -o map.geojson && ogr2ogr -f CSV /vsistdout/ map.geojson "
        "-dialect SQLite -sql 'SELECT group_concat(rides) AS rides, count(DISTINCT ST_Area(geometry)) AS "
        "sizes FROM map WHERE ST_IsValid(geometry) = 1'");
    expect_contains(areas, "\"4,3,2,1,0\",\"3\"");
}

Test(map_shows, options_that_cannot_apply_are_refused) {
    test_feed_free(test_feed(TOWN));
    static const char *const cases[][2] = {
        {"map --show wait --style surface -o m.png", "use bands or dots"},
        {"map --show wait --window 5 --percentiles 25,75 -o m.png", "one percentile"},
        {"map --draws 1000 --window 30 --memory 1M -o m.png", "lower --draws"},
        {"compare --other-time 09:00 --palette blues -o m.png", "takes no --palette"},
        {"compare --other-time 09:00 --breaks 5 -o m.tif", "--breaks is for a picture"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Shell) run = run_shell("bynine %s feed " LEAVING "--from A", cases[i][0]);
        cr_expect_neq(run->status, 0, "%s", cases[i][0]);
        expect_contains(run->err, cases[i][1]);
    }
}
