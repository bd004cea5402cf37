#include "walk/nearby.h"

#include "base/groups.h"
#include "base/parallel.h"
#include "osm/search.h"
#include "walk/sites.h"

#include <stdatomic.h>

enum { CHUNK_SIZE = 64, MOST_LINKS = 1 << 26, BYTES_TO_BUILD_A_LINK = 32, BUDGET_SHARE = 4 };

typedef struct {
    uint32_t site;
    NearbyStop stop;
} Found;

typedef struct {
    StreetSearch *search;
    Hit *hits;
} Worker;

typedef struct {
    const Sites *sites;
    double limit_m;
    const Tree *tree; // of the sites in the table
    Worker *workers;
    GArray **chunks; // what is Found from each run of CHUNK_SIZE entries of the tree
    uint64_t most_links;
    atomic_uint_fast64_t link_count;
} Build;

static void find_from(const Build *build, Worker *worker, uint32_t stop, GArray *found) {
    const Link *links = build->sites->links;
    street_search_run(worker->search, &links[stop], street_limit_mm(build->limit_m), NULL, NULL);
    for (uint32_t i =
             tree_find_entries(build->tree, build->sites->positions[stop], build->limit_m, worker->hits);
         i--;) {
        uint32_t site = build->tree->entries[worker->hits[i].id].id;
        int32_t mm =
            links[site].edge == NONE ? OUT_OF_RANGE_MM : street_search_mm(worker->search, &links[site]);
        if (mm != OUT_OF_RANGE_MM)
            g_array_append_vals(found, &(Found){site, {stop, mm}}, 1);
    }
}

static bool find_chunk(void *context, size_t chunk, unsigned index) {
    Build *build = context;
    Worker *worker = &build->workers[index];
    if (!worker->search)
        *worker = (Worker){street_search_new(build->sites->streets), g_new(Hit, build->tree->count + 1)};
    GArray *found = build->chunks[chunk] = g_array_new(FALSE, FALSE, sizeof(Found));
    for (size_t entry = chunk * CHUNK_SIZE; entry < MIN((chunk + 1) * CHUNK_SIZE, build->tree->count);
         entry++) {
        uint32_t site = build->tree->entries[entry].id;
        if (site < build->sites->stop_count && build->sites->links[site].edge != NONE)
            find_from(build, worker, site, found);
    }
    return atomic_fetch_add(&build->link_count, found->len) + found->len <= build->most_links;
}

static void sort_by_site(GBytes **parts, GArray *const *chunks, size_t chunk_count, uint32_t site_count) {
    uint32_t *first = groups_new(site_count);
    for (size_t chunk = 0; chunk < chunk_count; chunk++)
        for (guint i = 0; i < chunks[chunk]->len; i++)
            groups_count(first, g_array_index(chunks[chunk], Found, i).site);
    size_t count = groups_seal(first, site_count);
    NearbyStop *stops = g_new(NearbyStop, count + 1);
    for (size_t chunk = 0; chunk < chunk_count; chunk++) {
        for (guint i = 0; i < chunks[chunk]->len; i++) {
            const Found *found = &g_array_index(chunks[chunk], Found, i);
            stops[groups_place(first, found->site)] = found->stop;
        }
    }
    parts[0] = g_bytes_new_take(first, (site_count + 1) * sizeof *first);
    parts[1] = g_bytes_new_take(stops, count * sizeof *stops);
}

static bool build_parts(Nearby *nearby, const Sites *sites, uint32_t site_count, unsigned threads,
                        uint64_t most_links) {
    size_t chunk_count = (site_count + CHUNK_SIZE - 1) / CHUNK_SIZE;
    g_autoptr(Tree) tree = tree_new(sites->at, NULL, site_count);
    g_autofree Worker *workers = g_new0(Worker, threads);
    g_autofree GArray **chunks = g_new0(GArray *, chunk_count);
    Build build = {sites, nearby->limit_m, tree, workers, chunks, most_links, 0};
    bool fits = parallel_for(threads, chunk_count, find_chunk, &build);
    if (fits)
        sort_by_site(nearby->parts, chunks, chunk_count, site_count);
    for (size_t chunk = 0; chunk < chunk_count; chunk++)
        g_clear_pointer(&chunks[chunk], g_array_unref);
    for (unsigned i = 0; i < threads; i++) {
        street_search_free(workers[i].search);
        g_free(workers[i].hits);
    }
    return fits;
}

void nearby_init(Nearby *nearby, const Sites *sites, uint32_t site_count, const BynineOptions *options,
                 Budget *budget) {
    *nearby = (Nearby){.limit_m = walk_longest_m(options)};
    uint64_t most_links = MIN(MOST_LINKS, budget->left_bytes / BUDGET_SHARE / BYTES_TO_BUILD_A_LINK);
    CacheKey key = sites->streets->key;
    cache_key_add(&key, sites->at, site_count * sizeof *sites->at);
    cache_key_add(&key, (double[]){sites->stop_count, nearby->limit_m}, 2 * sizeof(double));
    if (options->no_cache || !cache_get(key, nearby->parts, G_N_ELEMENTS(nearby->parts))) {
        if (!build_parts(nearby, sites, site_count, options->threads, most_links))
            return;
        if (!options->no_cache)
            cache_put(key, nearby->parts, G_N_ELEMENTS(nearby->parts));
    }
    if (g_bytes_get_size(nearby->parts[1]) > most_links * sizeof(NearbyStop))
        return;
    budget->left_bytes -= g_bytes_get_size(nearby->parts[1]);
    nearby->site_count = site_count;
    nearby->first = g_bytes_get_data(nearby->parts[0], NULL);
    nearby->stops = g_bytes_get_data(nearby->parts[1], NULL);
}

void nearby_clear(Nearby *nearby) {
    for (size_t part = 0; part < G_N_ELEMENTS(nearby->parts); part++)
        g_bytes_unref(nearby->parts[part]);
}
