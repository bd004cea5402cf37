// The travel time of every pixel of a view, as a texture on the device.
#pragma once

#include "gl/gl.h"
#include "render/geometry/view.h"
#include "render/pixels/grades.h"
#include "surface/surface.h"

// Past the limit, or beyond every walk. raster.comp has the same.
#define RASTER_UNREACHED 1e9f

typedef struct Raster Raster;

// For views of up to `width` by `height` pixels, which the device's textures must allow, and surfaces like
// this one. With `grades`, which are kept, the raster holds what grades_paint gives.
Raster *raster_new(Gl *gl, const Surface *surface, const Grades *grades, int width, int height,
                   BynineReport *report);
// Its GL objects last until the context is closed.
void raster_free(Raster *raster);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Raster, raster_free)

// Returns an R32F texture that is ready for fetches until the next call, or 0. Row 0 is the northernmost.
// Its seconds keep their fractions, for smooth edges: rounded up, they are the model's.
GLuint raster_compute(Raster *raster, const Surface *surface, const View *view, BynineReport *report);
