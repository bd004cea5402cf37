// A sweep from the origins finishes each in one go, so a worker needs one state. A sweep from the
// destinations adds a little to every origin, so all their states are held, in rounds of as many as fit.
#include "sums/fold.h"

#include "base/machine.h"
#include "base/parallel.h"
#include "base/report.h"
#include "solve/check.h"
#include "solve/matrix.h"

#include <pthread.h>

enum { ORIGINS_PER_STRIPE = 64, LOCK_COUNT = 256, CACHE_LINE_BYTES = 64 };
enum { PREFETCH_COLUMNS = 4, PREFETCH_BYTES = 2048 };

typedef struct {
    const Fold *fold;
    Router *router;
    Check *check;
    uint32_t first_origin, origin_count;
    bool *seen; // by source

    char *states; // by worker, or by origin from the first
    size_t stride_bytes;
    pthread_mutex_t locks[LOCK_COUNT]; // ThreadSanitizer cannot see GLib's
} Round;

static bool check_times(Round *round, uint32_t source, const GArray *columns, const uint16_t *minutes) {
    bool turned = round->router->from_destinations;
    SourceRow row = {turned,
                     source,
                     round->first_origin,
                     turned ? round->first_origin + round->origin_count
                            : round->router->destinations.spots.count,
                     columns ? columns->len : 0,
                     columns ? (uint32_t *)columns->data : NULL,
                     minutes};
    return check_source(round->check, &row);
}

static void add_origins(const Round *round, unsigned worker, const Block *block) {
    const Fold *fold = round->fold;
    char *state = round->states + worker * round->stride_bytes;
    for (uint32_t i = 0; i < block->count; i++) {
        BynineRow row = {block->sources[i], block->columns->len, round->router->question->percentile_count,
                         (uint32_t *)block->columns->data, block->rows[i]};
        fold->add(fold->user, state, &row);
        fold->finish(fold->user, block->sources[i], state);
        memset(state, 0, fold->state_bytes);
    }
}

// Copies some columns of the block as [column][percentile][source]. It reads along the rows, which are too
// many and too far apart for the processor to follow side by side.
static void turn_columns(const Block *block, size_t percentile_count, size_t first, size_t count,
                         uint16_t *turned) {
    size_t width = percentile_count * block->count;
    for (size_t p = 0, cell = 0; p < percentile_count; p++)
        for (size_t i = 0; i < block->count; i++, cell++) {
            const uint16_t *minutes = block->rows[i] + p * block->columns->len + first;
            __builtin_prefetch(minutes + count);
            __builtin_prefetch(minutes + count + count / 2);
            for (size_t column = 0; column < count; column++)
                turned[column * width + cell] = minutes[column];
        }
}

static bool is_any_reached(const BynineRow *row) {
    uint16_t common_bits = BYNINE_UNREACHED;
    for (size_t i = 0; i < row->count * row->percentile_count; i++)
        common_bits &= row->minutes[i];
    return common_bits != BYNINE_UNREACHED;
}

// The states outgrow the cache.
static void prefetch_state(const Round *round, uint32_t index) {
    for (size_t offset = 0; offset < MIN(round->stride_bytes, PREFETCH_BYTES); offset += CACHE_LINE_BYTES)
        __builtin_prefetch(round->states + index * round->stride_bytes + offset, 1);
}

static void add_destinations(Round *round, const Block *block) {
    const uint32_t *origins = (uint32_t *)block->columns->data;
    size_t count = block->columns->len, percentile_count = round->router->question->percentile_count;
    size_t width = percentile_count * block->count;
    g_autofree uint16_t *turned = g_new(uint16_t, ORIGINS_PER_STRIPE * width);
    for (size_t first = 0, end = 0; first < count; first = end) {
        uint32_t stripe = origins[first] / ORIGINS_PER_STRIPE;
        while (end < count && origins[end] / ORIGINS_PER_STRIPE == stripe)
            end++;
        turn_columns(block, percentile_count, first, end - first, turned);
        pthread_mutex_lock(&round->locks[stripe % LOCK_COUNT]);
        for (size_t i = first; i < end; i++) {
            prefetch_state(round, origins[MIN(i + PREFETCH_COLUMNS, count - 1)]);
            BynineRow row = {round->first_origin + origins[i], block->count, percentile_count, block->sources,
                             turned + (i - first) * width};
            if (is_any_reached(&row))
                round->fold->add(round->fold->user, round->states + origins[i] * round->stride_bytes, &row);
        }
        pthread_mutex_unlock(&round->locks[stripe % LOCK_COUNT]);
    }
}

static bool take_block(void *user, unsigned worker, const Block *block) {
    Round *round = user;
    for (uint32_t i = 0; i < block->count; i++) {
        round->seen[block->sources[i]] = true;
        if (!check_times(round, block->sources[i], block->columns, block->rows[i]))
            return false;
    }
    if (round->router->from_destinations)
        add_destinations(round, block);
    else
        add_origins(round, worker, block);
    return true;
}

static bool finish_stripe(void *context, size_t stripe, G_GNUC_UNUSED unsigned worker) {
    const Round *round = context;
    size_t first = stripe * ORIGINS_PER_STRIPE;
    for (size_t i = first; i < MIN(first + ORIGINS_PER_STRIPE, round->origin_count); i++)
        round->fold->finish(round->fold->user, round->first_origin + i,
                            round->states + i * round->stride_bytes);
    return true;
}

