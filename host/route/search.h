// Finds the best way to be aboard each move. A move's time is fixed, so one for each is exact, under a ride
// limit too, where one for each stop would not be. The best has the least cost or, where waiting weighs more
// than riding, the least waiting and then the least cost.
//
// Whoever sets out earlier can still do all that was found before. So a window is searched from its last
// start to its first without a reset, and each run pays only for what it improves.
#pragma once

#include "route/felt.h"
#include "route/moves.h"

// One thread's scratch memory.
typedef struct Search Search;

// Gets each way to alight from a move, unless the stop has had one as early and as good.
typedef void AlightFunction(void *user, const Move *move, Cost cost);

uint64_t search_bytes(const Moves *moves);
Search *search_new(const Moves *moves, AlightFunction *on_alight, void *user);
void search_free(Search *search);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Search, search_free)

// Forgets all costs and deadlines. Comes before the first run.
void search_reset(Search *search);

// Journeys of this many rides or more are of no use after that time. Deadlines never move later.
void search_limit(Search *search, int rides, int32_t deadline_seconds);
int32_t search_deadline(const Search *search, int rides);

// Puts a rider at a stop, ready for its departures from that time on.
void search_start(Search *search, uint32_t stop, int32_t ready_seconds, Cost cost);

void search_run(Search *search);

// Starts a rider on each of the Walks at this time, and runs as far as the limit on durations.
void search_set_out(Search *search, const GArray *first_walks, int32_t start_seconds);

// A move of a journey, and the cost up to its end.
typedef struct {
    const Move *move;
    Cost cost;
} Step;

// The Steps of the journey with which the AlightFunction was last given that move and cost.
GArray *search_trace(const Search *search, const Move *last, Cost cost);
