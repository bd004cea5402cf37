#include "render/surfaces.h"

#include "render/pixels/extent.h"
#include "render/pixels/pixels.h"
#include "surface/anchors.h"

#include <stdlib.h>

#define OR(value, fallback) ((value) ? (value) : (fallback))

Coordinate moved(Coordinate from, double east_m, double north_m) {
    double degrees_per_m = 180 / G_PI / EARTH_RADIUS_M;
    return (Coordinate){from.lat + north_m * degrees_per_m,
                        remainder(from.lon + east_m * degrees_per_m / cos(from.lat * G_PI / 180), 360)};
}

static void serve(Surface *surface, uint32_t anchor, GRand *random) {
    int ride = g_rand_int_range(random, MINUTE, surface->max_minutes * MINUTE);
    int headway = g_rand_int_range(random, 2, 30), phase = g_rand_int_range(random, 0, headway);
    int last_minute = g_rand_int_range(random, 0, 4 * surface->window_minutes);
    float *seconds = surface->seconds + (size_t)anchor * (size_t)surface->window_minutes;
    for (int minute = 0; minute <= MIN(last_minute, surface->window_minutes - 1); minute++)
        seconds[minute] = (float)(ride + (headway - 1 - (minute + phase) % headway) * MINUTE);
}

Surface *make_surface(Recipe recipe) {
    Coordinate centre = recipe.centre.lat ? recipe.centre : TORONTO;
    uint32_t count = OR(recipe.anchor_count, 150);
    int window = OR(recipe.window, 1), percentile = OR(recipe.percentile, 50);
    double spread_m = OR(recipe.spread_m, 8000);
    g_autoptr(GTimeZone) zone = g_time_zone_new_identifier("America/Toronto");
    Surface *surface = g_new(Surface, 1);
    *surface =
        (Surface){.anchor_count = count,
                  .anchors = g_new(Anchor, count),
                  .seconds = g_new(float, (size_t)count *(size_t)window),
                  .seconds_per_m = 1.3 * 3.6 / 4,
                  .window_minutes = window,
                  .sample_count = window,
                  .threads = 2,
                  .percentile = percentile,
                  .rank = (percentile * window + 99) / 100,
                  .top_rank = (percentile * window + 99) / 100,
                  .max_minutes = OR(recipe.max_minutes, 60),
                  .place = g_new(Place, 1),
                  .has_rides = count > 1,
                  .arriving = true,
                  .time = g_date_time_new(zone, 2026, 7, 8, 9, 0, 0),
                  .assumptions = "walking in straight lines times 1.3 at 4 km/h, up to 2 km at either end "
                                 "and 500 m between rides, 60 s to change, at most 60 minutes"};
    *surface->place = (Place){1, &surface->anchors[0].at, "Queen"};
    for (size_t i = 0; i < (size_t)count * (size_t)window; i++)
        surface->seconds[i] = i < (size_t)window ? 0 : INFINITY;
    g_autoptr(GRand) random = g_rand_new_with_seed(count);
    surface->anchors[0] = (Anchor){centre, OR(recipe.radius_m, 1500)};
    for (uint32_t i = 1; i < count; i++) {
        double east_m = g_rand_double_range(random, -spread_m, spread_m);
        double north_m = g_rand_double_range(random, -spread_m, spread_m);
        surface->anchors[i] = (Anchor){moved(centre, east_m, north_m), surface->anchors[0].radius_m};
        serve(surface, i, random);
    }
    anchors_cap(surface);
    return surface;
}

void made_surface_free(Surface *surface) {
    g_date_time_unref(surface->time);
    g_free(surface->place);
    g_free(surface->seconds);
    g_free(surface->anchors);
    g_free(surface);
}

View frame_reached(const Surface *surface, int width, int height) {
    return bounds_view(extent_reached(surface, surface->max_minutes - 1), width, height);
}

static int compare_doubles(const void *a, const void *b) {
    return COMPARE(*(const double *)a, *(const double *)b);
}

double pixel_seconds(const Surface *surface, const View *view, int x, int y) {
    Coordinate at = view_coordinate(view, (Point){x + 0.5, y + 0.5});
    size_t window = (size_t)surface->window_minutes;
    g_autofree double *times = g_new(double, window);
    for (size_t minute = 0; minute < window; minute++)
        times[minute] = INFINITY;
    for (uint32_t i = 0; i < surface->anchor_count; i++) {
        const Anchor *anchor = &surface->anchors[i];
        if (fabs(at.lat - anchor->at.lat) * (G_PI / 180) * EARTH_RADIUS_M > anchor->radius_m)
            continue;
        double metres = geo_distance_m(at, anchor->at);
        for (size_t minute = 0; metres <= anchor->radius_m && minute < window; minute++)
            times[minute] =
                MIN(times[minute], surface->seconds[i * window + minute] + metres * surface->seconds_per_m);
    }
    qsort(times, window, sizeof *times, compare_doubles);
    double seconds = times[surface->rank - 1];
    return floor(ceil(seconds) / MINUTE) <= surface->max_minutes ? seconds : INFINITY;
}

GArray *raster_minutes(const Surface *surface, const View *view) {
    g_autoptr(BynineReport) report = test_report();
    g_autoptr(Pixels) pixels = pixels_read(surface, view, report);
    cr_assert_not_null(pixels, "%s", report->error);
    const float *seconds = pixels->first;
    GArray *minutes = g_array_new(FALSE, FALSE, sizeof(int));
    for (int i = 0; i < view->width * view->height; i++) {
        int whole = isinf(seconds[i]) ? -1 : (int)ceilf(seconds[i]) / MINUTE;
        g_array_append_val(minutes, whole);
    }
    return minutes;
}
