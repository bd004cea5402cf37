// A Rating for each of ten starts.
#pragma once

#include "route/felt.h"
#include "route/lanes.h"

// A tally has the order of a Cost, and fits a double. Its digits are the rides, the seconds on foot, and the
// seconds on foot or aboard.
#define TALLY_WALKING ((double)(1 << DURATION_BITS))
#define TALLY_BOARDING (TALLY_WALKING * TALLY_WALKING)

typedef struct {
    Lanes felt, tally; // the first is INFINITY where there is no journey
} Ratings;

static inline Ratings ratings_none(void) {
    return (Ratings){lanes_all(INFINITY), lanes_all(INFINITY)};
}

// Keeps, for each start, the better of `best` and `from` with a walk.
static inline void ratings_lower(Ratings *best, const Ratings *from, double walk_seconds) {
    EACH_PAIR {
        LanePair felt = from->felt.pair[i] + walk_seconds * WEIGHT_ONE;
        LanePair tally = from->tally.pair[i] + walk_seconds * (TALLY_WALKING + 1);
        LaneMask beats =
            (felt < best->felt.pair[i]) | ((felt == best->felt.pair[i]) & (tally < best->tally.pair[i]));
        best->felt.pair[i] = lane_pair_choose(beats, felt, best->felt.pair[i]);
        best->tally.pair[i] = lane_pair_choose(beats, tally, best->tally.pair[i]);
    }
}

static inline Rating ratings_get(const Ratings *ratings, int lane) {
    if (ratings->felt.lane[lane] == INFINITY)
        return NO_RATING;
    uint64_t digits = (uint64_t)ratings->tally.lane[lane], base = (uint64_t)TALLY_WALKING;
    int32_t walk_seconds = (int32_t)(digits / base % base), moving_seconds = (int32_t)(digits % base);
    return (Rating){(int64_t)ratings->felt.lane[lane], digits / base / base * cost_of_boarding() +
                                                           cost_of_walking(walk_seconds) +
                                                           cost_of_riding(moving_seconds - walk_seconds)};
}

static inline void ratings_set(Ratings *ratings, int lane, Rating rating) {
    Cost cost = rating.cost;
    ratings->felt.lane[lane] = cost == NO_COST ? INFINITY : (double)rating.felt;
    ratings->tally.lane[lane] = cost_rides(cost) * TALLY_BOARDING +
                                cost_walk_seconds(cost) * (TALLY_WALKING + 1) + cost_ride_seconds(cost);
}
