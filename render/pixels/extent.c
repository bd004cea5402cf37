#include "render/pixels/extent.h"

#include "render/pixels/cull.h"

// What is shown around the place even if nothing is reached.
#define LEAST_RADIUS_M 200.

enum { SEARCH_SIDE = 4096, SEARCH_BLOCK_SIDE = 4 };

typedef struct {
    View view;
    Bounds found;
} Search;

static bool contains(Bounds outer, Bounds inner) {
    return outer.north_west.x <= inner.north_west.x && outer.north_west.y >= inner.north_west.y &&
           outer.south_east.x >= inner.south_east.x && outer.south_east.y <= inner.south_east.y;
}

static Bounds disc_bounds(const Surface *surface, Coordinate at, double radius_m) {
    double place_x = surface->place->at[0].lon * (G_PI / 180), angle = radius_m / EARTH_RADIUS_M;
    double half_width = asin(fmin(1, angle / cos(at.lat * (G_PI / 180))));
    Point north = mercator_point((Coordinate){at.lat + angle * (180 / G_PI), at.lon}, place_x);
    Point south = mercator_point((Coordinate){at.lat - angle * (180 / G_PI), at.lon}, place_x);
    return (Bounds){{north.x - half_width, north.y}, {south.x + half_width, south.y}};
}

static Bounds place_bounds(const Surface *surface) {
    Bounds bounds = disc_bounds(surface, surface->place->at[0], LEAST_RADIUS_M);
    for (uint32_t i = 1; i < surface->place->count; i++)
        bounds = bounds_join(bounds, disc_bounds(surface, surface->place->at[i], LEAST_RADIUS_M));
    return bounds;
}

// Adds what any sample reaches.
static Bounds widen_to_anchors(const Surface *surface, Bounds bounds) {
    const float *seconds = surface->seconds;
    for (uint32_t i = 0; i < surface->anchor_count; i++) {
        float least = INFINITY;
        for (int sample = 0; sample < surface->sample_count; sample++, seconds++)
            least = MIN(least, *seconds);
        if (surface->kind == SURFACE_STOPS)
            least = surface_percentile(surface, i);
        double spare_m = ((double)surface_limit_seconds(surface) - least) / surface->seconds_per_m;
        const Anchor *anchor = &surface->anchors[i];
        if (spare_m >= 0)
            bounds = bounds_join(bounds, disc_bounds(surface, anchor->at, fmin(spare_m, anchor->radius_m)));
    }
    return bounds;
}

static bool widen_to_block(void *context, const Block *block) {
    Search *search = context;
    View part = view_part(&search->view, block->pixels);
    Bounds bounds = {{part.west, part.north},
                     {part.west + part.step * part.width, part.north - part.step * part.height}};
    if (block->count == 0 || contains(search->found, bounds))
        return false;
    if (part.width > SEARCH_BLOCK_SIDE)
        return true;
    search->found = bounds_join(search->found, bounds);
    return false;
}

// A percentile can be reached where no single anchor's is, and unreached where some samples are. So the
// bounds of a window come from a search of the blocks.
static Bounds side_bounds(const Surface *whole, int max_minutes) {
    Surface shown = *whole, *surface = &shown;
    shown.max_minutes = max_minutes;
    Bounds place = place_bounds(surface), most = widen_to_anchors(surface, place);
    if (surface->rank == 1 || surface->kind == SURFACE_STOPS)
        return most;
    Search search = {view_around(most.north_west, most.south_east, SEARCH_SIDE, SEARCH_SIDE), place};
    g_autoptr(Culler) culler = culler_new(surface);
    culler_run(culler, &search.view, (Rectangle){0, 0, search.view.width, search.view.height}, widen_to_block,
               &search);
    return search.found;
}

Bounds extent_reached(const Surface *surface, int max_minutes) {
    Bounds bounds = side_bounds(surface, max_minutes);
    return surface->before ? bounds_join(bounds, side_bounds(surface->before, max_minutes)) : bounds;
}
