// The shader's pixels, the GeoJSON and the SVG, each against the nearest stop by the haversine formula.
#include "render/geometry/geos.h"
#include "zones/run.h"

enum { WIDTH = 400, HEIGHT = 300 };

typedef struct {
    const char *zone; // NULL beyond the reach
    double margin_m;  // the answer is the same at least this far around
} Truth;

typedef struct {
    const char *zone;
    uint32_t argb;
    const GEOSGeometry *area;
    const GEOSPreparedGeometry *prepared;
} Feature;

static double haversine_m(Coordinate a, Coordinate b) {
    const double radian = G_PI / 180;
    double share = pow(sin((a.lat - b.lat) * radian / 2), 2) +
                   cos(a.lat * radian) * cos(b.lat * radian) * pow(sin((a.lon - b.lon) * radian / 2), 2);
    return 2 * 6371008.8 * asin(sqrt(share));
}

// Of stops at one position, the first counts.
static Truth truth_at(const Feed *feed, Coordinate at, double reach_m) {
    g_autofree double *metres = g_new0(double, feed->stop_count);
    uint32_t best = 0;
    for (uint32_t i = 0; i < feed->stop_count; i++) {
        metres[i] = feed->stops[i].fare_zone ? haversine_m(at, feed->stops[i].at) : INFINITY;
        best = metres[i] < metres[best] ? i : best;
    }
    Truth truth = {NULL, fabs(reach_m - metres[best])};
    if (metres[best] > reach_m)
        return truth;
    truth.zone = feed_text(feed, feed->stops[best].fare_zone);
    for (uint32_t i = 0; i < feed->stop_count; i++) {
        bool rivals = feed->stops[i].fare_zone != feed->stops[best].fare_zone && metres[i] < 2 * reach_m;
        double apart_m = rivals ? haversine_m(feed->stops[i].at, feed->stops[best].at) : 0;
        if (apart_m > 0) // the distance to their bisector
            truth.margin_m = fmin(truth.margin_m, (pow(metres[i], 2) - pow(metres[best], 2)) / (2 * apart_m));
    }
    return truth;
}

static void expect_rfc_7946(Geos *geos, const GEOSGeometry *area) {
    cr_expect_eq(GEOSisValid_r(geos->context, area), 1);
    double west, east;
    GEOSGeom_getXMin_r(geos->context, area, &west);
    GEOSGeom_getXMax_r(geos->context, area, &east);
    cr_expect(west >= -180 && east <= 180);
    g_autoptr(GPtrArray) parts = geos_polygons(geos, area);
    for (guint i = 0; i < parts->len; i++) {
        char anticlockwise;
        const GEOSGeometry *shell = GEOSGetExteriorRing_r(geos->context, parts->pdata[i]);
        GEOSCoordSeq_isCCW_r(geos->context, GEOSGeom_getCoordSeq_r(geos->context, shell), &anticlockwise);
        cr_expect(anticlockwise);
    }
}

static GArray *read_features(Geos *geos, const json_t *list) {
    GArray *features = g_array_new(FALSE, FALSE, sizeof(Feature));
    GEOSGeoJSONReader *reader = GEOSGeoJSONReader_create_r(geos->context);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        g_autofree char *text = json_dumps(json_object_get(item, "geometry"), 0);
        const GEOSGeometry *area =
            geos_keep(geos, GEOSGeoJSONReader_readGeometry_r(geos->context, reader, text));
        cr_assert_not_null(area, "%s", geos->error);
        expect_rfc_7946(geos, area);
        Feature feature = {feature_text(item, "zone_id"),
                           0xff000000 | (uint32_t)strtoul(feature_text(item, "fill") + 1, NULL, 16), area,
                           GEOSPrepare_r(geos->context, area)};
        g_array_append_val(features, feature);
    }
    GEOSGeoJSONReader_destroy_r(geos->context, reader);
    return features;
}

static void expect_neighbours_to_differ(Geos *geos, const GArray *features) {
    const Feature *first = (Feature *)features->data;
    for (const Feature *one = first; one < first + features->len; one++) {
        for (const Feature *other = first; other < one; other++) {
            if (!GEOSPreparedIntersects_r(geos->context, one->prepared, other->area))
                continue;
            const GEOSGeometry *shared =
                geos_keep(geos, GEOSIntersection_r(geos->context, one->area, other->area));
            double area, length;
            GEOSArea_r(geos->context, shared, &area);
            GEOSLength_r(geos->context, shared, &length);
            cr_expect_lt(area, 1e-9, "%s and %s overlap", one->zone, other->zone);
            cr_expect(length < 1e-6 || one->argb != other->argb, "%s and %s look alike", one->zone,
                      other->zone);
        }
    }
}

