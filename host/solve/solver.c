#include "solve/solver.h"

#include "backend/reference.h"
#include "base/parallel.h"
#include "base/report.h"
#include "solve/mount.h"

struct Solver {
    Router *router;
    SolverRequest request;
    Budget budget;
    BynineReport *report;
    Tree *sink_tree;

    Reference *reference;
    GArray *all_sinks;

    Lines *lines;
    Reach *reach;
    GArray *regions;

    uint32_t *region_of;        // by source
    int32_t *regions_under_way; // by source: those with sources both before it and from it on
    GPtrArray *walkers;

    Mount *mount;
};

static bool prepare_reference(Solver *solver, const Timetable *timetable) {
    const SolverRequest *request = &solver->request;
    solver->all_sinks = indexes_new(request->sinks.count);
    solver->reference = reference_new(timetable, solver->sink_tree, request->last_limit,
                                      request->sources.count, &solver->budget, solver->report);
    return solver->reference != NULL;
}

static void index_regions(Solver *solver) {
    uint32_t count = solver->request.sources.count;
    solver->region_of = g_new(uint32_t, count);
    int32_t *under_way = solver->regions_under_way = g_new0(int32_t, count + 1);
    for (guint i = 0; i < solver->regions->len; i++) {
        const Region *region = &g_array_index(solver->regions, Region, i);
        for (guint k = 0; k < region->sources->len; k++)
            solver->region_of[g_array_index(region->sources, uint32_t, k)] = i;
        under_way[region->first_source + 1]++;
        under_way[region->last_source + 1]--;
    }
    for (uint32_t source = 0; source < count; source++)
        under_way[source + 1] += under_way[source];
}

static bool prepare_regions(Solver *solver, const Timetable *timetable) {
    if (!(solver->lines = lines_new(timetable, &solver->budget, solver->report)))
        return false;
    solver->reach = reach_new(solver->lines);
    solver->regions = regions_find(solver->reach, solver->request.sources, solver->sink_tree);
    index_regions(solver);
    solver->mount = mount_new(solver->router, &solver->request, solver->reach, solver->regions);
    solver->walkers = walkers_new(timetable->question->walking, timetable->question->options->threads);
    return true;
}

Solver *solver_new(Router *router, const SolverRequest *request, Budget budget, BynineReport *report) {
    assert(request->sinks.spot_size == 1 && request->backend != BACKEND_SEARCH);
    const Timetable *timetable = router_timetable(router, request->from_destinations, report);
    if (!timetable)
        return NULL;
    Stopwatch watch = stopwatch_start();
    g_autoptr(Solver) solver = g_new(Solver, 1);
    *solver = (Solver){router, *request, budget, report,
                       .sink_tree = tree_new(request->sinks.at, NULL, request->sinks.count)};

    bool ready =
        (request->backend == BACKEND_REFERENCE ? prepare_reference : prepare_regions)(solver, timetable);
    stopwatch_lap(&watch, report, BYNINE_STAGE_PLAN);
    return ready ? g_steal_pointer(&solver) : NULL;
}

void solver_free(Solver *solver) {
    if (!solver)
        return;
    mount_free(solver->mount);
    reference_free(solver->reference, solver->report);
    g_clear_pointer(&solver->all_sinks, g_array_unref);

    g_clear_pointer(&solver->regions, g_array_unref);
    g_clear_pointer(&solver->walkers, g_ptr_array_unref);
    g_free(solver->region_of);
    g_free(solver->regions_under_way);
    reach_free(solver->reach);
    lines_free(solver->lines);
    tree_free(solver->sink_tree);
    g_free(solver);
}

const GArray *solver_columns(const Solver *solver, uint32_t source) {
    return solver->all_sinks ?: g_array_index(solver->regions, Region, solver->region_of[source]).sinks;
}

bool solver_may_pause(const Solver *solver, uint32_t source) {
    return !solver->regions || solver->regions_under_way[source] <= 1;
}

uint64_t solver_reserve(Solver *solver, uint64_t least_bytes, uint64_t wanted_bytes) {
    uint64_t spare_bytes =
        budget_less(solver->budget, solver->mount ? mount_planning_bytes(solver->mount) : 0).left_bytes;
    uint64_t share = MAX(spare_bytes / 4 * 3, solver->budget.left_bytes / 64);
    uint64_t bytes = MAX(MIN(wanted_bytes, share), least_bytes) + 1;
    return budget_take(&solver->budget, bytes, "the results", "ask for fewer percentiles or destinations",
                       solver->report)
               ? bytes
               : 0;
}

// The region's sources within a range, in an order that fills each vector with close neighbours.
static GArray *sources_between(const Solver *solver, const Region *region, uint32_t first, uint32_t end) {
    GArray *sources = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (guint i = 0; i < region->sources->len; i++) {
        uint32_t source = g_array_index(region->sources, uint32_t, i);
        if (source >= first && source < end)
            g_array_append_val(sources, source);
    }
    g_autoptr(Tree) tree = tree_new(solver->request.sources.at, (uint32_t *)sources->data, sources->len);
    for (guint i = 0; i < sources->len; i++)
        g_array_index(sources, uint32_t, i) = tree->entries[i].id;
    return sources;
}

