#include "plan/reach.h"

#include "base/groups.h"

// Finds what is within a walk of any of many points, and a little more: one wider search serves all the
// points that follow close by.
typedef struct {
    const Tree *tree;
    double close_by_m, radius_m;
    Position centre;
    Hit *hits;
} Sweeper;

enum { LEAST_CLOSE_BY_M = 400 };

static Sweeper sweeper_of(const Reach *reach, const Tree *tree) {
    double walk_m = walk_reach_m(reach->lines->timetable->question->options);
    double close_by_m = MAX(LEAST_CLOSE_BY_M, walk_m / 5);
    return (Sweeper){.tree = tree,
                     .close_by_m = close_by_m,
                     .radius_m = walk_m + close_by_m,
                     .hits = g_new(Hit, tree->count + 1)};
}

static uint32_t sweep_around(Sweeper *sweeper, Position point) {
    if (geo_chord2_to_m(geo_chord2(point, sweeper->centre)) < sweeper->close_by_m - 1)
        return 0;
    sweeper->centre = point;
    return tree_find(sweeper->tree, point, sweeper->radius_m, sweeper->hits);
}

static void add_ride(WalkTable *rides, uint32_t from, uint32_t to, int32_t seconds) {
    if (rides->walks)
        rides->walks[groups_place(rides->first, from)] = (Walk){to, seconds};
    else
        groups_count(rides->first, from);
}

// Counts until the list is allocated, and fills it then.
static void add_rides(WalkTable *rides, const Lines *lines) {
    const Timetable *timetable = lines->timetable;
    for (const Line *line = lines->lines; line < lines->lines + lines->count; line++) {
        for (size_t call = 0; call + 1 < line->call_count; call++) {
            int32_t least = INT32_MAX;
            for (size_t k = 0; rides->walks && k < line->run_count; k++)
                least = MIN(least, line->arrivals[(call + 1) * line->run_count + k] -
                                       line->departures[call * line->run_count + k]);
            add_ride(rides, line->calls[call].stop, line->calls[call + 1].stop, least);
        }
        for (uint32_t k = 0; k < line->run_count; k++)
            FOR_GROUP (next, timetable->seats, timetable->first_seat, lines->members[line->first_member + k])
                add_ride(rides, line->calls[line->call_count - 1].stop,
                         timetable->calls[timetable->runs[*next].first_call].stop, 0);
    }
}

static int32_t limit_of(const Lines *lines) {
    return seconds_over(lines->timetable->question->max_minutes);
}

Reach *reach_new(const Lines *lines) {
    uint32_t stop_count = lines->timetable->stop_count;
    Reach *reach = g_new(Reach, 1);
    *reach = (Reach){lines,
                     g_new(int32_t, stop_count + 1),
                     g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                     g_new0(uint32_t, stop_count + 1),
                     {.first = groups_new(stop_count)},
                     g_new(uint32_t, limit_of(lines)),
                     g_new(uint32_t, stop_count + 1),
                     g_new(uint32_t, stop_count + 1)};
    for (uint32_t stop = 0; stop < stop_count; stop++)
        reach->least_seconds[stop] = OUT_OF_REACH;
    for (const Lines *draw = lines; draw < lines_end(lines); draw++)
        add_rides(&reach->rides, draw);
    reach->rides.walks = g_new(Walk, groups_seal(reach->rides.first, stop_count) + 1);
    for (const Lines *draw = lines; draw < lines_end(lines); draw++) {
        add_rides(&reach->rides, draw);
        for (uint32_t stop = 0; stop < stop_count; stop++)
            FOR_GROUP (hop, draw->hops, draw->first_hop, stop)
                reach->connection_counts[stop] += draw->lines[hop->line].run_count;
    }
    return reach;
}

void reach_free(Reach *reach) {
    if (!reach)
        return;
    g_free(reach->least_seconds);
    g_array_unref(reach->stops);
    g_free(reach->connection_counts);
    walk_table_clear(&reach->rides);
    g_free(reach->first_waiting);
    g_free(reach->next_waiting);
    g_free(reach->previous_waiting);
    g_free(reach);
}

