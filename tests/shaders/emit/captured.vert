#version 450
// Without a geometry shader, feedback takes the primitives of every topology, and leaves out adjacent vertices.
// DIFF:
// RUN: --msl-transform-feedback
struct Motion {
    vec3 speed;
    float age;
};
layout(location = 0) in vec4 place;
layout(location = 0, xfb_buffer = 0, xfb_offset = 0) out Motion motion;
layout(location = 2, xfb_buffer = 2, xfb_offset = 4, xfb_stride = 16) flat out ivec2 numbers;

void main() {
    gl_Position = place;
    motion = Motion(2 * place.xyz, place.w + 1);
    numbers = ivec2(gl_VertexIndex, gl_InstanceIndex);
}
