// The input is an .osm.pbf file. Most seeds are not compressed, so that changes get past the checksum.
#include "fuzz.h"
#include "osm/search.h"
#include "scenery/scenery.h"

static void walk_between(const Streets *streets, Coordinate from, Coordinate to) {
    Link start = link_find(streets, from, NONE), end = link_find(streets, to, start.edge);
    if (start.edge == NONE || end.edge == NONE)
        return;
    g_autoptr(StreetSearch) search = street_search_new(streets);
    street_search_run(search, &end, street_limit_mm(5000), NULL, NULL);
    int32_t back_mm = street_search_mm(search, &start);
    street_search_run(search, &start, street_limit_mm(5000), NULL, NULL);
    assert(street_search_mm(search, &end) == back_mm);
    g_autoptr(GArray) path = g_array_new(FALSE, FALSE, sizeof(Coordinate));
    if (back_mm != OUT_OF_RANGE_MM)
        street_search_path(search, &end, path);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_write("streets", data, size);
    g_autoptr(BynineOptions) options = fuzz_options();
    options->osm_path = g_strdup("streets");
    static Area area;
    Box box = {true, -79.1, 42.9, -78.9, 43.1};
    area_add_box(&area, box);

    BynineReport report = fuzz_report();
    g_autoptr(Streets) streets = streets_read(options, &area, &(Budget){1 << 28, 1 << 28, false}, &report);
    fuzz_check_outcome(&report, streets);
    if (streets)
        walk_between(streets, (Coordinate){43, -79}, (Coordinate){43.002, -78.998});

    report = fuzz_report();
    g_autoptr(Scenery) scenery = scenery_read(options, box, &report);
    fuzz_check_outcome(&report, scenery);
    return 0;
}
