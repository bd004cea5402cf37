// Draws the map itself on the device: the raster in its bands' colours over the ground, the routes and the
// dots.
#pragma once

#include "gl/gl.h"
#include "render/paint/ground.h"
#include "render/pixels/grades.h"
#include "render/transit/routes.h"

enum { WATER_RGB = 0xc3d8e4, PARK_RGB = 0xd9e6cf };

// What all frames of a map share.
typedef struct {
    View view;
    Bands bands;
    const Ground *ground;
    double scale; // the page's
    bool transparent;
    const Grades *grades; // whose bands those are; NULL for travel times
} Setting;

typedef struct {
    const Surface *surface;
    const Routes *routes;          // may be NULL
    const GArray *dots;            // Segments, drawn last; may be NULL
    const Routes *added, *removed; // may be NULL
} Scene;

typedef struct Painter Painter;

// Free it with g_free. Its GL objects last until the context is closed.
Painter *painter_new(Gl *gl, const Setting *setting, BynineReport *report);

// Fills the view's pixels, as tiles_draw does.
bool painter_paint(Painter *painter, Scene scene, uint32_t *pixels, size_t stride, BynineReport *report);
