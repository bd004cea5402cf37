// Measured text, in any script.
#pragma once

#include "render/page/colour.h"

#include <pango/pangocairo.h>

typedef struct {
    PangoContext *context;
    double scale;      // of every length on the page; 1 at 2000 by 1500 pixels
    bool lacks_glyphs; // in some text so far
} Typesetter;

typedef struct {
    double size; // in pixels at scale 1
    bool bold;
    uint32_t rgb;
} TextStyle;

Typesetter typesetter_start(double scale);
void typesetter_clear(Typesetter *typesetter);

// One line, until it is fitted.
PangoLayout *text_new(Typesetter *typesetter, const char *text, TextStyle style);
// Wraps within a box. Text that is too long is first set smaller, down to two thirds, and then cut short.
void text_fit(PangoLayout *text, int width, int height);

int text_width(PangoLayout *text);
int text_height(PangoLayout *text); // 0 if it is empty
void text_draw(cairo_t *cairo, PangoLayout *text, double x, double y);

// With a white outline, to be read on any ground.
void text_draw_haloed(cairo_t *cairo, PangoLayout *text, double x, double y, double halo_width);

void set_colour(cairo_t *cairo, Colour colour, double opacity);
