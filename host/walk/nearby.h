// For the first so many sites, the stops within a walk along the streets. It only saves time: where points
// outnumber stops, one search from each stop takes the place of several from each point, and the cache spares
// later questions the searches between stops.
#pragma once

#include "osm/streets.h"

typedef struct {
    uint32_t stop; // a site
    int32_t mm;
} NearbyStop;

typedef struct {
    double limit_m;
    uint32_t site_count;   // 0 if there is no table
    const uint32_t *first; // by site; see base/groups.h
    const NearbyStop *stops;
    GBytes *parts[2]; // hold those
} Nearby;

struct Sites;

// Leaves the table out if it would take much of the budget.
void nearby_init(Nearby *nearby, const struct Sites *sites, uint32_t site_count, const BynineOptions *options,
                 Budget *budget);
void nearby_clear(Nearby *nearby);
