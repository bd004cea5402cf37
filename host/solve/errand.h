// A question between one place and every stop: what `times` and `map` start from.
#pragma once

#include "io/place.h"
#include "solve/solver.h"

typedef struct {
    Place *place;
    const char **stop_ids;
    Router *router;
} Errand;

// The place is that of the option "from" when departing, and "to" when arriving.
Errand *errand_new(const BynineNetwork *network, const BynineOptions *options, BynineReport *report);
void errand_free(Errand *errand);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Errand, errand_free)

SolverRequest errand_request(const Errand *errand, WalkLimit last_limit);

// Travel times as [stop * sample_count + sample], NEVER where unreached, with the last walk within this
// limit. Free them.
int32_t *errand_seconds(Errand *errand, WalkLimit last_limit, BynineReport *report);
