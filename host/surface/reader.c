// A point's time in each sample is the least over anchors. Samples are cut into chunks, and a piece is one
// anchor's times in one chunk. For ever smaller groups of points, the pieces are sifted down to those that
// are best, or in the same second, somewhere in the group: a few for each chunk, however many anchors there
// are.
#include "surface/reader.h"

#include "surface/rank.h"

enum { CHUNK = WIDEST_BYTES / sizeof(float), LEAST_GROUP = 16, LEVELS = 4 };
enum { OUT_OF_REACH_SECONDS = 1 << 20 };

typedef struct {
    uint32_t anchor;
    float least_seconds, most_seconds; // of its walks to the group in hand, beyond each point's base
    float last_chunk[CHUNK];           // padded with INFINITY
    float walks[READER_POINTS];
} Candidate;

typedef struct {
    const float *seconds;
    uint32_t candidate, first_sample;
} Piece;

typedef struct {
    Piece *pieces; // by candidate
    size_t count;
} Pieces;

typedef struct {
    uint32_t first, count;
} Group;

struct Reader {
    const Surface *surface;
    uint32_t *candidate_of; // by anchor; may be NONE
    GArray *candidates;
    GArray *pieces; // room for those of a group and of all that hold it
    size_t padded_count;
    float *times; // by sample
    Cost *costs;  // of the samples in one second

    // Of each point: the least of an anchor's top percentile plus its walk. That is near the answer, and
    // what walks have in common is no reason to keep a piece.
    float bases[READER_POINTS];
    Reading offsets; // of the last point's percentiles from its base
};

Reader *reader_new(const Surface *surface) {
    size_t padded_count = ((size_t)surface->sample_count + CHUNK - 1) / CHUNK * CHUNK;
    Reader *reader = g_new(Reader, 1);
    *reader = (Reader){.surface = surface,
                       .candidate_of = nones_new(surface->anchor_count),
                       .candidates = g_array_new(FALSE, FALSE, sizeof(Candidate)),
                       .pieces = g_array_new(FALSE, FALSE, sizeof(Piece)),
                       .padded_count = padded_count,
                       .times = g_aligned_alloc(padded_count, sizeof(float), WIDEST_BYTES),
                       .costs = g_new(Cost, padded_count)};
    return reader;
}

void reader_free(Reader *reader) {
    g_free(reader->candidate_of);
    g_array_unref(reader->candidates);
    g_array_unref(reader->pieces);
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
        fill(candidates_of(reader)[*index].walks, READER_POINTS, INFINITY);
    }
    return candidates_of(reader)[*index].walks;
}

static Pieces cut_pieces(Reader *reader) {
    uint32_t last = (uint32_t)reader->padded_count - CHUNK;
    size_t last_count = (size_t)reader->surface->sample_count - last;
    g_array_set_size(reader->pieces, LEVELS * reader->candidates->len * (last / CHUNK + 1) + 1);
    Pieces all = {(Piece *)reader->pieces->data, 0};
    for (uint32_t i = 0; i < reader->candidates->len; i++) {
        Candidate *candidate = &candidates_of(reader)[i];
        const float *seconds = surface_samples(reader->surface, candidate->anchor);
        fill(candidate->last_chunk, CHUNK, INFINITY);
        memcpy(candidate->last_chunk, seconds + last, last_count * sizeof(float));
        for (uint32_t first = 0; first <= last; first += CHUNK)
            all.pieces[all.count++] =
                (Piece){first < last ? seconds + first : candidate->last_chunk, i, first};
    }
    return all;
}

WIDEST static void find_bases(Reader *reader) {
    const Surface *surface = reader->surface;
    float *restrict bases = reader->bases;
    fill(bases, READER_POINTS, INFINITY);
    for (uint32_t i = 0; i < reader->candidates->len; i++) {
        const Candidate *candidate = &candidates_of(reader)[i];
        float top =
            MIN(surface->anchors[candidate->anchor].top_seconds, (float)surface_limit_seconds(surface));
        for (int point = 0; point < READER_POINTS; point++)
            bases[point] = MIN(bases[point], top + candidate->walks[point]);
    }
    for (int point = 0; point < READER_POINTS; point++)
        bases[point] = bases[point] < INFINITY ? bases[point] : 0;
}

// In whole seconds, with one to spare for ties.
static inline void bound_walks(Candidate *candidate, const float *bases, Group group) {
    int32_t least = INT32_MAX, most = INT32_MIN;
    for (size_t point = group.first; point < group.first + (size_t)group.count; point++) {
        int32_t seconds = (int32_t)MIN(candidate->walks[point] - bases[point], OUT_OF_REACH_SECONDS);
        least = MIN(least, seconds);
        most = MAX(most, seconds);
    }
    candidate->least_seconds = (float)(least - 2);
    candidate->most_seconds = (float)(most + 1);
}

static inline void lower(float *restrict times, const float *restrict seconds, float walk_seconds) {
#pragma GCC unroll 1
    for (int i = 0; i < CHUNK; i++)
        times[i] = MIN(seconds[i] + walk_seconds, times[i]);
}

static inline bool is_ever_within(const float *times, const float *seconds, float walk_seconds) {
    int count = 0;
#pragma GCC unroll 1
    for (int i = 0; i < CHUNK; i++)
        count += seconds[i] + walk_seconds <= times[i];
    return count > 0;
}

