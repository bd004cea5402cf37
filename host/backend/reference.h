// The reference backend: a scan for each source, draw and minute of the window, then the last walks.
#pragma once

#include "backend/scan.h"

typedef struct Reference Reference;

// The timetables run the way of the question. `source_count` is the most that will be asked for.
Reference *reference_new(const Timetable *timetables, const Tree *sinks, WalkLimit last_limit,
                         uint32_t source_count, Budget *budget, BynineReport *report);
void reference_free(Reference *reference, BynineReport *report);

// How many threads may call the functions below at once, each as its own `worker`.
unsigned reference_workers(const Reference *reference);

// Travel times as [sink * sample_count + sample]; NEVER beyond --max-duration. They last until the next
// call.
const int32_t *reference_seconds(Reference *reference, unsigned worker, Spot source);

// Fills minutes[percentile * sink_count + sink].
void reference_minutes(Reference *reference, unsigned worker, Spot source, uint16_t *minutes);
