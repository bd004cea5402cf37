// Finds stops and stations by part of their name, or by id, as someone types.
#pragma once

#include "base/options.h"
#include "gtfs/network.h"
#include "server/reply.h"

typedef struct Finder Finder;

Finder *finder_new(const BynineNetwork *network);
void finder_free(Finder *finder);

// An array of the best few. Stops of one name that lie together are listed once.
json_t *finder_search(const Finder *finder, const char *text);
