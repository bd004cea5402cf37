// Stores each distinct sequence of calls, and of timings, once.
#pragma once

#include "gtfs/draft.h"

typedef struct {
    GHashTable *patterns, *timings; // hash of the content -> pattern, or first timing
} PatternIndex;

// Knows the patterns that the draft already has.
PatternIndex pattern_index_new(const Draft *draft);
void pattern_index_clear(PatternIndex *index);

// A sequence is built at the end of its column, from `first` on. These take it back if it is already known,
// and return the pattern or the first timing.
uint32_t patterns_keep_calls(PatternIndex *index, Draft *draft, uint32_t first);
uint32_t patterns_keep_timings(PatternIndex *index, Draft *draft, uint32_t first);
