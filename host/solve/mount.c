#include "solve/mount.h"

#include "backend/cpu.h"
#include "backend/gpu.h"
#include "backend/scan.h"
#include "base/report.h"
#include "plan/stock.h"
#include "walk/sites.h"

enum { KEPT_BATCH_SOURCES = 1024 };

struct Mount {
    const Question *question;
    Engine *engine; // has the plan
    Backend backend;
    const Region *regions;
    PlanRequest common;
    Stock *stock;
    bool keeps_plan, for_any_source;

    uint32_t region; // may be NONE
    bool is_needed_again;
    Cpu *cpu;
};

static CacheKey key_of_plan(const Question *question, const SolverRequest *request) {
    CacheKey key = question->walking->sites ? question->walking->sites->streets->key : (CacheKey){0};
    options_add_to_key(question->options, BYNINE_MATRIX, &key);
    double details[] = {question->window_minutes, request->from_destinations, request->last_limit.metres,
                        request->last_limit.seconds};
    cache_key_add(&key, details, sizeof details);
    cache_key_add(&key, request->sinks.at, request->sinks.count * sizeof(Coordinate));
    return key;
}

static void match_kept_plan(Mount *mount, const SolverRequest *request, Region *region) {
    Spots sources = request->sources;
    CacheKey sources_key = {0};
    cache_key_add(&sources_key, sources.at, (size_t)sources.count * sources.spot_size * sizeof(Coordinate));
    uint64_t connection_count =
        mount->common.reach->lines->timetable->connection_count * mount->question->draw_count;
    engine_match(mount->engine, key_of_plan(mount->question, request), sources_key,
                 2 * region->connection_count >= connection_count);
    if ((mount->for_any_source = mount->engine->serves_any_source)) {
        g_array_unref(region->sinks);
        region->sinks = indexes_new(request->sinks.count);
    }
}

Mount *mount_new(Router *router, const SolverRequest *request, Reach *reach, GArray *regions) {
    const Question *question = router->question;
    Mount *mount = g_new(Mount, 1);
    *mount = (Mount){
        question,
        router->engine,
        request->backend,
        (Region *)regions->data,
        {reach, request->sinks.at, .last_limit = request->last_limit,
         .flipped = request->from_destinations != question->arriving, .threads = question->options->threads},
        .keeps_plan = question->network->shelf && regions->len == 1 && !question->options->no_cache,
        .region = NONE};
    if (mount->keeps_plan)
        match_kept_plan(mount, request, (Region *)regions->data);
    else
        engine_drop_plan(mount->engine);
    mount->stock = stock_new(regions, request->sources, &mount->common);
    return mount;
}

void mount_free(Mount *mount) {
    if (!mount)
        return;
    cpu_free(mount->cpu);
    if (!mount->keeps_plan)
        engine_drop_plan(mount->engine);
    stock_free(mount->stock);
    g_free(mount);
}

uint64_t mount_planning_bytes(const Mount *mount) {
    return stock_planning_bytes(mount->stock);
}

uint32_t mount_region(const Mount *mount) {
    return mount->region == NONE ? 0 : mount->region;
}

static void unmount(Mount *mount, Budget budget) {
    g_clear_pointer(&mount->cpu, cpu_free);
    g_clear_pointer(&mount->engine->gpu, gpu_free);
    stock_return(mount->stock, mount->region, g_steal_pointer(&mount->engine->plan), mount->is_needed_again,
                 budget);
    mount->region = NONE;
}

// Gives the engine the region's plan, unless it has kept one, and charges the budget.
static bool fetch_plan(Mount *mount, uint32_t region, double share_done, Budget *budget,
                       BynineReport *report) {
    Engine *engine = mount->engine;
    if (!engine->plan && !mount->for_any_source)
        return (engine->plan = stock_take(mount->stock, region, share_done, budget, report)) != NULL;
    if (!engine->plan) {
        mount->common.sinks = mount->regions[region].sinks;
        reach_all(mount->common.reach);
        if (!(engine->plan = plan_new(&mount->common, *budget, report)))
            return false;
    }
    // A kept plan has outlived its own timetable, which was equal.
    engine->plan->timetable = mount->common.reach->lines->timetable;
    *budget = budget_less(*budget, plan_bytes(engine->plan));
    return true;
}

