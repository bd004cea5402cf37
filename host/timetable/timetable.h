// Everything that moves in a question's span, on one clock: seconds from 0 to Question.span_seconds.
// Runs are whole, so their times may lie outside it.
#pragma once

#include "timetable/changes.h"
#include "timetable/runs.h"

typedef struct {
    uint32_t first_call, call_count; // runs with equal calls share them
    uint32_t first_timing;
    Vehicle vehicle; // only what some rule names; the rest is NONE
} Run;

typedef struct {
    const Question *question;
    uint32_t stop_count, run_count, call_count;
    uint64_t connection_count;
    Run *runs;
    FeedCall *calls; // with the network's stop numbers
    FeedTiming *timings;
    uint32_t *first_seat, *seats; // by run: the runs into which its riders may stay seated
    Tree *served;                 // the stops that runs call at
    Changes changes;
    int32_t first_slack_seconds, last_slack_seconds; // added to the first and the last walk
} Timetable;

// Returns a timetable for each of the question's draws, which all have the same `served` and `changes`.
// If `mirrored`, time runs backwards from the end of the span: runs start where they really end, and every
// rule is turned to match.
Timetable *timetable_new(Question *question, const Runs *runs, bool mirrored, BynineReport *report);
void timetable_free(Timetable *timetables);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Timetable, timetable_free)

// Warns of each feed that runs nothing in the span.
void timetable_warn_of_idle_feeds(const Timetable *timetable, BynineReport *report);
