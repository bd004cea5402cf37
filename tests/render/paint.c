#include "render/paint/paint.h"

#include "render/paint/dots.h"
#include "render/surfaces.h"
#include "surface/anchors.h"

#include <stdlib.h>

enum { WIDTH = 331, HEIGHT = 250 };

static const Ground no_ground = {0};

static const Palette *palette_named(const char *name) {
    g_autoptr(BynineOptions) options = test_options("--palette %s", name);
    return palette_find(options, &(BynineReport){0});
}

static Setting setting_of(const Surface *surface, bool smooth) {
    Breaks breaks = {4, {10, 25, 30, 60}};
    return (Setting){frame_reached(surface, WIDTH, HEIGHT),
                     bands_new(&breaks, palette_named("sunset"), smooth), &no_ground, 1, false};
}

static Routes *no_routes(void) {
    Routes *routes = g_new(Routes, 1);
    *routes =
        (Routes){{segments_new(), segments_new(), segments_new()}, g_array_new(FALSE, FALSE, sizeof(Halt))};
    return routes;
}

static void add_line(Routes *routes, Layer layer, float x0, float y0, float x1, float y1) {
    Segment segment = {{x0, y0, x1, y1}, colour_from_hex(0x008040)};
    g_array_append_val(routes->segments[layer], segment);
}

static uint32_t *paint(const Setting *setting, Scene scene) {
    g_autoptr(BynineReport) report = test_report();
    g_autoptr(BynineOptions) options = bynine_options_new();
    g_autoptr(Gl) gl = gl_open(options, report);
    g_autofree Painter *painter = gl ? painter_new(gl, setting, report) : NULL;
    uint32_t *pixels = g_new(uint32_t, WIDTH * HEIGHT);
    cr_assert(painter && painter_paint(painter, scene, pixels, WIDTH, report), "%s", report->error);
    return pixels;
}

// The greatest difference in a channel, of 255.
static double difference(uint32_t pixel, Colour colour) {
    Colour own = colour_from_hex(pixel);
    return 255 * fmaxf(fabsf(own.red - colour.red),
                       fmaxf(fabsf(own.green - colour.green), fabsf(own.blue - colour.blue)));
}

static double luminance(Colour colour) {
    return 0.2126 * pow(colour.red, 2.2) + 0.7152 * pow(colour.green, 2.2) + 0.0722 * pow(colour.blue, 2.2);
}

static Colour colour_at(const Bands *bands, double seconds) {
    int band = bands_find(bands, (float)seconds);
    if (!band)
        return colour_from_hex(UNREACHED_RGB);
    Colour from = bands->colours[band - bands->smooth], to = bands->colours[band];
    float share = (float)(seconds / MINUTE - bands->minutes[band - 1]) /
                  (float)(bands->minutes[band] - bands->minutes[band - 1]);
    return (Colour){from.red + (to.red - from.red) * share, from.green + (to.green - from.green) * share,
                    from.blue + (to.blue - from.blue) * share};
}

static bool is_by_a_contour(const Bands *bands, const double *seconds) {
    static const int neighbours[] = {-1, 1, -WIDTH, WIDTH};
    int own = bands_find(bands, (float)*seconds);
    for (size_t i = 0; i < G_N_ELEMENTS(neighbours); i++) {
        int other = bands_find(bands, (float)seconds[neighbours[i]]);
        if (bands->smooth ? !own != !other : own != other)
            return true;
    }
    return false;
}

