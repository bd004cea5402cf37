// A point's time in each sample is the least over anchors, and its answer a percentile of those. The doubt is
// narrowed for ever smaller groups of points, and what remains is settled for a vector of points at once.
#include "surface/reader.h"

enum { LANES = WIDEST_FLOATS, LEVELS = 4, FEW_SAMPLES = 3 };
// With no more than this in doubt, narrowing costs more than it saves.
enum { FEW_TIMES = 400 };

// Covers the rounding of floats as large as two days' seconds.
#define ROUNDING_SECONDS 0.125F

typedef float Lanes[LANES];

struct Reader {
    const Surface *surface;
    uint32_t *candidate_of; // by anchor; may be NONE
    GArray *candidates;
    Patch patch;
    Doubt doubts[LEVELS]; // all, and then that of the group in hand and of each that holds it
    Lanes *times;         // by sample in doubt
    Cost *costs;          // of the samples in one second
};

Reader *reader_new(const Surface *surface) {
    size_t count = (size_t)surface->sample_count;
    Reader *reader = g_new(Reader, 1);
    *reader = (Reader){.surface = surface,
                       .candidate_of = nones_new(surface->anchor_count),
                       .candidates = g_array_new(FALSE, FALSE, sizeof(Candidate)),
                       // Within a second, the cost decides.
                       .patch = {.margin_seconds = ROUNDING_SECONDS + (surface->outcomes ? 1.F : 0.F),
                                 .least = g_new(float, whole_vectors(count)),
                                 .most = g_new(float, whole_vectors(count))},
                       .times = g_aligned_alloc(count, sizeof(Lanes), WIDEST_BYTES),
                       .costs = g_new(Cost, count)};
    for (int level = 0; level < LEVELS; level++)
        reader->doubts[level] = doubt_new();
    return reader;
}

void reader_free(Reader *reader) {
    g_free(reader->candidate_of);
    g_array_unref(reader->candidates);
    g_free(reader->patch.least);
    g_free(reader->patch.most);
    for (int level = 0; level < LEVELS; level++)
        doubt_clear(&reader->doubts[level]);
    g_aligned_free(reader->times);
    g_free(reader->costs);
    g_free(reader);
}

static inline void fill(float *seconds, size_t count, float value) {
    for (size_t i = 0; i < count; i++)
        seconds[i] = value;
}

static inline Candidate *candidates_of(const Reader *reader) {
    return (Candidate *)reader->candidates->data;
}

float *reader_walks(Reader *reader, uint32_t anchor) {
    uint32_t *index = &reader->candidate_of[anchor];
    if (*index == NONE) {
        *index = reader->candidates->len;
        g_array_set_size(reader->candidates, *index + 1);
        candidates_of(reader)[*index].anchor = anchor;
        fill(candidates_of(reader)[*index].walks, PATCH_POINTS, INFINITY);
    }
    return candidates_of(reader)[*index].walks;
}

WIDEST static void find_bases(Reader *reader) {
    Patch *restrict patch = &reader->patch;
    fill(patch->bases, PATCH_POINTS, (float)surface_limit_seconds(reader->surface));
    for (uint32_t i = 0; i < reader->candidates->len; i++) {
        const Candidate *candidate = &candidates_of(reader)[i];
        float top = reader->surface->anchors[candidate->anchor].top_seconds;
        for (int point = 0; point < PATCH_POINTS; point++)
            patch->bases[point] = MIN(top + candidate->walks[point], patch->bases[point]);
    }
    int32_t most = 0;
    for (int point = 0; point < PATCH_POINTS; point++)
        most = MAX(most, rank_bits(patch->bases[point]));
    patch->ceiling = rank_float(most);
    for (int point = 0; point < PATCH_POINTS; point++)
        patch->lifts[point] = patch->ceiling - patch->bases[point];
}

// Unrolled, these loops would no longer be made one vector.
#define FOR_LANES(lane) _Pragma("GCC unroll 1") for (int(lane) = 0; (lane) < LANES; (lane)++)

static inline void find_times(Lanes *restrict times, const Doubt *doubt, size_t first) {
    size_t count = doubt->samples->len;
    fill(*times, count * LANES, INFINITY);
    for (const Row *row = (Row *)doubt->rows->data; row < (Row *)doubt->rows->data + doubt->rows->len; row++)
        for (size_t i = 0; i < count; i++)
            FOR_LANES (lane)
                times[i][lane] = MIN(row->seconds[i] + row->candidate->walks[first + lane], times[i][lane]);
}

static inline void count_within(Lanes *times, size_t count, const Lanes seconds, int *restrict within) {
    memset(within, 0, LANES * sizeof *within);
    for (size_t i = 0; i < count; i++)
        FOR_LANES (lane)
            within[lane] += times[i][lane] <= seconds[lane];
}

static inline void least_above(Lanes *times, size_t count, const Lanes seconds, float *restrict least) {
    fill(least, LANES, INFINITY);
    for (size_t i = 0; i < count; i++)
        FOR_LANES (lane) {
            float above = times[i][lane] > seconds[lane] ? times[i][lane] : INFINITY;
            least[lane] = MIN(above, least[lane]);
        }
}

