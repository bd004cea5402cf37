#include "walk/walks.h"

#include "walk/sites.h"

static WalkLimit finite_limit(const BynineOptions *options, WalkLimit limit, int max_minutes) {
    double seconds = fmin(limit.seconds, seconds_over(max_minutes) - 1);
    double metres = fmin(limit.metres, (seconds + 1e-6) * options->walk_kmh / 3.6);
    return (WalkLimit){metres, fmin(seconds, ceil(metres * 3.6 / options->walk_kmh))};
}

static WalkLimit end_limit_of(const BynineOptions *options) {
    return finite_limit(options, options->max_walk, options->max_minutes);
}

// A change that is allowed beyond the limit goes straight. Unless all walks do, a walk that is merely too
// long for --max-duration must still be found, or the straight line would take its place.
static WalkLimit change_limit_of(const BynineOptions *options) {
    bool all_straight = !options->osm_path && options->walk_hop_m == UNSET;
    return finite_limit(options, options->max_transfer_walk,
                        all_straight ? options->max_minutes : MAX_DURATION_MINUTES);
}

double walk_reach_m(const BynineOptions *options) {
    return end_limit_of(options).metres / (options->osm_path ? 1 : options->detour);
}

double walk_longest_m(const BynineOptions *options) {
    return fmax(end_limit_of(options).metres, change_limit_of(options).metres);
}

Walking *walking_new(const BynineNetwork *network, const BynineOptions *options) {
    Walking *walking = g_new(Walking, 1);
    *walking = (Walking){.options = options,
                         .detour = options->detour,
                         .seconds_per_m = 3.6 / options->walk_kmh,
                         .end_limit = end_limit_of(options),
                         .change_limit = change_limit_of(options),
                         .hop_m = options->walk_hop_m,
                         .stop_at = network->stop_at,
                         .stop_count = network->stop_count};
    if (options->walk_hop_m != UNSET) {
        g_autofree uint32_t *plain_stops = g_new(uint32_t, network->stop_count + 1);
        uint32_t count = 0;
        for (uint32_t stop = 0; stop < network->stop_count; stop++)
            if (!network_stop(network, stop)->is_station)
                plain_stops[count++] = stop;
        walking->hop_stops = tree_new(network->stop_at, plain_stops, count);
    }
    return walking;
}

void walking_free(Walking *walking) {
    if (!walking)
        return;
    tree_free(walking->hop_stops);
    sites_free(walking->sites);
    g_free(walking);
}

uint32_t walks_straight(const Walking *walking, Coordinate from, double limit_m, const Tree *targets,
                        Hit *hits) {
    double detour = walking->detour;
    uint32_t found = tree_find(targets, geo_position(from), limit_m / detour, hits), count = 0;
    for (uint32_t i = 0; i < found; i++) {
        hits[count] = (Hit){hits[i].metres * detour, hits[i].id};
        count += hits[count].metres <= limit_m;
    }
    return count;
}
