#include "analysis/solver.h"

#include "backend/cpu.h"
#include "backend/gpu.h"
#include "backend/reference.h"
#include "base/parallel.h"
#include "base/report.h"
#include "plan/stock.h"
#include "walk/sites.h"

enum { KEPT_BATCH_SOURCES = 1024 };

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
    Stock *stock;
    uint32_t *region_of;        // by source
    int32_t *regions_under_way; // by source: those with sources both before it and from it on
    GPtrArray *walkers;

    // The region that was swept last, which is often the next one too.
    const Region *region;
    Engine *engine; // has its plan
    Cpu *cpu;
    bool is_needed_again, keeps_plan;
    double share_done;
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

static CacheKey key_of_plan(const Solver *solver) {
    const SolverRequest *request = &solver->request;
    const Question *question = solver->router->question;
    CacheKey key = question->walking->sites ? question->walking->sites->streets->key : (CacheKey){0};
    options_add_to_key(question->options, BYNINE_MATRIX, &key);
    double details[] = {question->window_minutes, request->from_destinations, request->last_limit.metres,
                        request->last_limit.seconds};
    cache_key_add(&key, details, sizeof details);
    cache_key_add(&key, request->sinks.at, request->sinks.count * sizeof(Coordinate));
    return key;
}

static void match_kept_plan(Solver *solver, const Timetable *timetable) {
    const Question *question = timetable->question;
    Engine *engine = solver->engine;
    solver->keeps_plan =
        question->network->shelf && solver->regions->len == 1 && !question->options->no_cache;
    if (!solver->keeps_plan) {
        engine_drop_plan(engine);
        return;
    }
    Region *region = &g_array_index(solver->regions, Region, 0);
    Spots sources = solver->request.sources;
    CacheKey sources_key = {0};
    cache_key_add(&sources_key, sources.at, (size_t)sources.count * sources.spot_size * sizeof(Coordinate));
    engine_match(engine, key_of_plan(solver), sources_key,
                 2 * region->connection_count >= timetable->connection_count * question->draw_count);
    if (engine->serves_any_source) {
        g_array_unref(region->sinks);
        region->sinks = indexes_new(solver->request.sinks.count);
    }
}

static PlanRequest plan_request(const Solver *solver) {
    const SolverRequest *request = &solver->request;
    const Question *question = solver->router->question;
    return (PlanRequest){solver->reach, request->sinks.at, .last_limit = request->last_limit,
                         .flipped = request->from_destinations != question->arriving,
                         .threads = question->options->threads};
}

static bool prepare_regions(Solver *solver, const Timetable *timetable) {
    if (!(solver->lines = lines_new(timetable, &solver->budget, solver->report)))
        return false;
    solver->reach = reach_new(solver->lines);
    solver->regions = regions_find(solver->reach, solver->request.sources, solver->sink_tree);
    index_regions(solver);
    match_kept_plan(solver, timetable);
    PlanRequest common = plan_request(solver);
    solver->stock = stock_new(solver->regions, solver->request.sources, &common);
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
    if (request->backend != BACKEND_REFERENCE)
        solver->engine = router->engine;
    bool ready =
        (request->backend == BACKEND_REFERENCE ? prepare_reference : prepare_regions)(solver, timetable);
    stopwatch_lap(&watch, report, BYNINE_STAGE_PLAN);
    return ready ? g_steal_pointer(&solver) : NULL;
}

void solver_free(Solver *solver) {
    if (!solver)
        return;
    cpu_free(solver->cpu);
    if (solver->engine && !solver->keeps_plan)
        engine_drop_plan(solver->engine);
    reference_free(solver->reference, solver->report);
    g_clear_pointer(&solver->all_sinks, g_array_unref);
    stock_free(solver->stock);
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
        budget_less(solver->budget, solver->stock ? stock_planning_bytes(solver->stock) : 0).left_bytes;
    uint64_t share = MAX(spare_bytes / 4 * 3, solver->budget.left_bytes / 64);
    uint64_t bytes = MAX(MIN(wanted_bytes, share), least_bytes) + 1;
    return budget_take(&solver->budget, bytes, "the results", "ask for fewer percentiles or destinations",
                       solver->report)
               ? bytes
               : 0;
}

// Gives the engine the region's plan, unless it has kept one, and charges the budget.
static bool fetch_plan(Solver *solver, const Region *region, bool for_any_source, Budget *budget) {
    Engine *engine = solver->engine;
    const Region *regions = (Region *)solver->regions->data;
    if (solver->region) {
        g_clear_pointer(&solver->cpu, cpu_free);
        g_clear_pointer(&engine->gpu, gpu_free);
        stock_return(solver->stock, solver->region - regions, g_steal_pointer(&engine->plan),
                     solver->is_needed_again, *budget);
        solver->region = NULL;
    }
    if (!engine->plan && !for_any_source)
        return (engine->plan =
                    stock_take(solver->stock, region - regions, solver->share_done, budget, solver->report));
    if (!engine->plan) {
        PlanRequest request = plan_request(solver);
        request.sinks = region->sinks;
        reach_all(solver->reach);
        if (!(engine->plan = plan_new(&request, *budget, solver->report)))
            return false;
    }
    engine->plan->timetable = solver->lines->timetable; // a kept plan has outlived its own, which was equal
    *budget = budget_less(*budget, plan_bytes(engine->plan));
    return true;
}

