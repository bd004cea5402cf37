// How long it takes to walk from here to there, by the options. Walks take as long in both directions.
#pragma once

#include "base/options.h"
#include "gtfs/network.h"
#include "walk/tree.h"

typedef struct {
    uint32_t to;
    int32_t seconds;
} Walk;

typedef struct Sites Sites;

typedef struct {
    const BynineOptions *options;
    double detour, seconds_per_m;
    WalkLimit end_limit, change_limit; // finite
    double hop_m;
    Tree *hop_stops; // NULL without --walk-hop
    const Coordinate *stop_at;
    uint32_t stop_count;
    Sites *sites; // NULL without --osm, and until walking_cover
} Walking;

Walking *walking_new(const BynineNetwork *network, const BynineOptions *options);
void walking_free(Walking *walking);

// The longest straight line that a first or last walk can span.
double walk_reach_m(const BynineOptions *options);

// The longest walk of any kind.
double walk_longest_m(const BynineOptions *options);

// For a walk of this length, its detour included, rounded up to a second's fractions: a power of two of them.
static inline int32_t walk_fractions(const Walking *walking, double metres, int per_second) {
    double exact = MIN((metres * walking->seconds_per_m - 1e-6) * per_second, 1e9);
    int32_t whole = (int32_t)exact;
    return whole + (whole < exact);
}

static inline int32_t walk_seconds(const Walking *walking, double metres) {
    return walk_fractions(walking, metres, 1);
}

// Finds the straight walks of at most `limit_m`. `hits` has room for the whole tree.
uint32_t walks_straight(const Walking *walking, Coordinate from, double limit_m, const Tree *targets,
                        Hit *hits);

// One thread's scratch memory. What its functions return lasts until the next call.
typedef struct Walker Walker;

Walker *walker_new(const Walking *walking);
void walker_free(Walker *walker);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Walker, walker_free)

// One for each thread.
GPtrArray *walkers_new(const Walking *walking, unsigned count);

// Coordinates of which the best counts.
typedef struct {
    const Coordinate *at;
    uint32_t count;
} Spot;

// The length of the walk to each target that is at most `limit_m` away on foot.
uint32_t walker_lengths(Walker *walker, Spot from, double limit_m, const Tree *targets, const Hit **hits);

// The walk to each target within the limit.
uint32_t walker_walks(Walker *walker, Spot from, WalkLimit limit, const Tree *targets, const Walk **walks);

// The Coordinates that the shortest walk passes, from `from` to `to`: along the streets, or from hop to hop.
// Just those two where the walk is straight, and where none is within `limit_m`. Yours to unref.
GArray *walker_path(Walker *walker, Coordinate from, Coordinate to, double limit_m);
