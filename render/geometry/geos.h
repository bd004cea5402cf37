// GEOS, with its errors and its geometries looked after. An *area* is a valid polygon or multipolygon whose x
// is the longitude and y the latitude, in degrees. Longitudes run on past the antimeridian, as a view's do.
#pragma once

#include "render/geometry/view.h"

#define GEOS_USE_ONLY_R_API
#include <cairo.h>
#include <geos_c.h>

// Positions are rounded to a grid of about a centimetre.
#define GRID_STEPS_PER_DEGREE 1e7

static inline Point geos_on_grid(double lon, double lat) {
    return (Point){round(lon * GRID_STEPS_PER_DEGREE) / GRID_STEPS_PER_DEGREE,
                   round(lat * GRID_STEPS_PER_DEGREE) / GRID_STEPS_PER_DEGREE};
}

typedef struct {
    GEOSContextHandle_t context;
    char error[256]; // the first
    GPtrArray *kept;
} Geos;

Geos *geos_new(void);
void geos_free(Geos *geos);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Geos, geos_free)

// Returns the geometry, which may be NULL and now lasts until geos_free.
const GEOSGeometry *geos_keep(Geos *geos, GEOSGeometry *geometry);
// Reports GEOS's error, and returns false.
bool geos_fail(const Geos *geos, BynineReport *report);

// Takes the geometries out of the array, and frees it.
GEOSGeometry *geos_collect(Geos *geos, int type, GPtrArray *parts);
// Leaves the parts to their owners. It lasts until geos_free.
const GEOSGeometry *geos_collect_copies(Geos *geos, int type, const GPtrArray *parts);
// The polygons anywhere in the geometry, but for empty ones. The geometry still owns them.
GPtrArray *geos_polygons(Geos *geos, const GEOSGeometry *geometry);
// Of an area that is not empty. Its longitudes are not wrapped.
Box geos_box(Geos *geos, const GEOSGeometry *area);
// The Points of a polygon's ring, where 0 is the shell and the rest are holes. The last repeats the first.
// NULL past the last ring.
GArray *geos_ring_points(Geos *geos, const GEOSGeometry *polygon, int ring);
// A ring of those Points, of which the last repeats the first.
GEOSGeometry *geos_ring(Geos *geos, const GArray *points);
// It lasts until geos_free.
const GEOSGeometry *geos_rectangle(Geos *geos, Point least, Point most);

// Adds the area's outline to Cairo's path in the view's pixels, and sets the rule that fills it.
void geos_trace(Geos *geos, const GEOSGeometry *area, const View *view, cairo_t *cairo);
