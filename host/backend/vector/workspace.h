// One thread's memory for a plan, in the lanes of the kernel that is being built.
#pragma once

#include "backend/vector/kernel.h"
#include "backend/vector/lanes.h"
#include "base/groups.h"

// When each lane is ready to board at an entry, after its first start.
typedef struct {
    Lanes minutes, seconds;
} Ready;

// No start takes fewer whole minutes than `least`, and no percentile that is asked for is above `most`.
typedef struct {
    Lanes least, most;
} Bounds;

// Consecutive starts (or rows, if flipped) that take `minutes`, `minutes + 1`, ... There are `count` of them.
typedef struct {
    Lanes minutes, count;
} Ramp;

// Wide enough for an arrival plus a walk.
#if LANE_BITS == 8
typedef uint16_t Seconds;
#else
typedef uint32_t Seconds;
#endif

// Short lists are copied in pieces of a fixed size, which spares a mispredicted branch for each.
enum { PIECE = 16, UNROLL = 4 };

struct Workspace {
    // Most nodes end up with their first input's label. They share its slot, which keeps the labels in cache.
    Lanes *labels;   // by slot; slot 0 stays 0
    uint32_t *slots; // by node of the draw in hand

    uint32_t slot_count;

    Ready *ready;    // by entry
    uint8_t *in_use; // by entry
    uint32_t *entries_in_use;

    // An exit's *steps* are the arrivals that improve on those before them in some lane.
    Bounds *bounds;
    uint32_t *reached_before; // by exit: how many of those before it are reached in time
    uint32_t *first_step;     // [draw * exit_count + exit]
    uint32_t *step_slots;
    Seconds *step_seconds;

    // For the sink in hand.
    Walk *useful_walks;
    uint32_t *useful_slots;
    Seconds *useful_rows;
    uint8_t *row_in_use;
    Lanes *rows; // the best label that reaches the sink in hand within each row; zero between sinks
    Ramp *ramps;
    Ramp **ramp_ends; // by draw: they follow each other, each padded to a multiple of UNROLL
    Lanes *tile;
};

static inline size_t lay_out(const Plan *plan, Workspace *memory) {
    Workspace work = {0};
    size_t size = sizeof work, node_count = 0, departure_count = 0, step_count = 0, most_nodes = 0,
           most_steps = 0, ramp_count = 0;
    FOR_DRAWS (draw, plan) {
        node_count += draw->circuit.node_count;
        departure_count += draw->first_departure[plan->entry_count];
        step_count += draw->first_arrival[plan->exit_count];
        most_nodes = MAX(most_nodes, draw->circuit.node_count);
        most_steps = MAX(most_steps, draw->first_arrival[plan->exit_count]);
        ramp_count += MAX(plan->row_count, groups_longest(draw->first_arrival, plan->exit_count)) + UNROLL;
    }
    size_t profile_count = (size_t)plan->exit_count * plan->draw_count;
#define PLACE(field, count)                                                                                  \
    size = (size + VECTOR_BYTES - 1) / VECTOR_BYTES * VECTOR_BYTES;                                          \
    work.field = memory ? (void *)((char *)memory + size) : NULL;                                            \
    size += ((size_t)(count) + 1) * sizeof *work.field
    PLACE(slots, most_nodes);
    PLACE(in_use, plan->entry_count);
    PLACE(entries_in_use, plan->entry_count);
    PLACE(bounds, plan->exit_count);
    PLACE(reached_before, plan->exit_count);
    PLACE(first_step, profile_count);
    PLACE(step_slots, step_count + PIECE);
    PLACE(step_seconds, step_count + PIECE);
    PLACE(useful_slots, most_steps + PIECE);
    PLACE(useful_rows, most_steps + PIECE);
    PLACE(row_in_use, plan->row_count + VECTOR_BYTES);
    PLACE(useful_walks, plan->exit_count);
    PLACE(rows, plan->row_count);
    PLACE(ramps, ramp_count);
    PLACE(ramp_ends, plan->draw_count);
    PLACE(tile, (size_t)plan->percentile_count * plan->sink_count);
    PLACE(ready, plan->entry_count);
    PLACE(labels, node_count + departure_count + profile_count + 1);
    if (memory)
        *memory = work;
    return size;
}
