#include "walk/streets.h"

#include "base/groups.h"
#include "osm/search.h"

struct StreetWalker {
    const Walking *walking;
    StreetSearch *search;
    int32_t *stop_mm; // by site of a stop: what the table says of the walk at hand, or OUT_OF_RANGE_MM
};

// The walks from one coordinate. Its search waits until a target needs it.
typedef struct {
    StreetWalker *walker;
    Link link;
    double limit_m;
    uint32_t tabled_site; // NONE if the table cannot help
    bool has_searched;
} Outing;

StreetWalker *street_walker_new(const Walking *walking) {
    const Sites *sites = walking->sites;
    StreetWalker *walker = g_new(StreetWalker, 1);
    *walker =
        (StreetWalker){walking, street_search_new(sites->streets), g_new(int32_t, sites->stop_count + 1)};
    for (uint32_t stop = 0; stop < sites->stop_count; stop++)
        walker->stop_mm[stop] = OUT_OF_RANGE_MM;
    return walker;
}

void street_walker_free(StreetWalker *walker) {
    if (!walker)
        return;
    street_search_free(walker->search);
    g_free(walker->stop_mm);
    g_free(walker);
}

static double street_metres(Outing *outing, uint32_t to) {
    const StreetWalker *walker = outing->walker;
    const Sites *sites = walker->walking->sites;
    bool is_tabled = outing->tabled_site != NONE && to < sites->stop_count;
    if (!is_tabled && !outing->has_searched) {
        street_search_run(walker->search, &outing->link, street_limit_mm(outing->limit_m), NULL, NULL);
        outing->has_searched = true;
    }
    int32_t mm = is_tabled ? walker->stop_mm[to] : street_search_mm(walker->search, &sites->links[to]);
    return mm == OUT_OF_RANGE_MM ? INFINITY : mm / 1000.;
}

static void show_table(const Outing *outing, bool is_shown) {
    const Nearby *nearby = &outing->walker->walking->sites->nearby;
    if (outing->tabled_site != NONE && nearby->stops)
        FOR_GROUP (near, nearby->stops, nearby->first, outing->tabled_site)
            outing->walker->stop_mm[near->stop] = is_shown ? near->mm : OUT_OF_RANGE_MM;
}

uint32_t street_walker_find(StreetWalker *walker, Coordinate from, double limit_m, const Tree *targets,
                            Hit *hits) {
    const Sites *sites = walker->walking->sites;
    Position position = geo_position(from);
    uint32_t start = sites_find(sites, &position);
    bool is_tabled = start < sites->nearby.site_count && limit_m <= sites->nearby.limit_m;
    Outing outing = {walker, sites_link(sites, from), limit_m, is_tabled ? start : NONE, false};
    show_table(&outing, true);
    uint32_t found = tree_find_entries(targets, position, limit_m, hits), count = 0;
    for (uint32_t i = 0; i < found; i++) {
        const TreeEntry *target = &targets->entries[hits[i].id];
        uint32_t site = sites_find_entry(sites, target);
        assert(site != NONE); // walking_cover was given every target
        double metres = hits[i].metres == 0 || outing.link.edge == NONE || sites->links[site].edge == NONE
                            ? geo_chord2_to_m(hits[i].metres) * walker->walking->detour
                            : street_metres(&outing, site);
        hits[count] = (Hit){metres, target->id};
        count += metres <= limit_m;
    }
    show_table(&outing, false);
    return count;
}

void street_walker_path(StreetWalker *walker, Coordinate from, Coordinate to, double limit_m, GArray *path) {
    Link start = sites_link(walker->walking->sites, from), end = sites_link(walker->walking->sites, to);
    if (start.edge == NONE || end.edge == NONE || geo_distance_m(from, to) == 0)
        return;
    street_search_run(walker->search, &start, street_limit_mm(limit_m), NULL, NULL);
    int32_t mm = street_search_mm(walker->search, &end);
    if (mm != OUT_OF_RANGE_MM && mm / 1000. <= limit_m)
        street_search_path(walker->search, &end, path);
}
