// What lies still under a map's colours: the edge of --clip, and the water, parks and streets of --osm.
#pragma once

#include "render/geometry/geos.h"
#include "render/transit/segments.h"

typedef enum { MASK_OUTSIDE, MASK_WATER, MASK_PARKS, MASK_COUNT } Mask;

typedef struct {
    cairo_surface_t *masks[MASK_COUNT]; // CAIRO_FORMAT_A8 of the view's size; NULL where nothing is covered
    GArray *streets, *roads;            // Segments, whose red is their strength; NULL without scenery
} Ground;

void ground_clear(Ground *ground);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ground, ground_clear)

// With `sharp`, a pixel is in or out by its centre.
bool ground_add_clip(Ground *ground, const View *view, Geos *geos, const GEOSGeometry *clip, bool sharp,
                     BynineReport *report);
// `scale` is the page's.
bool ground_add_scenery(Ground *ground, const View *view, double scale, const BynineOptions *options,
                        BynineReport *report);

static inline bool ground_is_outside(const Ground *ground, int x, int y) {
    cairo_surface_t *mask = ground->masks[MASK_OUTSIDE];
    return mask && cairo_image_surface_get_data(
                       mask)[(size_t)y * (size_t)cairo_image_surface_get_stride(mask) + x] > 127;
}
