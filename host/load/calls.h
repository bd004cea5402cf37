// The rules of docs/model.md that turn one trip's rows of stop_times.txt into its calls.
#pragma once

#include "gtfs/columns.h"

enum { UNTIMED = -1 };

typedef struct {
    double distance; // shape_dist_traveled, or NAN
    uint32_t sequence, line;
    int32_t arrival, departure; // both UNTIMED, or neither
    uint32_t stop : 30, bans : 2;
    uint32_t trip;
} CallRow;

typedef struct {
    CallRow *rows;
    size_t count;
    const char *trip_id;
    Mode mode;
    bool is_flex;
    const Position *positions; // of the feed's stops
    Problems *problems;
} TripRows;

// Takes at least one row, and leaves them sorted and timed. False if the trip is dropped.
bool calls_repair(TripRows *trip);
