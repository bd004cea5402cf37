// Names a few stops from the bare ground around the zones, for readers to find their bearings.
#pragma once

#include "render/page/labels.h"
#include "render/zones/areas.h"

// Cairo's origin is the view's.
void landmarks_draw(const Zones *zones, const Areas *areas, const View *view, Labels *labels, cairo_t *cairo);
