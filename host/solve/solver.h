// Travel times from a set of sources to a set of sinks, on any backend: the one place that tells them apart.
#pragma once

#include "solve/router.h"

typedef struct Solver Solver;

typedef struct {
    Backend backend;
    bool from_destinations;
    Spots sources, sinks;
    WalkLimit last_limit; // for the last walk and for walking all the way
} SolverRequest;

Solver *solver_new(Router *router, const SolverRequest *request, Budget budget, BynineReport *report);
void solver_free(Solver *solver);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Solver, solver_free)

// The sinks that have a column in a source's row, ascending.
const GArray *solver_columns(const Solver *solver, uint32_t source);

// Whether a call of solver_minutes can end before this source at no cost in plans that are built twice.
bool solver_may_pause(const Solver *solver, uint32_t source);

// Sets memory aside for rows: as much as is wanted if there is plenty, and at least `least_bytes`. Returns
// how much, or 0 on failure.
uint64_t solver_reserve(Solver *solver, uint64_t least_bytes, uint64_t wanted_bytes);

// What part of the whole job a call is, for progress.
typedef struct {
    double first, end;
} Share;

// For each source from `first` up to `end`, fills rows[source][percentile][column].
bool solver_minutes(Solver *solver, uint32_t first, uint32_t end, uint16_t *const *rows, Share share);

// The same for all sources, without keeping their rows: blocks come in any order, on several threads at once.
// Sources that reach no sink may be left out.
bool solver_blocks(Solver *solver, BlockFunction *on_block, void *user, Share share);

// The first source's travel times as [sink * sample_count + sample], NEVER where unreached. Free them.
int32_t *solver_seconds(Solver *solver);
