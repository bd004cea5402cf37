// How much an opportunity counts, by the minutes that it takes to get there.
#pragma once

#include "base/options.h"

double decay_weight(Decay decay, int cutoff_minutes, int minutes);

// The longest travel time that the options' cutoffs need. Warns if the option "max-duration" cuts one short.
int decay_max_minutes(const BynineOptions *options, BynineReport *report);