// Bisects until few samples can lie between a time that is too short and the answer, and then steps through
// them.
WIDEST static void settle(const Reader *reader, const Doubt *doubt, size_t first, float *restrict answers) {
    size_t count = doubt->samples->len;
    const float *bases = reader->patch.bases + first, *lifts = reader->patch.lifts + first;
    Lanes *times = reader->times, too_short, probe;
    int within[LANES], rank = doubt->rank, unsettled;
    find_times(times, doubt, first);
    FOR_LANES (lane)
        too_short[lane] = doubt->least_seconds - lifts[lane] - ROUNDING_SECONDS;
    float width = doubt->most_seconds - doubt->least_seconds;
    for (size_t spread = count > FEW_SAMPLES ? 8 * count : 0; spread && width > 1; spread /= 2) {
        width /= 2;
        FOR_LANES (lane)
            probe[lane] = too_short[lane] + width;
        count_within(times, count, probe, within);
        FOR_LANES (lane)
            too_short[lane] = within[lane] < rank ? probe[lane] : too_short[lane];
    }
    do {
        least_above(times, count, too_short, probe);
        count_within(times, count, probe, within);
        unsettled = 0;
        FOR_LANES (lane) {
            int is_short = (within[lane] < rank) & (probe[lane] <= bases[lane]);
            too_short[lane] = is_short ? probe[lane] : too_short[lane];
            unsettled |= is_short;
        }
    } while (unsettled);
    FOR_LANES (lane)
        answers[lane] = probe[lane] <= bases[lane] ? probe[lane] : INFINITY;
}

// Among the journeys that end within that second, which none beats.
static Cost least_cost(const Surface *surface, const Doubt *doubt, size_t point, size_t i, int32_t seconds) {
    size_t sample = g_array_index(doubt->samples, uint32_t, i);
    Cost least = NO_COST;
    for (const Row *row = (Row *)doubt->rows->data; row < (Row *)doubt->rows->data + doubt->rows->len;
         row++) {
        if (row->seconds[i] + row->candidate->walks[point] > (float)seconds)
            continue;
        uint32_t stop = surface->anchors[row->candidate->anchor].stop;
        Outcome from =
            stop == NONE ? (Outcome){0} : surface->outcomes[stop * (size_t)surface->sample_count + sample];
        least = MIN(least, from.cost + cost_of_walking(seconds - from.seconds));
    }
    return least;
}

static int compare_costs(const void *a, const void *b) {
    return COMPARE(*(const Cost *)a, *(const Cost *)b);
}

// Of the percentile's journey. As in a breakdown, samples are ranked by their seconds and then their cost.
static float find_part(const Reader *reader, const Doubt *doubt, size_t point, int32_t seconds) {
    const Surface *surface = reader->surface;
    size_t quicker = 0, tied = 0;
    for (size_t i = 0; i < doubt->samples->len; i++) {
        float time = reader->times[i][point % LANES];
        bool is_quicker = time <= (float)(seconds - 1);
        quicker += is_quicker;
        if (is_quicker != (time <= (float)seconds))
            reader->costs[tied++] = least_cost(surface, doubt, point, i, seconds);
    }
    if (tied > 1)
        qsort(reader->costs, tied, sizeof(Cost), compare_costs);
    Cost cost = reader->costs[(size_t)doubt->rank - quicker - 1];
    return (float)(surface->show == SHOW_WAIT   ? cost_wait_seconds(cost, seconds)
                   : surface->show == SHOW_WALK ? cost_walk_seconds(cost)
                   : surface->show == SHOW_RIDE ? cost_ride_seconds(cost)
                                                : cost_rides(cost));
}

static void settle_group(const Reader *reader, const Doubt *doubt, Group group, float *answers) {
    for (size_t first = group.first, end = first + group.count; first < end; first += LANES) {
        settle(reader, doubt, first, answers + first);
        for (size_t point = first; reader->surface->outcomes && point < MIN(first + LANES, end); point++)
            if (answers[point] < INFINITY)
                answers[point] = find_part(reader, doubt, point, (int32_t)ceilf(answers[point]));
    }
}

// NOLINTNEXTLINE(misc-no-recursion): fewer than LEVELS deep
static void read_group(const Reader *reader, Doubt *given, Group group, float *answers) {
    Doubt *doubt = given + 1;
    doubt_narrow(doubt, given, &reader->patch, group);
    if (!doubt->rows->len)
        fill(answers + group.first, group.count, INFINITY);
    else if (group.count <= LANES || doubt->samples->len * doubt->rows->len <= FEW_TIMES)
        settle_group(reader, doubt, group, answers);
    else
        for (uint32_t i = 0, quarter = group.count / 4; i < 4; i++)
            read_group(reader, doubt, (Group){group.first + i * quarter, quarter}, answers);
}

static void read_points(Reader *reader, uint32_t count, Readings *readings) {
    static_assert(LANES << 2 * (LEVELS - 2) == PATCH_POINTS, "there is a doubt for each level");
    const Surface *surface = reader->surface;
    find_bases(reader);
    doubt_start(reader->doubts, surface, reader->candidates, surface->rank);
    read_group(reader, reader->doubts, (Group){0, count}, readings->first);
    if (surface->show == SHOW_SPREAD) {
        reader->doubts->rank = surface->top_rank;
        read_group(reader, reader->doubts, (Group){0, count}, readings->second);
    }
    for (uint32_t i = 0; i < reader->candidates->len; i++)
        reader->candidate_of[candidates_of(reader)[i].anchor] = NONE;
    g_array_set_size(reader->candidates, 0);
}

void reader_read(Reader *reader, Readings *readings) {
    read_points(reader, PATCH_POINTS, readings);
}

Reading reader_read_anchor(Reader *reader, uint32_t anchor) {
    Readings readings;
    *readings.second = INFINITY;
    *reader_walks(reader, anchor) = 0;
    read_points(reader, 1, &readings);
    return (Reading){*readings.first, *readings.second};
}
