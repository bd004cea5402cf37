// What a map needs to know: the journeys between a place and any coordinate at all.
#pragma once

#include "base/options.h"
#include "io/place.h"
#include "route/cost.h"
#include "walk/field.h"

typedef enum {
    SURFACE_EVERYWHERE,
    SURFACE_STOPS, // the anchors are the place's coordinates and then every stop, with its last walk done
} SurfaceKind;

// Somewhere from which the rest of the way is one straight walk: a stop, or the place itself.
typedef struct {
    Coordinate at;
    double radius_m;   // the longest straight line that may be walked from here; finite
    uint32_t stop;     // where the last walk began, if there are outcomes; NONE at the place
    float top_seconds; // the top_rank-th smallest of its own times
} Anchor;

// In sample s, a coordinate d metres from an anchor in a straight line, d <= radius_m, takes
// ceil(seconds[anchor * sample_count + s] + d * seconds_per_m) seconds. The best anchor counts.
// With a field, that is only a bound: no walk along streets is shorter.
//
// No coordinate's percentile is above an anchor's own plus the walk. So the anchor's later times are cut down
// to just above its `top_seconds`, which changes no answer and lets it outdo more of its neighbours.
typedef struct Surface {
    SurfaceKind kind;
    Show show;
    uint32_t anchor_count;
    Anchor *anchors;
    float *seconds;    // felt ones, if those are shown; INFINITY where unreached
    Outcome *outcomes; // [stop * sample_count + s]; NULL unless a part of the journey is shown
    double seconds_per_m;
    double longest_seconds; // no coordinate that is reached takes longer

    int window_minutes;
    int draw_count; // 0 unless days are simulated
    int sample_count;
    int percentile, top_percentile; // these differ only for a spread
    int rank, top_rank;             // each percentile is that smallest of the samples' times, from 1
    int max_minutes;

    Field *field;     // NULL unless the last walk follows streets; its starts are the anchors
    Walking *walking; // the field's
    unsigned threads;

    const BynineNetwork *network;
    Place *place;
    bool has_rides;
    bool arriving;
    double wait_weight;
    GDateTime *time;   // of the question, in the first feed's zone
    char *assumptions; // one line

    struct Surface *before; // in a comparison, whose other side this is; otherwise NULL
} Surface;

// Routes on the backend that the options choose.
Surface *surface_new(const BynineNetwork *network, const BynineOptions *options, SurfaceKind kind,
                     BynineReport *report);
void surface_free(Surface *surface);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Surface, surface_free)

static inline float *surface_samples(const Surface *surface, uint32_t anchor) {
    return surface->seconds + (size_t)anchor * (size_t)surface->sample_count;
}

// The longest travel time that counts.
static inline int surface_limit_seconds(const Surface *surface) {
    return seconds_over(surface->max_minutes) - 1;
}

// Of the anchor's own times; INFINITY past the limit.
float surface_percentile(const Surface *surface, uint32_t anchor);
