// Reads the raster back from the device, for files that hold numbers rather than colours.
#pragma once

#include "render/paint/ground.h"
#include "render/paint/raster.h"

// For one view, and travel times of surfaces like this one.
typedef struct Gauge Gauge;

Gauge *gauge_new(Gl *gl, const View *view, const Surface *surface, BynineReport *report);
void gauge_free(Gauge *gauge);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gauge, gauge_free)

// The raster's seconds, row by row. Pixels that the ground puts outside are unreached.
// They last until the next call.
const float *gauge_read(Gauge *gauge, const Surface *surface, const Ground *ground, BynineReport *report);
