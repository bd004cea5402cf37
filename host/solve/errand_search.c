#include "solve/errand_search.h"

#include "backend/scan.h"
#include "base/report.h"
#include "route/survey.h"
#include "solve/breakdown.h"
#include "solve/check.h"

static size_t sample_total(const Question *question) {
    return (size_t)question->network->stop_count * question->window_minutes;
}

// Travel times and costs by the option "show".
static Outcome *survey_stops(Router *router, WalkLimit last_limit, BynineReport *report) {
    const Question *question = router->question;
    const Timetable *timetable = router_timetable(router, question->arriving, report);
    Budget budget = question->budget;
    g_autoptr(Moves) moves = timetable ? moves_new(timetable, &budget, report) : NULL;
    g_autoptr(Wiring) wiring = moves ? wiring_new(moves, 1, &budget, report) : NULL;
    Stopwatch watch = stopwatch_start();
    Spots stops = router_far_end(router).spots;
    g_auto(SurveySinks) sinks = {0};
    if (!moves || !survey_sinks_init(&sinks, timetable, stops, last_limit, &budget, report) ||
        !budget_take(&budget,
                     survey_bytes(moves, wiring, stops.count) + 2 * sample_total(question) * sizeof(Outcome),
                     "each minute's journeys", "shorten --window", report))
        return NULL;
    stopwatch_lap(&watch, report, BYNINE_STAGE_WALK);
    g_autoptr(Survey) survey = survey_new(moves, wiring, &sinks);
    if (!survey_run(survey, spots_get(router_asking_end(router).spots, 0), report))
        return NULL;
    Outcome *travels = g_new(Outcome, sample_total(question) + 1), *next = travels;
    for (uint32_t stop = 0; stop < stops.count; stop++)
        for (int minute = 0; minute < question->window_minutes; minute++)
            *next++ = survey_travel(survey, stop, minute);
    stopwatch_lap(&watch, report, BYNINE_STAGE_ROUTE);
    return travels;
}

static int32_t *list_seconds(const Question *question, const Outcome *travels) {
    Weight weight = weight_of_waiting(question->options);
    int32_t *seconds = g_new(int32_t, sample_total(question) + 1);
    for (size_t i = 0; i < sample_total(question); i++)
        seconds[i] = travels[i].cost == NO_COST ? NEVER : felt_seconds(weight, travels[i]);
    return seconds;
}

Outcome *errand_outcomes(Errand *errand, WalkLimit last_limit, BynineReport *report) {
    Router *router = errand->router;
    g_autofree Outcome *travels = breakdown_can_check(router->question->options, report)
                                      ? survey_stops(router, last_limit, report)
                                      : NULL;
    if (!travels)
        return NULL;
    g_autofree int32_t *seconds = list_seconds(router->question, travels);
    SolverRequest request = errand_request(errand, last_limit);
    return check_seconds(router, &request, seconds, report) ? g_steal_pointer(&travels) : NULL;
}

int32_t *errand_felt_seconds(Errand *errand, WalkLimit last_limit, BynineReport *report) {
    g_autofree Outcome *travels = errand_outcomes(errand, last_limit, report);
    return travels ? list_seconds(errand->router->question, travels) : NULL;
}
