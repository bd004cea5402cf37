#include "backend/reference.h"

#include "base/parallel.h"

#include <stdatomic.h>

typedef struct {
    uint32_t count;
    Walk walks[];
} WalkList;

typedef struct {
    Scanner *scanner;
    uint64_t scanned;
} Scans;

typedef struct {
    Walker *walker;
    int32_t *arrivals; // [stop * sample_count + sample]
    int32_t *seconds;  // [sink * sample_count + sample]
} Worker;

struct Reference {
    const Timetable *timetable;
    const Tree *sinks;
    WalkLimit last_limit;
    Connections **connections; // by draw; NULL where they are sorted in passing, for a single source
    unsigned worker_count;
    Worker *workers;
    unsigned threads_each;           // where sources are few, each worker shares its samples out
    Scans *scans;                    // [worker * threads_each + thread]
    _Atomic(WalkList *) *last_walks; // by stop, kept when first needed and while there is room
    atomic_int_fast64_t room_bytes;
};

static bool sort_draw(void *context, size_t draw, G_GNUC_UNUSED unsigned worker) {
    const Reference *reference = context;
    reference->connections[draw] = connections_new(&reference->timetable[draw]);
    return true;
}

Reference *reference_new(const Timetable *timetables, const Tree *sinks, WalkLimit last_limit,
                         uint32_t source_count, Budget *budget, BynineReport *report) {
    const Question *question = timetables->question;
    unsigned threads = question->options->threads;
    bool in_passing = source_count == 1 && (unsigned)question->draw_count > threads;
    uint64_t connection_bytes = 0;
    uint32_t most_runs = 0, stop_count = timetables->stop_count;
    for (int draw = 0; draw < question->draw_count; draw++) {
        uint64_t bytes = connections_bytes(&timetables[draw]);
        connection_bytes = in_passing ? MAX(connection_bytes, threads * bytes) : connection_bytes + bytes;
        most_runs = MAX(most_runs, timetables[draw].run_count);
    }
    if (!budget_take(budget, connection_bytes, "the reference's connections", question_remedy(question),
                     report))
        return NULL;
    size_t samples = question->sample_count;
    uint64_t worker_bytes =
        sizeof(int32_t) * ((stop_count + sinks->count) * (samples + 3) + 2 * (size_t)most_runs + 1);
    unsigned worker_count = MIN(budget->left_bytes / 2 / worker_bytes, MIN(threads, source_count)) ?: 1;
    if (!budget_take(budget, worker_count * worker_bytes, "the reference's tables", question_remedy(question),
                     report))
        return NULL;

    Reference *reference = g_new(Reference, 1);
    *reference = (Reference){timetables,
                             sinks,
                             last_limit,
                             g_new0(Connections *, question->draw_count),
                             worker_count,
                             g_new(Worker, worker_count),
                             MIN(threads / worker_count, samples),
                             g_new(Scans, threads),
                             g_malloc0_n(stop_count + 1, sizeof(WalkList *)),
                             source_count > 1 ? (int64_t)(budget->left_bytes / 4) : 0};
    budget->left_bytes -= reference->room_bytes;
    parallel_for(threads, in_passing ? 0 : question->draw_count, sort_draw, reference);
    for (unsigned i = 0; i < worker_count; i++)
        reference->workers[i] =
            (Worker){walker_new(question->walking), g_new(int32_t, stop_count * samples + 1),
                     g_new(int32_t, sinks->count * samples + 1)};
    for (unsigned i = 0; i < worker_count * reference->threads_each; i++)
        reference->scans[i] = (Scans){scanner_new(stop_count, most_runs), 0};
    return reference;
}

void reference_free(Reference *reference, BynineReport *report) {
    if (!reference)
        return;
    for (Worker *worker = reference->workers; worker < reference->workers + reference->worker_count;
         worker++) {
        walker_free(worker->walker);
        g_free(worker->arrivals);
        g_free(worker->seconds);
    }
    for (unsigned i = 0; i < reference->worker_count * reference->threads_each; i++) {
        report->costs.scanned_connections += reference->scans[i].scanned;
        scanner_free(reference->scans[i].scanner);
    }
    for (int draw = 0; draw < reference->timetable->question->draw_count; draw++)
        connections_free(reference->connections[draw]);
    for (uint32_t stop = 0; stop < reference->timetable->stop_count; stop++)
        g_free(reference->last_walks[stop]);
    g_free((void *)reference->last_walks);
    g_free(reference->workers);
    g_free(reference->scans);
    g_free(reference->connections);
    g_free(reference);
}

unsigned reference_workers(const Reference *reference) {
    return reference->worker_count;
}

static uint32_t last_walks(Reference *reference, Worker *worker, uint32_t stop, const Walk **walks) {
    WalkList *kept = reference->last_walks[stop];
    if (kept) {
        *walks = kept->walks;
        return kept->count;
    }
    Spot from = {&reference->timetable->question->network->stop_at[stop], 1};
    uint32_t count = walker_walks(worker->walker, from, reference->last_limit, reference->sinks, walks);
    size_t bytes = sizeof(WalkList) + count * sizeof(Walk);
    if (atomic_fetch_sub(&reference->room_bytes, (int64_t)bytes) >= (int64_t)bytes) {
        WalkList *list = g_malloc(bytes);
        list->count = count;
        memcpy(list->walks, *walks, count * sizeof(Walk));
        if (!atomic_compare_exchange_strong(&reference->last_walks[stop], &kept, list))
            g_free(list);
    }
    return count;
}

