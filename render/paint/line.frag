// A segment with round ends and smooth edges, premultiplied by how much of the pixel it covers.
precision highp float;

in vec2 offset;
flat in vec2 half_size;
flat in vec3 colour;

out vec4 pixel;

void main() {
    float away = length(vec2(max(abs(offset.x) - half_size.x, 0.), offset.y));
    float covered = clamp(half_size.y + .5 - away, 0., min(1., 2. * half_size.y));
    pixel = vec4(colour, 1.) * covered;
}
