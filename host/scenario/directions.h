// Sorts a route's trips into its directions. Their stops decide, since many feeds have no direction_id.
#pragma once

#include "scenario/edit.h"

typedef struct {
    uint32_t trip;
    int32_t lead_seconds; // from its start until it leaves the direction's busiest stop
} Member;

typedef struct {
    GArray *members;
    uint64_t run_count; // of its trips, whatever their days
    bool overlaps;      // it runs along an earlier one, but misses that one's busiest stop
} Direction;

// The array owns its directions' members. Odd trips, such as a few to the depot, are in none of them.
GArray *directions_find(const Edit *edit, uint32_t route);
