// What the page fetches once: the stops, the lines between them, and how to begin.
#pragma once

#include "gtfs/network.h"
#include "render/page/bands.h"
#include "server/reply.h"

// `opening` answers the `question` with which the page opens. The lines are those that run on its day.
json_t *overview_json(const BynineNetwork *network, const BynineOptions *options, json_t *question,
                      const Surface *opening);

// "#rrggbb"
json_t *overview_colour(Colour colour);
