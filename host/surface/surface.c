#include "surface/surface.h"

#include "base/report.h"
#include "solve/errand_search.h"
#include "surface/anchors.h"
#include "surface/rank.h"
#include "timetable/clock.h"

static bool shows_part(Show show) {
    return show != SHOW_TIME && show != SHOW_FELT && show != SHOW_SPREAD;
}

static bool check_percentiles(const BynineOptions *options, BynineReport *report) {
    return options->show == SHOW_SPREAD || options->percentiles.count == 1 ||
           report_usage(report, "bad-option", "a map shows one percentile, and --percentiles names %d",
                        options->percentiles.count);
}

static void take_percentiles(Surface *surface, const Question *question) {
    const int *values = question->options->percentiles.values;
    int lowest = 0, highest = 0;
    for (int i = 1; i < question->percentile_count; i++) {
        lowest = values[i] < values[lowest] ? i : lowest;
        highest = values[i] > values[highest] ? i : highest;
    }
    surface->percentile = values[lowest];
    surface->rank = question->ranks[lowest];
    surface->top_percentile = values[highest];
    surface->top_rank = question->ranks[highest];
}

static Surface *describe(const Question *question, SurfaceKind kind) {
    const BynineOptions *options = question->options;
    Surface *surface = g_new(Surface, 1);
    *surface = (Surface){.kind = kind,
                         .show = options->show,
                         .window_minutes = question->window_minutes,
                         .draw_count = options->draw_count == UNSET ? 0 : question->draw_count,
                         .sample_count = question->sample_count,
                         .max_minutes = question->max_minutes,
                         .threads = (unsigned)options->threads,
                         .network = question->network,
                         .arriving = question->arriving,
                         .wait_weight = options->wait_weight,
                         .time = clock_local(question_zone(question), question->instant),
                         .assumptions = g_strdup(question->assumptions)};
    take_percentiles(surface, question);
    return surface;
}

// Charged before routing, so that too many samples are refused at once.
static bool reserve_anchors(Question *question, BynineReport *report) {
    uint64_t count = (uint64_t)question->network->stop_count * (uint64_t)question->sample_count;
    Budget with_stops = question->budget;
    return budget_take(&with_stops, count * (sizeof(float) + sizeof(int32_t)), "the map's times",
                       ANCHORS_REMEDY, report) &&
           budget_take(&question->budget, count * sizeof(float), "the map's times", ANCHORS_REMEDY, report);
}

static int32_t *route_to_stops(Surface *surface, Errand *errand, BynineReport *report) {
    const Question *question = errand->router->question;
    WalkLimit last_limit = surface->kind == SURFACE_STOPS ? question->walking->end_limit : (WalkLimit){0, 0};
    if (!shows_part(surface->show))
        return (surface->show == SHOW_FELT ? errand_felt_seconds : errand_seconds)(errand, last_limit,
                                                                                   report);
    if (!(surface->outcomes = errand_outcomes(errand, last_limit, report)))
        return NULL;
    size_t count = (size_t)question->network->stop_count * (size_t)surface->sample_count;
    int32_t *seconds = g_new(int32_t, count + 1);
    for (size_t i = 0; i < count; i++)
        seconds[i] = surface->outcomes[i].cost == NO_COST ? NEVER : surface->outcomes[i].seconds;
    return seconds;
}

// The field outlives the question, so the surface takes its walking over.
static bool add_field(Surface *surface, Question *question, BynineReport *report) {
    surface->walking = g_steal_pointer(&question->walking);
    g_autofree Coordinate *starts = g_new(Coordinate, surface->anchor_count);
    for (uint32_t i = 0; i < surface->anchor_count; i++)
        starts[i] = surface->anchors[i].at;
    FieldRequest request = {.walking = surface->walking,
                            .start_count = surface->anchor_count,
                            .starts = starts,
                            .seconds = surface->seconds,
                            .sample_count = surface->sample_count,
                            .limit_seconds = surface_limit_seconds(surface),
                            .keeps_ties = surface->outcomes != NULL};
    return (surface->field = field_new(&request, &question->budget, report)) != NULL;
}

Surface *surface_new(const BynineNetwork *network, const BynineOptions *options, SurfaceKind kind,
                     BynineReport *report) {
    g_autoptr(Errand) errand =
        check_percentiles(options, report) ? errand_new(network, options, report) : NULL;
    if (!errand || !reserve_anchors(errand->router->question, report))
        return NULL;
    Question *question = errand->router->question;
    g_autoptr(Surface) surface = describe(question, kind);
    g_autofree int32_t *at_stops = route_to_stops(surface, errand, report);
    if (!at_stops)
        return NULL;
    Stopwatch watch = stopwatch_start();
    surface->place = g_steal_pointer(&errand->place);
    bool done = anchors_add(surface, question, at_stops, report) &&
                (kind == SURFACE_STOPS || !options->osm_path || add_field(surface, question, report));
    stopwatch_lap(&watch, report, BYNINE_STAGE_WALK);
    return done ? g_steal_pointer(&surface) : NULL;
}

float surface_percentile(const Surface *surface, uint32_t anchor) {
    Times times = {surface_samples(surface, anchor), (size_t)surface->sample_count,
                   surface_limit_seconds(surface)};
    return rank_seconds(times, surface->rank, surface->anchors[anchor].top_seconds);
}

// NOLINTNEXTLINE(misc-no-recursion): the side before has no other
void surface_free(Surface *surface) {
    if (!surface)
        return;
    surface_free(surface->before);
    field_free(surface->field);
    walking_free(surface->walking);
    g_free(surface->anchors);
    g_aligned_free(surface->seconds);
    g_free(surface->outcomes);
    place_free(surface->place);
    g_clear_pointer(&surface->time, g_date_time_unref);
    g_free(surface->assumptions);
    g_free(surface);
}
