// The graph that route/search.h explores, laid out in advance so that a flood follows it without a branch or
// a look-up. Each move has two *slots*, for the keys of those who wait for it and of those aboard as it
// departs. A slot serves another move once its second is over, which keeps them all in cache.
#pragma once

#include "route/moves.h"
#include "route/ratings.h"

// What a key gains by a boarding and by a second of each kind. A key is a tally or, where waiting weighs
// more, has the same digits with the last first and negative: at one place and time, who moved longer waited
// less.
typedef struct {
    double boarding, walking, riding;
} KeyTariff;

// Takes whatever has nowhere to go.
enum { WASTE_SLOT };

typedef struct {
    uint32_t waiting, aboard;
} Slots;

// A plain change, into a slot for waiting.
typedef struct {
    uint32_t slot;
    int32_t walk_seconds;
} Wire;

// Staying seated, or a change by a rule for certain vehicles: into a slot for being aboard.
typedef struct {
    uint32_t slot;
    bool boards;
    double gain;
} Jump;

// What follows a move.
typedef struct {
    Slots next;                      // of the next departure from its first stop, and of its run's next move
    int32_t arrival, dwell_seconds;  // until that move
    uint32_t exit_stop;              // may be NONE
    uint32_t first_wire, first_jump; // they end where the next move's begin
} Junction;

typedef struct {
    const Moves *moves;
    KeyTariff tariff;
    uint32_t slot_count;
    bool *may_loop;      // by second: whether one of its moves may lead back to an earlier one
    Slots *slots;        // by move
    Junction *junctions; // by move, and one more
    Wire *wires;
    Jump *jumps;
} Wiring;

// NULL if searching from so few sources is quicker, or if it would take much of the budget.
Wiring *wiring_new(const Moves *moves, uint32_t source_count, Budget *budget, BynineReport *report);
void wiring_free(Wiring *wiring);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Wiring, wiring_free)
