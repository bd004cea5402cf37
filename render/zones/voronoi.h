// The Voronoi diagram of the sites, on the sphere.
#pragma once

#include "render/geometry/geos.h"
#include "render/zones/zones.h"

// The arc between two corners that is equally far from both sites, and further from every other.
typedef struct {
    uint32_t sites[2];
    Position corners[2]; // of any length
} VoronoiEdge;

// The VoronoiEdges, among them all that come within reach of their sites. NULL if GEOS fails.
GArray *voronoi_edges(Geos *geos, const Zones *zones);
