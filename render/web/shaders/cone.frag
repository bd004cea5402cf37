precision highp float;

in vec2 walk_seconds;
flat in float start_seconds;

out float seconds;

void main() {
    seconds = start_seconds + length(walk_seconds);
}
