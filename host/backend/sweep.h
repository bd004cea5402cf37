// What the two fast backends share: how sources go into a sweep, and how its results come out.
//
// Sources ride side by side in the *lanes* of a 64-byte vector, each one or two bytes wide. A *tile* is one
// vector's results: [percentile][column][lane] in minutes, with anything above max_minutes unreached.
#pragma once

#include "plan/plan.h"

enum { VECTOR_BYTES = 64 };

// A source's first walk, slack included.
typedef struct {
    uint32_t entry;
    int32_t seconds;
    uint32_t lane;
} Start;

// The results of up to VECTOR_BYTES sources.
typedef struct {
    uint32_t count;
    const uint32_t *sources;
    uint16_t *const *rows; // for each of those: [percentile][column], in minutes or BYNINE_UNREACHED
    const GArray *columns; // the sinks, ascending; the others are unreached
} Block;

// `worker` is below the option "threads". The block dies on return. Return false, with the reason in the
// report, to stop.
typedef bool BlockFunction(void *user, unsigned worker, const Block *block);

// Where results go: into rows that are kept, or else to a function, by way of each worker's scratch.
typedef struct {
    uint16_t *const *rows; // by source
    BlockFunction *on_block;
    void *user;
    uint16_t *scratch;
    size_t scratch_cells; // for each worker
} Results;

// Where a worker puts the row of a source, which is in this lane of its block.
static inline uint16_t *results_row(const Results *results, unsigned worker, uint32_t source, uint32_t lane,
                                    size_t width) {
    return results->rows ? results->rows[source]
                         : results->scratch + worker * results->scratch_cells + lane * width;
}

static inline bool results_finish(const Results *results, unsigned worker, const Block *block) {
    return results->rows || results->on_block(results->user, worker, block);
}

typedef struct {
    const Plan *plan;
    Spots spots;
    uint32_t count;
    const uint32_t *sources; // indexes in `spots`, neighbours together
    const GArray *columns;
    const Results *results;
    GPtrArray *walkers;                   // by worker
    double first_share, share_per_source; // of the whole job, for progress
} Sweep;

// Appends the Starts of `count` sources, in lanes from `first_lane` on.
void sweep_starts(const Sweep *sweep, unsigned worker, uint32_t first, uint32_t count, uint32_t first_lane,
                  GArray *starts);

// Copies a tile into the rows of `count` sources, and lowers them where walking all the way is quicker.
// False if the results' function is.
bool sweep_store(const Sweep *sweep, unsigned worker, uint32_t first, uint32_t count, const void *tile,
                 size_t lane_bytes);

bool sweep_progress(const Sweep *sweep, uint32_t done_count, BynineReport *report);

static inline size_t tile_bytes(const Plan *plan) {
    return (size_t)plan->percentile_count * plan->sink_count * VECTOR_BYTES;
}

// How to make a sweep need less memory.
static inline const char *sweep_remedy(const Plan *plan) {
    if (plan->draw_count > 1)
        return question_remedy(plan->timetable->question);
    return (size_t)plan->percentile_count * plan->sink_count > plan->draws->circuit.node_count
               ? "ask for fewer percentiles or destinations"
               : "lower --window, --max-duration or --max-rides";
}
