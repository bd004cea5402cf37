#include "osm/town.h"

Test(paths, a_walk_in_hops_passes_its_stops) {
    g_autoptr(TestFeed) feed =
        test_feed("stop near at A+90; stop far at A+180; stop off at A-50; trip t: Y 8:00, Z 8:30");
    g_autoptr(BynineNetwork) network = test_network(feed);
    g_autoptr(BynineOptions) options = test_options(METRE_A_SECOND "--walk-hop 100m");
    Walking *walking = walking_new(network, options);
    g_autoptr(Walker) walker = walker_new(walking);
    g_autoptr(GArray) path = walker_path(walker, town_at(0, 0), town_at(0, 250), 2000);
    cr_assert_eq(path->len, 4);
    for (guint i = 0; i < path->len; i++)
        cr_expect_lt(geo_distance_m(g_array_index(path, Coordinate, i), town_at(0, MIN(90 * i, 250))), .01);
    g_autoptr(GArray) too_long = walker_path(walker, town_at(0, 0), town_at(0, 250), 200);
    cr_expect_eq(too_long->len, 2);
    walking_free(walking);
}

enum { SIDE = 30, STOP_COUNT = SIDE * SIDE };

// Of a walker that has seen other walks, against one that has not.
static void expect_as_if_new(const Walking *walking, Walker *used, Coordinate from, double limit_m,
                             const Tree *targets) {
    g_autoptr(Walker) fresh = walker_new(walking);
    const Hit *expected, *hits;
    uint32_t count = walker_lengths(fresh, (Spot){&from, 1}, limit_m, targets, &expected);
    cr_assert(count > 0 && walker_lengths(used, (Spot){&from, 1}, limit_m, targets, &hits) == count);
    for (uint32_t i = 0; i < count; i++)
        cr_assert(hits[i].id == expected[i].id && hits[i].metres == expected[i].metres);
}

Test(hops, what_is_remembered_serves_no_other_targets_or_limit_and_may_overflow) {
    Coordinate at[STOP_COUNT], shifted[STOP_COUNT];
    for (int i = 0; i < STOP_COUNT; i++) {
        div_t cell = div(i, SIDE);
        at[i] = town_at(10 * cell.rem, 10 * cell.quot);
        shifted[i] = town_at(10 * cell.rem + 200, 10 * cell.quot + 3);
    }
    g_autoptr(Tree) stops = tree_new(at, NULL, STOP_COUNT), others = tree_new(shifted, NULL, STOP_COUNT),
                    few = tree_new(at, NULL, SIDE);
    Walking walking = {
        .detour = 1, .hop_m = 300, .hop_stops = stops, .stop_at = at, .stop_count = STOP_COUNT};
    g_autoptr(Walker) walker = walker_new(&walking);
    expect_as_if_new(&walking, walker, at[0], 25, few);
    expect_as_if_new(&walking, walker, town_at(-280, 0), 600, few);
    expect_as_if_new(&walking, walker, town_at(-280, 0), 600, others);
    const Hit *hits;
    for (int round = 0; round < 2; round++) {
        uint32_t count = walker_lengths(walker, (Spot){at, 1}, 1000, others, &hits);
        cr_assert_eq(count, STOP_COUNT);
        for (uint32_t i = 0; i < count; i++)
            cr_assert_float_eq(hits[i].metres, geo_distance_m(at[0], shifted[hits[i].id]), 1);
    }
}
