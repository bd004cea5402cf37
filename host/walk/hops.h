// Remembers the single hops from each stop to the entries of one tree. With --walk-hop, the walks from
// neighbouring places pass the same stops, and would each search the tree around all of them.
#pragma once

#include "walk/walks.h"

typedef struct Hops Hops;

Hops *hops_new(const Walking *walking);
void hops_free(Hops *hops);

// Before each search. Forgets what was found for other targets or another length.
void hops_aim(Hops *hops, const Tree *targets, double longest_m);

// Finds the hops of at most `limit_m`, and perhaps longer ones, in the order of the tree. They last until the
// next call.
uint32_t hops_from(Hops *hops, uint32_t stop, double limit_m, const Hit **hits);
