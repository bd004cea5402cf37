// Straight strokes with round ends, as line.vert reads them. One of no length is a dot.
#pragma once

#include "render/geometry/view.h"
#include "render/page/colour.h"

typedef struct {
    float ends[4]; // x and y of each, in the view's pixels
    Colour colour;
} Segment;

static inline GArray *segments_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(Segment));
}

// Unless it is out of sight.
static inline void segments_add(GArray *segments, const View *view, Point a, Point b, Colour colour) {
    bool outside =
        MAX(a.x, b.x) < 0 || MIN(a.x, b.x) > view->width || MAX(a.y, b.y) < 0 || MIN(a.y, b.y) > view->height;
    bool round_the_back = fabs(a.x - b.x) * view->step > G_PI;
    Segment segment = {{(float)a.x, (float)a.y, (float)b.x, (float)b.y}, colour};
    if (!outside && !round_the_back)
        g_array_append_val(segments, segment);
}
