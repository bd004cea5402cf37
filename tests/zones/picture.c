#include "render/zones/tags.h"
#include "render/zones/tints.h"
#include "zones/run.h"

#define TWO_ZONES ZONED_STOPS "A,43,-79,1,Ash\nB,43.02,-79,2,Birch\n"
#define SOUTH_OF_43 "{\"type\":\"Polygon\",\"coordinates\":[[[-80,42],[-78,42],[-78,43],[-80,43],[-80,42]]]}"

static double northernmost(const json_t *feature) {
    const json_t *polygons = json_object_get(json_object_get(feature, "geometry"), "coordinates");
    const json_t *shell = json_array_get(json_array_get(polygons, 0), 0);
    double north = -90;
    for (size_t i = 0; i < json_array_size(shell); i++)
        north = fmax(north, json_number_value(json_array_get(json_array_get(shell, i), 1)));
    return north;
}

Test(zone_pictures, polygons_end_at_the_clip_and_at_the_box) {
    write_file("clip.json", SOUTH_OF_43);
    g_autoptr(Loaded) loaded = load_stops_alone(TWO_ZONES);
    const char *options[] = {"--clip clip.json", "--bbox -80,42,-78,43"};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        json_auto_t *features = zones_features(loaded, options[i]);
        cr_assert_eq(json_array_size(features), 1);
        cr_expect_eq(northernmost(json_array_get(features, 0)), 43);
    }
    cr_expect_not(try_zones(loaded, "--bbox 42,-80,43,-78", "zones.geojson"));
    expect_error(loaded->report, "no-zone-inside", "--bbox");
}

Test(zone_pictures, pixels_end_at_the_clip) {
    write_file("clip.json", SOUTH_OF_43);
    g_autoptr(Loaded) loaded = load_stops_alone(TWO_ZONES);
    write_zones(loaded, "--clip clip.json --transparent --size 300x300 --bbox -79.01,42.99,-78.99,43.01",
                "zones.png");
    expect_message(loaded->report, "overlay-bounds", "-79.0");
    cairo_surface_t *image = cairo_image_surface_create_from_png("zones.png");
    const uint32_t *pixels = (uint32_t *)cairo_image_surface_get_data(image);
    cr_expect_eq(pixels[148 * 300 + 150], 0);
    cr_expect_eq(pixels[151 * 300 + 150] >> 24, 255);
    cairo_surface_destroy(image);
}

Test(zone_pictures, markup_in_a_feed_stays_text) {
    g_autoptr(Loaded) loaded =
        load_feed(.stops = ZONED_STOPS "A,43,-79,<script>&,</svg><script>\nB,43.02,-79,\x1b\xff\n",
                  .fare_attributes = FARES "a,1,EUR\n");
    write_zones(loaded, "--from A --size 800x600 --credit '<script>'", "zones.svg");
    g_autoptr(Shell) run = run_shell("rsvg-convert zones.svg -o zones.png && ! grep script zones.svg");
    cr_expect_eq(run->status, 0, "%s%s", run->out, run->err);
    json_auto_t *features = zones_features(loaded, "");
    cr_expect_str_eq(feature_text(json_array_get(features, 0), "zone_id"), "<script>&");
}

Test(zone_pictures, only_ids_that_clash_get_their_feeds_name) {
    write_feed(.folder = "north", .stops = ZONED_STOPS "A,44,-79,10\nB,44.01,-79,2\n");
    write_feed(.stops = TWO_ZONES);
    g_autoptr(Loaded) loaded = load("north feed");
    g_autoptr(BynineOptions) options = bynine_options_new();
    g_autoptr(Zones) zones = zones_new(loaded->network, options, loaded->report);
    const char *labels[] = {"north:2", "10", "1", "feed:2"};
    cr_assert_eq(zones->count, G_N_ELEMENTS(labels));
    for (uint32_t i = 0; i < zones->count; i++)
        cr_expect_str_eq(zones->zones[i].label, labels[i]);
}

Test(zone_pictures, every_part_gets_a_label_even_one_too_small_to_hold_it) {
    // The zone "tiny" is hemmed in by four stops of "big", which also has an island.
    g_autoptr(Loaded) loaded =
        load_stops_alone(ZONED_STOPS "T,43,-79,tiny\nN,43.002,-79,big\nS,42.998,-79,big\n"
                                     "E,43,-78.997,big\nW,43,-79.003,big\nI,43,-78.8,big\n");
    g_autoptr(BynineOptions) options = bynine_options_new();
    g_autoptr(Zones) zones = zones_new(loaded->network, options, loaded->report);
    g_autoptr(Areas) areas = areas_new(zones, options, (Box){0}, loaded->report);
    View view = view_of_box((Box){true, -79.1, 42.9, -78.7, 43.1}, -79, 800, 600);
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, view.width, view.height);
    cairo_t *cairo = cairo_create(image);
    Typesetter typesetter = typesetter_start(1);
    g_auto(Labels) labels = labels_start(&typesetter, &view);
    TagCount count = tags_draw(zones, areas, NULL, &view, &labels, cairo);
    cr_expect(count.parts == 3 && count.untagged == 0, "%u parts, %u without a label", count.parts,
              count.untagged);
    typesetter_clear(&typesetter);
    cairo_destroy(cairo);
    cairo_surface_destroy(image);
}

Test(zone_pictures, the_key_gives_each_class_of_fares_its_distances) {
    enum { COUNT = 21 };
    ZonePrice to[COUNT];
    for (int i = 0; i < COUNT; i++)
        to[i] =
            (ZonePrice){i ? 1 + i * 0.1 : INFINITY, .nearest_m = i * 2000., .farthest_m = i * 2000. + 1000};
    g_autoptr(Tints) tints = tints_by_price(&(Zones){.count = COUNT}, &(Prices){.decimals = 2, .zones = to});
    cr_assert_eq(tints->key.count, 9);
    cr_expect_str_eq(tints->swatches[2].label, "1.50–1.70");
    cr_expect_str_eq(tints->swatches[2].detail, "10–15 km");
    cr_expect_str_eq(tints->swatches[8].label, "3.00");
    cr_expect_eq(tints_hex(tints->of_zone[5]), tints_hex(tints->swatches[2].colour));
    cr_expect_eq(tints_hex(tints->of_zone[0]), tints_hex(tints->key.other.colour));
}
