// One feed, while a scenario changes it. Until the end, nothing is renumbered: a removed trip has no pattern,
// and a removed route no mode.
#pragma once

#include "gtfs/patterns.h"
#include "scenario/value.h"

typedef enum { ID_ROUTE, ID_STOP, ID_STATION, ID_KIND_COUNT } IdKind;

typedef struct {
    const Feed *original;
    GHashTable *ids[ID_KIND_COUNT];

    // Once it is open.
    Draft draft;
    PatternIndex index;
    GPtrArray *route_trips;
    uint64_t bytes_at_start;
} Edit;

Edit edit_new(const Feed *feed);
void edit_clear(Edit *edit);

// NONE if nothing of that kind has the id, or has it any longer.
uint32_t edit_find(const Edit *edit, IdKind kind, const char *id);

// Copies the columns, unless that is done. The functions below need it, but for edit_finish.
Edit *edit_open(Edit *edit);

// Each lasts until its column grows.
#define EDIT_AT(edit, column, Type, index) (&g_array_index((edit)->draft.column, Type, index))

static inline FeedTrip *edit_trip(const Edit *edit, uint32_t trip) {
    return EDIT_AT(edit, trips, FeedTrip, trip);
}

static inline const FeedStop *edit_stop(const Edit *edit, uint32_t stop) {
    return EDIT_AT(edit, stops, FeedStop, stop);
}

static inline uint32_t edit_call_count(const Edit *edit, uint32_t pattern) {
    return EDIT_AT(edit, patterns, FeedPattern, pattern)->call_count;
}

static inline const FeedCall *edit_calls(const Edit *edit, uint32_t pattern) {
    return EDIT_AT(edit, calls, FeedCall, EDIT_AT(edit, patterns, FeedPattern, pattern)->first_call);
}

static inline const char *edit_text(const Edit *edit, Text text) {
    return EDIT_AT(edit, text, char, text);
}

// The indexes of the route's trips. Adding a trip makes the list longer.
const GArray *edit_route_trips(const Edit *edit, uint32_t route);

// These return the new index.
uint32_t edit_add_route(Edit *edit, FeedRoute route);
uint32_t edit_add_stop(Edit *edit, FeedStop stop);
uint32_t edit_add_service(Edit *edit);
// The trip runs by that one row, and is in no block.
uint32_t edit_add_trip(Edit *edit, FeedTrip trip, FeedFrequency row);

void edit_remove_trip(Edit *edit, uint32_t trip);
void edit_remove_route(Edit *edit, uint32_t route);

// Fails at this place if the feed has grown past the limit.
bool edit_check_growth(const Edit *edit, const Value *place);

// The changed feed, without the removed trips and routes and the transfers that name them.
Feed *edit_finish(Edit *edit);
