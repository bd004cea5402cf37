// The best journey from one source to every sink, for each minute of the window: the fastest, or with the
// option "show" at felt, the one that feels shortest.
#pragma once

#include "route/wiring.h"
#include "walk/spots.h"

typedef struct {
    Tree *tree;           // ids count from 0
    WalkTable last_walks; // by stop
    WalkLimit limit;      // of those, and of walking all the way
} SurveySinks;

bool survey_sinks_init(SurveySinks *sinks, const Timetable *timetable, Spots spots, WalkLimit limit,
                       Budget *budget, BynineReport *report);
void survey_sinks_clear(SurveySinks *sinks);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SurveySinks, survey_sinks_clear)

// One thread's scratch memory.
typedef struct Survey Survey;

// It floods the wiring, or searches the moves if that is NULL.
uint64_t survey_bytes(const Moves *moves, const Wiring *wiring, uint32_t sink_count);
Survey *survey_new(const Moves *moves, const Wiring *wiring, const SurveySinks *sinks);
void survey_free(Survey *survey);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Survey, survey_free)

// Tells the report, which may be NULL, of its progress. False if that cancels it.
bool survey_run(Survey *survey, Spot source, BynineReport *report);

// After a run, these give the travel time and cost of a journey, or NO_OUTCOME: that of one minute, and that
// behind each percentile.
Outcome survey_travel(const Survey *survey, uint32_t sink, int minute);
void survey_percentiles(Survey *survey, uint32_t sink, Outcome *outcomes);
