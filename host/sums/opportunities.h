// What there is at the destinations, and histograms of how much of it is each number of minutes away.
//
// Amounts are counted in whole *units*, a power of two for each column. Sums of integers do not depend on
// their order, so they are the same on every backend and number of threads, and whole amounts stay exact.
#pragma once

#include "solve/router.h"

typedef struct {
    char *name;
    double total;
    int unit_exponent;
    uint64_t total_units;
    uint64_t *units; // by destination
} Opportunity;

typedef struct {
    uint32_t count;
    Opportunity *columns;
    Ends destinations; // those that have anything, since the others need no routing
    Coordinate *at;    // these two hold them, if they are not all
    const char **ids;
} Opportunities;

// `names` is the text of `option`: columns of the points, with commas. If it is NULL, each point counts 1.
Opportunities *opportunities_new(const ByninePoints *points, const char *names, const char *option,
                                 BynineReport *report);
void opportunities_free(Opportunities *opportunities);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Opportunities, opportunities_free)

// Histograms are units by [column][percentile][bin], with a bin for each minute and a last for the unreached.
static inline size_t histogram_bin_count(const BynineOptions *options) {
    return (size_t)options->max_minutes + 2;
}

static inline size_t histograms_bytes(const Opportunities *opportunities, const BynineOptions *options) {
    return histogram_bin_count(options) * opportunities->count * options->percentiles.count *
           sizeof(uint64_t);
}

void histograms_add(uint64_t *histograms, const Opportunities *opportunities, const BynineOptions *options,
                    const BynineRow *row);

// Rounds a sum or a difference to the first 14 digits of the largest number that went into it, which binary
// fractions leave intact: 0.3 - 0.1 is 0.2. Whole numbers stay as they are.
double amount_round(double amount, double largest);

// The least that counts as this share of a total. It errs low, so that 0.1 + 0.7 is 80% of 1.
static inline double least_for_share(double total, double percent) {
    return total * percent / 100 * (1 - 1e-14);
}
