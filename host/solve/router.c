#include "solve/router.h"

#include "backend/cpu.h"
#include "base/report.h"

// Seconds of one core, from the benchmark's rows for Toronto.
#define SCAN_SECONDS 3e-9        // a call, for one start of the reference
#define LAST_WALK_SECONDS 2.5e-9 // a last walk, for one source of the reference; a tenth of it for each start
#define PLAN_SECONDS 300e-9      // a call, to plan
#define KEEP_WALK_SECONDS 10e-9  // a last walk, to plan
#define SWEEP_SECONDS 20e-9      // a call, for one vector of sources
#define STOPS_PER_SQUARE_KM 15

// Allowances, not measured on any card: to open it, load its programs and check a sample, or only the last.
#define DEVICE_SECONDS 0.5
#define OPEN_DEVICE_SECONDS 0.1
// The finish kernel holds this many rows for each invocation, which a card may have no room for.
enum { MOST_DEVICE_ROWS = 512 };
// Beyond this, the results are those of many cities, and mostly empty.
enum { MOST_TURNED_BYTES = 1 << 30 };

// A sweep costs by the source, and somewhat more when it runs against the question. From the destinations, it
// must hold all results until the last is known.
static bool sweep_from_destinations(const Router *router) {
    const Question *question = router->question;
    uint64_t origin_count = router->origins.spots.count, destination_count = router->destinations.spots.count;
    if (router->destinations.spots.spot_size > 1 || router->origins.spots.spot_size > 1)
        return question->arriving;
    uint64_t bytes =
        origin_count *
        (router->origins.held_bytes ?: destination_count * question->percentile_count * sizeof(uint16_t));
    return (question->arriving ? 1 : 2) * destination_count <= origin_count &&
           bytes <= MIN(question->budget.left_bytes / 4, MOST_TURNED_BYTES);
}

static double last_walk_count(const Router *router, Ends sinks) {
    double reach_km = walk_reach_m(router->question->options) / 1000;
    return sinks.spots.count *
           fmin(G_PI * reach_km * reach_km * STOPS_PER_SQUARE_KM + 1, router->question->network->stop_count);
}

// A ride limit makes a pass for each ride.
static double call_count(const Router *router) {
    return (double)runs_total(router->runs, router->question).call_count *
           MAX(router->question->options->max_rides, 1);
}

static double reference_estimate(const Router *router) {
    const Question *question = router->question;
    double window = question->window_minutes,
           share_scanned = (question->max_minutes + 1) / (question->max_minutes + window);
    double each = window * share_scanned * call_count(router) * SCAN_SECONDS +
                  (1 + question->sample_count / 10.0) * last_walk_count(router, router_far_end(router)) *
                      LAST_WALK_SECONDS;
    return each * router_asking_end(router).spots.count /
           MIN(question->options->threads,
               (double)router_asking_end(router).spots.count * question->sample_count);
}

static double plan_estimate(const Router *router) {
    return call_count(router) * PLAN_SECONDS +
           last_walk_count(router, router->from_destinations ? router->origins : router->destinations) *
               KEEP_WALK_SECONDS;
}

static double sweep_estimate(const Router *router) {
    uint32_t source_count = (router->from_destinations ? router->destinations : router->origins).spots.count;
    return ceil((double)source_count / VECTOR_BYTES / router->question->options->threads) *
           call_count(router) * SWEEP_SECONDS;
}

// A device that does not open is no error here: the vector backend takes the job.
static bool open_hardware(Router *router) {
    Engine *engine = router->engine;
    if (gl_hardware_likely() && engine_open(engine, router->question->options, &(BynineReport){0}) &&
        engine->programs.gl->software)
        engine_close(engine);
    return engine->programs.gl && !engine->programs.gl->software;
}

static Backend fastest_sweep(Router *router) {
    const Question *question = router->question;
    double opening_seconds = router->engine->programs.gl ? OPEN_DEVICE_SECONDS : DEVICE_SECONDS;
    bool suits_device = sweep_estimate(router) > opening_seconds &&
                        question->window_minutes + question->max_minutes <= MOST_DEVICE_ROWS;
    return suits_device && open_hardware(router) ? BACKEND_GPU : BACKEND_CPU;
}

static bool choose_backend(Router *router, BynineReport *report) {
    if (router->backend == BACKEND_AUTO &&
        reference_estimate(router) <= plan_estimate(router) + sweep_estimate(router))
        router->backend = BACKEND_REFERENCE;
    if (router->backend == BACKEND_REFERENCE || router->backend == BACKEND_SEARCH) {
        router->from_destinations = router->question->arriving;
        return true;
    }
    router->engine = engine_take(router->question);
    if (router->backend == BACKEND_AUTO)
        router->backend = fastest_sweep(router);
    return router->backend != BACKEND_GPU || engine_open(router->engine, router->question->options, report);
}

static void announce(const Router *router, BynineReport *report) {
    int threads = router->question->options->threads;
    report_note(report, "assumptions", "%s", router->question->assumptions);
    if (router->backend == BACKEND_GPU)
        report_note(report, "backend", "Backend: gpu, on %s", router->engine->programs.gl->renderer);
    else if (router->backend == BACKEND_CPU)
        report_note(report, "backend", "Backend: cpu, with %s on %d thread%s", cpu_instruction_set(), threads,
                    threads == 1 ? "" : "s");
    else if (router->backend == BACKEND_SEARCH)
        report_note(report, "backend",
                    "Backend: none, since breakdowns and felt time have a search of their own on the host");
    else
        report_note(report, "backend", "Backend: reference");
}

Router *router_new(Question *question, Ends origins, Ends destinations, BynineReport *report) {
    Stopwatch watch = stopwatch_start();
    g_autoptr(Router) router = g_new(Router, 1);
    *router = (Router){.question = question,
                       .runs = g_new0(Runs, question->draw_count),
                       .origins = origins,
                       .destinations = destinations,
                       .backend = options_need_search(question->options) ? BACKEND_SEARCH
                                                                         : question->options->backend};
    if (!walking_cover(question->walking, origins.spots, destinations.spots, &question->budget, report))
        return NULL;
    stopwatch_lap(&watch, report, BYNINE_STAGE_WALK);
    runs_init(router->runs, question);
    router->from_destinations = sweep_from_destinations(router);
    stopwatch_lap(&watch, report, BYNINE_STAGE_PLAN);

    if (!choose_backend(router, report))
        return NULL;
    stopwatch_lap(&watch, report, BYNINE_STAGE_UPLOAD);

    const Timetable *timetable = router_timetable(router, router->from_destinations, report);
    if (!timetable)
        return NULL;
    timetable_warn_of_idle_feeds(timetable, report);
    announce(router, report);
    return g_steal_pointer(&router);
}

void router_free(Router *router) {
    if (!router)
        return;
    if (router->engine)
        engine_return(router->engine, router->question);
    timetable_free(router->timetables[false]);
    timetable_free(router->timetables[true]);
    for (int draw = 0; draw < router->question->draw_count; draw++)
        runs_clear(&router->runs[draw]);
    g_free(router->runs);
    question_free(router->question);
    g_free(router);
}

const Timetable *router_timetable(Router *router, bool mirrored, BynineReport *report) {
    if (!router->timetables[mirrored])
        router->timetables[mirrored] = timetable_new(router->question, router->runs, mirrored, report);
    return router->timetables[mirrored];
}