// A device that was only the automatic choice may turn the job down, which leaves it to the vector backend.
static bool upload(Solver *solver, uint32_t source_count, bool in_seconds, Budget budget) {
    BynineReport *report = solver->report;
    Engine *engine = solver->engine;
    engine->gpu = gpu_new(&engine->programs, engine->plan, source_count, in_seconds, &budget, report);
    if (engine->gpu || solver->router->question->options->backend == BACKEND_GPU)
        return engine->gpu != NULL;
    report_warn(report, "device-declined", "going on with the cpu backend: %s", report->error);
    report_forget_error(report);
    solver->request.backend = BACKEND_CPU;
    return true;
}

static bool plan_region(Solver *solver, const Region *region, bool in_seconds) {
    if (solver->region == region)
        return true;
    Engine *engine = solver->engine;
    Budget budget = solver->budget;
    bool for_any_source = solver->keeps_plan && engine->serves_any_source;
    if (!fetch_plan(solver, region, for_any_source, &budget))
        return false;

    Stopwatch watch = stopwatch_start();
    bool on_device = solver->request.backend == BACKEND_GPU;
    if (engine->gpu && !(on_device && engine->gpu->in_seconds == in_seconds))
        g_clear_pointer(&engine->gpu, gpu_free);
    uint32_t source_count = region->sources->len;
    if (on_device && !engine->gpu &&
        !upload(solver, MAX(source_count, for_any_source && !in_seconds ? KEPT_BATCH_SOURCES : 0), in_seconds,
                budget))
        return false;
    if (!engine->gpu && !(solver->cpu = cpu_new(engine->plan, source_count, &budget, solver->report)))
        return false;
    stopwatch_lap(&watch, solver->report, BYNINE_STAGE_UPLOAD);
    solver->region = region;
    return true;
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
    guint count = solver->regions->len,
          planned = solver->region ? solver->region - (Region *)solver->regions->data : 0;
    for (guint i = 0; i < count; i++) {
        const Region *region = &g_array_index(solver->regions, Region, (planned + i) % count);
        g_autoptr(GArray) sources = sources_between(solver, region, first, end);
        if (sources->len && region->sinks->len) {
            solver->share_done = sweep.first_share;
            if (!plan_region(solver, region, false))
                return false;
            Stopwatch watch = stopwatch_start();
            solver->is_needed_again = region->last_source >= end;
            sweep.plan = solver->engine->plan;
            sweep.columns = region->sinks;
            sweep.count = sources->len;
            sweep.sources = (uint32_t *)sources->data;
            if (!(solver->engine->gpu ? gpu_sweep(solver->engine->gpu, &sweep, solver->report)
                                      : cpu_sweep(solver->cpu, &sweep, solver->report)))
                return false;
            stopwatch_lap(&watch, solver->report, BYNINE_STAGE_ROUTE);
        }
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

static bool sweep_seconds(Solver *solver, int32_t *seconds) {
    const Region *region = &g_array_index(solver->regions, Region, solver->region_of[0]);
    if (!region->sinks->len)
        return true;
    if (!plan_region(solver, region, true))
        return false;
    Stopwatch watch = stopwatch_start();
    const Plan *plan = solver->engine->plan;
    size_t samples = solver->router->question->sample_count;
    g_autofree int32_t *by_column = g_memdup2(seconds, plan->sink_count * samples * sizeof *seconds);
    Sweep sweep = {.plan = plan,
                   .spots = solver->request.sources,
                   .count = 1,
                   .sources = (uint32_t[]){0},
                   .walkers = solver->walkers};
    const Walk *walks;
    for (uint32_t i = walker_walks(solver->walkers->pdata[0], spots_get(sweep.spots, 0), plan->last_limit,
                                   plan->sink_tree, &walks);
         i--;)
        for (size_t sample = 0; sample < samples; sample++)
            by_column[walks[i].to * samples + sample] = walks[i].seconds;
    if (solver->cpu)
        cpu_seconds(solver->cpu, &sweep, by_column);
    else if (!gpu_seconds(solver->engine->gpu, &sweep, by_column, solver->report))
        return false;
    for (size_t cell = 0; cell < plan->sink_count * samples; cell++)
        if (by_column[cell] < seconds_over(plan->max_minutes))
            seconds[g_array_index(region->sinks, uint32_t, cell / samples) * samples + cell % samples] =
                by_column[cell];
    stopwatch_lap(&watch, solver->report, BYNINE_STAGE_ROUTE);
    return true;
}

int32_t *solver_seconds(Solver *solver) {
    size_t count = (size_t)solver->request.sinks.count * solver->router->question->sample_count;
    if (!budget_take(&solver->budget, 3 * count * sizeof(int32_t), "each minute's travel times",
                     question_remedy(solver->router->question), solver->report))
        return NULL;
    g_autofree int32_t *seconds = g_new(int32_t, count + 1);
    if (solver->reference) {
        Stopwatch watch = stopwatch_start();
        memcpy(seconds, reference_seconds(solver->reference, 0, spots_get(solver->request.sources, 0)),
               count * sizeof *seconds);
        stopwatch_lap(&watch, solver->report, BYNINE_STAGE_ROUTE);
        return g_steal_pointer(&seconds);
    }
    for (size_t i = 0; i < count; i++)
        seconds[i] = NEVER;
    return sweep_seconds(solver, seconds) ? g_steal_pointer(&seconds) : NULL;
}
