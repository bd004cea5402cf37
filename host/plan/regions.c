#include "plan/regions.h"

enum {
    PLAN_COST_IN_SOURCES = 1000, // building a plan costs about as much as sweeping this many sources over it
    STOPS_PER_CONNECTION = 25,   // and this many stops outside its reach as much as one connection inside
    SHARED_REACH_M_PER_MINUTE = 300, // sources this close, for each minute of the limit, reach much the same
    BIN_COUNT = 64,
};

typedef struct {
    Reach *reach;
    Spots sources;
    const Tree *sinks;
    GArray *regions;
} Search;

static void region_clear(void *data) {
    Region *region = data;
    g_array_unref(region->sources);
    g_array_unref(region->sinks);
}

static GArray *ids_of(const TreeEntry *entries, uint32_t count) {
    GArray *ids = g_array_sized_new(FALSE, FALSE, sizeof(uint32_t), count);
    for (uint32_t i = 0; i < count; i++)
        g_array_append_val(ids, entries[i].id);
    return ids;
}

static double cost_of(const Search *search, const TreeEntry *entries, uint32_t count) {
    g_autoptr(GArray) ids = ids_of(entries, count);
    double connections = (double)reach_find(search->reach, search->sources, (uint32_t *)ids->data, count);
    double overhead = (double)search->reach->lines->timetable->stop_count / STOPS_PER_CONNECTION;
    return (connections + overhead) * PLAN_COST_IN_SOURCES + connections * count;
}

// Cuts across the widest axis where the sources are sparsest, which is between cities. Returns the number on
// the first side, or 0 if no cut is worth trying.
static uint32_t cut(TreeEntry *entries, uint32_t count, int max_minutes) {
    Extent extent = tree_widest_extent(entries, count);
    if ((extent.high - extent.low) * EARTH_RADIUS_M <= max_minutes * SHARED_REACH_M_PER_MINUTE)
        return 0;
    double bins_per_unit = (BIN_COUNT - 1) / (extent.high - extent.low);
    uint32_t bins[BIN_COUNT] = {0};
    for (uint32_t i = 0; i < count; i++)
        bins[(int)((entries[i].position.axis[extent.axis] - extent.low) * bins_per_unit)]++;
    int sparsest = BIN_COUNT / 2;
    for (int step = 1; step < BIN_COUNT / 4; step++)
        for (int bin = BIN_COUNT / 2 - step; bin <= BIN_COUNT / 2 + step; bin += 2 * step)
            if (bins[bin] < bins[sparsest])
                sparsest = bin;

    g_autofree TreeEntry *beyond = g_new(TreeEntry, count);
    uint32_t near_count = 0, beyond_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if ((entries[i].position.axis[extent.axis] - extent.low) * bins_per_unit < sparsest)
            entries[near_count++] = entries[i];
        else
            beyond[beyond_count++] = entries[i];
    }
    memcpy(entries + near_count, beyond, beyond_count * sizeof *beyond);
    return near_count;
}

// `cost` is that of one region for all these sources, or 0 if it is not known yet.
static void divide(Search *search, TreeEntry *entries, uint32_t count, double cost) {
    uint32_t half = cut(entries, count, search->reach->lines->timetable->question->max_minutes);
    if (half) {
        double first_cost = cost_of(search, entries, half),
               second_cost = cost_of(search, entries + half, count - half);
        if (first_cost + second_cost < (cost ?: cost_of(search, entries, count))) {
            divide(search, entries, half, first_cost);
            divide(search, entries + half, count - half, second_cost);
            return;
        }
    }
    Region region = {.sources = ids_of(entries, count), .first_source = NONE};
    for (uint32_t i = 0; i < count; i++) {
        region.first_source = MIN(region.first_source, entries[i].id);
        region.last_source = MAX(region.last_source, entries[i].id);
    }
    const uint32_t *list = (uint32_t *)region.sources->data;
    region.connection_count = reach_find(search->reach, search->sources, list, count);
    region.sinks = reach_sinks(search->reach, search->sources, list, count, search->sinks);
    g_array_append_val(search->regions, region);
}

GArray *regions_find(Reach *reach, Spots sources, const Tree *sinks) {
    Search search = {reach, sources, sinks, g_array_new(FALSE, FALSE, sizeof(Region))};
    g_array_set_clear_func(search.regions, region_clear);
    g_autoptr(Tree) tree = tree_new(sources.at, NULL, sources.count);
    divide(&search, tree->entries, tree->count, 0);
    return search.regions;
}
