// Feeds line.frag from segments that stay on the device while the view moves.
layout(location = 0) in vec4 ends; // Mercator points, from the network's home
layout(location = 1) in vec3 own_colour;

uniform vec2 centre, half_view; // in Mercator's radians
uniform float pixel_step;
uniform float half_width; // in pixels
uniform vec3 ink;
uniform float own_share; // of the colour

out vec2 offset;
flat out vec2 half_size;
flat out vec3 colour;

void main() {
    vec2 start = ends.xy - centre, half_span = (ends.zw - ends.xy) / (2. * pixel_step);
    half_size = vec2(length(half_span), half_width);
    vec2 along = half_size.x > 0. ? half_span / half_size.x : vec2(1., 0.);
    offset = (vec2(gl_VertexID % 2, gl_VertexID / 2) * 2. - 1.) * (vec2(half_size.x, 0.) + half_width + 1.);
    colour = mix(ink, own_colour, own_share);
    vec2 pixels = half_span + mat2(along, -along.y, along.x) * offset;
    gl_Position = vec4((start + pixels * pixel_step) / half_view, 0., 1.);
}
