// Distances on the model's sphere.
#pragma once

#include "base/common.h"

#include <math.h>

#define EARTH_RADIUS_M 6371008.8

typedef BynineCoordinate Coordinate;

// A position on the unit sphere, where poles and the antimeridian are nothing special.
typedef struct {
    double axis[3];
} Position;

static inline Position geo_position(Coordinate at) {
    double lat = at.lat * (G_PI / 180), lon = at.lon * (G_PI / 180);
    return (Position){{cos(lat) * cos(lon), cos(lat) * sin(lon), sin(lat)}};
}

// The squared chord: four times the haversine of the angle between the two.
static inline double geo_chord2(Position a, Position b) {
    double x = a.axis[0] - b.axis[0], y = a.axis[1] - b.axis[1], z = a.axis[2] - b.axis[2];
    return x * x + y * y + z * z;
}

// Three terms of the arcsine's series: exact in doubles up to 60 km, and to a centimetre up to 1,000 km.
static inline double geo_short_chord2_to_m(double chord2) {
    return EARTH_RADIUS_M * sqrt(chord2) * (1 + chord2 * (1. / 24 + chord2 * (3. / 640)));
}

static inline double geo_chord2_to_m(double chord2) {
    if (chord2 < 1e-4)
        return geo_short_chord2_to_m(chord2);
    return 2 * EARTH_RADIUS_M * asin(fmin(1, sqrt(chord2) / 2));
}

static inline double geo_distance_m(Coordinate a, Coordinate b) {
    return geo_chord2_to_m(geo_chord2(geo_position(a), geo_position(b)));
}

static inline bool geo_is_valid(Coordinate at) {
    return fabs(at.lat) <= 90 && fabs(at.lon) <= 180;
}
