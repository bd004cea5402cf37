// The options, checked against each other and against the feeds.
//
// Routing only ever answers "depart at". An arrive-by question is asked of a mirrored timetable, in which
// time runs backwards from the deadline: its journeys start at the destination, the *source*, and end at the
// origin, the *sink*. Either way the window's starts are at 0, 60, ... seconds.
#pragma once

#include "base/budget.h"
#include "walk/walks.h"

typedef struct {
    const BynineNetwork *network;
    const BynineOptions *options;
    bool *feed_in_use;

    bool arriving;
    int64_t instant; // of --depart or --arrive-by
    int window_minutes, max_minutes;
    int draw_count;       // of simulated days; 1 for the timetable as it stands
    int sample_count;     // each minute of the window in each draw, as [draw * window_minutes + minute]
    int32_t span_seconds; // no journey that counts ends later than this
    int percentile_count;
    int ranks[MAX_PERCENTILES]; // each percentile is the rank-th smallest of the samples, from 1

    Walking *walking;
    Budget budget;
    char *assumptions; // one line
} Question;

Question *question_new(const BynineNetwork *network, const BynineOptions *options, int default_window_minutes,
                       BynineReport *report);
void question_free(Question *question);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Question, question_free)

// The earliest instant of the span.
static inline int64_t question_span_start(const Question *question) {
    return question->instant - (question->arriving ? question->span_seconds : 0);
}

// How to make the span's vehicles need less memory.
static inline const char *question_remedy(const Question *question) {
    return question->draw_count > 1 ? "lower --draws, --window or --max-duration"
                                    : "shorten --window or --max-duration";
}

static inline GTimeZone *question_zone(const Question *question) {
    return question->network->feeds[0]->zone;
}
