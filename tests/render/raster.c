#include "render/pixels/pixels.h"

#include "render/pixels/cull.h"
#include "render/surfaces.h"
#include "surface/anchors.h"

// Fewer than 1 pixel in 10,000 may fall on the other side of a minute's edge or of a walk's limit.
static void expect_exact(const Surface *surface, int width, int height) {
    View view = frame_reached(surface, width, height);
    g_autoptr(GArray) minutes = raster_minutes(surface, &view);
    int reached = 0, wrong = 0;
    for (int i = 0; i < width * height; i++) {
        double seconds = pixel_seconds(surface, &view, i % width, i / width);
        int expected = isfinite(seconds) ? (int)ceil(seconds) / MINUTE : -1;
        reached += expected >= 0;
        wrong += g_array_index(minutes, int, i) != expected;
    }
    cr_expect_gt(reached, width * height / 10);
    cr_expect_lt(wrong * 10000, reached, "%d of %d reached pixels differ", wrong, reached);
}

Test(raster, one_departure_equals_the_plain_computation) {
    g_autoptr(MadeSurface) surface = made_surface(.window = 1);
    expect_exact(surface, 397, 301);
}

Test(raster, a_window_gives_each_pixel_the_percentile_of_its_own_times) {
    static const int cases[][2] = {{2, 50}, {7, 75}, {60, 1}, {60, 50}, {60, 100}, {131, 25}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(MadeSurface) surface = made_surface(.window = cases[i][0], .percentile = cases[i][1]);
        expect_exact(surface, 163, 150);
    }
}

Test(raster, the_antimeridian_is_nothing_special) {
    g_autoptr(MadeSurface) surface = made_surface(.centre = {-16.8, 179.99}, .window = 5);
    expect_exact(surface, 300, 300);
}

Test(raster, distances_hold_in_the_far_north) {
    g_autoptr(MadeSurface) surface = made_surface(.centre = {70, 19});
    expect_exact(surface, 300, 300);
}

Test(raster, distances_hold_across_a_country_and_a_days_walk) {
    g_autoptr(MadeSurface) surface = made_surface(.centre = {65, 15}, .anchor_count = 60, .spread_m = 600e3,
                                                  .radius_m = 70e3, .max_minutes = 1440);
    expect_exact(surface, 400, 400);
}

Test(raster, thousands_of_stops_may_crowd_a_patch) {
    g_autoptr(MadeSurface) surface =
        made_surface(.anchor_count = 12000, .spread_m = 2000, .radius_m = 300, .window = 64);
    expect_exact(surface, 16, 16);
}

Test(raster, many_samples_hold_on_any_ground) {
    static const Recipe recipes[] = {
        {.window = 65, .percentile = 1, .centre = {-16.8, 179.99}},
        {.window = 600, .percentile = 90, .spread_m = 3000},
        {.window = 1001, .percentile = 100, .centre = {70, 19}, .spread_m = 3000},
        {.window = 80, .anchor_count = 200, .spread_m = 600e3, .radius_m = 70e3, .max_minutes = 1440}};
    for (size_t i = 0; i < G_N_ELEMENTS(recipes); i++) {
        g_autoptr(MadeSurface) surface = make_surface(recipes[i]);
        expect_exact(surface, 70, 45);
    }
}

static bool count_anchors(void *count, const Block *block) {
    *(uint32_t *)count = block->count;
    return false;
}

Test(raster, a_stop_that_is_later_by_a_fraction_of_a_second_is_kept_where_costs_decide) {
    g_autoptr(MadeSurface) surface = made_surface(.anchor_count = 2);
    surface->anchors[1].at = TORONTO;
    surface->seconds[1] = 0.8F;
    View view = frame_reached(surface, 101, 101);
    g_autoptr(Culler) culler = culler_new(surface);
    for (uint32_t expected = 1, count = 0; expected <= 2; expected++) {
        surface->outcomes = expected == 2 ? &(Outcome){0} : NULL;
        culler_run(culler, &view, (Rectangle){60, 60, 1, 1}, count_anchors, &count);
        cr_expect_eq(count, expected);
    }
}

// Two stops side by side take turns. Neither has a median, but the ground between them does.
Test(raster, stops_that_take_turns_reach_a_percentile_together) {
    g_autoptr(MadeSurface) surface = made_surface(.anchor_count = 3, .window = 4);
    surface->anchors[1].at = moved(TORONTO, 4000, 0);
    surface->anchors[2].at = moved(TORONTO, 4200, 0);
    const float turns[] = {600, INFINITY, INFINITY, INFINITY, INFINITY, INFINITY, 600, INFINITY};
    memcpy(surface->seconds + 4, turns, sizeof turns);
    anchors_cap(surface);
    View view = frame_reached(surface, 200, 100);
    Point between = view_point(&view, moved(TORONTO, 4100, 0));
    cr_assert(between.x > 0 && between.x < view.width, "the view leaves the stops out");
    g_autoptr(GArray) minutes = raster_minutes(surface, &view);
    int at = (int)between.y * view.width + (int)between.x;
    cr_expect_eq(g_array_index(minutes, int, at), 12); // 600 s, and 100 to 150 m at 1.17 s a metre
}

Test(raster, any_number_of_stops_may_tie) {
    g_autoptr(MadeSurface) surface = made_surface(.anchor_count = 200, .window = 60);
    for (uint32_t i = 0; i < surface->anchor_count; i++)
        surface->anchors[i] = surface->anchors[0];
    memset(surface->seconds, 0, sizeof(float) * surface->anchor_count * 60);
    expect_exact(surface, 20, 20);
}
