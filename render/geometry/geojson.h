// Areas as RFC 7946 has them: valid, shells anticlockwise and holes clockwise, cut at the antimeridian.
#pragma once

#include "render/geometry/geos.h"

#include <jansson.h>

// Rounding to the grid may pinch a sliver. This does it and keeps the area valid, or gives NULL. It is slow.
const GEOSGeometry *geojson_round_area(Geos *geos, const GEOSGeometry *area);

// Appends a Feature with a MultiPolygon to a JSON array, and takes the properties. Positions are rounded to
// the grid, which the area must survive. An area that is NULL fails with GEOS's error.
bool geojson_add_area(Geos *geos, json_t *features, const GEOSGeometry *area, json_t *properties,
                      BynineReport *report);

// A FeatureCollection. `description` becomes its member of that name, which GDAL reads.
bool geojson_write_features(json_t *features, const char *description, FILE *stream, BynineReport *report);
