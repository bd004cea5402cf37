// Colours the raster, over the ground and under faint streets. The result is premultiplied by its opacity.
// This stays within GLSL ES 3.00, which WebGL 2 runs.
precision highp float;
precision highp int;

const int MAX_BANDS = 53;
const float FAR = 2e5; // beyond every break, yet small enough for differences to keep their seconds

uniform highp sampler2D raster; // has one more pixel on every side than the viewport
// How much of each pixel these cover. One of a single pixel holds everywhere.
uniform mediump sampler2D streets, outside, water, parks;

// As in bands.h, with seconds for minutes.
uniform int band_count;
uniform bool smooth_bands;
uniform float band_seconds[MAX_BANDS + 1];
uniform vec3 colours[MAX_BANDS + 1];

uniform float pixel_seconds; // the walk across one pixel
uniform vec3 land_colour, water_colour, park_colour, line_colour;
uniform float line_fading; // 0 for contours at full strength
uniform float ground_opacity;
uniform vec2 corner;       // of the tile, in the picture
uniform float stipple_gap; // in pixels

out vec4 pixel;

float covered(mediump sampler2D mask) {
    return texelFetch(mask, min(ivec2(gl_FragCoord.xy), textureSize(mask, 0) - 1), 0).r;
}

bool is_reached(float seconds) {
    return seconds <= band_seconds[band_count];
}

// Here and below, loops end as soon as they can: they are most of what a software renderer spends.
vec4 colour_of(float seconds) {
    vec3 colour = colours[0];
    for (int i = is_reached(seconds) ? 0 : band_count; i < band_count && seconds > band_seconds[i]; i++) {
        float past = seconds - band_seconds[i];
        float share = smooth_bands ? past / max(band_seconds[i + 1] - band_seconds[i], 1.) : sign(past);
        colour += (colours[i + 1] - colours[i]) * clamp(share, 0., 1.);
    }
    return is_reached(seconds) ? vec4(colour, 1.) : vec4(0.);
}

// The contours below and above a time. Smooth bands have only the outermost.
vec2 contours_around(float seconds) {
    vec2 around = vec2(-FAR, FAR * FAR);
    int first = smooth_bands || !is_reached(seconds) ? band_count : 1;
    for (int i = first; i <= band_count && around.y > FAR; i++)
        around =
            seconds > band_seconds[i] ? vec2(band_seconds[i], around.y) : vec2(around.x, band_seconds[i]);
    return around;
}

// In pixels, to where time has changed by `gap`, if it changes by `steps` towards the four neighbours.
float distance_to(float gap, vec4 steps) {
    vec2 slope = max(max(steps.xz, steps.yw), 0.);
    float steepest = max(slope.x, slope.y);
    if (steepest < gap)
        return 1.;
    // At the limit of a walk time jumps, somewhere between the pixels. The more neighbours lie across the
    // jump, the closer it is.
    if (steepest > 3. * pixel_seconds)
        return max(.75 - .3 * dot(step(vec4(gap), steps), vec4(1.)), .1);
    return gap / max(length(slope), 1e-6);
}

float seconds_at(int x, int y) {
    return min(texelFetch(raster, ivec2(gl_FragCoord.xy) + ivec2(x + 1, y + 1), 0).r, FAR);
}

// Beside a contour, a pixel takes some colour from across it, and some of the line.
vec4 times_colour() {
    float here = seconds_at(0, 0);
    vec4 steps = vec4(seconds_at(1, 0), seconds_at(-1, 0), seconds_at(0, 1), seconds_at(0, -1)) - here;
    vec2 contours = contours_around(here);
    float down = distance_to(here - contours.x, -steps), up = distance_to(contours.y - here, steps);
    vec2 extremes = up < down ? max(steps.xz, steps.yw) : min(steps.xz, steps.yw);
    float across = here + (up < down ? max(extremes.x, extremes.y) : min(extremes.x, extremes.y));
    float away = min(up, down);
    vec4 colour = mix(colour_of(here), colour_of(away < .5 ? across : FAR), max(.5 - away, 0.));
    return mix(colour, vec4(line_colour, 1.), .42 * (1. - line_fading) * (1. - away));
}

void main() {
    float wet = covered(water), green = covered(parks) * (1. - wet);
    float inside = 1. - covered(outside);
    // What is clipped away is left as paper, not to be taken for the unreached.
    vec3 land = mix(mix(vec3(1.), land_colour, inside), park_colour, green);
    vec4 ground = vec4(mix(land, water_colour, wet), 1.) * ground_opacity;
    vec4 colour = times_colour() * inside * (1. - wet);
    pixel = colour + ground * (1. - colour.a);

    // A tint would change what the colours say, so parks show through them as dots.
    vec2 from_dot = mod(gl_FragCoord.xy + corner, stipple_gap) - stipple_gap / 2.;
    float stipple = clamp(stipple_gap / 5. + .5 - length(from_dot), 0., 1.) * green * colour.a;
    // Streets darken the lightest colours, and lighten the others.
    float light = smoothstep(.805, .82, dot(pixel.rgb, vec3(.2126, .7152, .0722)));
    float inked = max(covered(streets), stipple) * ground_opacity;
    pixel.rgb = mix(pixel.rgb, vec3(1. - light), mix(.36, .17, light) * inked);
}
