// The routes that run during a question, as straight segments from stop to stop.
#pragma once

#include "render/transit/segments.h"
#include "surface/surface.h"

// In the order in which they are drawn.
typedef enum { LAYER_STREET, LAYER_TRAM, LAYER_RAIL, LAYER_COUNT } Layer;

// A route's stop.
typedef struct {
    Coordinate at;
    const char *name; // of its station, if it has one
    const FeedRoute *route;
    bool on_rails, is_end;
} Halt;

typedef struct {
    GArray *segments[LAYER_COUNT]; // in the colour of their route
    GArray *halts;                 // those in view
} Routes;

// Only those with these `ids`, unless that is NULL.
Routes *routes_new(const Surface *surface, GHashTable *ids, const View *view);
void routes_free(Routes *routes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Routes, routes_free)

// From the id of each to its name. The texts are the network's.
GHashTable *routes_running(const Surface *surface);
