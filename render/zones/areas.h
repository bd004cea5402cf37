// Each zone as polygons.
#pragma once

#include "render/zones/borders.h"

typedef struct {
    Geos *geos;                   // owns the geometries
    const GEOSGeometry **of_zone; // their polygons count, of which there may be none
    const GEOSGeometry *clip;     // may be NULL
    GArray *neighbours;           // as before clipping
    Box bounds;                   // of all zones, with longitudes that are not wrapped
} Areas;

// Reads the option "clip". Also cuts the areas to `box` if that is given.
Areas *areas_new(const Zones *zones, const BynineOptions *options, Box box, BynineReport *report);
void areas_free(Areas *areas);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Areas, areas_free)
