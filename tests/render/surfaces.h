// Surfaces made without a feed, and their travel times worked out plainly in doubles.
#pragma once

#include "render/geometry/view.h"
#include "support/support.h"
#include "surface/surface.h"

#define TORONTO ((Coordinate){43.65, -79.38})

// Zero means the default.
typedef struct {
    Coordinate centre;      // TORONTO
    double spread_m;        // 8 km: how far the anchors lie from it, at most, along each axis
    double radius_m;        // 1.5 km
    uint32_t anchor_count;  // 150; the first is the place, at the centre
    int window, percentile; // 1, 50
    int max_minutes;        // 60
} Recipe;

// Each anchor is served at a headway of its own, and some not at all in part of the window.
#define made_surface(...) make_surface((Recipe){__VA_ARGS__})
Surface *make_surface(Recipe recipe);
void made_surface_free(Surface *surface);

typedef Surface MadeSurface;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MadeSurface, made_surface_free)

Coordinate moved(Coordinate from, double east_m, double north_m);

// The view that a picture of this size takes.
View frame_reached(const Surface *surface, int width, int height);

// At the pixel's centre, with the fraction of a second; INFINITY past the surface's limit.
double pixel_seconds(const Surface *surface, const View *view, int x, int y);

// The raster's whole minutes as ints, row by row; -1 where unreached.
GArray *raster_minutes(const Surface *surface, const View *view);
