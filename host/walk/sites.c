#include "walk/sites.h"

#include "base/parallel.h"

enum { CHUNK_SIZE = 256 };

static guint hash_position(const void *position) {
    uint64_t bits[3];
    memcpy(bits, position, sizeof bits);
    return (guint)((bits[0] + 3 * bits[1] + 5 * bits[2]) * 0x9e3779b97f4a7c15 >> 32);
}

static gboolean is_same_position(const void *a, const void *b) {
    return geo_chord2(*(const Position *)a, *(const Position *)b) == 0;
}

typedef struct {
    Sites *sites;
    uint32_t first, end;
} Linking;

static bool link_chunk(void *context, size_t chunk, G_GNUC_UNUSED unsigned worker) {
    const Linking *linking = context;
    Sites *sites = linking->sites;
    size_t first = linking->first + chunk * CHUNK_SIZE;
    for (size_t i = first; i < MIN(first + CHUNK_SIZE, linking->end); i++)
        sites->links[i] = link_find(sites->streets, sites->at[i], NONE);
    return true;
}

static void link_sites(Sites *sites, uint32_t first, uint32_t end, unsigned threads) {
    parallel_for(threads, (end - first + CHUNK_SIZE - 1) / CHUNK_SIZE, link_chunk,
                 &(Linking){sites, first, end});
}

static void link_stops(Sites *sites, const BynineOptions *options) {
    size_t bytes = sites->stop_count * sizeof(Link);
    CacheKey key = sites->streets->key;
    cache_key_add(&key, sites->at, sites->stop_count * sizeof *sites->at);
    g_autoptr(GBytes) links = NULL;
    if (!options->no_cache && bytes && cache_get(key, &links, 1)) {
        memcpy(sites->links, g_bytes_get_data(links, NULL), bytes);
        return;
    }
    link_sites(sites, 0, sites->stop_count, options->threads);
    links = g_bytes_new_static(sites->links, bytes);
    if (!options->no_cache)
        cache_put(key, &links, 1);
}

// Returns its site.
static uint32_t add_site(Sites *sites, Coordinate at) {
    Position *position = &sites->positions[sites->count];
    *position = geo_position(at);
    uint32_t site = sites_find(sites, position);
    if (site != NONE)
        return site;
    g_hash_table_add(sites->by_position, position);
    sites->at[sites->count] = at;
    return sites->count++;
}

Sites *sites_new(const BynineOptions *options, const GArray *at, uint32_t stop_count, Budget *budget,
                 BynineReport *report) {
    // A walk may end at a pixel, whose link may lead to an island that must be seen whole.
    g_autofree Area *area = g_new0(Area, 1);
    area_add_around(area, (Coordinate *)at->data, at->len, walk_longest_m(options) + MAX_LINK_M + ISLAND_M);
    Streets *streets = streets_read(options, area, budget, report);
    if (!streets)
        return NULL;
    Sites *sites = g_new(Sites, 1);
    *sites = (Sites){.streets = streets,
                     .at = g_new(Coordinate, at->len + 1),
                     .positions = g_new(Position, at->len + 1),
                     .links = g_new(Link, at->len + 1),
                     .by_position = g_hash_table_new(hash_position, is_same_position),
                     .of_stop = g_new(uint32_t, stop_count),
                     .network_stop_count = stop_count};
    for (uint32_t stop = 0; stop < stop_count; stop++)
        sites->of_stop[stop] = add_site(sites, g_array_index(at, Coordinate, stop));
    sites->stop_count = sites->count;
    for (guint i = stop_count; i < at->len; i++)
        add_site(sites, g_array_index(at, Coordinate, i));
    link_stops(sites, options);
    link_sites(sites, sites->stop_count, sites->count, options->threads);
    return sites;
}

void sites_free(Sites *sites) {
    if (!sites)
        return;
    streets_free(sites->streets);
    g_hash_table_unref(sites->by_position);
    nearby_clear(&sites->nearby);
    g_free(sites->positions);
    g_free(sites->links);
    g_free(sites->of_stop);
    g_free(sites->at);
    g_free(sites);
}

Link sites_link(const Sites *sites, Coordinate at) {
    Position position = geo_position(at);
    uint32_t site = sites_find(sites, &position);
    return site != NONE ? sites->links[site] : link_find(sites->streets, at, NONE);
}
