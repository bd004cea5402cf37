// What only a search on the host can tell of the journeys between an errand's place and every stop.
#pragma once

#include "route/cost.h"
#include "solve/errand.h"

// These are laid out as errand_seconds is, and take the same limit on the last walk. Free them.

// The least felt time: riding, plus walking, plus the option "wait-weight" times waiting. NEVER where that is
// over the limit on durations.
int32_t *errand_felt_seconds(Errand *errand, WalkLimit last_limit, BynineReport *report);

// The travel time and cost of the journey that a breakdown gives, or with "show" at felt, of the one that
// feels shortest. NO_OUTCOME where unreached.
Outcome *errand_outcomes(Errand *errand, WalkLimit last_limit, BynineReport *report);