static const Feature *feature_at(Geos *geos, const GArray *features, Coordinate at) {
    GEOSGeometry *point = GEOSGeom_createPointFromXY_r(geos->context, remainder(at.lon, 360), at.lat);
    const Feature *found = NULL;
    for (guint i = 0; i < features->len && !found; i++)
        if (GEOSPreparedIntersects_r(geos->context, g_array_index(features, Feature, i).prepared, point))
            found = &g_array_index(features, Feature, i);
    GEOSGeom_destroy_r(geos->context, point);
    return found;
}

static uint32_t pixel_of(cairo_surface_t *image, int x, int y) {
    cr_assert(cairo_image_surface_get_width(image) == WIDTH &&
              cairo_image_surface_get_height(image) == HEIGHT);
    return ((uint32_t *)cairo_image_surface_get_data(image))[y * WIDTH + x];
}

static void expect_nearest(const Loaded *loaded, double reach_m, Box box) {
    g_autofree char *reach = g_strdup_printf("--max-distance %gm", reach_m);
    g_autofree char *options = g_strdup_printf("%s --transparent --size %dx%d --bbox %f,%f,%f,%f", reach,
                                               WIDTH, HEIGHT, box.west, box.south, box.east, box.north);
    write_zones(loaded, options, "shader.png");
    write_zones(loaded, options, "zones.svg");
    g_autoptr(Shell) run = run_shell("rsvg-convert zones.svg -o svg.png");
    cr_assert_eq(run->status, 0, "%s", run->err);
    cairo_surface_t *png = cairo_image_surface_create_from_png("shader.png"),
                    *svg = cairo_image_surface_create_from_png("svg.png");
    g_autoptr(Geos) geos = geos_new();
    json_auto_t *list = zones_features(loaded, reach);
    g_autoptr(GArray) features = read_features(geos, list);
    expect_neighbours_to_differ(geos, features);

    View view = view_of_box(box, box.west, WIDTH, HEIGHT);
    int coloured = 0, wrong_polygons = 0, wrong_png = 0, wrong_svg = 0;
    for (int i = 0; i<WIDTH * HEIGHT; i += loaded->feed->stop_count> 100 ? 23 : 3) {
        int x = i % WIDTH, y = i / WIDTH;
        Coordinate at = view_coordinate(&view, (Point){x + 0.5, y + 0.5});
        Truth truth = truth_at(loaded->feed, at, reach_m);
        const Feature *feature = feature_at(geos, features, at);
        wrong_polygons += truth.margin_m > 1.1 && g_strcmp0(feature ? feature->zone : NULL, truth.zone) != 0;
        // Pictures are smoothed at the reach, and an SVG between zones too.
        uint32_t expected = feature ? feature->argb : 0, shaded = pixel_of(png, x, y);
        bool clear_of_edges = truth.margin_m > view_pixel_m(&view, y) + 1.1;
        wrong_png += (clear_of_edges || (shaded >> 24 == 255 && truth.margin_m > 1.1)) && shaded != expected;
        wrong_svg += clear_of_edges && pixel_of(svg, x, y) != expected;
        coloured += feature != NULL;
    }
    cr_expect_gt(coloured, 500);
    cr_expect(wrong_polygons + wrong_png + wrong_svg == 0, "of %d: %d wrong in GeoJSON, %d in PNG, %d in SVG",
              coloured, wrong_polygons, wrong_png, wrong_svg);
    for (guint i = 0; i < features->len; i++)
        GEOSPreparedGeom_destroy_r(geos->context, g_array_index(features, Feature, i).prepared);
    cairo_surface_destroy(png);
    cairo_surface_destroy(svg);
}

static void expect_nearest_of(const char *stops, double reach_m, Box box) {
    g_autoptr(Loaded) loaded = load_stops_alone(stops);
    expect_nearest(loaded, reach_m, box);
}

