// A rectangle around one segment, as a strip of four corners.
layout(location = 0) in vec4 ends; // in pixels
layout(location = 1) in vec3 own_colour;

uniform vec4 viewport; // its corner and size, in the same pixels
uniform float half_width;
uniform vec3 ink;
uniform bool in_own_colour;

out vec2 offset; // from the segment's middle: along it, and across
flat out vec2 half_size;
flat out vec3 colour;

void main() {
    vec2 span = ends.zw - ends.xy;
    vec2 along = length(span) > 0. ? normalize(span) : vec2(1., 0.);
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2. - 1.;
    half_size = vec2(length(span) / 2., half_width);
    offset = corner * (vec2(half_size.x, 0.) + half_width + 1.);
    colour = in_own_colour ? own_colour : ink;
    vec2 at = ends.xy + span / 2. + along * offset.x + vec2(-along.y, along.x) * offset.y;
    gl_Position = vec4((at - viewport.xy) / viewport.zw * 2. - 1., 0., 1.);
}
