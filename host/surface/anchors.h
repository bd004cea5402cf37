// From the times at stops to the anchors of a surface.
#pragma once

#include "backend/scan.h"
#include "surface/surface.h"
#include "timetable/question.h"

#define ANCHORS_REMEDY "shorten --window or lower --draws"

// Fills in the anchors, their seconds and what follows from them. `at_stops` is as errand_seconds gives it.
// One anchor for each stop is already charged to the question's budget.
bool anchors_add(Surface *surface, Question *question, const int32_t *at_stops, BynineReport *report);

// Once the anchors have their seconds: notes the longest time, and cuts each down to its `top_seconds`.
void anchors_cap(Surface *surface);
