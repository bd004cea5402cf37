// Chance, for simulated days. Each value is a hash of the seed, the draw and the trip, so a trip is as late
// in one question as in any other, whatever the span, the direction or the other trips.
#pragma once

#include "timetable/question.h"

// Whether any two draws can differ.
bool draws_vary(const Question *question);

// No run of any draw arrives later on its service day's clock. A phase can put one after the timetable's
// last.
int32_t draws_latest_arrival(const Question *question, const Feed *feed);

void draws_warn_of_absent_modes(const Question *question, BynineReport *report);

uint64_t draws_key(const Feed *feed, uint32_t trip);

// From 0 up to the headway, for the row of frequencies.txt that starts at this time; 0 if its times are
// exact.
int32_t draws_phase(const Question *question, int draw, uint64_t key, const FeedFrequency *frequency);

// Exponential, in whole seconds. `run` tells the runs of one key apart.
int32_t draws_delay(const Question *question, int draw, Mode mode, uint64_t key, int32_t run);

// No delay is longer.
int32_t draws_longest_delay(const Question *question);
