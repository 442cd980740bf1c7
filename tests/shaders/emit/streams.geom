#version 450
// Each stream writes whole primitives in order, and stops when one of its buffers is full. Gaps keep their bytes.
// DIFF:
// RUN:
layout(points, invocations = 2) in;
layout(points, max_vertices = 8) out;
layout(location = 0) in ivec3 counts[];
layout(location = 1) in vec3 values[];
layout(stream = 0, xfb_buffer = 0, xfb_stride = 24) out gl_PerVertex { layout(xfb_offset = 4) vec4 gl_Position; };
layout(location = 0, stream = 0, xfb_buffer = 3, xfb_offset = 0) flat out int order;
layout(location = 1, stream = 1, xfb_buffer = 1, xfb_stride = 48) out Second {
    layout(xfb_offset = 0) mat2 matrix;
    float left_out;
    layout(xfb_offset = 20) vec3 pair[2];
} second;
layout(location = 6, stream = 3, xfb_buffer = 2, xfb_offset = 0) flat out uvec2 fourth;

void main() {
    for (int i = 0; i < 3; i++) {
        if (i < (counts[0].x & 3)) {
            gl_Position = gl_in[0].gl_Position * (i + 1);
            order = 100 * gl_PrimitiveIDIn + 10 * gl_InvocationID + i;
            EmitStreamVertex(0);
        }
        if (i < (counts[0].y & 3) - gl_InvocationID) {
            second.matrix = mat2(values[0], i);
            second.left_out = 1;
            second.pair = vec3[](values[0], values[0].zyx);
            EmitStreamVertex(1);
            EndStreamPrimitive(1);
        }
    }
    fourth = uvec2(counts[0].z, gl_InvocationID);
    EmitStreamVertex(3);
}
