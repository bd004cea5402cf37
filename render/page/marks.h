// What is drawn on top of the map: the place, and the scale bar.
#pragma once

#include "io/place.h"
#include "render/geometry/view.h"
#include "render/page/type.h"

#define PLACE_RADIUS 11. // in pixels at scale 1

// Cairo's origin is the view's.
void mark_place(cairo_t *cairo, const View *view, const Place *place, double scale);
// Returns the room that it takes.
Rectangle mark_scale_bar(cairo_t *cairo, const View *view, Typesetter *typesetter);
