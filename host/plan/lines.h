// Runs grouped into lines. The runs of a line make the same calls, look alike to every rule and never
// overtake each other, so a rider only ever needs the first one that they can catch.
#pragma once

#include "timetable/timetable.h"

typedef struct {
    const FeedCall *calls;
    uint32_t call_count, run_count;
    uint32_t first_member;
    const int32_t *arrivals, *departures; // [call * run_count + k], ascending in k
    Vehicle vehicle;
    bool seated_in; // whether riders stay seated into some run
    // Whether it can pay to let one run go and wait for a later one, for the seat that leads out of that.
    bool has_queue;
} Line;

// A line's hop out of a stop.
typedef struct {
    uint32_t line, call;
} Hop;

// A run's place in its line.
typedef struct {
    uint32_t line, k;
    bool seated_in;
} Membership;

typedef struct {
    const Timetable *timetable;
    uint32_t count;
    Line *lines;
    uint32_t *members;       // runs, line after line
    Membership *memberships; // by run
    uint32_t *first_hop;     // by stop
    Hop *hops;
    int32_t *times;
} Lines;

// Returns the lines of each draw.
Lines *lines_new(const Timetable *timetables, Budget *budget, BynineReport *report);
void lines_free(Lines *all);

static inline const Lines *lines_end(const Lines *all) {
    return all + all->timetable->question->draw_count;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lines, lines_free)