// One source's scans.
typedef struct {
    const Reference *reference;
    Scans *scans;
    const Walk *walks;
    uint32_t walk_count;
    int32_t *arrivals;
} Samples;

// The samples are all of one draw.
static void scan_draw(const Samples *samples, Scans *scans, size_t first, size_t end) {
    const Reference *reference = samples->reference;
    const Question *question = reference->timetable->question;
    size_t count = question->sample_count, window = question->window_minutes, draw = first / window;
    Connections *connections = reference->connections[draw] ?: connections_new(&reference->timetable[draw]);
    for (size_t sample = first; sample < end; sample++) {
        int32_t start = (int32_t)(sample % window) * MINUTE;
        const int32_t *arrived = scanner_run(scans->scanner, connections, samples->walks, samples->walk_count,
                                             start, &scans->scanned);
        for (uint32_t stop = 0; stop < reference->timetable->stop_count; stop++)
            samples->arrivals[stop * count + sample] = arrived[stop] - start;
    }
    if (!reference->connections[draw])
        connections_free(connections);
}

// Neighbouring samples share cache lines, so each thread takes one stretch of them.
static bool scan_stretch(void *context, size_t stretch, unsigned thread) {
    const Samples *samples = context;
    const Question *question = samples->reference->timetable->question;
    size_t count = question->sample_count, window = question->window_minutes,
           stretch_count = samples->reference->threads_each;
    for (size_t first = count * stretch / stretch_count, end = count * (stretch + 1) / stretch_count, next;
         first < end; first = next) {
        next = MIN((first / window + 1) * window, end);
        scan_draw(samples, &samples->scans[thread], first, next);
    }
    return true;
}

static void scan_samples(const Reference *reference, unsigned worker, Spot source) {
    const Timetable *timetable = reference->timetable;
    Samples samples = {reference, &reference->scans[(size_t)worker * reference->threads_each],
                       .arrivals = reference->workers[worker].arrivals};
    samples.walk_count =
        walker_walks(reference->workers[worker].walker, source, timetable->question->walking->end_limit,
                     timetable->served, &samples.walks);
    parallel_for(reference->threads_each, reference->threads_each, scan_stretch, &samples);
}

static void lower_each(int32_t *restrict best, const int32_t *restrict times, int32_t extra, size_t count) {
    for (size_t i = 0; i < count; i++)
        best[i] = MIN(best[i], times[i] + extra);
}

const int32_t *reference_seconds(Reference *reference, unsigned worker_index, Spot source) {
    const Timetable *timetable = reference->timetable;
    Worker *worker = &reference->workers[worker_index];
    size_t samples = timetable->question->sample_count, cell_count = reference->sinks->count * samples;
    int32_t limit = (timetable->question->max_minutes + 1) * MINUTE, *seconds = worker->seconds;
    scan_samples(reference, worker_index, source);

    for (size_t i = 0; i < cell_count; i++)
        seconds[i] = NEVER;
    const Walk *walks;
    for (uint32_t i = walker_walks(worker->walker, source, reference->last_limit, reference->sinks, &walks);
         i--;)
        for (size_t sample = 0; sample < samples; sample++)
            seconds[walks[i].to * samples + sample] = walks[i].seconds;
    for (uint32_t stop = 0; stop < timetable->stop_count; stop++) {
        const int32_t *arrivals = worker->arrivals + stop * samples;
        size_t sample = 0;
        while (sample < samples && arrivals[sample] >= limit)
            sample++;
        for (uint32_t i = sample < samples ? last_walks(reference, worker, stop, &walks) : 0; i--;)
            lower_each(seconds + walks[i].to * samples, arrivals,
                       walks[i].seconds + timetable->last_slack_seconds, samples);
    }
    for (size_t i = 0; i < cell_count; i++)
        seconds[i] = seconds[i] < limit ? seconds[i] : NEVER;
    return seconds;
}

// The whole minutes of the rank-th smallest time: the least that so many of the times fit within.
static uint16_t percentile(const int32_t *seconds, int count, int rank, int max_minutes) {
    int low = 0, high = max_minutes + 1;
    while (low < high) {
        int middle = (low + high) / 2, within = 0;
        for (int i = 0; i < count; i++)
            within += seconds[i] < (middle + 1) * MINUTE;
        high = within >= rank ? middle : high;
        low = within >= rank ? low : middle + 1;
    }
    return low > max_minutes ? BYNINE_UNREACHED : (uint16_t)low;
}

void reference_minutes(Reference *reference, unsigned worker, Spot source, uint16_t *minutes) {
    const Question *question = reference->timetable->question;
    const int32_t *seconds = reference_seconds(reference, worker, source);
    for (int p = 0; p < question->percentile_count; p++)
        for (size_t sink = 0; sink < reference->sinks->count; sink++)
            *minutes++ = percentile(seconds + sink * question->sample_count, question->sample_count,
                                    question->ranks[p], question->max_minutes);
}
