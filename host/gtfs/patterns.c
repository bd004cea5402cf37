#include "gtfs/patterns.h"

#include <xxhash.h>

// Returns the pattern with these calls, which is `number` if they are new. Contents whose hashes collide take
// the following keys.
static uint32_t index_pattern(PatternIndex *index, const Draft *draft, FeedPattern fresh, uint32_t number) {
    const FeedCall *calls = (const FeedCall *)draft->calls->data;
    size_t bytes = fresh.call_count * sizeof *calls, key = XXH3_64bits(calls + fresh.first_call, bytes);
    for (void *found; g_hash_table_lookup_extended(index->patterns, GSIZE_TO_POINTER(key), NULL, &found);
         key++) {
        FeedPattern old = g_array_index(draft->patterns, FeedPattern, GPOINTER_TO_UINT(found));
        if (old.call_count == fresh.call_count &&
            memcmp(calls + old.first_call, calls + fresh.first_call, bytes) == 0)
            return GPOINTER_TO_UINT(found);
    }
    g_hash_table_insert(index->patterns, GSIZE_TO_POINTER(key), GUINT_TO_POINTER(number));
    return number;
}

PatternIndex pattern_index_new(const Draft *draft) {
    PatternIndex index = {g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL)};
    for (guint i = 0; i < draft->patterns->len; i++)
        index_pattern(&index, draft, g_array_index(draft->patterns, FeedPattern, i), i);
    return index;
}

void pattern_index_clear(PatternIndex *index) {
    g_hash_table_unref(index->patterns);
    g_hash_table_unref(index->timings);
}

uint32_t patterns_keep_calls(PatternIndex *index, Draft *draft, uint32_t first) {
    FeedPattern fresh = {first, draft->calls->len - first};
    uint32_t pattern = index_pattern(index, draft, fresh, draft->patterns->len);
    if (pattern == draft->patterns->len)
        g_array_append_val(draft->patterns, fresh);
    else
        g_array_set_size(draft->calls, first);
    return pattern;
}

uint32_t patterns_keep_timings(PatternIndex *index, Draft *draft, uint32_t first) {
    FeedTiming *stored = (FeedTiming *)draft->timings->data, *timings = stored + first;
    uint32_t count = draft->timings->len - first;
    // Nobody arrives at the first call or leaves from the last.
    timings[0].arrival = 0;
    timings[count - 1].departure = timings[count - 1].arrival;

    size_t bytes = count * sizeof *timings;
    void *key = GSIZE_TO_POINTER(XXH3_64bits(timings, bytes)), *found;
    if (g_hash_table_lookup_extended(index->timings, key, NULL, &found) &&
        GPOINTER_TO_UINT(found) + count <= first &&
        memcmp(stored + GPOINTER_TO_UINT(found), timings, bytes) == 0) {
        g_array_set_size(draft->timings, first);
        return GPOINTER_TO_UINT(found);
    }
    g_hash_table_insert(index->timings, key, GUINT_TO_POINTER(first));
    return first;
}
