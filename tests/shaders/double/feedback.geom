#version 450
// DIFF:
// RUN:
// REFLECTS: {"geometry": {"feedback_stride": [40, 0, 0, 0]}}
// RUN: --msl-feedback-location 0 2 2 1 8 16
// HAS: (buffer1 + start + 8u) = as_type<uint2>(as_type<smelt_double>(out.middle_1));
layout(lines) in;
layout(points, max_vertices = 1) out;
layout(location = 0) in dvec3 far[];
layout(location = 0, xfb_buffer = 0, xfb_offset = 8) out dvec3 middle;
layout(location = 2, xfb_buffer = 0, xfb_offset = 32) out double size;

void main() {
    middle = (far[0] + far[1]) / 2.0;
    size = distance(far[0], far[1]);
    gl_Position = vec4(middle, 1.0);
    EmitVertex();
}
