#pragma once

#include "base/common.h"

static inline int quantile_compare(const void *a, const void *b) {
    return COMPARE(*(const double *)a, *(const double *)b);
}

// The value that this share of them, below 1, do not exceed; 0 if there are none. Sorts them.
static inline double quantile_of(double *values, size_t count, double share) {
    if (count == 0)
        return 0;
    qsort(values, count, sizeof *values, quantile_compare);
    return values[(size_t)(share * (double)count)];
}
