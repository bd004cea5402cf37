// Which vehicles run in a span of time: the feeds' calendars, frequencies and blocks, resolved.
#pragma once

#include "timetable/question.h"

enum { MAX_SPAN_CONNECTIONS = 200000000 };

// One trip on one service day: `count` runs, `headway_seconds` apart.
typedef struct {
    uint32_t feed, trip;
    int32_t start_seconds; // of the first run, from the start of the span
    int32_t headway_seconds;
    uint32_t first_run, count;
} Series;

// Riders may stay seated from the end of one run into the start of another.
typedef struct {
    uint32_t from_run, to_run;
} Seat;

// Every run that reaches into the span in one draw, numbered in the order of the series.
typedef struct {
    GArray *series, *seats;
    uint64_t run_count, call_count;
} Runs;

// Fills in the runs of each of the question's draws. Stops short once they are past MAX_SPAN_CONNECTIONS.
void runs_init(Runs *draws, const Question *question);
// Their counts alone, added up.
Runs runs_total(const Runs *draws, const Question *question);
void runs_clear(Runs *runs);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Runs, runs_clear)
