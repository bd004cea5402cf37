// How far a surface reaches.
#pragma once

#include "render/geometry/bounds.h"
#include "surface/surface.h"

// Of the place, and all that is reached within these whole minutes, on either side of a comparison.
Bounds extent_reached(const Surface *surface, int max_minutes);
