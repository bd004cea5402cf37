#include "solve/errand.h"

#include "base/report.h"
#include "solve/check.h"

static bool check_places(const BynineOptions *options, BynineReport *report) {
    const char *advice = options->from->len && options->to->len ? "; between two places, use route" : "";
    if (options->arrive_by_seconds != UNSET && (!options->to->len || options->from->len))
        return report_usage(report, "missing-option",
                            "--arrive-by takes --to PLACE, and no --from, which goes with --depart%s",
                            advice);
    if (options->depart_seconds != UNSET && (!options->from->len || options->to->len))
        return report_usage(report, "missing-option",
                            "--depart takes --from PLACE, and no --to, which goes with --arrive-by%s",
                            advice);
    if (options->window_minutes == UNSET && options->draw_count == UNSET && options->show != SHOW_SPREAD &&
        (options->percentiles.count > 1 || options->percentiles.values[0] != 50))
        return report_usage(report, "missing-option",
                            "--percentiles needs --window, the minutes that they are taken over");
    return true;
}

Errand *errand_new(const BynineNetwork *network, const BynineOptions *options, BynineReport *report) {
    g_autoptr(Question) question = question_new(network, options, 1, report);
    g_autoptr(Errand) errand = g_new0(Errand, 1);
    if (!question || !check_places(options, report) ||
        !(errand->place = place_find(network, question->arriving ? options->to : options->from, report)))
        return NULL;
    errand->stop_ids = g_new(const char *, network->stop_count + 1);
    for (uint32_t stop = 0; stop < network->stop_count; stop++)
        errand->stop_ids[stop] = feed_text(network_feed_of(network, stop), network_stop(network, stop)->id);

    Ends place = {{errand->place->at, 1, errand->place->count}, (const char *const *)&errand->place->name};
    Ends stops = {{network->stop_at, network->stop_count, 1}, errand->stop_ids};
    bool arriving = question->arriving;
    errand->router =
        router_new(g_steal_pointer(&question), arriving ? stops : place, arriving ? place : stops, report);
    return errand->router ? g_steal_pointer(&errand) : NULL;
}

void errand_free(Errand *errand) {
    if (!errand)
        return;
    router_free(errand->router);
    place_free(errand->place);
    g_free((void *)errand->stop_ids);
    g_free(errand);
}

SolverRequest errand_request(const Errand *errand, WalkLimit last_limit) {
    const Router *router = errand->router;
    return (SolverRequest){router->backend, router->question->arriving, router_asking_end(router).spots,
                           router_far_end(router).spots, last_limit};
}

int32_t *errand_seconds(Errand *errand, WalkLimit last_limit, BynineReport *report) {
    Router *router = errand->router;
    if (router->backend == BACKEND_SEARCH) {
        report_usage(report, "bad-option", "--breakdown is for tables, not maps");
        return NULL;
    }
    SolverRequest request = errand_request(errand, last_limit);
    g_autoptr(Solver) solver = solver_new(router, &request, router->question->budget, report);
    g_autofree int32_t *seconds = solver ? solver_seconds(solver) : NULL;
    g_clear_pointer(&solver, solver_free);
    return seconds && check_seconds(router, &request, seconds, report) ? g_steal_pointer(&seconds) : NULL;
}
