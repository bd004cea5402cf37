#pragma once

#include "render/geometry/geos.h"

// The area that the polygons of a GeoJSON file cover together, with each polygon within half a turn of
// `near_lon`. Other kinds of geometry are passed over. It lasts until geos_free.
const GEOSGeometry *clip_read(Geos *geos, const char *path, double near_lon, BynineReport *report);
