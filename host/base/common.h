// What every part of the library shares.
#pragma once

#include <bynine.h>

#include <assert.h>
#include <glib.h>
#include <string.h>

// The index of nothing.
#define NONE UINT32_MAX

// `count` indexes, all NONE. Never NULL.
static inline uint32_t *nones_new(size_t count) {
    return memset(g_new(uint32_t, count + 1), 0xff, count * sizeof(uint32_t));
}

// The uint32_t 0, 1, ... below `count`.
static inline GArray *indexes_new(uint32_t count) {
    GArray *indexes = g_array_sized_new(FALSE, FALSE, sizeof(uint32_t), count);
    for (uint32_t i = 0; i < count; i++)
        g_array_append_val(indexes, i);
    return indexes;
}

enum { MINUTE = 60, HOUR = 3600, DAY = 86400 };

// The shortest travel time that is over a limit: only its whole minutes count.
static inline int32_t seconds_over(int max_minutes) {
    return (max_minutes + 1) * MINUTE;
}

// For comparison functions: -1, 0 or 1.
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
