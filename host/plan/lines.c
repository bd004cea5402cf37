#include "plan/lines.h"

#include "base/groups.h"
#include "base/parallel.h"

// A run tries this many of the newest lines before it starts its own, which bounds the work.
enum { LINES_TRIED = 8 };

static int compare_kinds(const Run *a, const Run *b) {
    return COMPARE(a->first_call, b->first_call)       ?:
           COMPARE(a->vehicle.route, b->vehicle.route) ?: COMPARE(a->vehicle.trip, b->vehicle.trip);
}

static int compare_runs(const void *one, const void *other, void *context) {
    const Timetable *timetable = context;
    const Run *a = &timetable->runs[*(const uint32_t *)one], *b = &timetable->runs[*(const uint32_t *)other];
    const FeedTiming *at = timetable->timings + a->first_timing, *bt = timetable->timings + b->first_timing;
    return compare_kinds(a, b)                       ?:
           COMPARE(at[0].departure, bt[0].departure) ?:
                COMPARE(at[a->call_count - 1].arrival, bt[b->call_count - 1].arrival);
}

static bool stays_behind(const Timetable *timetable, const Run *run, const Run *ahead) {
    const FeedTiming *a = timetable->timings + ahead->first_timing,
                     *b = timetable->timings + run->first_timing;
    for (uint32_t i = 1; i < run->call_count; i++)
        if (b[i].arrival < a[i].arrival || b[i - 1].departure < a[i - 1].departure)
            return false;
    return true;
}

static void assign_runs(Lines *lines) {
    const Timetable *timetable = lines->timetable;
    g_autofree uint32_t *order = g_new(uint32_t, timetable->run_count + 1);
    g_autofree uint32_t *last_run = g_new(uint32_t, timetable->run_count + 1); // by line
    for (uint32_t i = 0; i < timetable->run_count; i++)
        order[i] = i;
    g_qsort_with_data(order, (int)timetable->run_count, sizeof *order, compare_runs, (void *)timetable);

    for (uint32_t i = 0, first_of_kind = 0; i < timetable->run_count; i++) {
        const Run *run = &timetable->runs[order[i]];
        if (i > 0 && compare_kinds(run, &timetable->runs[order[i - 1]]) != 0)
            first_of_kind = lines->count;
        uint32_t line = lines->count - MIN(lines->count - first_of_kind, LINES_TRIED);
        while (line < lines->count && !stays_behind(timetable, run, &timetable->runs[last_run[line]]))
            line++;
        if (line == lines->count)
            lines->lines[lines->count++] = (Line){.calls = timetable->calls + run->first_call,
                                                  .call_count = run->call_count,
                                                  .vehicle = run->vehicle};
        lines->memberships[order[i]] = (Membership){line, lines->lines[line].run_count++, false};
        last_run[line] = order[i];
    }
}

static void list_members(Lines *lines) {
    const Timetable *timetable = lines->timetable;
    for (uint32_t i = 1; i < lines->count; i++)
        lines->lines[i].first_member = lines->lines[i - 1].first_member + lines->lines[i - 1].run_count;
    for (uint32_t run = 0; run < timetable->run_count; run++) {
        Line *line = &lines->lines[lines->memberships[run].line];
        lines->members[line->first_member + lines->memberships[run].k] = run;
        FOR_GROUP (next, timetable->seats, timetable->first_seat, run) {

            lines->memberships[*next].seated_in = true;
            lines->lines[lines->memberships[*next].line].seated_in = true;
        }
    }
}

// Whether riders of run k can get to another run by an ordinary change at the end of the line.
static bool can_change_at_end(const Lines *lines, const Line *line, uint32_t k, const Run *next) {
    const Timetable *timetable = lines->timetable;
    FeedCall end = line->calls[line->call_count - 1], start = timetable->calls[next->first_call];
    int32_t spare_seconds = timetable->timings[next->first_timing].departure -
                            line->arrivals[(size_t)(line->call_count - 1) * line->run_count + k];
    if (timetable->question->options->max_rides != UNSET || end.bans & CALL_NO_DROP_OFF ||
        start.bans & CALL_NO_PICKUP)
        return false;
    FOR_GROUP (change, timetable->changes.plain.walks, timetable->changes.plain.first, end.stop)
        if (change->to == start.stop)
            return change->seconds <= spare_seconds;
    return false;
}