static bool sweep_regions(Solver *solver, uint32_t first, uint32_t end, const Results *results, Share share) {
    Sweep sweep = {.spots = solver->request.sources,
                   .results = results,
                   .walkers = solver->walkers,
                   .first_share = share.first,
                   .share_per_source = (share.end - share.first) / (end - first)};
    // The region that was swept last is often the next one too.
    for (uint32_t i = 0, start = mount_region(solver->mount); i < solver->regions->len; i++) {
        uint32_t index = (start + i) % solver->regions->len;
        const Region *region = &g_array_index(solver->regions, Region, index);
        g_autoptr(GArray) sources = sources_between(solver, region, first, end);
        sweep.count = sources->len;
        sweep.sources = (uint32_t *)sources->data;
        if (sources->len && region->sinks->len &&
            !mount_sweep(solver->mount, index, region->last_source >= end, &sweep, solver->budget,
                         solver->report))
            return false;
        sweep.first_share += sweep.share_per_source * sources->len;
    }
    return true;
}

typedef struct {
    Solver *solver;
    uint32_t first, end;
    const Results *results;
    Share share;
} Scans;

static bool scan_source(void *context, size_t index, unsigned worker) {
    const Scans *scans = context;
    uint32_t source = scans->first + (uint32_t)index;
    uint16_t *row = results_row(scans->results, worker, source, 0, 0);
    reference_minutes(scans->solver->reference, worker, spots_get(scans->solver->request.sources, source),
                      row);
    if (!results_finish(scans->results, worker, &(Block){1, &source, &row, scans->solver->all_sinks}))
        return false;
    double done = (double)(index + 1) / (scans->end - scans->first);
    return worker != 0 ||
           report_progress(scans->solver->report,
                           scans->share.first + done * (scans->share.end - scans->share.first));
}

static bool solve(Solver *solver, uint32_t first, uint32_t end, const Results *results, Share share) {
    if (!solver->reference)
        return sweep_regions(solver, first, end, results, share);
    Stopwatch watch = stopwatch_start();
    bool done = parallel_for(reference_workers(solver->reference), end - first, scan_source,
                             &(Scans){solver, first, end, results, share});
    stopwatch_lap(&watch, solver->report, BYNINE_STAGE_ROUTE);
    return done;
}

bool solver_minutes(Solver *solver, uint32_t first, uint32_t end, uint16_t *const *rows, Share share) {
    return solve(solver, first, end, &(Results){.rows = rows}, share);
}

bool solver_blocks(Solver *solver, BlockFunction *on_block, void *user, Share share) {
    const Question *question = solver->router->question;
    uint32_t count = solver->request.sources.count, widest = 0;
    for (uint32_t source = 0; source < count; source++)
        widest = MAX(widest, solver_columns(solver, source)->len);
    // Wide lanes make the most blocks.
    size_t worker_count = solver->reference
                              ? reference_workers(solver->reference)
                              : MIN((uint32_t)question->options->threads, count / (VECTOR_BYTES / 2) + 1);
    size_t cells =
        (size_t)(solver->reference ? 1 : MIN(count, VECTOR_BYTES)) * widest * question->percentile_count;
    if (!budget_take(&solver->budget, worker_count * cells * sizeof(uint16_t), "the results",
                     "ask for fewer percentiles, destinations or threads", solver->report))
        return false;
    g_autofree uint16_t *scratch = g_new(uint16_t, worker_count * cells + 1);
    return solve(solver, 0, count, &(Results){NULL, on_block, user, scratch, cells}, share);
}

static int32_t *sweep_seconds(Solver *solver) {
    const Question *question = solver->router->question;
    const GArray *columns = solver_columns(solver, 0);
    size_t samples = question->sample_count;
    Sweep sweep = {
        .spots = solver->request.sources, .count = 1, .sources = (uint32_t[]){0}, .walkers = solver->walkers};
    g_autofree int32_t *by_column = NULL;
    if (columns->len && !(by_column = mount_seconds(solver->mount, solver->region_of[0], &sweep,
                                                    solver->budget, solver->report)))
        return NULL;
    int32_t *seconds = nevers_new(solver->request.sinks.count * samples);
    for (size_t column = 0; column < columns->len; column++) {
        int32_t *to = seconds + g_array_index(columns, uint32_t, column) * samples;
        for (const int32_t *from = by_column + column * samples, *end = from + samples; from < end; from++)
            *to++ = *from < seconds_over(question->max_minutes) ? *from : NEVER;
    }
    return seconds;
}

int32_t *solver_seconds(Solver *solver) {
    size_t count = (size_t)solver->request.sinks.count * solver->router->question->sample_count;
    if (!budget_take(&solver->budget, 3 * count * sizeof(int32_t), "each minute's travel times",
                     question_remedy(solver->router->question), solver->report))
        return NULL;
    if (!solver->reference)
        return sweep_seconds(solver);
    Stopwatch watch = stopwatch_start();
    int32_t *seconds = memcpy(g_new(int32_t, count + 1),
                              reference_seconds(solver->reference, 0, spots_get(solver->request.sources, 0)),
                              count * sizeof *seconds);
    stopwatch_lap(&watch, solver->report, BYNINE_STAGE_ROUTE);
    return seconds;
}
