// The journeys that are worth taking between two places: for each second of the window, the
// fastest for each number of rides from 0, if it is faster than with fewer. Equals are told apart by
// route/cost.h. With the option "show" at felt: for each minute of the window, the one that feels shortest.
#pragma once

#include "route/search.h"

typedef struct {
    Spot source, sink;
    int32_t on_foot_seconds; // of walking all the way; may be IMPOSSIBLE
} FrontRequest;

typedef struct {
    GArray *steps;         // NULL for walking all the way
    Outcome end;           // at the sink
    int32_t start_seconds; // by felt time, the first start for which this is the best; otherwise 0
} Trail;

// An array of Trail, or NULL on failure.
GArray *front_find(const Moves *moves, const FrontRequest *request, Budget budget, BynineReport *report);
