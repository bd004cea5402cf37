// The map from a feed, through the public interface.
#include "render/page/colour.h"
#include "render/readback.h"
#include "render/surfaces.h"

static bool write_frame(void *stream, G_GNUC_UNUSED const char *time, const void *bytes, size_t count) {
    return fwrite(bytes, 1, count, stream) == count && fflush(stream) == 0;
}

static bool make(const char *arguments, BynineFrameFunction *on_frame, void *user, BynineReport *report) {
    g_autoptr(TestFeed) feed = test_feed(TOWN);
    g_autoptr(BynineNetwork) network = test_network(feed);
    g_autoptr(BynineOptions) options = test_options("--date 2026-07-08 %s", arguments);
    return bynine_map(network, options, BYNINE_PNG, on_frame, user, report);
}

static cairo_surface_t *draw(const char *arguments, BynineReport *report) {
    g_autofree char *question = g_strconcat("--to A --arrive-by 09:00 ", arguments, NULL);
    FILE *stream = fopen("map.png", "wbe");
    cr_assert(make(question, write_frame, stream, report), "%s", report->error);
    fclose(stream);
    return cairo_image_surface_create_from_png("map.png");
}

Test(map, the_png_has_the_size_and_colours_asked_for) {
    g_autoptr(BynineReport) report = test_report();
    cairo_surface_t *image = draw("--size 601x803", report);
    cr_assert(cairo_image_surface_get_width(image) == 601 && cairo_image_surface_get_height(image) == 803);
    cr_expect_gt(count_pixels(image, UNREACHED_RGB), 601 * 803 / 4);
    cr_expect_gt(count_pixels(image, INK_RGB), 100);
    cr_expect_null(message_text(report, "missing-font"));
    cr_expect(report->costs.seconds[BYNINE_STAGE_UPLOAD] > 0 &&
              report->costs.seconds[BYNINE_STAGE_WRITE] > 0);
    cairo_surface_destroy(image);
}

Test(map, characters_that_no_font_has_are_a_warning) {
    g_autoptr(BynineReport) report = test_report();
    cairo_surface_destroy(draw("--size 300x300 --title \xf1\x80\x80\x80", report)); // U+40000 is unassigned
    expect_message(report, "missing-font", "fonts-noto");
}

Test(map, a_full_disk_is_an_error) {
    test_feed_free(test_feed(TOWN));
    g_autoptr(Shell) run = run_shell("ln -s /dev/full full.png && bynine map feed --date 2026-07-08 --from A "
                                     "--depart 08:00 --size 600x600 -o full.png");
    cr_expect_eq(run->status, 1);
    expect_contains(run->err, "No space left");
}

static GBytes *drawn_bytes(const char *arguments) {
    g_autoptr(BynineReport) report = test_report();
    cairo_surface_t *image = draw(arguments, report);
    GBytes *bytes =
        g_bytes_new(cairo_image_surface_get_data(image),
                    (size_t)cairo_image_surface_get_stride(image) * cairo_image_surface_get_height(image));
    cairo_surface_destroy(image);
    return bytes;
}

static bool look_alike(const char *first, const char *second) {
    g_autoptr(GBytes) a = drawn_bytes(first), b = drawn_bytes(second);
    return g_bytes_equal(a, b);
}

Test(map, the_default_style_is_bands_or_with_hops_dots) {
    cr_expect(look_alike("--size 300x300", "--size 300x300 --style bands --palette sunset"));
    cr_expect(look_alike("--size 300x300 --walk-hop 400m", "--size 300x300 --walk-hop 400m --style dots"));
    cr_expect_not(
        look_alike("--size 300x300 --walk-hop 400m", "--size 300x300 --walk-hop 400m --style bands"));
    cr_expect_not(look_alike("--size 300x300", "--size 300x300 --credit Someone"));
}

