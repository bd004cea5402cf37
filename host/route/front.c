#include "route/front.h"

#include "base/groups.h"
#include "base/report.h"

// Setting out just in time for one departure.
typedef struct {
    int32_t leave_seconds;
    Walk walk;
} Outset;

// A way to reach the sink.
typedef struct {
    const Move *move;
    Outcome end;
} Finish;

typedef struct {
    const Timetable *timetable;
    Search *search;
    int32_t *last_walk_seconds; // by stop; may be IMPOSSIBLE
    GArray *trails;
    GArray *finishes; // by travel time: those since the last start

    // By felt time: the start in hand, and its best.
    int32_t start_seconds;
    Finish best;
    Rating best_rating;
} Front;

static int compare_outsets(const void *one, const void *other) {
    const Outset *a = one, *b = other;
    return COMPARE(b->leave_seconds, a->leave_seconds) ?: COMPARE(a->walk.to, b->walk.to);
}

// The latest comes first.
static GArray *list_outsets(const Moves *moves, Walker *walker, Spot source) {
    const Timetable *timetable = moves->timetable;
    GArray *outsets = g_array_new(FALSE, FALSE, sizeof(Outset));
    const Walk *walks;
    WalkLimit limit = timetable->question->walking->end_limit;
    for (uint32_t i = walker_walks(walker, source, limit, timetable->served, &walks); i--;) {
        FOR_GROUP (departure, moves->departures, moves->first_departure, walks[i].to) {
            Outset outset = {departure->seconds - moves_lead_seconds(timetable, walks[i].seconds), walks[i]};
            if (outset.leave_seconds >= 0)
                g_array_append_val(outsets, outset);
        }
    }
    g_array_sort(outsets, compare_outsets);
    return outsets;
}

static int32_t *list_last_walks(const Timetable *timetable, Walker *walker, Spot sink) {
    int32_t *seconds = g_new(int32_t, timetable->stop_count);
    for (uint32_t stop = 0; stop < timetable->stop_count; stop++)
        seconds[stop] = IMPOSSIBLE;
    const Walk *walks;
    WalkLimit limit = timetable->question->walking->end_limit;
    for (uint32_t i = walker_walks(walker, sink, limit, timetable->served, &walks); i--;)
        seconds[walks[i].to] = walks[i].seconds;
    return seconds;
}

static Finish finish_from(const Front *front, const Move *move, Cost cost) {
    int32_t walk_seconds = front->last_walk_seconds[move->exit_stop];
    return (Finish){move,
                    {move->arrival + walk_seconds + front->timetable->last_slack_seconds,
                     cost + cost_of_walking(walk_seconds)}};
}

static void note_finish(void *user, const Move *move, Cost cost) {
    Front *front = user;
    Finish finish = finish_from(front, move, cost);
    if (finish.end.seconds > search_deadline(front->search, cost_rides(cost)))
        return;
    g_array_append_val(front->finishes, finish);
    search_limit(front->search, cost_rides(cost), finish.end.seconds);
}

static int compare_finishes(const void *one, const void *other) {
    return outcome_compare(&((const Finish *)one)->end, &((const Finish *)other)->end);
}

static Finish finish_on_foot(int32_t seconds) {
    return (Finish){NULL, {seconds, cost_of_walking(seconds)}};
}

static void add_trail(const Front *front, Finish finish, int32_t start_seconds) {
    Trail trail = {finish.move ? search_trace(front->search, finish.move, finish.end.cost) : NULL, finish.end,
                   start_seconds};
    g_array_append_val(front->trails, trail);
}

static void trail_clear(void *trail) {
    g_clear_pointer(&((Trail *)trail)->steps, g_array_unref);
}

// Keeps the finishes that none beats. From then on, only those that beat them are of use.
static void keep_best(Front *front) {
    g_array_sort(front->finishes, compare_finishes);
    for (guint i = 0; i < front->finishes->len; i++) {
        const Finish *finish = &g_array_index(front->finishes, Finish, i);
        if (finish->end.seconds > search_deadline(front->search, cost_rides(finish->end.cost)))
            continue;
        add_trail(front, *finish, 0);
        search_limit(front->search, cost_rides(finish->end.cost), finish->end.seconds - 1);
    }
    g_array_set_size(front->finishes, 0);
}

