#include "route/moves.h"

#include "base/groups.h"
#include "base/report.h"
#include "route/felt.h"

static bool is_in_span(const Timetable *timetable, const FeedTiming *from) {
    return from[0].departure >= 0 && from[1].arrival <= timetable->question->span_seconds;
}

static const FeedCall *call_of(const Timetable *timetable, const Move *move) {
    return &timetable->calls[timetable->runs[move->run].first_call + move->call];
}

// Returns groups of moves by the second of their departure, counted but not yet sealed.
static uint32_t *count_moves(const Timetable *timetable) {
    uint32_t *first_move = groups_new(timetable->question->span_seconds + 1);
    for (const Run *run = timetable->runs; run < timetable->runs + timetable->run_count; run++) {
        const FeedTiming *timings = timetable->timings + run->first_timing;
        for (uint32_t call = 0; call + 1 < run->call_count; call++)
            if (is_in_span(timetable, &timings[call]))
                groups_count(first_move, timings[call].departure);
    }
    return first_move;
}

static void place_run(Moves *moves, uint32_t run_index) {
    const Timetable *timetable = moves->timetable;
    const Run *run = &timetable->runs[run_index];
    const FeedTiming *timings = timetable->timings + run->first_timing;
    uint32_t *link = &moves->opening_move[run_index], unused;
    *link = NONE;
    for (uint32_t call = 0; call + 1 < run->call_count; call++) {
        if (!is_in_span(timetable, &timings[call])) {
            link = &unused;
            continue;
        }
        FeedCall end = timetable->calls[run->first_call + call + 1];
        Move *move = &moves->moves[ *link = groups_place(moves->first_move, timings[call].departure)];
        *move = (Move){.departure = timings[call].departure,
                       .arrival = timings[call + 1].arrival,
                       .exit_stop = end.bans & CALL_NO_DROP_OFF ? NONE : end.stop,
                       .next_of_run = NONE,
                       .next_at_stop = NONE,
                       .run = run_index,
                       .call = call};
        link = &move->next_of_run;
    }
}

static void list_departures(Moves *moves) {
    const Timetable *timetable = moves->timetable;
    uint32_t *first = moves->first_departure = groups_new(timetable->stop_count);
    for (uint32_t i = 0; i < moves->count; i++) {
        const FeedCall *call = call_of(timetable, &moves->moves[i]);
        if (!(call->bans & CALL_NO_PICKUP))
            groups_count(first, call->stop);
    }
    moves->departures = g_new(Departure, groups_seal(first, timetable->stop_count) + 1);
    for (uint32_t i = 0; i < moves->count; i++) {
        const FeedCall *call = call_of(timetable, &moves->moves[i]);
        if (!(call->bans & CALL_NO_PICKUP))
            moves->departures[groups_place(first, call->stop)] = (Departure){moves->moves[i].departure, i};
    }
    for (uint32_t stop = 0; stop < timetable->stop_count; stop++)
        for (uint32_t i = first[stop]; i + 1 < first[stop + 1]; i++)
            moves->moves[moves->departures[i].move].next_at_stop = moves->departures[i + 1].move;
}

Moves *moves_new(const Timetable *timetable, Budget *budget, BynineReport *report) {
    Stopwatch watch = stopwatch_start();
    g_autofree uint32_t *first_move = count_moves(timetable);
    uint32_t count = groups_seal(first_move, timetable->question->span_seconds + 1);
    if (!budget_take(budget,
                     count * (sizeof(Move) + sizeof(Departure)) + timetable->run_count * sizeof(uint32_t),
                     "the span's hops", "shorten --window or --max-duration", report))
        return NULL;
    Moves *moves = g_new(Moves, 1);
    *moves = (Moves){timetable, count, g_new(Move, count + 1), g_steal_pointer(&first_move),
                     .opening_move = g_new(uint32_t, timetable->run_count + 1)};
    for (uint32_t run = 0; run < timetable->run_count; run++)
        place_run(moves, run);
    list_departures(moves);
    stopwatch_lap(&watch, report, BYNINE_STAGE_PLAN);
    return moves;
}

void moves_free(Moves *moves) {
    if (!moves)
        return;
    g_free(moves->moves);
    g_free(moves->first_move);
    g_free(moves->opening_move);
    g_free(moves->first_departure);
    g_free(moves->departures);
    g_free(moves);
}

// A place's farther coordinate may be the better one, where walking from it beats waiting.
GArray *moves_first_walks(const Moves *moves, Walker *walker, Spot source) {
    const Question *question = moves->timetable->question;
    GArray *first_walks = g_array_new(FALSE, FALSE, sizeof(Walk));
    uint32_t together = felt_weighs_waiting(question->options) ? 1 : source.count;
    for (uint32_t i = 0; i < source.count; i += together) {
        const Walk *walks;
        uint32_t count = walker_walks(walker, (Spot){source.at + i, together}, question->walking->end_limit,
                                      moves->timetable->served, &walks);
        g_array_append_vals(first_walks, walks, count);
    }
    return first_walks;
}

int32_t moves_ruled_walk(const Moves *moves, const RuledChange *change, const Move *from,
                         const Departure *to) {
    const Timetable *timetable = moves->timetable;
    int32_t seconds = change_seconds(&timetable->changes, change, timetable->runs[from->run].vehicle,
                                     timetable->runs[moves->moves[to->move].run].vehicle);
    return from->arrival + seconds <= to->seconds ? MIN(change->walk_seconds, seconds) : IMPOSSIBLE;
}
