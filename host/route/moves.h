// A timetable as a graph to search. A *move* is one run's hop from a stop to the next, within the span.
#pragma once

#include "timetable/timetable.h"

typedef struct {
    int32_t departure, arrival;
    uint32_t exit_stop;    // where it arrives; NONE if riders may not alight
    uint32_t next_of_run;  // may be NONE
    uint32_t next_at_stop; // the next move that can be boarded at its first stop; may be NONE
    uint32_t run, call;    // the call from which it departs
} Move;

// A move that can be boarded.
typedef struct {
    int32_t seconds;
    uint32_t move;
} Departure;

typedef struct {
    const Timetable *timetable;
    uint32_t count;
    Move *moves;               // in order of departure
    uint32_t *first_move;      // by second; see base/groups.h
    uint32_t *opening_move;    // by run: the one from its first call; may be NONE
    uint32_t *first_departure; // by stop
    Departure *departures;     // in order of time
} Moves;

Moves *moves_new(const Timetable *timetable, Budget *budget, BynineReport *report);
void moves_free(Moves *moves);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Moves, moves_free)

static inline const Departure *moves_departures_end(const Moves *moves, uint32_t stop) {
    return moves->departures + moves->first_departure[stop + 1];
}

// The stop's first departure at or after a time, or the end of its departures.
static inline const Departure *moves_departure_from(const Moves *moves, uint32_t stop, int32_t seconds) {
    const Departure *first = moves->departures + moves->first_departure[stop];
    for (size_t count = moves_departures_end(moves, stop) - first; count > 0; count /= 2)
        first += (first[count / 2].seconds < seconds) * (count - count / 2);
    return first;
}

// The runs into which riders may stay seated at the end of a move.
static inline uint32_t moves_seat_count(const Moves *moves, const Move *move) {
    const Timetable *timetable = moves->timetable;
    return move->next_of_run == NONE && move->call + 2 == timetable->runs[move->run].call_count
               ? timetable->first_seat[move->run + 1] - timetable->first_seat[move->run]
               : 0;
}

// The first move of one of those; may be NONE.
static inline uint32_t moves_seat(const Moves *moves, const Move *move, uint32_t seat) {
    return moves->opening_move[moves->timetable->seats[moves->timetable->first_seat[move->run] + seat]];
}

// The Walks from a source that a best journey may begin with.
GArray *moves_first_walks(const Moves *moves, Walker *walker, Spot source);

// From setting out until being ready to board, by way of such a walk.
static inline int32_t moves_lead_seconds(const Timetable *timetable, int32_t walk_seconds) {
    return walk_seconds + timetable->first_slack_seconds;
}

// A change as a rider makes it. A rule may allow it less time than its walk would take: the walk shrinks to
// fit.
typedef struct {
    int32_t seconds, walk_seconds;
} ChangeTime;

static inline ChangeTime moves_plain_change(const Moves *moves, const Walk *change) {
    const Changes *changes = &moves->timetable->changes;
    int32_t walk_seconds = changes->plain_walk_seconds[change - changes->plain.walks];
    return (ChangeTime){change->seconds, MIN(walk_seconds, change->seconds)};
}

// The seconds on foot of a change by rule, or IMPOSSIBLE if it misses that departure. Being in time for one
// vehicle says nothing of the next, so try each.
int32_t moves_ruled_walk(const Moves *moves, const RuledChange *change, const Move *from,
                         const Departure *to);