// A device that was only the automatic choice may turn the job down, which leaves it to the vector backend.
static bool upload(Mount *mount, uint32_t source_count, bool in_seconds, Budget budget,
                   BynineReport *report) {
    Engine *engine = mount->engine;
    if (mount->for_any_source && !in_seconds)
        source_count = MAX(source_count, KEPT_BATCH_SOURCES);
    engine->gpu = gpu_new(&engine->programs, engine->plan, source_count, in_seconds, &budget, report);
    if (engine->gpu || mount->question->options->backend == BACKEND_GPU)
        return engine->gpu != NULL;
    report_warn(report, "device-declined", "going on with the cpu backend: %s", report->error);
    report_forget_error(report);
    mount->backend = BACKEND_CPU;
    return true;
}

static bool mount_plan(Mount *mount, uint32_t region, double share_done, bool in_seconds, Budget budget,
                       BynineReport *report) {
    if (mount->region == region)
        return true;
    if (mount->region != NONE)
        unmount(mount, budget);
    if (!fetch_plan(mount, region, share_done, &budget, report))
        return false;

    Stopwatch watch = stopwatch_start();
    Engine *engine = mount->engine;
    uint32_t source_count = mount->regions[region].sources->len;
    if (engine->gpu && !(mount->backend == BACKEND_GPU && engine->gpu->in_seconds == in_seconds))
        g_clear_pointer(&engine->gpu, gpu_free);
    if (mount->backend == BACKEND_GPU && !engine->gpu &&
        !upload(mount, source_count, in_seconds, budget, report))
        return false;
    if (!engine->gpu && !(mount->cpu = cpu_new(engine->plan, source_count, &budget, report)))
        return false;
    stopwatch_lap(&watch, report, BYNINE_STAGE_UPLOAD);
    mount->region = region;
    return true;
}

bool mount_sweep(Mount *mount, uint32_t region, bool is_needed_again, Sweep *sweep, Budget budget,
                 BynineReport *report) {
    if (!mount_plan(mount, region, sweep->first_share, false, budget, report))
        return false;
    Stopwatch watch = stopwatch_start();
    mount->is_needed_again = is_needed_again;
    sweep->plan = mount->engine->plan;
    sweep->columns = mount->regions[region].sinks;
    bool done =
        mount->cpu ? cpu_sweep(mount->cpu, sweep, report) : gpu_sweep(mount->engine->gpu, sweep, report);
    stopwatch_lap(&watch, report, BYNINE_STAGE_ROUTE);
    return done;
}

int32_t *mount_seconds(Mount *mount, uint32_t region, Sweep *sweep, Budget budget, BynineReport *report) {
    if (!mount_plan(mount, region, 0, true, budget, report))
        return NULL;
    Stopwatch watch = stopwatch_start();
    const Plan *plan = sweep->plan = mount->engine->plan;
    size_t samples = mount->question->sample_count;
    g_autofree int32_t *seconds = nevers_new(plan->sink_count * samples);
    const Walk *walks;
    for (uint32_t i = walker_walks(sweep->walkers->pdata[0], spots_get(sweep->spots, 0), plan->last_limit,
                                   plan->sink_tree, &walks);
         i--;)
        for (size_t sample = 0; sample < samples; sample++)
            seconds[walks[i].to * samples + sample] = walks[i].seconds;
    if (mount->cpu)
        cpu_seconds(mount->cpu, sweep, seconds);
    else if (!gpu_seconds(mount->engine->gpu, sweep, seconds, report))
        return NULL;
    stopwatch_lap(&watch, report, BYNINE_STAGE_ROUTE);
    return g_steal_pointer(&seconds);
}
