// The ground that each point colours: its polygons, its square of a grid, or what is nearest to it.
#pragma once

#include "io/points.h"
#include "render/geometry/bounds.h"
#include "render/page/labels.h"

typedef struct {
    const ByninePoints *points;
    Bounds bounds;
    // In Mercator: how far the colour of a point with no shape spreads. 0 for dots, if they are too
    // scattered.
    double radius;
} Patches;

Patches patches_find(const ByninePoints *points);

// `colours` has an ARGB32 for each point, opaque or clear. Cairo's origin is the view's, and `scale` is the
// page's. If memory runs out, Cairo is left with that error.
void patches_draw(const Patches *patches, const uint32_t *colours, const View *view, double scale,
                  cairo_t *cairo);
// Adds the edges of polygons and dots, where there is room for them.
void patches_outline(const Patches *patches, const View *view, double scale, cairo_t *cairo);
// Writes the ids beside the dots, where there is room. False if there are no dots, or too many.
bool patches_name_dots(const Patches *patches, const View *view, Labels *labels, cairo_t *cairo);