// The pieces that are kept follow those given.
WIDEST static Pieces sift(Reader *reader, Pieces given, Group group) {
    float least_base = INFINITY, *worst = reader->times;
    for (uint32_t point = group.first; point < group.first + group.count; point++)
        least_base = MIN(least_base, reader->bases[point]);
    fill(worst, reader->padded_count, (float)surface_limit_seconds(reader->surface) - least_base);
    Candidate *candidates = candidates_of(reader);
    const Piece *end = given.pieces + given.count;
    for (const Piece *piece = given.pieces; piece < end; piece++) {
        if (piece == given.pieces || piece->candidate != piece[-1].candidate)
            bound_walks(&candidates[piece->candidate], reader->bases, group);
        lower(worst + piece->first_sample, piece->seconds, candidates[piece->candidate].most_seconds);
    }
    Pieces kept = {given.pieces + given.count, 0};
    for (const Piece *piece = given.pieces; piece < end; piece++) {
        kept.pieces[kept.count] = *piece;
        kept.count += is_ever_within(worst + piece->first_sample, piece->seconds,
                                     candidates[piece->candidate].least_seconds);
    }
    return kept;
}

WIDEST static void find_times(const Reader *reader, Pieces pieces, uint32_t point) {
    float *times = reader->times;
    const Candidate *candidates = candidates_of(reader);
    fill(times, reader->padded_count, INFINITY);
    for (const Piece *piece = pieces.pieces; piece < pieces.pieces + pieces.count; piece++)
        lower(times + piece->first_sample, piece->seconds, candidates[piece->candidate].walks[point]);
}

// Among the journeys that end within that second, which none beats.
static Cost least_cost(const Reader *reader, uint32_t point, size_t sample, int32_t seconds) {
    const Surface *surface = reader->surface;
    Cost least = NO_COST;
    for (uint32_t i = 0; i < reader->candidates->len; i++) {
        const Candidate *candidate = &candidates_of(reader)[i];
        if (surface_samples(surface, candidate->anchor)[sample] + candidate->walks[point] > (float)seconds)
            continue;
        uint32_t stop = surface->anchors[candidate->anchor].stop;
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
static float find_part(const Reader *reader, uint32_t point, Times times, int32_t seconds) {
    const Surface *surface = reader->surface;
    size_t quicker = 0, tied = 0;
    for (size_t sample = 0; sample < (size_t)surface->sample_count; sample++) {
        bool is_quicker = times.seconds[sample] <= (float)(seconds - 1);
        quicker += is_quicker;
        if (is_quicker != (times.seconds[sample] <= (float)seconds))
            reader->costs[tied++] = least_cost(reader, point, sample, seconds);
    }
    qsort(reader->costs, tied, sizeof(Cost), compare_costs);
    Cost cost = reader->costs[(size_t)surface->rank - quicker - 1];
    return (float)(surface->show == SHOW_WAIT   ? cost_wait_seconds(cost, seconds)
                   : surface->show == SHOW_WALK ? cost_walk_seconds(cost)
                   : surface->show == SHOW_RIDE ? cost_ride_seconds(cost)
                                                : cost_rides(cost));
}

static float find_rank(Times times, int rank, float base, float *offset) {
    float seconds = rank_seconds(times, rank, base + *offset);
    *offset = seconds < INFINITY ? seconds - base : *offset;
    return seconds;
}

static Reading read_point(Reader *reader, Pieces pieces, uint32_t point) {
    const Surface *surface = reader->surface;
    find_times(reader, pieces, point);
    Times times = {reader->times, surface->sample_count == 1 ? 1 : reader->padded_count,
                   surface_limit_seconds(surface)};
    Reading reading = {find_rank(times, surface->rank, reader->bases[point], &reader->offsets.first),
                       INFINITY};
    if (reading.first < INFINITY && surface->show == SHOW_SPREAD)
        reading.second = find_rank(times, surface->top_rank, reader->bases[point], &reader->offsets.second);
    if (reading.first < INFINITY && surface->outcomes)
        reading.first = find_part(reader, point, times, (int32_t)ceilf(reading.first));
    return reading;
}

// NOLINTNEXTLINE(misc-no-recursion): fewer than LEVELS deep
static void read_group(Reader *reader, Pieces given, Group group, Reading *readings) {
    Pieces pieces = sift(reader, given, group);
    uint32_t end = group.first + group.count, quarter = (group.count + 3) / 4;
    if (pieces.count && group.count > LEAST_GROUP)
        for (uint32_t first = group.first; first < end; first += quarter)
            read_group(reader, pieces, (Group){first, MIN(quarter, end - first)}, readings);
    else
        for (uint32_t point = group.first; point < end; point++)
            readings[point] = pieces.count ? read_point(reader, pieces, point) : NO_READING;
}

void reader_read(Reader *reader, uint32_t point_count, Reading *readings) {
    static_assert(LEAST_GROUP << 2 * (LEVELS - 2) == READER_POINTS, "there is room for each level's pieces");
    assert(point_count <= READER_POINTS);
    find_bases(reader);
    read_group(reader, cut_pieces(reader), (Group){0, point_count}, readings);
    for (uint32_t i = 0; i < reader->candidates->len; i++)
        reader->candidate_of[candidates_of(reader)[i].anchor] = NONE;
    g_array_set_size(reader->candidates, 0);
}

Reading reader_read_anchor(Reader *reader, uint32_t anchor) {
    Reading reading;
    *reader_walks(reader, anchor) = 0;
    reader_read(reader, 1, &reading);
    return reading;
}
