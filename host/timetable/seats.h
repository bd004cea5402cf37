// Where riders may stay seated: transfers of types 4 and 5, and blocks.
#pragma once

#include "gtfs/feed.h"

// Riders may stay seated from one trip into another, if both run and the first ends in time.
typedef struct {
    uint32_t from_trip, to_trip;
    bool overnight; // the second runs on the next service day
} Link;

// One feed's rows of types 4 and 5.
typedef struct SeatRules SeatRules;

SeatRules *seat_rules_new(const Feed *feed);
void seat_rules_free(SeatRules *rules);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeatRules, seat_rules_free)

// The Links of a service day: at least those between the listed trips, or all of them if the list is NULL.
GArray *seats_find(const SeatRules *rules, const bool *service_runs, const GArray *trips);