Test(map, a_dot_stands_for_the_stops_row_of_times) {
    g_autoptr(TestFeed) feed = test_feed(TOWN "; stop U at A+3100; stop V at A+9000");
    g_autoptr(BynineNetwork) network = test_network(feed);
    const char *question =
        "--date 2026-07-08 --to A --arrive-by 09:00 --window 20 --percentiles 75 --walk-hop 400m";
    g_autoptr(BynineOptions) options = test_options("%s", question);
    g_autoptr(Surface) surface = surface_new(network, options, SURFACE_STOPS, &(BynineReport){0});
    g_autoptr(GArray) minutes = ask_times(network, question, "reference");
    cr_assert(surface && surface->anchor_count == 1 + network->stop_count);
    for (uint32_t stop = 0; stop < network->stop_count; stop++) {
        float seconds = surface_percentile(surface, 1 + stop);
        cr_expect_eq(isinf(seconds) ? UNREACHED : (int)seconds / MINUTE, g_array_index(minutes, int, stop));
    }
    cr_expect_neq(g_array_index(minutes, int, stop_named(network, "U")), UNREACHED); // where nothing calls
}

Test(map, an_overlay_has_only_colours_and_the_shape_of_its_box) {
    g_autoptr(TestFeed) feed = test_feed(TOWN);
    g_autoptr(BynineNetwork) network = test_network(feed);
    Coordinate a = network->stop_at[stop_named(network, "A")];
    Coordinate south_west = moved(a, -4000, -1000), north_east = moved(a, 4000, 1000);
    g_autofree char *arguments =
        g_strdup_printf("--transparent --size 400x400 --bbox %f,%f,%f,%f", south_west.lon, south_west.lat,
                        north_east.lon, north_east.lat);
    g_autoptr(BynineReport) report = test_report();
    cairo_surface_t *image = draw(arguments, report);
    cr_assert(cairo_image_surface_get_width(image) == 400 && cairo_image_surface_get_height(image) == 100);
    const uint32_t *pixels = (const uint32_t *)cairo_image_surface_get_data(image);
    cr_expect_eq(pixels[0], 0);
    cr_expect_eq(pixels[50 * 400 + 200] >> 24, 255);
    cr_expect_eq(count_pixels(image, WHITE_RGB) + count_pixels(image, UNREACHED_RGB), 0);
    expect_message(report, "overlay-bounds", "Web Mercator");
    const char *edges = strchr(message_text(report, "overlay-bounds"), '=');
    cr_expect_float_eq(g_ascii_strtod(edges + 1, NULL), south_west.lon, 1e-6);
    cr_expect_null(message_text(report, "nothing-to-see"));
    cairo_surface_destroy(image);
}

Test(map, a_box_or_clip_with_latitudes_first_is_a_warning) {
    write_file("area.geojson",
               "{\"type\": \"Polygon\", \"coordinates\": [[[43, -80], [44, -80], [44, -79]]]}");
    g_autoptr(BynineReport) boxed = test_report(), clipped = test_report();
    cairo_surface_destroy(draw("--size 200x200 --bbox 43,-80,44,-79", boxed));
    cairo_surface_destroy(draw("--size 200x200 --clip area.geojson", clipped));
    expect_message(boxed, "nothing-to-see", "--bbox", "longitudes come first");
    expect_message(clipped, "nothing-to-see", "--clip");
}

static void expect_refused(const char *arguments, const char *name, const char *fragment) {
    g_autoptr(BynineReport) report = test_report();
    cr_expect_not(make(arguments, write_frame, NULL, report), "%s", arguments);
    expect_error(report, name, fragment);
}

Test(map, options_that_make_no_map_are_named) {
    expect_refused("--from A --depart 08:00 --palette rainbow", "bad-option",
                   "sunset, viridis, blues, greys");
    expect_refused("--from A --depart 08:00 --breaks 60,150", "bad-option", "--max-duration 150");
    expect_refused("--sweep 07:00-08:00/30", "missing-option", "--from PLACE");
    expect_refused("--sweep 07:00-08:00/30 --from A --to S", "missing-option", "both");
    expect_refused("--sweep 07:00-08:00/30 --to A --depart 08:00", "bad-option", "leave out --depart");
}

