// Areas as RFC 7946 has them: valid, shells anticlockwise and holes clockwise, cut at the antimeridian.
#pragma once

#include "render/geometry/geos.h"

#include <jansson.h>

// Appends a Feature with a MultiPolygon to a JSON array, and takes the properties. Positions are rounded to
// about a centimetre. Lines and points in the geometry are left out.
bool geojson_add_area(Geos *geos, json_t *features, const GEOSGeometry *area, json_t *properties,
                      BynineReport *report);

// A FeatureCollection. `description` becomes its member of that name, which GDAL reads.
bool geojson_write_features(json_t *features, const char *description, FILE *stream, BynineReport *report);
