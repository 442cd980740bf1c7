#version 450
// Primitives come in the order of their inputs and then of their invocations, each with its layer, viewport and id.
// DIFF:
// RUN:
// RUN: --msl-geometry-as-mesh --msl-version 30000
layout(lines_adjacency, invocations = 3) in;
layout(points, max_vertices = 4) out;
layout(binding = 0) uniform Look { vec4 offsets[3]; };

void main() {
    for (int i = gl_InvocationID; i < 4; i++) {
        gl_Position = gl_in[i].gl_Position + offsets[gl_InvocationID];
        gl_PointSize = gl_in[3 - i].gl_PointSize;
        gl_Layer = gl_InvocationID;
        gl_ViewportIndex = i;
        gl_PrimitiveID = 10 * gl_PrimitiveIDIn + i;
        EmitVertex();
    }
}
