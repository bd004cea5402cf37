// One number for each of ten starts, worked on together. They are whole, and exact as doubles, whose minimum
// every processor takes in vectors and whose infinity needs no care.
#pragma once

#include "base/common.h"

#include <math.h>
#include <simde/x86/sse2.h>

enum { LANES = 10, LANE_PAIRS = LANES / 2 };

typedef double LanePair __attribute__((vector_size(2 * sizeof(double))));
typedef int64_t LaneMask __attribute__((vector_size(sizeof(LanePair))));

typedef union {
    double lane[LANES];
    LanePair pair[LANE_PAIRS];
} Lanes;

#define EACH_PAIR for (int i = 0; i < LANE_PAIRS; i++)

static inline LanePair lane_pair_choose(LaneMask mask, LanePair chosen, LanePair other) {
    return (LanePair)((mask & (LaneMask)chosen) | (~mask & (LaneMask)other));
}

static inline Lanes lanes_all(double value) {
    Lanes lanes;
    EACH_PAIR lanes.pair[i] = (LanePair){value, value};
    return lanes;
}

static inline Lanes lanes_plus(const Lanes *lanes, double value) {
    Lanes sum;
    EACH_PAIR sum.pair[i] = lanes->pair[i] + value;
    return sum;
}

static inline void lanes_lower(Lanes *best, const Lanes *other) {
    EACH_PAIR best->pair[i] =
        (LanePair)simde_mm_min_pd((simde__m128d)other->pair[i], (simde__m128d)best->pair[i]);
}

static inline bool lanes_any_below(const Lanes *one, const Lanes *other) {
    LaneMask below = {0};
    EACH_PAIR below |= one->pair[i] < other->pair[i];
    return below[0] | below[1];
}
