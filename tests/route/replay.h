// Asks for `route` and `--breakdown`, and makes each journey again by the rulebook.
#pragma once

#include "route/brute.h"

#include <jansson.h>

// These end the test if the call fails.
char *ask_route(const BynineNetwork *network, const char *options, BynineFormat format);
char *ask_breakdown(const BynineNetwork *network, const char *options, const ByninePoints *origins,
                    const ByninePoints *destinations);

// Ends the test unless every journey can be made as described, and the best for each minute of the window
// takes as long as the reference's matrix says, unless it goes by felt time. Returns their Scores, in order.
GArray *replay_route(const Rulebook *book, const char *question, Coordinate from, Coordinate to);
