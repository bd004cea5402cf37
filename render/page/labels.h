// Names on the map, which keep clear of each other and of its edges. The first to ask gets the room.
#pragma once

#include "render/geometry/view.h"
#include "render/page/type.h"

typedef struct {
    Typesetter *typesetter;
    int width, height;
    GArray *taken, *shunned; // Rectangles
} Labels;

Labels labels_start(Typesetter *typesetter, const View *view);
void labels_clear(Labels *labels);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Labels, labels_clear)

// Keeps labels off something else.
void labels_avoid(Labels *labels, Rectangle taken);

bool labels_leave_free(const Labels *labels, Rectangle box);
// Keeps labels beside a mark off something else, if they have another side to go to.
void labels_shun(Labels *labels, Rectangle shunned);

// These draw printable text with a halo if there is room, and return whether there was. Cairo's origin is
// the view's.
bool labels_draw_centred(Labels *labels, cairo_t *cairo, const char *text, TextStyle style, Point at);
// On the freest side of a mark that has this radius in pixels.
bool labels_draw_beside(Labels *labels, cairo_t *cairo, const char *text, TextStyle style, Point at,
                        double radius);
