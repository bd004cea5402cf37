// The streets of a question, and where its stops and spots are linked to them.
#pragma once

#include "osm/link.h"
#include "walk/nearby.h"
#include "walk/spots.h"

// One for each distinct position.
struct Sites {
    Streets *streets;
    uint32_t count;
    uint32_t stop_count; // those of stops come first
    Coordinate *at;
    Position *positions;
    Link *links;
    GHashTable *by_position; // a set of those positions
    uint32_t *of_stop;       // each stop's site
    uint32_t network_stop_count;
    Nearby nearby;
};

// Reads the streets that a walk from any of the coordinates can touch. The first `stop_count` are of stops.
Sites *sites_new(const BynineOptions *options, const GArray *at, uint32_t stop_count, Budget *budget,
                 BynineReport *report);
void sites_free(Sites *sites);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sites, sites_free)

// NONE if it is none of the sites.
static inline uint32_t sites_find(const Sites *sites, const Position *position) {
    const Position *found = g_hash_table_lookup(sites->by_position, position);
    return found ? found - sites->positions : NONE;
}

// Most trees are of stops, whose sites need no search.
static inline uint32_t sites_find_entry(const Sites *sites, const TreeEntry *entry) {
    bool is_stop = entry->id < sites->network_stop_count &&
                   geo_chord2(sites->positions[sites->of_stop[entry->id]], entry->position) == 0;
    return is_stop ? sites->of_stop[entry->id] : sites_find(sites, &entry->position);
}

// Of any coordinate.
Link sites_link(const Sites *sites, Coordinate at);
