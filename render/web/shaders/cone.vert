// The times around a stop: a fan whose depth grows with the walk, so that the depth test keeps the best stop.
layout(location = 0) in vec3 stop; // its Mercator point, from the network's home, and the metres in a radian there
layout(location = 1) in float stop_seconds;

uniform vec2 centre, half_view; // in Mercator's radians
uniform float radius_m, seconds_per_m, limit_seconds;
uniform int sides;

out vec2 walk_seconds; // to the east and north
flat out float start_seconds;

void main() {
    float reach_m = clamp((limit_seconds - stop_seconds) / seconds_per_m, 0., radius_m);
    float angle = 6.2831853 * float(gl_VertexID % sides) / float(sides);
    vec2 walk_m = gl_VertexID == 0 ? vec2(0.) : reach_m * vec2(cos(angle), sin(angle));
    walk_seconds = walk_m * seconds_per_m;
    start_seconds = stop_seconds;
    float depth = (stop_seconds + length(walk_seconds)) / (limit_seconds + 1.);
    gl_Position = vec4((stop.xy - centre + walk_m / stop.z) / half_view, depth * 2. - 1., 1.);
}
