// Splits a view into ever smaller blocks, keeping for each only the anchors that can be best somewhere in it.
#pragma once

#include "render/geometry/view.h"
#include "surface/surface.h"

typedef struct {
    Rectangle pixels;
    Coordinate centre;
    double radius_m; // no pixel's centre is further from the block's
    uint32_t count;  // 0 if no pixel is reached
    const uint32_t *anchors;
} Block;

// Return true to get the block's parts too. Theirs are squares of a power of two, cut off by the view.
typedef bool BlockFunction(void *context, const Block *block);

// One thread's scratch memory, for one surface.
typedef struct Culler Culler;

Culler *culler_new(const Surface *surface);
void culler_free(Culler *culler);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Culler, culler_free)

Position culler_position(const Culler *culler, uint32_t anchor);

// Starts with these pixels of the view.
void culler_run(Culler *culler, const View *view, Rectangle pixels, BlockFunction *visit, void *context);
