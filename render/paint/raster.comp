// The travel time of every pixel. A group takes one block, with the anchors that the host has kept for it.
// The host defines QUADS, a quarter of the samples, rounded up.
#ifndef QUADS
#define QUADS 1
#endif

layout(local_size_x = 8, local_size_y = 8) in;

struct Block {
    uint corner, size; // in pixels: x | y << 16
    uint first_candidate, candidate_count;
    float sin_lat, cos_lat; // of its centre
};

struct Candidate {
    float north, east; // radians of latitude and longitude, from the anchor to the block's centre
    float cos_lat;
    float radius_m;
    uint first_quad;
};

layout(std430, binding = 0) readonly buffer Blocks { Block blocks[]; };
layout(std430, binding = 1) readonly buffer Candidates { Candidate candidates[]; };
layout(std430, binding = 2) readonly buffer Seconds { vec4 anchor_seconds[]; };
layout(r32f, binding = 0) writeonly uniform highp image2D raster;

uniform float pixel_step; // in radians of the equator
uniform float seconds_per_m;
uniform float limit_seconds;
uniform float rank;

const float EARTH_RADIUS_M = 6371008.8;
const float UNREACHED = 1e9;

vec4 times[QUADS];

// GLSL promises little of sin and asin, and floats cannot hold whole coordinates. So every angle here is a
// small difference, and every function a series.
struct Offset {
    float north, east; // from the block's centre
    float cos_lat;
};

Offset offset_in(Block block, vec2 pixels) {
    float s = block.sin_lat, c = block.cos_lat, up = -pixels.y * pixel_step;
    float north = c * up * (1. - up * (s / 2. + up * (c * c - s * s) / 6.));
    return Offset(north, pixels.x * pixel_step, c - north * (s + north * c / 2.));
}

// The haversine formula.
float distance_m(Candidate anchor, Offset pixel) {
    vec2 angles = vec2(anchor.north + pixel.north, anchor.east + pixel.east);
    vec2 squares = angles * angles;
    vec2 chords2 = squares * (1. - squares * (1. / 12. - squares / 360.));
    float chord2 = chords2.x + anchor.cos_lat * pixel.cos_lat * chords2.y;
    return EARTH_RADIUS_M * sqrt(chord2) * (1. + chord2 * (1. / 24. + chord2 * (3. / 640.)));
}

void find_times(Block block, Offset pixel) {
    for (int quad = 0; quad < QUADS; quad++)
        times[quad] = vec4(UNREACHED);
    for (uint i = 0u; i < block.candidate_count; i++) {
        Candidate anchor = candidates[block.first_candidate + i];
        float metres = distance_m(anchor, pixel);
        float walk = metres <= anchor.radius_m ? metres * seconds_per_m : UNREACHED;
        for (int quad = 0; quad < QUADS; quad++)
            times[quad] = min(times[quad], anchor_seconds[anchor.first_quad + uint(quad)] + walk);
    }
}

float count_within(float seconds) {
    vec4 counts = vec4(0.);
    for (int quad = 0; quad < QUADS; quad++)
        counts += step(times[quad], vec4(seconds));
    return dot(counts, vec4(1.));
}

float least_above(float seconds) {
    vec4 least = vec4(UNREACHED);
    for (int quad = 0; quad < QUADS; quad++)
        least = min(least, mix(times[quad], vec4(UNREACHED), lessThanEqual(times[quad], vec4(seconds))));
    return min(min(least.x, least.y), min(least.z, least.w));
}

// Bisects for the last whole second that is too short. The next time above it is in the percentile's second.
float percentile() {
    float too_short = -1.;
    if (rank > 1.)
        for (int stride = 1 << findMSB(int(limit_seconds) + 1); stride > 0; stride >>= 1)
            too_short += count_within(too_short + float(stride)) < rank ? float(stride) : 0.;
    float seconds = least_above(too_short);
    return too_short < limit_seconds && seconds <= limit_seconds ? seconds : UNREACHED;
}

void main() {
    Block block = blocks[gl_WorkGroupID.x];
    uvec2 size = uvec2(block.size & 0xffffu, block.size >> 16), within = gl_LocalInvocationID.xy;
    if (any(greaterThanEqual(within, size)))
        return;
    find_times(block, offset_in(block, vec2(within) + .5 - vec2(size) / 2.));
    float seconds = block.candidate_count > 0u ? percentile() : UNREACHED;
    imageStore(raster, ivec2(uvec2(block.corner & 0xffffu, block.corner >> 16) + within), vec4(seconds));
}
