// From the ramps of all draws to a percentile in each lane.
#pragma once

#include "backend/vector/workspace.h"

// Ends a draw's ramps, and returns where the next draw's go.
static inline Ramp *close_ramps(Workspace *work, size_t draw, Ramp *ramps, size_t count) {
    for (size_t i = 0; i < UNROLL - 1; i++)
        lanes_store(&ramps[count + i].count, lanes_of(0));
    return work->ramp_ends[draw] = ramps + (count + UNROLL - 1) / UNROLL * UNROLL;
}

static inline __attribute__((always_inline)) Lanes count_quicker(const Ramp *ramp, const Ramp *end,
                                                                 Lanes bar) {
    Lanes quicker[UNROLL] = {0};
    for (; ramp < end; ramp += UNROLL)
        for (size_t i = 0; i < UNROLL; i++)
            quicker[i] = lanes_add(quicker[i], lanes_min(lanes_excess(bar, lanes_load(&ramp[i].minutes)),
                                                         lanes_load(&ramp[i].count)));
    return lanes_add(lanes_add(quicker[0], quicker[1]), lanes_add(quicker[2], quicker[3]));
}

// Not 0 in the lanes where fewer than `rank` samples are quicker than the bar.
static inline __attribute__((always_inline)) Lanes are_too_few(const Plan *plan, const Workspace *work,
                                                               Lanes bar, unsigned rank) {
    if (plan->draw_count == 1)
        return lanes_excess(lanes_of(rank), count_quicker(work->ramps, work->ramp_ends[0], bar));
    Sums sums = {0};
    const Ramp *ramps = work->ramps;
    for (size_t draw = 0; draw < plan->draw_count; ramps = work->ramp_ends[draw++])
        sums_add(&sums, count_quicker(ramps, work->ramp_ends[draw], bar));
    return sums_below(&sums, rank);
}

// Each lane bisects for the least time that `rank` of the samples fit within.
static Lanes percentile(const Plan *plan, const Workspace *work, const Bounds *bounds, unsigned rank) {
    Lanes low = lanes_load(&bounds->least), high = lanes_load(&bounds->most), one = lanes_of(1);
    while (lanes_any_above(high, low)) {
        Lanes bar = lanes_mean(low, high), missing = are_too_few(plan, work, bar, rank);
        high = lanes_max(low,
                         lanes_min(high, lanes_max(lanes_excess(bar, one), lanes_if_nonzero(missing, high))));
        low = lanes_max(low, lanes_if_nonzero(missing, bar));
    }
    return low;
}