static void find_queues(Lines *lines) {
    const Timetable *timetable = lines->timetable;
    for (Line *line = lines->lines; line < lines->lines + lines->count; line++)
        for (uint32_t k = 1; k < line->run_count; k++)
            FOR_GROUP (next, timetable->seats, timetable->first_seat, lines->members[line->first_member + k])
                line->has_queue |= !can_change_at_end(lines, line, k - 1, &timetable->runs[*next]);
}

static void transpose_times(Lines *lines) {
    const Timetable *timetable = lines->timetable;
    int32_t *next = lines->times;
    for (Line *line = lines->lines; line < lines->lines + lines->count; line++) {
        size_t size = (size_t)line->call_count * line->run_count;
        int32_t *arrivals = next, *departures = next + size;
        for (uint32_t k = 0; k < line->run_count; k++) {
            const FeedTiming *timings =
                timetable->timings + timetable->runs[lines->members[line->first_member + k]].first_timing;
            for (size_t call = 0; call < line->call_count; call++) {
                arrivals[call * line->run_count + k] = timings[call].arrival;
                departures[call * line->run_count + k] = timings[call].departure;
            }
        }
        line->arrivals = arrivals;
        line->departures = departures;
        next += 2 * size;
    }
}

static void index_hops(Lines *lines) {
    lines->first_hop = groups_new(lines->timetable->stop_count);
    for (uint32_t i = 0; i < lines->count; i++)
        for (uint32_t call = 0; call + 1 < lines->lines[i].call_count; call++)
            groups_count(lines->first_hop, lines->lines[i].calls[call].stop);
    lines->hops = g_new(Hop, groups_seal(lines->first_hop, lines->timetable->stop_count) + 1);
    for (uint32_t i = 0; i < lines->count; i++)
        for (uint32_t call = 0; call + 1 < lines->lines[i].call_count; call++)
            lines->hops[groups_place(lines->first_hop, lines->lines[i].calls[call].stop)] = (Hop){i, call};
}

static bool group_draw(void *all, size_t draw, G_GNUC_UNUSED unsigned worker) {
    Lines *lines = (Lines *)all + draw;
    size_t run_count = lines->timetable->run_count;
    lines->lines = g_new(Line, run_count + 1);
    lines->members = g_new(uint32_t, run_count + 1);
    lines->memberships = g_new(Membership, run_count + 1);
    lines->times = g_new(int32_t, 2 * (lines->timetable->connection_count + run_count) + 1);
    assign_runs(lines);
    list_members(lines);
    transpose_times(lines);
    find_queues(lines);
    index_hops(lines);
    return true;
}

Lines *lines_new(const Timetable *timetables, Budget *budget, BynineReport *report) {
    const Question *question = timetables->question;
    g_autofree Lines *all = g_new(Lines, question->draw_count);
    uint64_t bytes = 0;
    for (int draw = 0; draw < question->draw_count; draw++) {
        const Timetable *timetable = &timetables[draw];
        all[draw] = (Lines){timetable};
        bytes += timetable->connection_count * sizeof(FeedTiming) +
                 timetable->run_count * (sizeof(FeedTiming) + sizeof(Line) + sizeof(Membership));
    }
    if (!budget_take(budget, bytes, "the span's lines", question_remedy(question), report))
        return NULL;
    parallel_for(question->options->threads, question->draw_count, group_draw, all);
    return g_steal_pointer(&all);
}

void lines_free(Lines *all) {
    for (const Lines *lines = all; all && lines < lines_end(all); lines++) {
        g_free(lines->lines);
        g_free(lines->members);
        g_free(lines->memberships);
        g_free(lines->first_hop);
        g_free(lines->hops);
        g_free(lines->times);
    }
    g_free(all);
}
