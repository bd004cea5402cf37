// Lines that are mapped in pieces. A line is a GArray of at least two OsmNodes.
#pragma once

#include "osm/nodes.h"

GPtrArray *chains_new(void);

// Adds the runs of these nodes that are among `nodes`, as lines. Returns whether all of them are.
bool chains_add_runs(GPtrArray *lines, const int64_t *ids, size_t count, const GArray *nodes);

// Joins lines that end at the same node, as far as they go. A chain runs the way that its earliest line does.
GPtrArray *chains_join(const GPtrArray *lines);

static inline bool chain_is_closed(const GArray *chain) {
    return g_array_index(chain, OsmNode, 0).id == g_array_index(chain, OsmNode, chain->len - 1).id;
}