static void expect_coloured(bool smooth) {
    g_autoptr(MadeSurface) surface = made_surface(.anchor_count = 30, .spread_m = 3000);
    Setting setting = setting_of(surface, smooth);
    g_autofree uint32_t *pixels = paint(&setting, (Scene){.surface = surface});
    g_autofree double *seconds = g_new(double, WIDTH *HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        seconds[i] = pixel_seconds(surface, &setting.view, i % WIDTH, i / WIDTH);
    int wrong = 0, edges = 0, inked = 0;
    g_autoptr(GHashTable) shades = g_hash_table_new(NULL, NULL);
    for (int i = WIDTH; i < WIDTH * (HEIGHT - 1); i++) {
        Colour expected = colour_at(&setting.bands, seconds[i]);
        if (is_by_a_contour(&setting.bands, seconds + i)) {
            edges++;
            inked += luminance(colour_from_hex(pixels[i])) < luminance(expected) - 0.005;
            g_hash_table_add(shades, GUINT_TO_POINTER(pixels[i]));
        } else {
            wrong += difference(pixels[i], expected) > 1;
        }
    }
    cr_expect_lt(wrong * 10000, WIDTH * HEIGHT, "%d pixels differ", wrong);
    cr_expect_gt(inked * 2, edges, "%d of %d", inked, edges);
    cr_expect_gt(g_hash_table_size(shades), 50, "the contours are not antialiased");
}

Test(paint, bands_have_their_colours_between_smooth_dark_contours) {
    expect_coloured(false);
}

Test(paint, a_surface_blends_from_break_to_break) {
    expect_coloured(true);
}

Test(paint, each_stop_is_a_dot_in_the_colour_of_its_percentile) {
    g_autoptr(MadeSurface) surface = made_surface(.anchor_count = 4, .window = 3);
    static const float seconds[] = {0, 0, 0, 9999, 1500, 60, 1501, INFINITY, 1501, INFINITY, 60, INFINITY};
    memcpy(surface->seconds, seconds, sizeof seconds);
    anchors_cap(surface);
    Setting setting = setting_of(surface, false);
    surface->kind = SURFACE_STOPS;
    for (int stop = 1; stop <= 3; stop++)
        surface->anchors[stop].at = view_coordinate(&setting.view, (Point){stop * 60, 100});
    g_autoptr(GArray) dots = dots_new(surface, &setting.view, &setting.bands, NULL, &no_ground, true);
    g_autofree uint32_t *pixels = paint(&setting, (Scene){.surface = surface, .dots = dots});
    const uint32_t *row = pixels + 100 * WIDTH;
    cr_expect_leq(difference(row[60], setting.bands.colours[2]), 1);
    cr_expect_leq(difference(row[120], setting.bands.colours[3]), 1);
    cr_expect_eq(row[180] & 0xffffff, UNREACHED_RGB);
    cr_expect_neq(row[188] & 0xffffff, UNREACHED_RGB, "a stop that is not reached has no ring");
    cr_expect_eq(row[90] & 0xffffff, UNREACHED_RGB);
}

Test(paint, rail_is_in_its_own_colour_and_a_street_is_drawn_once) {
    g_autoptr(MadeSurface) surface = made_surface(.anchor_count = 1);
    g_autoptr(Routes) routes = no_routes();
    Setting setting = setting_of(surface, false);
    add_line(routes, LAYER_RAIL, 0, 100, WIDTH, 100);
    add_line(routes, LAYER_STREET, 3.5F, 0, 3.5F, HEIGHT);
    for (int i = 0; i < 5; i++)
        add_line(routes, LAYER_STREET, 8.5F, 0, 8.5F, HEIGHT);
    g_autofree uint32_t *pixels = paint(&setting, (Scene){surface, routes, NULL});
    cr_expect_eq(pixels[100 * WIDTH + 3], 0xff008040);
    cr_expect_eq(pixels[100 * WIDTH + WIDTH / 2], 0xff008040);
    cr_expect_neq(pixels[3], pixels[0]);
    cr_expect_eq(pixels[3], pixels[8]);
}

static cairo_surface_t *disc_mask(double x, double y) {
    cairo_surface_t *mask = cairo_image_surface_create(CAIRO_FORMAT_A8, WIDTH, HEIGHT);
    cairo_t *cairo = cairo_create(mask);
    cairo_arc(cairo, x, y, 70, 0, 2 * G_PI);
    cairo_fill(cairo);
    cairo_destroy(cairo);
    return mask;
}

Test(paint, tiles_leave_no_seams) {
    g_setenv("MESA_GLES_VERSION_OVERRIDE", "3.1", TRUE);
    g_autoptr(MadeSurface) surface = made_surface(.window = 10);
    g_autoptr(Routes) routes = no_routes();
    g_auto(Ground) ground = {.masks = {disc_mask(60, 60), disc_mask(250, 80), disc_mask(160, 170)}};
    Setting setting = setting_of(surface, false);
    setting.ground = &ground;
    add_line(routes, LAYER_RAIL, -20, 10, WIDTH, HEIGHT + 30);
    g_autofree uint32_t *whole = paint(&setting, (Scene){surface, routes, NULL});
    cr_expect_eq(whole[30 * WIDTH + 80], 0xffffffff);
    g_setenv("BYNINE_GL_LIMITS", "minimum,texture=64", TRUE);
    g_autofree uint32_t *tiled = paint(&setting, (Scene){surface, routes, NULL});
    int different = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        different += difference(tiled[i], colour_from_hex(whole[i])) > 3;
    cr_expect_lt(different * 10000, WIDTH * HEIGHT, "%d pixels differ", different);
}

// To a usual eye, and roughly to one without red cones and one without green.
static double lightness_seen(Colour colour, int eye) {
    static const double weights[][3] = {
        {0.2126, 0.7152, 0.0722}, {0.1046, 0.8232, 0.0722}, {0.2700, 0.6578, 0.0722}};
    return cbrt(weights[eye][0] * pow(colour.red, 2.2) + weights[eye][1] * pow(colour.green, 2.2) +
                weights[eye][2] * pow(colour.blue, 2.2));
}

Test(bands, every_palette_steps_evenly_for_every_eye_and_ends_far_from_the_unreached) {
    static const char *const names[] = {"sunset", "viridis", "blues", "greys"};
    Breaks breaks = bands_even_breaks(120, 120);
    for (size_t name = 0; name < G_N_ELEMENTS(names); name++)
        for (int eye = 0; eye < 3; eye++) {
            Bands bands = bands_new(&breaks, palette_named(names[name]), false);
            double last = lightness_seen(bands.colours[8], eye);
            double mean_step = (last - lightness_seen(bands.colours[1], eye)) / 7;
            cr_expect_gt(fabs(mean_step), 0.07);
            for (int i = 2; i <= 8; i++) {
                double step =
                    lightness_seen(bands.colours[i], eye) - lightness_seen(bands.colours[i - 1], eye);
                cr_expect(fabs(step / mean_step - 1) < 0.5, "%s, eye %d: band %d steps by %f", names[name],
                          eye, i, step);
            }
            cr_expect_gt(lightness_seen(colour_from_hex(UNREACHED_RGB), eye) - last, 0.1, "%s", names[name]);
        }
}

Test(bands, they_end_at_the_limit_or_soon_after_the_longest_time) {
    Breaks breaks = bands_even_breaks(47, 47);
    cr_expect(breaks.count == 5 && breaks.minutes[3] == 40 && breaks.minutes[4] == 47);
    g_autoptr(MadeSurface) on_foot = made_surface(.anchor_count = 1, .max_minutes = 120); // 29.25 minutes
    anchors_cap(on_foot);
    breaks = bands_even_breaks(bands_longest_minutes(on_foot), 120);
    cr_expect(breaks.count == 6 && breaks.minutes[5] == 30);
}
