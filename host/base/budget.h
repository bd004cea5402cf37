// Keeps a question within its memory: each large structure is charged here before it is allocated.
#pragma once

#include "base/options.h"

typedef struct {
    uint64_t total_bytes, left_bytes;
    bool is_all_there_is;
} Budget;

Budget budget_of(const BynineOptions *options);

// How to get more: "raise --memory", if that would help.
const char *budget_advice(const Budget *budget);

// Fails if the bytes are not left. `what` needs them, and `remedy` is a way to need fewer.
bool budget_take(Budget *budget, uint64_t bytes, const char *what, const char *remedy, BynineReport *report);

// What is left beside these bytes, if anything is.
static inline Budget budget_less(Budget budget, uint64_t bytes) {
    budget.left_bytes -= MIN(bytes, budget.left_bytes);
    return budget;
}
