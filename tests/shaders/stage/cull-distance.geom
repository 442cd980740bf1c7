#version 450
// DIFF:
// RUN:
// RUN: --msl-geometry-as-mesh
layout(points) in;
layout(triangle_strip, max_vertices = 7) out;
out gl_PerVertex { vec4 gl_Position; float gl_CullDistance[2]; };
// Only the first and the last triangle have all corners outside one plane.
void main() {
    for (int i = 0; i < 7; i++) {
        gl_Position = vec4(i * 0.25 - 0.8, i % 2 - 0.5 + gl_in[0].gl_Position.y * 0.1, 0.5, 1);
        gl_CullDistance[0] = i - 2.5;
        gl_CullDistance[1] = 3.5 - i;
        EmitVertex();
    }
}
