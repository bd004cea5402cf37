// One percentile of many times, by counting: nothing is sorted or moved.
#pragma once

#include "base/common.h"

// Builds a function's plain loops for each width of vector, and picks one when the program is loaded, which
// is too early for ThreadSanitizer.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__SANITIZE_THREAD__)
#define WIDEST __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define WIDEST
#endif

enum { WIDEST_BYTES = 64, WIDEST_FLOATS = WIDEST_BYTES / sizeof(float) };

// A loop over that many floats has no slow remainder.
static inline size_t whole_vectors(size_t count) {
    return (count + WIDEST_FLOATS - 1) / WIDEST_FLOATS * WIDEST_FLOATS;
}

typedef struct {
    const float *seconds; // none is negative; INFINITY where unreached
    size_t count;
    int limit_seconds;
} Times;

// The rank-th smallest, from 1, or INFINITY if that is past the limit. A good guess saves passes.
float rank_seconds(Times times, int rank, float guess_seconds);

// Floats that are not negative have the order of their bits. Compilers put the least of many integers in
// vectors, but not that of floats.
static inline int32_t rank_bits(float seconds) {
    int32_t bits;
    memcpy(&bits, &seconds, sizeof bits);
    return bits;
}

static inline float rank_float(int32_t bits) {
    float seconds;
    memcpy(&seconds, &bits, sizeof seconds);
    return seconds;
}
