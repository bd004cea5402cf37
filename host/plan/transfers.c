// Each run is followed from its last call back to its first. A change is dropped if the rider could stay on
// and, by a change already kept, board the same run or the one before it at the same or an earlier call.
#include "plan/transfers.h"

#include "base/groups.h"

// A way from one call of the line in hand to a call of another line, or to a board, which acts as a line with
// a run for each row.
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
    GArray *unsorted;                     // of the call in hand

    // For each run, the earliest call at which it is boarded from the run in hand, plus `stamp`. That falls
    // from one run in hand to the next, so old marks need no clearing. An unused mark precedes each line's
    // and each board's.
    uint64_t *marks;
    uint64_t stamp;
};

#define STAMP_STEP (UINT64_C(1) << 32)

static uint32_t first_mark_of(const Lines *lines, uint32_t line) {
    return lines->lines[line].first_member + line + 1;
}

static uint32_t first_board_mark(const Lines *lines) {
    return lines->timetable->run_count + lines->count + 1;
}

TransferFinder *transfer_finder_new(const Rides *rides) {
    const Lines *lines = rides->lines;
    size_t bytes = ((size_t)first_board_mark(lines) + 2 * (size_t)rides->boards.count) * sizeof(uint64_t);
    TransferFinder *finder = g_new(TransferFinder, 1);
    *finder = (TransferFinder){rides,
                               lines,
                               g_array_sized_new(FALSE, FALSE, sizeof(Candidate), 1),
                               g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                               g_array_sized_new(FALSE, FALSE, sizeof(Candidate), 1),
                               memset(g_malloc(bytes), 0xff, bytes),
                               -STAMP_STEP};
    return finder;
}

void transfer_finder_free(TransferFinder *finder) {
    g_array_unref(finder->candidates);
    g_array_unref(finder->first_candidate);
    g_array_unref(finder->unsorted);
    g_free(finder->marks);
    g_free(finder);
}

// How many of these ascending times are below the bar.
static uint32_t count_below(const int32_t *seconds, uint32_t count, int32_t bar) {
    uint32_t low = 0;
    for (uint32_t half; (half = count / 2); count -= half)
        low += seconds[low + half - 1] < bar ? half : 0;
    return low + (seconds[low] < bar);
}

// Keeps the candidate if the first run to arrive can catch something.
static inline Candidate *offer(const TransferFinder *finder, Candidate candidate, int32_t first_arrival,
                               Candidate *end) {
    candidate.k = count_below(candidate.departures, candidate.run_count, first_arrival + candidate.seconds);
    candidate.run_count = count_below(candidate.departures, candidate.run_count,
                                      finder->lines->timetable->question->span_seconds + 1);
    *end = candidate;
    return end + (candidate.k < candidate.run_count);
}

static void add_candidates(TransferFinder *finder, const Line *from, int32_t first_arrival, Walk change,
                           const RuledChange *ruled) {
    const Lines *lines = finder->lines;
    const Boards *boards = &finder->rides->boards;
    if (finder->rides->reach->least_seconds[change.to] == OUT_OF_REACH)
        return;
    guint length = finder->unsorted->len;
    g_array_set_size(finder->unsorted,
                     length + lines->first_hop[change.to + 1] - lines->first_hop[change.to]);
    Candidate *first = (Candidate *)finder->unsorted->data, *end = first + length;
    uint32_t row = boards->first[change.to], row_count = boards->first[change.to + 1] - row;
    if (row_count && !ruled) {
        Candidate candidate = {boards->seconds + row, change.seconds, .run_count = row_count,
                               .first_vertex = row, .first_mark = first_board_mark(lines) + 2 * row + 1};
        end = offer(finder, candidate, first_arrival, end);
    } else {
        FOR_GROUP (hop, lines->hops, lines->first_hop, change.to) {
            const Line *to = &lines->lines[hop->line];
            Candidate candidate = {.departures = to->departures + (size_t)hop->call * to->run_count,
                                   .seconds = ruled ? change_seconds(&lines->timetable->changes, ruled,
                                                                     from->vehicle, to->vehicle)
                                                    : change.seconds,
                                   .run_count = to->run_count,
                                   .call = hop->call,
                                   .first_vertex = rides_boarding(finder->rides, *hop, 0),
                                   .first_mark = first_mark_of(lines, hop->line)};
            if (!(to->calls[hop->call].bans & CALL_NO_PICKUP) && candidate.seconds < IMPOSSIBLE)
                end = offer(finder, candidate, first_arrival, end);
        }
    }
    g_array_set_size(finder->unsorted, end - first);
}

// Earlier calls come first, so that they make the later ones of the same run needless.
static void sort_candidates(TransferFinder *finder) {
    enum { LAST_CALL = 255 };
    const Candidate *unsorted = (Candidate *)finder->unsorted->data;
    uint32_t count = finder->unsorted->len, call_count = 0, first[LAST_CALL + 3];
    for (uint32_t i = 0; i < count; i++)
        call_count = MAX(call_count, MIN(unsorted[i].call, LAST_CALL) + 1);
    memset(first, 0, (call_count + 2) * sizeof *first);
    for (uint32_t i = 0; i < count; i++)
        groups_count(first, MIN(unsorted[i].call, LAST_CALL));
    groups_seal(first, call_count);
    guint length = finder->candidates->len;
    Candidate *sorted = (Candidate *)g_array_set_size(finder->candidates, length + count)->data + length;
    for (uint32_t i = 0; i < count; i++)
        sorted[groups_place(first, MIN(unsorted[i].call, LAST_CALL))] = unsorted[i];
    g_array_set_size(finder->unsorted, 0);
}

static void list_candidates(TransferFinder *finder, const Line *line) {
    const Changes *changes = &finder->lines->timetable->changes;
    GArray *candidates = finder->candidates;
    g_array_set_size(candidates, 0);
    g_array_set_size(finder->first_candidate, 0);
    for (const FeedCall *call = line->calls; call < line->calls + line->call_count; call++) {
        g_array_append_val(finder->first_candidate, candidates->len);
        int32_t first_arrival = line->arrivals[(call - line->calls) * line->run_count];
        if (call == line->calls || call->bans & CALL_NO_DROP_OFF ||
            first_arrival > finder->lines->timetable->question->span_seconds ||
            finder->rides->reach->least_seconds[call->stop] == OUT_OF_REACH)
            continue;
        FOR_GROUP (change, changes->plain.walks, changes->plain.first, call->stop)
            add_candidates(finder, line, first_arrival, *change, NULL);
        FOR_GROUP (change, changes->ruled, changes->first_ruled, call->stop)
            add_candidates(finder, line, first_arrival, (Walk){change->to, change->seconds},
                           change_binds(changes, change, line->vehicle) ? change : NULL);
        sort_candidates(finder);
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
