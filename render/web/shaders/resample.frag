// Lays the server's raster under the view, which may have moved since, or have finer pixels.
precision highp float;

uniform highp sampler2D source; // row 0 is the northernmost
uniform vec2 corner, scale;     // from a pixel to the source's
uniform float jump_seconds;     // neighbours that differ by more lie across the limit of a walk

out float seconds;

float source_at(vec2 at) {
    return texelFetch(source, clamp(ivec2(floor(at)), ivec2(0), textureSize(source, 0) - 1), 0).r;
}

void main() {
    vec2 at = corner + gl_FragCoord.xy * scale, share = fract(at - .5);
    if (any(lessThan(at, vec2(-2.))) || any(greaterThan(at, vec2(textureSize(source, 0) + 2))))
        discard;
    float nearest = source_at(at);
    vec4 around = vec4(source_at(at - .5), source_at(at + vec2(.5, -.5)), source_at(at + vec2(-.5, .5)),
                       source_at(at + .5));
    vec2 rows = mix(around.xz, around.yw, share.x);
    seconds = all(lessThan(abs(around - nearest), vec4(jump_seconds))) ? mix(rows.x, rows.y, share.y) : nearest;
}
