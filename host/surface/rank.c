#include "surface/rank.h"

#include <math.h>

static inline int count_within(Times times, float seconds) {
    int count = 0;
    for (size_t i = 0; i < times.count; i++)
        count += times.seconds[i] <= seconds;
    return count;
}

// Those that are not above it wrap round, to the far end.
static inline float least_above(Times times, float seconds) {
    uint32_t first = seconds < 0 ? 0 : (uint32_t)rank_bits(seconds) + 1, least = UINT32_MAX;
    for (size_t i = 0; i < times.count; i++)
        least = MIN(least, (uint32_t)rank_bits(times.seconds[i]) - first);
    return rank_float((int32_t)(first + least));
}

// Strides out from the guess and then bisects, for the last whole second that is too short.
WIDEST static float select_rank(Times times, int rank, float guess_seconds) {
    int too_short = -1, enough = times.limit_seconds + 1, too_few = 0;
    int probe = (int)CLAMP(guess_seconds, 0, (float)MAX(times.limit_seconds, 0));
    for (int stride = 1; enough - too_short > 1; stride *= 2) {
        int count = count_within(times, (float)probe);
        if (count < rank) {
            too_short = probe;
            too_few = count;
        } else {
            enough = probe;
        }
        stride = MIN(stride, (enough - too_short) / 2);
        probe = count < rank ? too_short + stride : enough - stride;
    }
    if (enough > times.limit_seconds)
        return INFINITY;
    float seconds = least_above(times, (float)too_short);
    while (too_few + 1 < rank && count_within(times, seconds) < rank)
        seconds = least_above(times, seconds);
    return seconds;
}

float rank_seconds(Times times, int rank, float guess_seconds) {
    if (times.count == 1)
        return *times.seconds <= (float)times.limit_seconds ? *times.seconds : INFINITY;
    return select_rank(times, rank, guess_seconds);
}
