// Origins are taken in rounds. When departing they are the sources, and a round is a few for each thread.
// When arriving they are the sinks: every round searches from all destinations, so it takes as many as fit.
#include "solve/breakdown.h"

#include "base/parallel.h"
#include "base/report.h"
#include "route/survey.h"
#include "solve/check.h"

enum { SOURCES_PER_THREAD = 32 };

#define MEMORY_REMEDY "shorten --window, or give fewer points or percentiles"

typedef struct {
    const Router *router;
    const Moves *moves;
    const Wiring *wiring; // may be NULL
    Check *check;
    BreakdownFunction *on_row;
    void *user;
    BynineReport *report;

    size_t row_size;
    uint32_t first_origin, origin_count; // of the round
    Outcome *rows;
    SurveySinks sinks;
    GPtrArray *surveys; // by worker
} Breakdown;

static void forget_sinks(Breakdown *breakdown) {
    g_clear_pointer(&breakdown->surveys, g_ptr_array_unref);
    survey_sinks_clear(&breakdown->sinks);
}

static void breakdown_clear(Breakdown *breakdown) {
    forget_sinks(breakdown);
    g_free(breakdown->rows);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Breakdown, breakdown_clear)

static bool use_sinks(Breakdown *breakdown, Spots sinks, Budget budget) {
    const Question *question = breakdown->router->question;
    forget_sinks(breakdown);
    if (!survey_sinks_init(&breakdown->sinks, breakdown->moves->timetable, sinks,
                           question->walking->end_limit, &budget, breakdown->report))
        return false;
    uint64_t bytes = survey_bytes(breakdown->moves, breakdown->wiring, sinks.count);
    unsigned workers =
        MIN((unsigned)question->options->threads, router_asking_end(breakdown->router).spots.count);
    workers = CLAMP(budget.left_bytes / bytes, 1, workers);
    if (!budget_take(&budget, workers * bytes, "the breakdown's search", MEMORY_REMEDY, breakdown->report))
        return false;
    breakdown->surveys = g_ptr_array_new_full(workers, (GDestroyNotify)survey_free);
    while (breakdown->surveys->len < workers)
        g_ptr_array_add(breakdown->surveys,
                        survey_new(breakdown->moves, breakdown->wiring, &breakdown->sinks));
    return true;
}

static uint32_t source_count(const Breakdown *breakdown) {
    const Router *router = breakdown->router;
    return router->question->arriving ? router->destinations.spots.count : breakdown->origin_count;
}

static bool survey_source(void *context, size_t source, unsigned worker) {
    const Breakdown *breakdown = context;
    const Router *router = breakdown->router;
    double origins_done =
        breakdown->first_origin + (double)source / source_count(breakdown) * breakdown->origin_count;
    if (worker == 0 && !report_progress(breakdown->report, origins_done / router->origins.spots.count))
        return false;
    bool arriving = router->question->arriving;
    Survey *survey = breakdown->surveys->pdata[worker];
    bool is_alone = router_asking_end(router).spots.count == 1 &&
                    (!arriving || breakdown->origin_count == router->origins.spots.count);
    if (!survey_run(
            survey,
            spots_get(router_asking_end(router).spots, source + (arriving ? 0 : breakdown->first_origin)),
            is_alone ? breakdown->report : NULL))
        return false;
    for (uint32_t sink = 0; sink < breakdown->sinks.tree->count; sink++) {
        size_t row = arriving ? sink : source, column = arriving ? source : sink;
        survey_percentiles(survey, sink,
                           breakdown->rows + row * breakdown->row_size +
                               column * router->question->percentile_count);
    }
    return true;
}

