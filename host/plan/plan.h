// All that the fast backends need for one region, and nothing of the model's rules.
//
// A *label* is the latest start, counted from 1, with which a source can be somewhere; 0 is none. Start s
// leaves at (s - 1) minutes. A backend seeds the departures near each source, evaluates the circuit, and
// reads each sink's travel times off the arrivals near it. *Row* r is the minute from r * 60 seconds on.
// docs/architecture.md derives the percentile.
#pragma once

#include "plan/circuit.h"
#include "plan/reach.h"

typedef struct {
    uint32_t first, end;
} ExitRange;

// The vehicles of one draw.
typedef struct {
    Circuit circuit;
    uint32_t *first_departure, *first_arrival; // by entry, and by exit
    Event *departures, *arrivals;              // in order of time
} PlanDraw;

typedef struct {
    uint32_t start_count, row_count;
    uint32_t max_minutes;
    // If flipped, the timetable runs against the question. The window is then the last rows, at the sinks,
    // and the starts stand for every minute in which a journey might end.
    bool flipped;
    uint32_t first_window_row;
    uint32_t percentile_count;
    int ranks[MAX_PERCENTILES];
    // If not 0, the highest rank, and a sign that sinks have so many walks that it pays to work that
    // percentile out for each exit, as a bound that rules most of them out.
    uint32_t bounding_rank;

    uint32_t draw_count;
    PlanDraw *draws;

    // *Entries* are the stops where a source may board, *exits* those where a sink's last walk may start.
    uint32_t entry_count, exit_count;
    uint32_t *entry_of_stop; // may be NONE

    // Sinks are in an order that keeps neighbours together; each has its column in the results.
    uint32_t sink_count;
    uint32_t *columns;
    WalkTable last_walks;   // by sink, to exits
    ExitRange *exit_ranges; // by sink: its walks' exits are all in there
    int32_t longest_last_walk_seconds;

    Tree *sink_tree; // ids are columns
    WalkLimit last_limit;
    const Timetable *timetable;
} Plan;

typedef struct {
    Reach *reach; // of the region's sources
    const Coordinate *sink_at;
    const GArray *sinks; // the index in sink_at of each column
    WalkLimit last_limit;
    bool flipped;
    unsigned threads;
    double share_done; // of the whole job, for progress
} PlanRequest;

// The budget is for planning: what the plan then holds is the caller's to charge.
Plan *plan_new(const PlanRequest *request, Budget budget, BynineReport *report);
void plan_free(Plan *plan);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

// NOLINTBEGIN(bugprone-macro-parentheses): it declares that name
#define FOR_DRAWS(draw, plan)                                                                                \
    for (const PlanDraw *draw = (plan)->draws; draw < (plan)->draws + (plan)->draw_count; draw++)
// NOLINTEND(bugprone-macro-parentheses)

// Of what the backends read.
size_t plan_bytes(const Plan *plan);

// Adds the plan to the report's costs, as plan_new does.
void plan_count(const Plan *plan, BynineReport *report);

// No last walk brings an arrival from before this row into the window.
static inline uint32_t plan_first_exit_row(const Plan *plan) {
    uint32_t longest_walk = (plan->longest_last_walk_seconds + MINUTE - 1) / MINUTE;
    return plan->first_window_row - MIN(plan->first_window_row, longest_walk);
}
