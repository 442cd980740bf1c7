#version 450
// RUN:
// HAS: uint4 location1 [[attribute(1)]];
// HAS: uint2 far_2 [[user(locn1)]];
// DIFF:
layout(location = 0) in vec4 position;
layout(location = 1) in dvec3 point;
layout(location = 3) in double scale;
layout(location = 0) flat out dvec3 far;
layout(location = 1, component = 2) flat out double weight;
layout(location = 2) flat out dmat2 turn;

void main() {
    gl_Position = position;
    far = point / 3.0;
    far[gl_VertexIndex % 3] = scale;
    weight = point[gl_VertexIndex % 3] * 0.1lf;
    turn = dmat2(point, scale);
}