static bool check_minutes(const Breakdown *breakdown, uint32_t origin, const Outcome *outcomes) {
    uint32_t count = breakdown->router->destinations.spots.count;
    size_t percentile_count = breakdown->router->question->percentile_count;
    g_autofree uint32_t *destinations = g_new(uint32_t, count);
    g_autofree uint16_t *minutes = g_new(uint16_t, breakdown->row_size);
    for (uint32_t i = 0; i < count; i++) {
        destinations[i] = i;
        for (size_t p = 0; p < percentile_count; p++, outcomes++)
            minutes[p * count + i] =
                outcomes->cost == NO_COST ? BYNINE_UNREACHED : outcomes->seconds / MINUTE;
    }
    BynineRow row = {origin, count, percentile_count, destinations, minutes};
    return check_row(breakdown->check, &row, breakdown->report);
}

static bool run_round(Breakdown *breakdown, Budget budget) {
    const Router *router = breakdown->router;
    Stopwatch watch = stopwatch_start();
    Spots sinks = router->question->arriving ? (Spots){router->origins.spots.at + breakdown->first_origin,
                                                       breakdown->origin_count, 1}
                                             : router->destinations.spots;
    if ((router->question->arriving || !breakdown->surveys) && !use_sinks(breakdown, sinks, budget))
        return false;
    stopwatch_lap(&watch, breakdown->report, BYNINE_STAGE_WALK);
    if (!parallel_for(breakdown->surveys->len, source_count(breakdown), survey_source, breakdown))
        return false;
    stopwatch_lap(&watch, breakdown->report, BYNINE_STAGE_ROUTE);
    for (uint32_t i = 0; i < breakdown->origin_count; i++) {
        const Outcome *row = breakdown->rows + i * breakdown->row_size;
        if (!check_minutes(breakdown, breakdown->first_origin + i, row) ||
            !breakdown->on_row(breakdown->user, breakdown->first_origin + i, row))
            return false;
    }
    stopwatch_lap(&watch, breakdown->report, BYNINE_STAGE_WRITE);
    return true;
}

// Rows get a third of the memory, which leaves room for the last walks and the searches.
static uint32_t round_size(const Breakdown *breakdown, Budget budget) {
    const Question *question = breakdown->router->question;
    uint64_t most = breakdown->router->origins.spots.count, bytes = breakdown->row_size * sizeof(Outcome);
    if (question->arriving)
        bytes += survey_bytes(breakdown->moves, breakdown->wiring, 1) -
                 survey_bytes(breakdown->moves, breakdown->wiring, 0);
    else
        most = MIN(most, (uint64_t)question->options->threads * SOURCES_PER_THREAD);
    return CLAMP(budget.left_bytes / 3 / bytes, 1, most);
}

bool breakdown_can_check(const BynineOptions *options, BynineReport *report) {
    return options->show != SHOW_FELT || options->verify_count <= 0 ||
           report_usage(report, "bad-option", "the reference has no felt times for --verify to check");
}

bool breakdown_run(Router *router, BreakdownFunction *on_row, void *user, BynineReport *report) {
    Question *question = router->question;
    const Timetable *timetable = router_timetable(router, question->arriving, report);
    g_autoptr(Check) check =
        timetable && breakdown_can_check(question->options, report) ? check_new(router, report) : NULL;
    Budget budget = question->budget;
    g_autoptr(Moves) moves = check ? moves_new(timetable, &budget, report) : NULL;
    if (!moves)
        return false;
    g_autoptr(Wiring) wiring = wiring_new(moves, router_asking_end(router).spots.count, &budget, report);
    g_auto(Breakdown) breakdown = {
        router, moves,
        wiring, check,
        on_row, user,
        report, .row_size = (size_t)router->destinations.spots.count * question->percentile_count};
    uint32_t count = router->origins.spots.count, size = round_size(&breakdown, budget);
    if (!budget_take(&budget, size * breakdown.row_size * sizeof(Outcome), "the breakdown's rows",
                     MEMORY_REMEDY, report))
        return false;
    breakdown.rows = g_new(Outcome, size * breakdown.row_size);
    for (; breakdown.first_origin < count; breakdown.first_origin += size) {
        breakdown.origin_count = MIN(size, count - breakdown.first_origin);
        if (!run_round(&breakdown, budget))
            return false;
    }
    check_conclude(check, report);
    return report_progress(report, 1);
}
