// The journeys behind the travel times between all origins and all destinations, in the origins' order.
#pragma once

#include "route/cost.h"
#include "solve/router.h"

// Gets travel times and their costs as [destination * percentile_count + percentile], NO_OUTCOME where
// unreached. Returns false, with the reason in the report, to stop.
typedef bool BreakdownFunction(void *user, uint32_t origin, const Outcome *outcomes);

// Fails if the option "verify" asks for what the reference cannot answer.
bool breakdown_can_check(const BynineOptions *options, BynineReport *report);

// Searches on the host, whatever the router's backend.
bool breakdown_run(Router *router, BreakdownFunction *on_row, void *user, BynineReport *report);
