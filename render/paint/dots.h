#pragma once

#include "render/paint/ground.h"
#include "render/pixels/grades.h"

// A Segment of no length for each of the surface's stops in view, in its band's colour, the quickest last.
// The bands are those of the `grades`, unless that is NULL.
// Stops that are not reached have the ground's colour, if they are drawn.
GArray *dots_new(const Surface *surface, const View *view, const Bands *bands, const Grades *grades,
                 const Ground *ground, bool with_unreached);
