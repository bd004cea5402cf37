#include "plan/plan.h"

#include "base/groups.h"
#include "base/parallel.h"
#include "base/report.h"

#include "plan/rides.h"
#include "plan/sinks.h"

#include <stdatomic.h>

enum { WALKS_TO_REPAY_A_BOUND = 16 }; // for each exit

// Events as they are found, before they are sorted by stop.
typedef struct {
    GArray *events, *places; // the entry or exit of each
} Found;

static Found found_new(void) {
    return (Found){g_array_new(FALSE, FALSE, sizeof(Event)), g_array_new(FALSE, FALSE, sizeof(uint32_t))};
}

static void found_add(Found *found, uint32_t place, uint32_t vertex, int32_t seconds) {
    g_array_append_vals(found->events, &(Event){vertex, seconds}, 1);
    g_array_append_val(found->places, place);
}

// Sorts the events that matter by place and then by time, and frees what was found.
static Event *found_sort(Found *found, uint32_t place_count, int32_t span_seconds, uint32_t **first_event) {
    g_autoptr(GArray) event_array = found->events;
    g_autoptr(GArray) place_array = found->places;
    const Event *events = (Event *)event_array->data;
    const uint32_t *places = (uint32_t *)place_array->data;
    g_autofree uint32_t *first_at = groups_new(span_seconds + 1);
    uint32_t *first = *first_event = groups_new(place_count);
    for (guint i = 0; i < event_array->len; i++) {
        if (events[i].node) {
            groups_count(first_at, events[i].seconds);
            groups_count(first, places[i]);
        }
    }
    uint32_t count = groups_seal(first, place_count);
    g_autofree uint32_t *by_time = g_new(uint32_t, groups_seal(first_at, span_seconds + 1) + 1);
    for (guint i = 0; i < event_array->len; i++)
        if (events[i].node)
            by_time[groups_place(first_at, events[i].seconds)] = i;
    Event *sorted = g_new(Event, count + 1);
    for (uint32_t i = 0; i < count; i++)
        sorted[groups_place(first, places[by_time[i]])] = events[by_time[i]];
    return sorted;
}

// A line's departures up to the first that every start can catch.
static void find_departures(const Plan *plan, const Rides *rides, Hop hop, uint32_t entry, Found *found) {
    const Timetable *timetable = plan->timetable;
    const Line *line = &rides->lines->lines[hop.line];
    int32_t latest_ready = (int32_t)(plan->start_count - 1) * MINUTE + timetable->first_slack_seconds +
                           (int32_t)timetable->question->walking->end_limit.seconds;
    const int32_t *departures = line->departures + (size_t)hop.call * line->run_count;
    for (uint32_t k = 0; k < line->run_count && departures[k] <= timetable->question->span_seconds; k++) {
        if (departures[k] >= 0)
            found_add(found, entry, rides_boarding(rides, hop, k), departures[k]);
        if (departures[k] >= latest_ready)
            break;
    }
}

static void find_arrivals(const Plan *plan, const Rides *rides, Hop hop, uint32_t exit, Found *found) {
    const Line *line = &rides->lines->lines[hop.line];
    const int32_t *departures = line->departures + (size_t)hop.call * line->run_count;
    const int32_t *arrivals = line->arrivals + (size_t)(hop.call + 1) * line->run_count;
    uint32_t last_pass = (rides->pass_count - 1) * rides->pass_size;
    for (uint32_t k = 0; k < line->run_count && arrivals[k] <= plan->timetable->question->span_seconds; k++)
        if (departures[k] >= rides->reach->least_seconds[line->calls[hop.call].stop])
            found_add(found, exit, last_pass + rides_aboard(rides, hop, k), arrivals[k]);
}

static void add_events(const Plan *plan, PlanDraw *draw, const Rides *rides, const uint32_t *exit_of_stop) {
    const Reach *reach = rides->reach;
    Found departures = found_new(), arrivals = found_new();
    for (guint i = 0; rides->pass_count && i < reach->stops->len; i++) {
        uint32_t stop = g_array_index(reach->stops, uint32_t, i);
        FOR_GROUP (hop, rides->lines->hops, rides->lines->first_hop, stop) {
            const FeedCall *call = &rides->lines->lines[hop->line].calls[hop->call];
            if (plan->entry_of_stop[stop] != NONE && !(call[0].bans & CALL_NO_PICKUP))
                find_departures(plan, rides, *hop, plan->entry_of_stop[stop], &departures);
            if (exit_of_stop[call[1].stop] != NONE && !(call[1].bans & CALL_NO_DROP_OFF))
                find_arrivals(plan, rides, *hop, exit_of_stop[call[1].stop], &arrivals);
        }
    }
    circuit_init(&draw->circuit, &rides->graph, departures.events, arrivals.events);
    int32_t span_seconds = plan->timetable->question->span_seconds;
    draw->departures = found_sort(&departures, plan->entry_count, span_seconds, &draw->first_departure);
    draw->arrivals = found_sort(&arrivals, plan->exit_count, span_seconds, &draw->first_arrival);
}

static size_t draw_bytes(const Plan *plan, const PlanDraw *draw) {
    const Circuit *circuit = &draw->circuit;
    size_t event_count =
        (size_t)draw->first_departure[plan->entry_count] + draw->first_arrival[plan->exit_count];
    size_t index_count = (size_t)circuit->node_count + circuit->first_input[circuit->node_count] +
                         plan->entry_count + plan->exit_count;
    return event_count * sizeof(Event) + index_count * sizeof(uint32_t);
}

