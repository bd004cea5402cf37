// A feed's fare_attributes.txt and fare_rules.txt. They are read only on request, so that routing neither
// pays for them nor hears of their faults.
#pragma once

#include "base/options.h"
#include "gtfs/columns.h"

typedef struct {
    Feed *tables; // holds the texts, problems and unused columns of these two files alone
    const Fare *fares;
    const FareRule *rules;
    uint32_t fare_count, rule_count;
} Fares;

// Opens the feed's files again. Reads the options "threads" and "no-cache".
Fares *fares_open(const Feed *feed, const BynineOptions *options, BynineReport *report);
void fares_free(Fares *fares);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fares, fares_free)

// Warns of what loading repaired or left out.
void fares_warn(const Fares *fares, BynineReport *report);
