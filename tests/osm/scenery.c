#include "scenery/scenery.h"
#include "osm/town.h"

static Scenery *scenery_of(const char *ways) {
    town_write(ways);
    g_autoptr(BynineOptions) options = test_options(IN_TOWN);
    Coordinate low = town_at(-1000, -1000), high = town_at(1000, 1000);
    BynineReport report = {0};
    Scenery *scenery = scenery_read(options, (Box){true, low.lon, low.lat, high.lon, high.lat}, &report);
    cr_assert_not_null(scenery, "%s", report.error);
    return scenery;
}

static bool covers(const Scenery *scenery, SceneryKind kind, double east_m, double north_m) {
    const SceneryLayer *layer = &scenery->layers[kind];
    Coordinate at = town_at(east_m, north_m);
    bool is_covered = false;
    for (uint32_t shape = 0; !is_covered && shape < layer->shape_count; shape++)
        for (uint32_t part = layer->first_part[shape]; part < layer->first_part[shape + 1]; part++)
            for (const Coordinate *a = layer->at + layer->first_coordinate[part], *b = a + 1;
                 b < layer->at + layer->first_coordinate[part + 1]; a++, b++)
                is_covered ^= (a->lat > at.lat) != (b->lat > at.lat) &&
                              at.lon < a->lon + (at.lat - a->lat) * (b->lon - a->lon) / (b->lat - a->lat);
    return is_covered;
}

Test(scenery, lines_are_sorted_by_kind_and_far_ones_left_out) {
    g_autoptr(Scenery) scenery =
        scenery_of("highway=motorway: 0,0 9,0; highway=secondary: 0,1 9,1; highway=residential: 0,2 9,2;"
                   "highway=footway: 0,3 9,3; waterway=river: 0,4 9,4; highway=primary tunnel=yes: 0,5 9,5;"
                   "highway=residential: 50000,0 50009,0");
    for (int kind = 0; kind < SCENERY_KIND_COUNT; kind++)
        cr_expect_eq(scenery->layers[kind].shape_count, kind >= SCENERY_FIRST_LINE, "kind %d", kind);
    cr_expect_lt(geo_distance_m(scenery->layers[SCENERY_STREET].at[1], town_at(9, 2)), .02);
}

#define LAKE_PIECES                                                                                          \
    ": 0,0 50000,0 50000,900; : 0,0 0,900 50000,900; leisure=park: 100,100 300,100 200,300 100,100;"

Test(scenery, a_lake_is_joined_from_its_pieces_however_far_they_reach) {
    g_autoptr(Scenery) scenery = scenery_of(LAKE_PIECES "type=multipolygon natural=water: 1 3 2");
    cr_expect(covers(scenery, SCENERY_WATER, 900, 500));
    cr_expect_not(covers(scenery, SCENERY_WATER, -100, 500));
    cr_expect_not(covers(scenery, SCENERY_WATER, 200, 200));
    cr_expect(covers(scenery, SCENERY_PARK, 200, 200));
}

Test(scenery, a_lake_that_the_extract_cuts_is_left_out) {
    g_autoptr(Scenery) scenery =
        scenery_of(LAKE_PIECES "type=multipolygon natural=water: 1 3; type=multipolygon natural=water: 3 99");
    cr_expect_eq(scenery->layers[SCENERY_WATER].shape_count, 0);
}

#define ISLAND "natural=coastline: -100,-600 100,-600 0,-400 -100,-600"

Test(scenery, the_sea_lies_to_the_right_of_the_coastline) {
    g_autoptr(Scenery) south =
        scenery_of("natural=coastline: 0,0 2000,0 9000,0; natural=coastline: -9000,0 -2000,0 0,0;" ISLAND);
    cr_expect(covers(south, SCENERY_WATER, 900, -900));
    cr_expect_not(covers(south, SCENERY_WATER, 900, 900));
    cr_expect_not(covers(south, SCENERY_WATER, 0, -500));
    g_autoptr(Scenery) north = scenery_of("natural=coastline: 9000,0 2000,0 -2000,0 -9000,0");
    cr_expect(covers(north, SCENERY_WATER, 900, 900));
    cr_expect_not(covers(north, SCENERY_WATER, 900, -900));
    g_autoptr(Scenery) around = scenery_of(ISLAND);
    cr_expect(covers(around, SCENERY_WATER, 900, 900));
    cr_expect_not(covers(around, SCENERY_WATER, 0, -500));
}
