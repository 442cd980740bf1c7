#version 450
// RUN:
// DIFF:
// HAS: [[patch(triangle, 0)]] vertex main0_out main0(
// HAS: patch_control_point<main0_in> gl_in;
// HAS: float sums_1 [[attribute(3)]];
// HAS: float4 gl_TessLevel [[attribute(4)]];
// REFLECTS: {"stage_info": {"domain": "triangle", "spacing": "fractional_odd", "winding": "clockwise"}}
// RUN: --msl-raw-buffer-tese-input --msl-patch-control-points 2
// HAS: [[patch(triangle, 2)]]
// HAS: const device main0_in* gl_in = spvIn + patch_id * 2u;
// HAS: spvPatchIn [[buffer(20)]]
// HAS: spvTessLevel [[buffer(26)]]
// REFLECTS: {"stage_info": {"input_stride": 32, "patch_input_stride": 8}}
// RUN: --msl-raw-buffer-tese-input
// WARNING: pass --msl-patch-control-points
// RUN: --msl-multiview
// WARNING: only a vertex shader sends views to layers
// RUN: --msl-capture-output
// ERROR: cannot capture its output

layout(triangles, fractional_odd_spacing, cw) in;

layout(location = 0) in vec4 gathered[];
layout(location = 1, component = 2) in float neighbor[];
layout(location = 2) patch in float sums[2];

void main() {
    vec4 all_points[gl_MaxPatchVertices] = gathered;
    gl_Position = all_points[gl_PatchVerticesIn - 1] * gl_TessCoord.z + neighbor[1] + sums[gl_PrimitiveID & 1] +
                  gl_TessLevelOuter[gl_PrimitiveID] + gl_TessLevelInner[0];
}
