// Finds what a scenario's ids stand for, in the feeds as the changes so far have left them.
#pragma once

#include "scenario/edit.h"

enum { MAX_LISTED_IDS = 10000 };

// One for each feed of the network.
typedef struct {
    Edit *at;
    uint32_t count;
} Edits;

// A route, a stop or a station. A station that trips call at is both of the last two.
typedef struct {
    Edit *edit;                    // open
    uint32_t index[ID_KIND_COUNT]; // each may be NONE
} Named;

// The value is an id, or feed:id.
bool names_stop(const Edits *edits, const Value *id, Named *stop);

// Changes one route, which has trips. `place` is where the scenario names it.
typedef bool RouteFunction(Edit *edit, uint32_t route, const Value *place, void *context);

// Calls the function for each id in the change's "routes".
bool names_each_route(const Edits *edits, const Value *change, RouteFunction *function, void *context);

// Whether any feed has a route, or a stop or station, with this id.
bool names_is_taken(const Edits *edits, bool is_route, const char *id);
