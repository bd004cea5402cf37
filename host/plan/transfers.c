// Each run is followed from its last call back to its first. A change is dropped if the rider could stay on
// and, by a change already kept, board the same run or the one before it at the same or an earlier call.
#include "plan/transfers.h"

#include "base/groups.h"

// A way from one call of the line in hand to a call of another line.
typedef struct {
    const int32_t *departures; // of the other line's runs there
    int32_t seconds;
    uint32_t k;         // the first run that can be caught; it only grows as later runs arrive
    uint32_t run_count; // that leave within the span
    uint32_t call;
    uint32_t first_vertex, first_mark;
} Candidate;

struct TransferFinder {
    const Rides *rides;
    const Lines *lines;
    GArray *candidates, *first_candidate; // by call

    // For each run, the earliest call at which it is boarded from the run in hand, plus `stamp`. That falls
    // from one run in hand to the next, so old marks need no clearing. An unused mark precedes each line's.
    uint64_t *marks;
    uint64_t stamp;
};

#define STAMP_STEP (UINT64_C(1) << 32)

static uint32_t first_mark_of(const Lines *lines, uint32_t line) {
    return lines->lines[line].first_member + line + 1;
}

TransferFinder *transfer_finder_new(const Rides *rides) {
    const Lines *lines = rides->lines;
    size_t bytes = ((size_t)lines->timetable->run_count + lines->count + 1) * sizeof(uint64_t);
    TransferFinder *finder = g_new(TransferFinder, 1);
    *finder = (TransferFinder){rides,
                               lines,
                               g_array_sized_new(FALSE, FALSE, sizeof(Candidate), 1),
                               g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                               memset(g_malloc(bytes), 0xff, bytes),
                               -STAMP_STEP};
    return finder;
}

void transfer_finder_free(TransferFinder *finder) {
    g_array_unref(finder->candidates);
    g_array_unref(finder->first_candidate);
    g_free(finder->marks);
    g_free(finder);
}

static void add_candidates(TransferFinder *finder, const Line *from, Walk change, const RuledChange *ruled) {
    const Lines *lines = finder->lines;
    if (finder->rides->reach->least_seconds[change.to] == OUT_OF_REACH)
        return;
    FOR_GROUP (hop, lines->hops, lines->first_hop, change.to) {
        const Line *to = &lines->lines[hop->line];
        Candidate candidate = {
            .departures = to->departures + (size_t)hop->call * to->run_count,
            .seconds = ruled ? change_seconds(&lines->timetable->changes, ruled, from->vehicle, to->vehicle)
                             : change.seconds,
            .run_count = to->run_count,
            .call = hop->call,
            .first_vertex = rides_boarding(finder->rides, *hop, 0),
            .first_mark = first_mark_of(lines, hop->line)};
        while (candidate.run_count &&
               candidate.departures[candidate.run_count - 1] > lines->timetable->question->span_seconds)
            candidate.run_count--;
        if (!(to->calls[hop->call].bans & CALL_NO_PICKUP) && candidate.seconds < IMPOSSIBLE &&
            candidate.run_count)
            g_array_append_val(finder->candidates, candidate);
    }
}

static int compare_calls(const void *one, const void *other) {
    return COMPARE(((const Candidate *)one)->call, ((const Candidate *)other)->call);
}

static void list_candidates(TransferFinder *finder, const Line *line) {
    const Changes *changes = &finder->lines->timetable->changes;
    GArray *candidates = finder->candidates;
    g_array_set_size(candidates, 0);
    g_array_set_size(finder->first_candidate, 0);
    for (const FeedCall *call = line->calls; call < line->calls + line->call_count; call++) {
        guint first = candidates->len;
        g_array_append_val(finder->first_candidate, first);
        if (call == line->calls || call->bans & CALL_NO_DROP_OFF ||
            finder->rides->reach->least_seconds[call->stop] == OUT_OF_REACH)
            continue;
        FOR_GROUP (change, changes->plain.walks, changes->plain.first, call->stop)
            add_candidates(finder, line, *change, NULL);
        FOR_GROUP (change, changes->ruled, changes->first_ruled, call->stop)
            add_candidates(finder, line, (Walk){change->to, 0}, change);
        qsort((Candidate *)candidates->data + first, candidates->len - first, sizeof(Candidate),
              compare_calls);
    }
    g_array_append_val(finder->first_candidate, candidates->len);
}

// The innermost loop of planning, written so that hardly anything in it branches.
static Edge *keep_changes(const TransferFinder *finder, uint32_t call, int32_t arrival, uint32_t from,
                          Edge *edge) {
    uint64_t *marks = finder->marks, stamp = finder->stamp;
    FOR_GROUP (candidate, (Candidate *)finder->candidates->data, (uint32_t *)finder->first_candidate->data,
               call) {
        const int32_t *departures = candidate->departures; // has a later call's times after its end
        int32_t ready = arrival + candidate->seconds;
        uint32_t k = candidate->k, run_count = candidate->run_count;
        k += (k < run_count) & (departures[k] < ready);
        k += (k < run_count) & (departures[k] < ready);
        while (G_UNLIKELY((k < run_count) & (departures[k] < ready)))
            k++;
        candidate->k = k;
        uint64_t *mark = &marks[candidate->first_mark + k], boarding = stamp + candidate->call;
        uint64_t kept = (k < run_count) & (boarding < MIN(mark[0], mark[-1]));
        *mark ^= (*mark ^ boarding) & -kept;
        *edge = (Edge){from, candidate->first_vertex + k};
        edge += kept;
    }
    return edge;
}

static void find_for_run(TransferFinder *finder, uint32_t line_index, uint32_t k, GArray *edges) {
    const Lines *lines = finder->lines;
    const Line *line = &lines->lines[line_index];
    const int32_t *least_seconds = finder->rides->reach->least_seconds;
    // Staying on beats a change to the next run of the same line, unless only that change leads to its seat.
    bool staying_wins =
        !(line->has_queue && lines->memberships[lines->members[line->first_member + k]].seated_in);
    finder->stamp -= STAMP_STEP;
    Edge *edge = edges_reserve(edges, finder->candidates->len);
    for (uint32_t call = line->call_count - 1; call > 0; call--) {
        size_t index = (size_t)call * line->run_count + k;
        if (line->arrivals[index] > lines->timetable->question->span_seconds ||
            line->departures[index - line->run_count] < least_seconds[line->calls[call - 1].stop])
            continue;
        uint64_t *own_mark = &finder->marks[first_mark_of(lines, line_index) + k];
        if (staying_wins)
            *own_mark = MIN(*own_mark, finder->stamp + call);
        edge = keep_changes(finder, call, line->arrivals[index],
                            rides_aboard(finder->rides, (Hop){line_index, call - 1}, k), edge);
    }
    edges_end_at(edges, edge);
}

bool transfers_find(TransferFinder *finder, uint32_t line, GArray *edges, atomic_int_fast64_t *room) {
    list_candidates(finder, &finder->lines->lines[line]);
    for (uint32_t k = 0; k < finder->lines->lines[line].run_count; k++) {
        int64_t before = edges->len;
        find_for_run(finder, line, k, edges);
        if (atomic_fetch_sub(room, edges->len - before) < edges->len - before)
            return false;
    }
    return true;
}