// Between two outsets nothing changes, so the only starts to search from are those and the window's last.
static bool search_window(Front *front, const GArray *outsets, int32_t on_foot_seconds,
                          BynineReport *report) {
    const Question *question = front->timetable->question;
    int32_t last_start = (question->window_minutes - 1) * MINUTE;
    int32_t too_long_seconds = MIN(on_foot_seconds, seconds_over(question->max_minutes));
    if (on_foot_seconds != IMPOSSIBLE)
        add_trail(front, finish_on_foot(on_foot_seconds), 0);
    search_reset(front->search);
    for (guint next = 0; next < outsets->len;) {
        int32_t start = MIN(last_start, g_array_index(outsets, Outset, next).leave_seconds);
        search_limit(front->search, 0, start + too_long_seconds - 1);
        for (; next < outsets->len && g_array_index(outsets, Outset, next).leave_seconds >= start; next++) {
            Outset outset = g_array_index(outsets, Outset, next);
            search_start(front->search, outset.walk.to,
                         outset.leave_seconds + moves_lead_seconds(front->timetable, outset.walk.seconds),
                         cost_of_leaving(outset.leave_seconds) + cost_of_walking(outset.walk.seconds));
        }
        search_run(front->search);
        keep_best(front);
        if (!report_progress(report, (double)next / outsets->len))
            return false;
    }
    return true;
}

// No journey takes longer than it feels, so the best so far sets a deadline.
static void rate_finish(Front *front, Finish finish, Outcome travel) {
    Rating rating = rating_of(weight_of_waiting(front->timetable->question->options), travel);
    if (!rating_beats(rating, front->best_rating))
        return;
    front->best = finish;
    front->best_rating = rating;
    search_limit(front->search, 0, front->start_seconds + rating_seconds(rating));
}

static void note_felt_finish(void *user, const Move *move, Cost cost) {
    Front *front = user;
    Finish finish = finish_from(front, move, cost);
    if (finish.end.seconds <= search_deadline(front->search, 0))
        rate_finish(front, finish, (Outcome){finish.end.seconds - front->start_seconds, finish.end.cost});
}

// A journey is listed once, at the first minute for which it is the best. Of several that end alike, it is
// the last found, which serves all of their minutes.
static const Trail *list_best(const Front *front) {
    int32_t start_seconds = front->start_seconds;
    for (guint i = front->trails->len; i--;) {
        const Trail *trail = &g_array_index(front->trails, Trail, i);
        if (!outcome_compare(&trail->end, &front->best.end)) {
            start_seconds = trail->start_seconds;
            g_array_remove_index(front->trails, i);
        }
    }
    add_trail(front, front->best, start_seconds);
    return &g_array_index(front->trails, Trail, front->trails->len - 1);
}

// The latest start from which a journey by vehicle can be made.
static int32_t leave_seconds(const Front *front, const Trail *trail) {
    const Step *first = (Step *)trail->steps->data;
    return first->move->departure - moves_lead_seconds(front->timetable, cost_walk_seconds(first->cost));
}

// A later start shortens the first wait of every journey alike, so the best by vehicle stays the best until
// it has left. Only then is the search made afresh.
static bool search_by_feel(Front *front, const GArray *first_walks, int32_t on_foot_seconds,
                           BynineReport *report) {
    const Question *question = front->timetable->question;
    Finish on_foot = finish_on_foot(on_foot_seconds);
    for (int minute = 0; minute < question->window_minutes; minute++) {
        if (!report_progress(report, (double)minute / question->window_minutes))
            return false;
        search_reset(front->search);
        front->start_seconds = minute * MINUTE;
        front->best_rating = NO_RATING;
        if (on_foot_seconds != IMPOSSIBLE)
            rate_finish(front, on_foot, on_foot.end);
        search_set_out(front->search, first_walks, front->start_seconds);
        if (rating_seconds(front->best_rating) >= seconds_over(question->max_minutes))
            continue;
        const Trail *trail = list_best(front);
        if (trail->steps)
            minute = leave_seconds(front, trail) / MINUTE;
    }
    return report_progress(report, 1);
}

GArray *front_find(const Moves *moves, const FrontRequest *request, Budget budget, BynineReport *report) {
    const Timetable *timetable = moves->timetable;
    // At worst every move is an outset, in an array with room to double.
    if (!budget_take(&budget, search_bytes(moves) + 2 * sizeof(Outset) * moves->count, "the search",
                     "shorten --window or --max-duration", report))
        return NULL;
    g_autoptr(Walker) walker = walker_new(timetable->question->walking);
    g_autofree int32_t *last_walk_seconds = list_last_walks(timetable, walker, request->sink);
    g_autoptr(GArray) finishes = g_array_new(FALSE, FALSE, sizeof(Finish));
    g_autoptr(GArray) trails = g_array_new(FALSE, FALSE, sizeof(Trail));
    g_array_set_clear_func(trails, trail_clear);
    Front front = {timetable, NULL, last_walk_seconds, trails, finishes};
    bool by_feel = timetable->question->options->show == SHOW_FELT;
    g_autoptr(Search) search = front.search =
        search_new(moves, by_feel ? note_felt_finish : note_finish, &front);
    g_autoptr(GArray) starts = by_feel ? moves_first_walks(moves, walker, request->source)
                                       : list_outsets(moves, walker, request->source);
    bool done = by_feel ? search_by_feel(&front, starts, request->on_foot_seconds, report)
                        : search_window(&front, starts, request->on_foot_seconds, report);
    return done ? g_steal_pointer(&trails) : NULL;
}
