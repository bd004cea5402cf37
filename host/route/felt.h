// Felt time: riding, plus walking, plus a weight times waiting. At a weight of 1 it is the travel time.
#pragma once

#include "route/cost.h"

// In millionths, so that sums are exact.
typedef int64_t Weight;

enum { WEIGHT_ONE = 1000000 };

static inline Weight weight_of_waiting(const BynineOptions *options) {
    return options->show == SHOW_FELT ? (Weight)(options->wait_weight * WEIGHT_ONE + 0.5) : WEIGHT_ONE;
}

static inline bool felt_weighs_waiting(const BynineOptions *options) {
    return weight_of_waiting(options) > WEIGHT_ONE;
}

// A search keeps one best way to be aboard each move. Where that need not be the one with the fewest rides, a
// limit on them takes a layer of the search for each ride.
static inline int felt_layer_count(const BynineOptions *options) {
    return felt_weighs_waiting(options) && options->max_rides != UNSET ? MAX(options->max_rides, 1) : 1;
}

// An Outcome in the form in which journeys are ranked.
typedef struct {
    int64_t felt; // in millionths of a second
    Cost cost;
} Rating;

// Far from overflowing, so a walk may be added or a wait taken off.
#define NO_RATING ((Rating){INT64_MAX / 2, NO_COST})

static inline Rating rating_of(Weight weight, Outcome outcome) {
    int32_t wait_seconds = cost_wait_seconds(outcome.cost, outcome.seconds);
    return (Rating){(int64_t)outcome.seconds * WEIGHT_ONE + (weight - WEIGHT_ONE) * wait_seconds,
                    outcome.cost};
}

static inline Outcome rating_outcome(Weight weight, Rating rating) {
    if (rating.cost == NO_COST)
        return NO_OUTCOME;
    int64_t moving_seconds = cost_walk_seconds(rating.cost) + cost_ride_seconds(rating.cost);
    return (Outcome){(int32_t)(moving_seconds + (rating.felt - moving_seconds * WEIGHT_ONE) / weight),
                     rating.cost};
}

static inline Rating rating_after_walk(Rating rating, int32_t seconds) {
    return (Rating){rating.felt + (int64_t)seconds * WEIGHT_ONE, rating.cost + cost_of_walking(seconds)};
}

// For a rider who sets out that much later, and waits that much less.
static inline Rating rating_from(Weight weight, Rating rating, int32_t start_seconds) {
    return (Rating){rating.felt - weight * start_seconds, rating.cost};
}

static inline bool rating_beats(Rating one, Rating other) {
    return one.felt < other.felt || (one.felt == other.felt && one.cost < other.cost);
}

// Rounded down, and no more than INT32_MAX.
static inline int32_t rating_seconds(Rating rating) {
    return (int32_t)(MIN(rating.felt, (int64_t)INT32_MAX * WEIGHT_ONE) / WEIGHT_ONE);
}

static inline int32_t felt_seconds(Weight weight, Outcome travel) {
    return rating_seconds(rating_of(weight, travel));
}
