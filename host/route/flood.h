// Finds the best arrival by vehicle at every stop, for ten starts at once. It agrees with route/search.h and
// does more arithmetic, but has almost no branch to mispredict and no load to wait for.
#pragma once

#include "route/wiring.h"

// One thread's scratch memory.
typedef struct Flood Flood;

// Riders set out on the Walks at up to ten starts, a minute apart.
typedef struct {
    const GArray *first_walks;
    int32_t start_seconds;
    int start_count;
    int32_t deadline_seconds; // no later arrival is of use
} FloodRequest;

uint64_t flood_bytes(const Wiring *wiring);
Flood *flood_new(const Wiring *wiring);
void flood_free(Flood *flood);

// Begins to lower each stop's ratings, which count from the window's first start. The arguments outlive the
// flood's advances.
void flood_start(Flood *flood, const FloodRequest *request, Ratings *at_stop);

// Goes on for about this many moves, or to the deadline. Returns the last second whose departures are done.
int32_t flood_advance(Flood *flood, uint64_t move_count);
