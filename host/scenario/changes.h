// The kinds of change, as docs/commands/compare.md defines them. Each takes a JSON object whose keys are all
// known.
#pragma once

#include "scenario/names.h"

bool scenario_remove_routes(const Edits *edits, const Value *change);
bool scenario_remove_stops(const Edits *edits, const Value *change);
bool scenario_set_speed(const Edits *edits, const Value *change);
bool scenario_set_headway(const Edits *edits, const Value *change);
bool scenario_add_line(const Edits *edits, const Value *change);

// Either is 0.
typedef struct {
    double kmh, factor;
} Speed;

// Gives the trip new times between its stops, and keeps those at them. Fails at `place` if it takes too long.
bool scenario_retime(Edit *edit, uint32_t trip, Speed speed, const Value *place);
