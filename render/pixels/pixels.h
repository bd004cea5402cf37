// What a surface shows at every pixel of a view.
#pragma once

#include "render/geometry/view.h"
#include "surface/reader.h"

// Stands for INFINITY in a texture, since GLSL ES need not have that.
#define UNREACHED_TEXEL 1e9f

// The two halves of each Reading, row by row from the north.
typedef struct {
    size_t count;
    float *first, *second; // the latter is NULL unless a difference is shown
} Pixels;

// NULL with the reason in the report. A map of stops has nothing between them.
Pixels *pixels_read(const Surface *surface, const View *view, BynineReport *report);
void pixels_free(Pixels *pixels);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pixels, pixels_free)

static inline Reading pixels_at(const Pixels *pixels, size_t index) {
    return (Reading){pixels->first[index], pixels->second ? pixels->second[index] : INFINITY};
}