Test(map, a_clip_that_is_no_area_is_named) {
    static const char *const cases[][3] = {
        {"<kml/>", "bad-json", "line 1"},
        {"{\"type\": \"Point\", \"coordinates\": [1, 2]}", "bad-clip", "no Polygon"},
        {"{\"type\": \"Polygon\", \"coordinates\": [[[0, 0], [1, 1], [2, 2], [0, 0]]]}", "bad-clip",
         "no Polygon"},
        {"{\"type\": \"Polygon\", \"coordinates\": [[[0, 0], [1, 1]]]}", "bad-clip", "three positions"},
        {"{\"type\": \"Polygon\", \"coordinates\": [[[0, 0], [1, 1], [\"2\", 0]]]}", "bad-clip",
         "two numbers"},
        {"{\"type\": \"Polygon\", \"coordinates\": [[[6e5, 4e6], [7e5, 4e6], [6e5, 5e6]]]}", "bad-clip",
         "WGS 84"}};
    expect_refused("--from A --depart 08:00 --clip area.geojson", "bad-clip", "No such file");
    assert_shell("truncate -s 2G area.geojson");
    expect_refused("--from A --depart 08:00 --clip area.geojson", "bad-clip", "limit of 1 GiB");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_file("area.geojson", cases[i][0]);
        expect_refused("--from A --depart 08:00 --clip area.geojson", cases[i][1], cases[i][2]);
    }
}

typedef struct {
    GString *log;
    double share;
} Watcher;

static void log_message(void *user, G_GNUC_UNUSED BynineLevel level, const char *name,
                        G_GNUC_UNUSED const char *text) {
    g_string_append_printf(((Watcher *)user)->log, "%s ", name);
}

static bool watch_progress(void *user, double share) {
    Watcher *watcher = user;
    cr_expect(share >= watcher->share - 1e-9 && share <= 1 + 1e-9, "%f after %f", share, watcher->share);
    watcher->share = share;
    return true;
}

static bool keep_frame(void *user, const char *time, const void *bytes, size_t count) {
    g_string_append_printf(((Watcher *)user)->log, "%s ", time);
    return g_file_set_contents(time, bytes, (gssize)count, NULL) && strcmp(time, "0900") != 0;
}

Test(map, a_sweep_hands_over_its_frames_in_order_under_one_legend_and_can_be_stopped) {
    g_autoptr(GString) log = g_string_new(NULL);
    Watcher watcher = {log, 0};
    BynineReport report = {.on_message = log_message, .on_progress = watch_progress, .user = &watcher};
    cr_expect_not(make("--to A --arrive-by 12:00 --sweep 07:00-10:30/60 --size 500x400 --backend gpu",
                       keep_frame, &watcher, &report));
    cr_expect_eq(report.status, BYNINE_CANCELLED);
    cr_expect_eq(report.user, &watcher);
    cr_expect_str_eq(log->str, "time-ignored assumptions backend verified 0700 0800 0900 ", "%s", log->str);

    cairo_surface_t *first = cairo_image_surface_create_from_png("0700"),
                    *last = cairo_image_surface_create_from_png("0900");
    const unsigned char *a = cairo_image_surface_get_data(first), *b = cairo_image_surface_get_data(last);
    size_t row = (size_t)cairo_image_surface_get_stride(first);
    cr_expect_arr_neq(a, b, 30 * row, "the titles are the same");
    cr_expect_arr_neq(a + 100 * row, b + 100 * row, 100 * row, "the maps are the same");
    cr_expect_arr_eq(a + 340 * row, b + 340 * row, 60 * row, "the legends differ");
    cairo_surface_destroy(first);
    cairo_surface_destroy(last);
}

// An empty file of its name hides a library from the loader.
Test(map, a_missing_gl_loader_gives_one_line_and_no_file) {
    test_feed_free(test_feed(TOWN));
    static const char *const loaders[] = {"libEGL.so.1", "libGLESv2.so.2"};
    for (size_t i = 0; i < G_N_ELEMENTS(loaders); i++) {
        g_autoptr(Shell) run =
            run_shell("mkdir %zu && touch %zu/%s && LD_LIBRARY_PATH=%zu bynine map feed --quiet "
                      "--date 2026-07-08 --from A --depart 08:00 -o map.png",
                      i, i, loaders[i], i);
        cr_expect_eq(run->status, 1);
        expect_contains(run->err, loaders[i], "apt install libegl1 libgles2");
        cr_expect_eq(strchr(run->err, '\n'), strrchr(run->err, '\n'), "%s", run->err);
        cr_expect_not(g_file_test("map.png", G_FILE_TEST_EXISTS));
    }
}