// Draws are planned side by side, which keeps more threads busy than planning one does.
typedef struct {
    Plan *plan;
    const PlanRequest *request;
    const uint32_t *exit_of_stop;
    BynineReport *report;
    unsigned worker_count, threads_each;
    atomic_int_fast64_t left_bytes;
} Planners;

static bool plan_draw(void *context, size_t index, unsigned worker) {
    Planners *planners = context;
    PlanDraw *draw = &planners->plan->draws[index];
    if (draw->arrivals)
        return true;
    if (worker == 0 && index > 0 && !report_progress(planners->report, planners->request->share_done))
        return false;
    const Reach *reach = planners->request->reach;
    int64_t bytes = planners->left_bytes / planners->worker_count;
    g_auto(Rides) rides;
    if (!rides_init(&rides, reach, &reach->lines[index], planners->threads_each, MAX(bytes, 0)))
        return false;
    add_events(planners->plan, draw, &rides, planners->exit_of_stop);
    planners->left_bytes -= (int64_t)draw_bytes(planners->plan, draw);
    return true;
}

// Fewer at a time have more memory each.
static bool plan_draws(Planners *planners, unsigned worker_count) {
    planners->worker_count = worker_count;
    planners->threads_each = planners->request->threads / worker_count;
    return parallel_for(worker_count, planners->plan->draw_count, plan_draw, planners) ||
           (worker_count > 1 && planners->report->status != BYNINE_CANCELLED &&
            plan_draws(planners, worker_count / 2));
}

static bool add_draws(Plan *plan, const PlanRequest *request, const uint32_t *exit_of_stop, Budget budget,
                      BynineReport *report) {
    const Reach *reach = request->reach;
    for (guint i = 0; i < reach->stops->len; i++) {
        uint32_t stop = g_array_index(reach->stops, uint32_t, i);
        if (reach->least_seconds[stop] == 0)
            plan->entry_of_stop[stop] = plan->entry_count++;
    }
    Planners planners = {plan, request, exit_of_stop, report,
                         .left_bytes = (int64_t)MIN(budget.left_bytes, INT64_MAX)};
    return plan_draws(&planners, MIN(request->threads, plan->draw_count)) ||
           report_fail(report, "memory-limit",
                       "the plan does not fit in the %.1f MB that are left of %.1f MB: %s, or lower "
                       "%s--window, --max-duration, --max-rides or --max-transfer-walk",
                       (double)budget.left_bytes / 1e6, (double)budget.total_bytes / 1e6,
                       budget_advice(&budget), plan->draw_count > 1 ? "--draws, " : "");
}

Plan *plan_new(const PlanRequest *request, Budget budget, BynineReport *report) {
    Stopwatch watch = stopwatch_start();
    const Timetable *timetable = request->reach->lines->timetable;
    const Question *question = timetable->question;
    uint32_t row_count = question->window_minutes + question->max_minutes;
    g_autoptr(Plan) plan = g_new(Plan, 1);
    *plan = (Plan){.start_count = request->flipped ? row_count : (uint32_t)question->window_minutes,
                   .row_count = row_count,
                   .max_minutes = question->max_minutes,
                   .flipped = request->flipped,
                   .first_window_row = request->flipped ? question->max_minutes : 0,
                   .percentile_count = question->percentile_count,

                   .draw_count = question->draw_count,
                   .draws = g_new0(PlanDraw, question->draw_count),
                   .entry_of_stop = nones_new(timetable->stop_count),
                   .sink_count = request->sinks->len,
                   .last_limit = request->last_limit,
                   .timetable = timetable};
    memcpy(plan->ranks, question->ranks, sizeof plan->ranks);
    g_autofree uint32_t *exit_of_stop = nones_new(timetable->stop_count);

    if (!sinks_add(plan, request, exit_of_stop, &budget, report))
        return NULL;
    bool many_walks =
        plan->last_walks.first[plan->sink_count] > (uint64_t)WALKS_TO_REPAY_A_BOUND * plan->exit_count;
    for (int i = 0; many_walks && !plan->flipped && i < question->percentile_count; i++)
        plan->bounding_rank = MAX(plan->bounding_rank, (uint32_t)question->ranks[i]);
    stopwatch_lap(&watch, report, BYNINE_STAGE_WALK);

    if (!add_draws(plan, request, exit_of_stop, budget, report))
        return NULL;
    plan_count(plan, report);
    stopwatch_lap(&watch, report, BYNINE_STAGE_PLAN);
    return g_steal_pointer(&plan);
}

void plan_free(Plan *plan) {
    if (!plan)
        return;
    for (PlanDraw *draw = plan->draws; draw < plan->draws + plan->draw_count; draw++) {
        circuit_clear(&draw->circuit);
        g_free(draw->first_departure);
        g_free(draw->first_arrival);
        g_free(draw->departures);
        g_free(draw->arrivals);
    }
    g_free(plan->draws);
    g_free(plan->entry_of_stop);
    g_free(plan->columns);
    g_free(plan->exit_ranges);
    walk_table_clear(&plan->last_walks);
    tree_free(plan->sink_tree);
    g_free(plan);
}

size_t plan_bytes(const Plan *plan) {
    size_t bytes =
        plan->last_walks.first[plan->sink_count] * sizeof(Walk) + 2 * sizeof(uint32_t) * plan->sink_count;
    FOR_DRAWS (draw, plan)
        bytes += draw_bytes(plan, draw);
    return bytes;
}

void plan_count(const Plan *plan, BynineReport *report) {
    report->costs.plans++;
    report->costs.plan_bytes += plan_bytes(plan);
}
