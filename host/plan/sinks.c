#include "plan/sinks.h"

#include "base/groups.h"
#include "base/parallel.h"

#define UNKNOWN (NONE - 1)
enum { NO_WALK = INT32_MAX, CHUNK_SIZE = 1024 };

// For each stop, the one to which every rider who can alight there could ride on, and the longest that takes.
// Its `to` is NONE where there is no such stop, and UNKNOWN where no one alights.
static void add_next_stops(Walk *next_stops, const Reach *reach, const Lines *lines) {
    for (guint i = 0; i < reach->stops->len; i++) {
        FOR_GROUP (hop, lines->hops, lines->first_hop, g_array_index(reach->stops, uint32_t, i)) {
            const Line *line = &lines->lines[hop->line];
            const FeedCall *call = &line->calls[hop->call + 1];
            if (call->bans & CALL_NO_DROP_OFF)
                continue;
            Walk *next = &next_stops[call->stop];
            uint32_t stop =
                hop->call + 2 < line->call_count && !(call[1].bans & CALL_NO_DROP_OFF) ? call[1].stop : NONE;
            next->to = next->to == UNKNOWN || next->to == stop ? stop : NONE;
            const int32_t *arrivals = line->arrivals + (size_t)(hop->call + 1) * line->run_count;
            for (uint32_t k = 0; stop != NONE && k < line->run_count; k++)
                next->seconds = MAX(next->seconds, arrivals[line->run_count + k] - arrivals[k]);
        }
    }
}

static Walk *find_next_stops(const Reach *reach) {
    uint32_t stop_count = reach->lines->timetable->stop_count;
    Walk *next_stops = g_new(Walk, stop_count + 1);
    for (uint32_t stop = 0; stop < stop_count; stop++)
        next_stops[stop] = (Walk){UNKNOWN, 0};
    for (const Lines *lines = reach->lines; lines < lines_end(reach->lines); lines++)
        add_next_stops(next_stops, reach, lines);
    return next_stops;
}

// `seconds_from` holds the sink's walks, by stop.
static bool riding_on_is_quicker(Walk walk, const Walk *next_stops, const int32_t *seconds_from) {
    Walk next = next_stops[walk.to];
    return next.to == UNKNOWN ||
           (next.to != NONE && seconds_from[next.to] <= walk.seconds - MAX(next.seconds, 1));
}

static ExitRange exit_range_of(const Plan *plan, uint32_t sink) {
    ExitRange range = {NONE, 0};
    FOR_GROUP (walk, plan->last_walks.walks, plan->last_walks.first, sink)
        range = (ExitRange){MIN(range.first, walk->to), MAX(range.end, walk->to + 1)};
    return (ExitRange){MIN(range.first, range.end), range.end};
}

typedef struct {
    const Plan *plan;
    const Reach *reach;
    const Walk *next_stops;
    WalkTable *by_column;
    uint32_t *kept_counts;  // by column
    int32_t **seconds_from; // by worker, made when first needed
} Sieve;

// Moves the walks that matter to the front of each column's list.
static bool sift_chunk(void *context, size_t chunk, unsigned worker) {
    const Sieve *sieve = context;
    const Plan *plan = sieve->plan;
    if (!sieve->seconds_from[worker]) {
        sieve->seconds_from[worker] = g_new(int32_t, plan->timetable->stop_count + 1);
        for (uint32_t stop = 0; stop < plan->timetable->stop_count; stop++)
            sieve->seconds_from[worker][stop] = NO_WALK;
    }
    int32_t *seconds_from = sieve->seconds_from[worker];
    int32_t limit = seconds_over(plan->max_minutes) - plan->timetable->last_slack_seconds;
    const WalkTable *table = sieve->by_column;
    for (size_t sink = chunk * CHUNK_SIZE; sink < MIN((chunk + 1) * CHUNK_SIZE, plan->sink_count); sink++) {
        uint32_t column = plan->sink_tree->entries[sink].id;
        Walk *kept = table->walks + table->first[column];
        FOR_GROUP (walk, table->walks, table->first, column)
            seconds_from[walk->to] = walk->seconds;
        FOR_GROUP (walk, table->walks, table->first, column) {
            Walk one = *walk;
            *walk = *kept;
            *kept = one;
            kept += sieve->reach->least_seconds[one.to] < limit - one.seconds &&
                    !riding_on_is_quicker(one, sieve->next_stops, seconds_from);
        }
        FOR_GROUP (walk, table->walks, table->first, column)
            seconds_from[walk->to] = NO_WALK;
        sieve->kept_counts[column] = (uint32_t)(kept - table->walks) - table->first[column];
    }
    return true;
}

static void keep_walks(Plan *plan, const Reach *reach, unsigned threads, WalkTable *by_column,
                       uint32_t *exit_of_stop) {
    g_autofree Walk *next_stops = find_next_stops(reach);
    g_autofree uint32_t *kept_counts = g_new(uint32_t, plan->sink_count + 1);
    g_autofree int32_t **seconds_from = g_new0(int32_t *, threads);
    parallel_for(threads, plan->sink_count / CHUNK_SIZE + 1, sift_chunk,
                 &(Sieve){plan, reach, next_stops, by_column, kept_counts, seconds_from});
    for (unsigned worker = 0; worker < threads; worker++)
        g_free(seconds_from[worker]);

    Walk *kept = plan->last_walks.walks;
    for (uint32_t sink = 0; sink < plan->sink_count; sink++) {
        uint32_t column = plan->columns[sink] = plan->sink_tree->entries[sink].id;
        const Walk *walks = by_column->walks + by_column->first[column];
        for (const Walk *walk = walks; walk < walks + kept_counts[column]; walk++, kept++) {
            if (exit_of_stop[walk->to] == NONE)
                exit_of_stop[walk->to] = plan->exit_count++;
            *kept = (Walk){exit_of_stop[walk->to], walk->seconds + plan->timetable->last_slack_seconds};
            plan->longest_last_walk_seconds = MAX(plan->longest_last_walk_seconds, kept->seconds);
        }
        plan->last_walks.first[sink + 1] = (uint32_t)(kept - plan->last_walks.walks);
        plan->exit_ranges[sink] = exit_range_of(plan, sink);
    }
}

bool sinks_add(Plan *plan, const PlanRequest *request, uint32_t *exit_of_stop, Budget *budget,
               BynineReport *report) {
    const Timetable *timetable = plan->timetable;
    g_autofree Coordinate *at = g_new(Coordinate, plan->sink_count + 1);
    for (uint32_t column = 0; column < plan->sink_count; column++)
        at[column] = request->sink_at[g_array_index(request->sinks, uint32_t, column)];
    plan->sink_tree = tree_new(at, NULL, plan->sink_count);
    plan->columns = g_new(uint32_t, plan->sink_count + 1);
    plan->exit_ranges = g_new(ExitRange, plan->sink_count + 1);

    g_auto(WalkTable) by_column = {0};
    WalkTableRequest walks = {
        timetable->question->walking, at,         plan->sink_count, plan->sink_tree, timetable->served,
        request->last_limit,          "max-walk", request->threads};
    Budget scratch = *budget;
    if (!walk_table_init(&by_column, &walks, &scratch, report))
        return false;
    plan->last_walks =
        (WalkTable){groups_new(plan->sink_count), g_new(Walk, by_column.first[plan->sink_count] + 1)};
    keep_walks(plan, request->reach, request->threads, &by_column, exit_of_stop);
    budget->left_bytes -= plan->last_walks.first[plan->sink_count] * sizeof(Walk);
    return true;
}