static void stop_waiting(Reach *reach, uint32_t stop) {
    uint32_t next = reach->next_waiting[stop], previous = reach->previous_waiting[stop];
    *(previous == NONE ? &reach->first_waiting[reach->least_seconds[stop]] : &reach->next_waiting[previous]) =
        next;
    if (next != NONE)
        reach->previous_waiting[next] = previous;
}

static inline void offer(Reach *reach, uint32_t stop, int32_t seconds, int32_t limit_seconds) {
    if (seconds >= MIN(reach->least_seconds[stop], limit_seconds))
        return;
    if (reach->least_seconds[stop] == OUT_OF_REACH)
        g_array_append_val(reach->stops, stop);
    else
        stop_waiting(reach, stop);
    reach->least_seconds[stop] = seconds;
    uint32_t next = reach->next_waiting[stop] = reach->first_waiting[seconds];
    reach->previous_waiting[stop] = NONE;
    reach->first_waiting[seconds] = stop;
    if (next != NONE)
        reach->previous_waiting[next] = stop;
}

static void forget(Reach *reach) {
    for (guint i = 0; i < reach->stops->len; i++)
        reach->least_seconds[g_array_index(reach->stops, uint32_t, i)] = OUT_OF_REACH;
    g_array_set_size(reach->stops, 0);
}

void reach_all(Reach *reach) {
    const Tree *served = reach->lines->timetable->served;
    forget(reach);
    for (const TreeEntry *stop = served->entries; stop < served->entries + served->count; stop++) {
        reach->least_seconds[stop->id] = 0;
        g_array_append_val(reach->stops, stop->id);
    }
}

uint64_t reach_find(Reach *reach, Spots sources, const uint32_t *list, uint32_t count) {
    const Lines *lines = reach->lines;
    const Changes *changes = &lines->timetable->changes;
    int32_t limit = limit_of(lines);
    memset(reach->first_waiting, 0xff, limit * sizeof *reach->first_waiting);
    forget(reach);

    Sweeper sweeper = sweeper_of(reach, lines->timetable->served);
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t k = 0; k < sources.spot_size; k++)
            for (uint32_t found = sweep_around(&sweeper, geo_position(spots_get(sources, list[i]).at[k]));
                 found--;)
                offer(reach, sweeper.hits[found].id, 0, limit);
    g_free(sweeper.hits);

    uint64_t connection_count = 0;
    for (int32_t seconds = 0; seconds < limit;) {
        uint32_t stop = reach->first_waiting[seconds];
        if (stop == NONE) {
            seconds++;
            continue;
        }
        stop_waiting(reach, stop);
        connection_count += reach->connection_counts[stop];
        FOR_GROUP (ride, reach->rides.walks, reach->rides.first, stop)
            offer(reach, ride->to, seconds + ride->seconds, limit);
        FOR_GROUP (change, changes->plain.walks, changes->plain.first, stop)
            offer(reach, change->to, seconds + change->seconds, limit);
        FOR_GROUP (change, changes->ruled, changes->first_ruled, stop)
            offer(reach, change->to, seconds, limit);
    }
    return connection_count;
}

static void mark_around(Sweeper *sweeper, Position point, bool *marks) {
    for (uint32_t found = sweep_around(sweeper, point); found--;)
        marks[sweeper->hits[found].id] = true;
}

GArray *reach_sinks(const Reach *reach, Spots sources, const uint32_t *list, uint32_t count,
                    const Tree *sinks) {
    const Tree *served = reach->lines->timetable->served;
    g_autofree bool *marks = g_new0(bool, sinks->id_bound + 1);
    Sweeper sweeper = sweeper_of(reach, sinks);
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t k = 0; k < sources.spot_size; k++)
            mark_around(&sweeper, geo_position(spots_get(sources, list[i]).at[k]), marks);
    for (const TreeEntry *stop = served->entries; stop < served->entries + served->count; stop++)
        if (reach->least_seconds[stop->id] != OUT_OF_REACH)
            mark_around(&sweeper, stop->position, marks);
    g_free(sweeper.hits);

    GArray *ids = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t id = 0; id < sinks->id_bound; id++)
        if (marks[id])
            g_array_append_val(ids, id);
    return ids;
}
