#version 450
// RUN:
// REFLECTS: {"geometry": {"feedback_stride": [40, 8, 12, 12], "feedback_stream": [0, 0, 1, 1], "count_function": "main0_count"}}
// HAS: [[user(point_size)]]
// HAS: (buffer0 + start + 16u) = out.gl_PointSize;
// HAS: (buffer0 + start + 36u) = out.pair_m_1.y;
// HAS: (buffer1 + start + 4u) = out.block_kept;
// LACKS: = out.block_skipped;
// HAS: (buffer3 + start + 8u) = out.each_1_v.z;
// RUN: --msl-feedback-builtin Position 1 2 3 4 20
// REFLECTS: {"geometry": {"feedback_stride": [0, 0, 0, 20]}}
// HAS: (buffer3 + start + 8u) = out.gl_Position.z;
layout(points) in;
layout(line_strip, max_vertices = 4) out;
struct Pair { int n; mat2 m; };
layout(xfb_buffer = 0) out gl_PerVertex {
    layout(xfb_offset = 0) vec4 gl_Position;
    layout(xfb_offset = 16) float gl_PointSize;
};
layout(location = 0, xfb_buffer = 0, xfb_offset = 20) out Pair pair;
layout(location = 3, xfb_buffer = 1) out Block {
    float skipped;
    layout(xfb_offset = 4) uint kept;
} block;
layout(location = 5, stream = 1, xfb_buffer = 2, xfb_offset = 0) out Each { vec3 v; } each[2];
void main() {
    gl_Position = gl_in[0].gl_Position;
    gl_PointSize = 2;
    pair = Pair(1, mat2(3));
    block.skipped = block.kept = 4;
    EmitStreamVertex(0);
    each[0].v = each[1].v = vec3(5);
    EmitStreamVertex(1);
}
