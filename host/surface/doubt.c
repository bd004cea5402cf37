// Each sample's time is bounded from both sides over the group. The percentiles of those bounds then bound
// the answer, and a sample that lies wholly below or above them need only be counted.
#include "surface/doubt.h"

Doubt doubt_new(void) {
    return (Doubt){g_array_new(FALSE, FALSE, sizeof(Row)), g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                   g_array_new(FALSE, FALSE, sizeof(float))};
}

void doubt_clear(Doubt *doubt) {
    g_array_unref(doubt->rows);
    g_array_unref(doubt->samples);
    g_array_unref(doubt->seconds);
}

static float *make_room(Doubt *doubt, guint row_count, size_t sample_count) {
    g_array_set_size(doubt->rows, row_count);
    g_array_set_size(doubt->seconds, MAX(doubt->seconds->len, row_count * whole_vectors(sample_count)));
    return (float *)doubt->seconds->data;
}

// Before the row is filled.
static inline void pad(float *seconds, size_t count) {
    for (float *last = seconds + whole_vectors(count) - WIDEST_FLOATS, *lane = last;
         lane < last + WIDEST_FLOATS; lane++)
        *lane = INFINITY;
}

void doubt_start(Doubt *doubt, const Surface *surface, const GArray *candidates, int rank) {
    size_t count = (size_t)surface->sample_count;
    float *seconds = make_room(doubt, candidates->len, count);
    for (guint i = 0; i < candidates->len; i++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, i);
        g_array_index(doubt->rows, Row, i) = (Row){candidate, seconds};
        pad(seconds, count);
        memcpy(seconds, surface_samples(surface, candidate->anchor), count * sizeof *seconds);
        seconds += whole_vectors(count);
    }
    for (uint32_t sample = doubt->samples->len; sample < (uint32_t)surface->sample_count; sample++)
        g_array_append_val(doubt->samples, sample);
    doubt->rank = rank;
}

typedef struct {
    float least, most;
} Range;

static inline Range lifted_walks(const Row *row, const Patch *patch, Group group) {
    int32_t least = INT32_MAX, most = 0;
    for (size_t point = group.first; point < group.first + (size_t)group.count; point++) {
        int32_t bits = rank_bits(row->candidate->walks[point] + patch->lifts[point]);
        least = MIN(least, bits);
        most = MAX(most, bits);
    }
    return (Range){rank_float(least), rank_float(most)};
}

WIDEST static void bound_samples(const Doubt *given, const Patch *patch, Group group) {
    float *restrict least = patch->least, *restrict most = patch->most;
    size_t count = whole_vectors(given->samples->len);
    for (size_t i = 0; i < count; i++)
        least[i] = most[i] = INFINITY;
    for (const Row *row = (Row *)given->rows->data; row < (Row *)given->rows->data + given->rows->len;
         row++) {
        Range walks = lifted_walks(row, patch, group);
        for (size_t i = 0; i < count; i++) {
            least[i] = MIN(row->seconds[i] + walks.least, least[i]);
            most[i] = MIN(row->seconds[i] + walks.most, most[i]);
        }
    }
}

// Leaves their places among the given samples as their numbers. In `most` it leaves the time that an anchor
// must meet to matter.
static void keep_samples(Doubt *doubt, const Doubt *given, const Patch *patch) {
    uint32_t *kept = (uint32_t *)g_array_set_size(doubt->samples, given->samples->len)->data, count = 0;
    float from = doubt->least_seconds, to = doubt->most_seconds, margin = patch->margin_seconds;
    int rank = given->rank;
    for (uint32_t i = 0, end = given->samples->len; i < end; i++) {
        float most = patch->most[i];
        bool is_below = most < from, is_kept = !is_below & (patch->least[i] <= to);
        rank -= is_below;
        kept[count] = i;
        count += is_kept;
        patch->most[i] = (MIN(most, to) + margin + 1) * is_kept - 1;
    }
    g_array_set_size(doubt->samples, count);
    doubt->rank = rank;
}

WIDEST static void keep_rows(Doubt *doubt, const Doubt *given, const Patch *patch, Group group) {
    size_t count = doubt->samples->len, given_count = whole_vectors(given->samples->len);
    const int32_t *places = (int32_t *)doubt->samples->data;
    float *restrict seconds = make_room(doubt, given->rows->len, count);
    Row *kept = (Row *)doubt->rows->data;
    for (const Row *row = (Row *)given->rows->data; row < (Row *)given->rows->data + given->rows->len;
         row++) {
        float walk = lifted_walks(row, patch, group).least;
        int matters = 0;
        for (size_t i = 0; i < given_count; i++)
            matters |= row->seconds[i] + walk < patch->most[i];
        if (!matters)
            continue;
        pad(seconds, count);
        for (size_t i = 0; i < count; i++)
            seconds[i] = row->seconds[places[i]];
        *kept++ = (Row){row->candidate, seconds};
        seconds += whole_vectors(count);
    }
    g_array_set_size(doubt->rows, (guint)(kept - (Row *)doubt->rows->data));
}

void doubt_narrow(Doubt *doubt, const Doubt *given, const Patch *patch, Group group) {
    bound_samples(given, patch, group);
    Times least = {patch->least, whole_vectors(given->samples->len), (int)ceilf(patch->ceiling) + 1},
          most = least;
    most.seconds = patch->most;
    float from = rank_seconds(least, given->rank, doubt->least_seconds ?: patch->ceiling);
    if (from > patch->ceiling + patch->margin_seconds) {
        g_array_set_size(doubt->rows, 0);
        return;
    }
    float to = rank_seconds(most, given->rank, patch->ceiling);
    doubt->least_seconds = from - patch->margin_seconds;
    doubt->most_seconds = MIN(to, patch->ceiling) + patch->margin_seconds;
    keep_samples(doubt, given, patch);
    keep_rows(doubt, given, patch, group);
    for (uint32_t *kept = (uint32_t *)doubt->samples->data, i = 0; i < doubt->samples->len; i++)
        kept[i] = g_array_index(given->samples, uint32_t, kept[i]);
}
