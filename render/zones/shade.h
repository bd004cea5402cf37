// Colours each pixel of a view by its nearest site, on the device. This owes nothing to the polygons.
#pragma once

#include "render/geometry/view.h"
#include "render/page/colour.h"
#include "render/zones/zones.h"

#include <cairo.h>

// `image` is CAIRO_FORMAT_ARGB32, of the view's size. It is left clear beyond every site's reach.
bool shade_zones(const Zones *zones, const Colour *of_zone, const View *view, const BynineOptions *options,
                 cairo_surface_t *image, BynineReport *report);
