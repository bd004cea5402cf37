// Passes the raster's floats through an 8-bit target, the only kind that every device can read back.
precision highp float;
precision highp int;

uniform highp sampler2D raster;

out vec4 pixel;

void main() {
    pixel = unpackUnorm4x8(floatBitsToUint(texelFetch(raster, ivec2(gl_FragCoord.xy), 0).r)).bgra;
}
