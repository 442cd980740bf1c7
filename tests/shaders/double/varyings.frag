#version 450
// DIFF:
layout(location = 0) flat in dvec3 far;
layout(location = 1, component = 2) flat in double weight;
layout(location = 2) flat in dmat2 turn;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(fract(far * 1e6), weight + turn[1].x - turn[0].y * far[int(gl_FragCoord.x) % 3]);
}