// The sources that the solver has left out reach nothing.
static void finish_round(Round *round, uint32_t source_count) {
    bool turned = round->router->from_destinations;
    for (uint32_t source = 0; source < source_count; source++)
        if (!round->seen[source] && check_times(round, source, NULL, NULL) && !turned)
            round->fold->finish(round->fold->user, source, round->states);
    if (turned)
        parallel_for(round->router->question->options->threads,
                     (round->origin_count + ORIGINS_PER_STRIPE - 1) / ORIGINS_PER_STRIPE, finish_stripe,
                     round);
}

static bool sweep_round(Round *round, Budget budget, BynineReport *report) {
    Router *router = round->router;
    bool turned = router->from_destinations;
    Spots origins = {router->origins.spots.at + round->first_origin, round->origin_count, 1},
          destinations = router->destinations.spots;
    SolverRequest request = {router->backend, turned, turned ? destinations : origins,
                             turned ? origins : destinations, router->question->walking->end_limit};
    g_autoptr(Solver) solver = solver_new(router, &request, budget, report);
    g_autofree bool *seen = round->seen = g_new0(bool, request.sources.count);
    double all = router->origins.spots.count;
    bool swept = solver && solver_blocks(solver, take_block, round,
                                         (Share){round->first_origin / all,
                                                 (round->first_origin + origins.count) / all});
    Stopwatch watch = stopwatch_start();
    if (swept)
        finish_round(round, request.sources.count);
    stopwatch_lap(&watch, report, BYNINE_STAGE_ROUTE);
    return check_passed(round->check, report) && swept;
}

static bool run_round(Round *round, BynineReport *report) {
    const Question *question = round->router->question;
    size_t bytes =
        round->stride_bytes *
        (round->router->from_destinations ? round->origin_count : (uint32_t)question->options->threads);
    Budget budget = question->budget;
    if (!budget_take(&budget, bytes, "the sums", "ask for fewer percentiles or columns", report))
        return false;
    if (!(round->states = pages_new(bytes)))
        return report_fail(report, "out-of-memory", "the system has no %.0f MB for the sums: lower --memory",
                           (double)bytes / 1e6);
    bool done = sweep_round(round, budget, report);
    pages_free(round->states, bytes);
    return done;
}

static bool run_rounds(const Fold *fold, Router *router, BynineReport *report) {
    g_autoptr(Check) check = check_new(router, report);
    if (!check)
        return false;
    uint32_t count = router->origins.spots.count, round_size = count;
    // Workers' states lie a cache line apart.
    Round round = {fold, router, check,
                   .stride_bytes = fold->state_bytes + (router->from_destinations ? 0 : CACHE_LINE_BYTES),
                   .locks = {[0 ... LOCK_COUNT - 1] = PTHREAD_MUTEX_INITIALIZER}};
    if (router->from_destinations)
        round_size = CLAMP(router->question->budget.left_bytes / 3 / fold->state_bytes, 1, count);
    for (; round.first_origin < count; round.first_origin += round.origin_count) {
        round.origin_count = MIN(round_size, count - round.first_origin);
        if (!run_round(&round, report))
            return false;
    }
    check_conclude(check, report);
    return report_progress(report, 1);
}

// With few destinations, an origin's row of the matrix is smaller than its state. A Deferral is a fold that
// holds the row instead, with its bits inverted so that zeros are unreached, and hands it to another fold at
// the end.
typedef struct {
    const Fold *fold;
    size_t destination_count, percentile_count;
    uint32_t *destinations; // all of them
} Deferral;

static void hold_row(const void *user, void *state, const BynineRow *row) {
    const Deferral *deferral = user;
    uint16_t *held = state;
    for (size_t p = 0; p < row->percentile_count; p++)
        for (size_t i = 0; i < row->count; i++)
            held[p * deferral->destination_count + row->destinations[i]] = ~row->minutes[p * row->count + i];
}

static void release_row(void *user, uint32_t origin, const void *state) {
    const Deferral *deferral = user;
    const Fold *fold = deferral->fold;
    size_t count = deferral->destination_count * deferral->percentile_count;
    g_autofree uint16_t *minutes = g_memdup2(state, count * sizeof *minutes);
    for (size_t i = 0; i < count; i++)
        minutes[i] = ~minutes[i];
    g_autofree void *folded = g_malloc0(fold->state_bytes);
    fold->add(fold->user, folded,
              &(BynineRow){origin, deferral->destination_count, deferral->percentile_count,
                           deferral->destinations, minutes});
    fold->finish(fold->user, origin, folded);
}

Router *fold_router(const Fold *fold, const BynineNetwork *network, const BynineOptions *options,
                    Ends origins, Ends destinations, BynineReport *report) {
    if (!matrix_check_options(options, report))
        return NULL;
    origins.held_bytes =
        MIN(fold->state_bytes, sizeof(uint16_t) * destinations.spots.count * options->percentiles.count);
    g_autoptr(Router) router = matrix_router_between(network, options, origins, destinations, report);
    return router &&
                   budget_take(&router->question->budget, (uint64_t)origins.spots.count * fold->result_bytes,
                               "the results", "ask for fewer origins, percentiles or cutoffs", report)
               ? g_steal_pointer(&router)
               : NULL;
}

bool fold_run(const Fold *fold, Router *router, BynineReport *report) {
    uint64_t held_bytes = router->origins.held_bytes;
    if (!router->from_destinations || held_bytes == fold->state_bytes)
        return run_rounds(fold, router, report);
    g_autoptr(GArray) destinations = indexes_new(router->destinations.spots.count);
    Deferral deferral = {fold, destinations->len, router->question->percentile_count,
                         (uint32_t *)destinations->data};
    return run_rounds(&(Fold){&deferral, held_bytes, 0, hold_row, release_row}, router, report);
}
