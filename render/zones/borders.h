// The lines at which zones end: against each other, and at the reach of their sites.
#pragma once

#include "render/geometry/geos.h"
#include "render/zones/zones.h"

// Two zones that share a border.
typedef struct {
    uint32_t zones[2];
} Neighbours;

// Lines in degrees that meet end to end, or NULL if GEOS fails. Appends Neighbours, some of them repeatedly.
GEOSGeometry *borders_trace(Geos *geos, const Zones *zones, GArray *neighbours);