static char *scatter(Box box, int count, int zone_count) {
    g_autoptr(GRand) random = g_rand_new_with_seed(count);
    GString *stops = g_string_new(ZONED_STOPS);
    double east = box.east + (box.east < box.west ? 360 : 0);
    for (int i = 0; i < count; i++) {
        double lat = g_rand_double_range(random, box.south, box.north);
        g_string_append_printf(stops, "%d,%f,%f,%d\n", i, lat,
                               remainder(g_rand_double_range(random, box.west, east), 360), i % zone_count);
    }
    return g_string_free(stops, FALSE);
}

static void expect_nearest_in(Box box, int count, int zone_count, double reach_m) {
    g_autofree char *stops = scatter(box, count, zone_count);
    expect_nearest_of(stops, reach_m, box);
}

Test(nearest, at_70_north_where_a_degree_east_is_a_third_of_one_north) {
    expect_nearest_in((Box){true, 23, 69.8, 24.5, 70.2}, 60, 9, 5000);
}

Test(nearest, across_the_antimeridian) {
    expect_nearest_in((Box){true, 179.7, -17, -179.7, -16.6}, 40, 5, 5000);
}

Test(nearest, over_a_continent_where_no_plane_keeps_distances) {
    expect_nearest_in((Box){true, -10, 40, 40, 65}, 400, 30, 100000);
}

Test(nearest, in_tiles_of_the_smallest_textures) {
    g_setenv("BYNINE_GL_LIMITS", "minimum,texture=256", TRUE);
    expect_nearest_in((Box){true, 10, -0.1, 10.3, 0.1}, 90, 90, 1500);
}

Test(nearest, where_stops_outnumber_pixels) {
    g_autofree char *stops = scatter((Box){true, 10, 50, 10.002, 50.002}, 300, 7);
    expect_nearest_of(stops, 5000, (Box){true, 9.9, 49.95, 10.1, 50.05});
}

Test(nearest, of_one_stop) {
    expect_nearest_of(ZONED_STOPS "A,43,-79,1\n", 5000, (Box){true, -79.1, 42.95, -78.9, 43.05});
}

Test(nearest, of_stops_in_a_line) {
    Box box = {true, 9.9, -0.08, 10.1, 0.08};
    expect_nearest_of(ZONED_STOPS "A,-0.02,10,1\nB,0,10,2\nC,0.01,10,1\nD,0.05,10,3\n", 3000, box);
    expect_nearest_of(ZONED_STOPS "A,0,9.95,1\nB,0,10,2\nC,0,10.01,2\nD,0,10.05,3\n", 3000, box);
}

Test(nearest, on_a_grid_where_four_stops_share_every_corner) {
    g_autoptr(GString) stops = g_string_new(ZONED_STOPS);
    for (int i = 0; i < 144; i++) {
        div_t place = div(i, 12);
        g_string_append_printf(stops, "%d,45.%02d,7.%02d,%d\n", i, place.quot, place.rem,
                               (place.quot + place.rem) % 2);
    }
    expect_nearest_of(stops->str, 5000, (Box){true, 6.95, 44.97, 7.16, 45.14});
    expect_nearest_of(stops->str, 600, (Box){true, 6.95, 44.97, 7.16, 45.14});
}

Test(nearest, where_stops_centimetres_apart_give_a_zone_a_narrow_neck) {
    expect_nearest_of(ZONED_STOPS "A,43.6600001,0.021,1\nB,43.6600002,0.021,2\nC,43.6600002,0.0210002,1\n"
                                  "D,43.66,0.021,1\nE,43.66,0.0210003,4\n",
                      556, (Box){true, 0.013, 43.654, 0.029, 43.666});
}

Test(nearest, the_first_of_stops_at_one_position_gets_the_area) {
    g_autoptr(Loaded) loaded =
        load_stops_alone(ZONED_STOPS "A,43,-79,2\nB,43.0,-79.0,1\nC,43.03,-79,1\nD,43.02,-79,\n");
    expect_nearest(loaded, 5000, (Box){true, -79.1, 42.95, -78.9, 43.08});
    expect_message(loaded->report, "shared-position", "1 stop is", "\"B\" in zone 1, at \"A\" in zone 2");
    expect_message(loaded->report, "stops-without-zone", "1 of 4");
}

Test(nearest, in_go_transit) {
    g_autoptr(Loaded) loaded = load(shared_path("data/toronto/go-fares"));
    expect_nearest(loaded, 5000, (Box){true, -80.1, 43.2, -78.9, 44.1});
}
