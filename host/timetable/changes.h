// How long it takes to change vehicles, from each stop to each other: walks, stations and transfers.txt.
#pragma once

#include "timetable/question.h"
#include "walk/table.h"

// Longer than any span, yet safe to add to a time.
enum { IMPOSSIBLE = 1 << 30 };

// A run as rules can name it: by indexes within its feed.
typedef struct {
    uint32_t route, trip;
} Vehicle;

// A rule for certain vehicles. What it does not name is NONE.
typedef struct {
    Vehicle from, to;
    int32_t seconds;
} ChangeRule;

// A change whose time depends on the vehicles.
typedef struct {
    uint32_t to;
    int32_t seconds; // where none of the rules applies
    int32_t walk_seconds;
    uint32_t first_rule, rule_count; // the first that applies wins
} RuledChange;

// A pair of stops has a plain change, a ruled one, or none.
typedef struct {
    WalkTable plain;             // by stop
    int32_t *plain_walk_seconds; // for each of those: the walk itself, whatever time the change is given
    uint32_t *first_ruled;       // by stop
    RuledChange *ruled;
    ChangeRule *rules;
} Changes;

// Between the `served` stops. If `mirrored`, each change leads the other way.
bool changes_init(Changes *changes, Question *question, const Tree *served, bool mirrored,
                  BynineReport *report);
void changes_clear(Changes *changes);

int32_t change_seconds(const Changes *changes, const RuledChange *change, Vehicle from, Vehicle to);

// Whether some rule of the change is for this vehicle. If not, it takes `seconds` whatever is boarded.
bool change_binds(const Changes *changes, const RuledChange *change, Vehicle from);
