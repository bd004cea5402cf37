// Reduces each origin's travel times to a small state as they are found, so that no matrix is stored.
#pragma once

#include "solve/router.h"

// Both functions run on several threads at once, each on a state of its own.
typedef struct {
    void *user;
    size_t state_bytes;  // for an origin; zeros at first
    size_t result_bytes; // that the caller will keep for an origin

    // Gets some of an origin's destinations, in no order. The state must not depend on that order.
    void (*add)(const void *user, void *state, const BynineRow *row);
    // Called once for each origin, after all of its destinations.
    void (*finish)(void *user, uint32_t origin, const void *state);
} Fold;

// Charges the results to the question's budget.
Router *fold_router(const Fold *fold, const BynineNetwork *network, const BynineOptions *options,
                    Ends origins, Ends destinations, BynineReport *report);

bool fold_run(const Fold *fold, Router *router, BynineReport *report);
