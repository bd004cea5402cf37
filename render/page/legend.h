// The key to a map's colours: swatches in a row, with up to two lines of text under each.
#pragma once

#include "render/page/type.h"

typedef struct {
    Colour colour;
    const char *label, *detail; // the two lines; `detail` may be NULL
} Swatch;

typedef enum {
    KEY_CLASSES, // each label is under its swatch; what does not fit goes on in further rows
    // One bar, where the labels mark the ends of the swatches, and some are left out if they crowd. The first
    // swatch only labels the bar's start.
    KEY_STEPS,
    KEY_RAMP, // the same, with each colour blending into the next
} KeyKind;

typedef struct {
    KeyKind kind;
    int count; // may be 0
    const Swatch *swatches;
    Swatch heading; // to the left of a bar's labels, if it has a label
    Swatch other;   // set apart at the end, if it has a label: "not reached"
} Key;

typedef struct {
    int height;
    GArray *patches, *texts; // as they are to be drawn
} Legend;

Legend legend_lay_out(Typesetter *typesetter, const Key *key, int width);
void legend_draw(const Legend *legend, cairo_t *cairo, int left, int top);
void legend_clear(Legend *legend);
