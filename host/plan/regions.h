// Splits the sources of a large area into regions, each with a plan of only what it can reach.
#pragma once

#include "plan/reach.h"

typedef struct {
    GArray *sources; // uint32_t; neighbours come together
    GArray *sinks;   // uint32_t, ascending: all that the sources may reach
    uint32_t first_source, last_source;
    uint64_t connection_count;
} Region;

// An array of Region. A city is one.
GArray *regions_find(Reach *reach, Spots sources, const Tree *sinks);
