#version 450
// RUN:
// DIFF:
// HAS: if (thread_index_in_threadgroup < 2u) {
// HAS: threadgroup main0_in* gl_in [[threadgroup(0)]]
// HAS: float3 bone_axis [[attribute(2)]];
// HAS: float4 gl_Position [[attribute(0)]];
// WARNING: declares no domain
// REFLECTS: {"stage_info": {"control_points": 2, "max_patches_per_threadgroup": 1, "patch_output_stride": 8}}
// RUN: --msl-multi-patch-workgroup --msl-patch-domain triangle
// DIFF:
// HAS: spvIn [[buffer(22)]]
// HAS: half edge[3];
// HAS: gl_out[gl_InvocationID].gathered
// LACKS: stage_in
// REFLECTS: {"stage_info": {"domain": "triangle", "max_patches_per_threadgroup": 0}}
// RUN: --msl-multi-patch-workgroup --mask-stage-output-location 0 0
// HAS: threadgroup
// REFLECTS: {"stage_info": {"max_patches_per_threadgroup": 16, "output_stride": 16}}

layout(vertices = 2) out;

struct Bone {
    float weight;
    vec3 axis;
};

layout(location = 1) in Bone bone[];
layout(location = 3) in float scale[][1];
layout(location = 4) in float wide[];
layout(location = 0) out vec4 gathered[];
layout(location = 1) out vec2 pair[];
layout(location = 1, component = 2) out float neighbor[];
layout(location = 2) patch out float sums[2];

void main() {
    int i = gl_InvocationID, last = gl_PatchVerticesIn - 1;
    gathered[gl_InvocationID] = vec4(bone[i].axis.z, scale[i][0], wide[i], gl_in[last].gl_Position.w);
    pair[gl_InvocationID] = vec2(gl_PrimitiveID, bone[last].weight);
    barrier();
    neighbor[gl_InvocationID] = gathered[1 - i].x;
    sums[i] = gathered[i].y + gathered[i].z;
    gl_TessLevelOuter[i] = float(1 + i);
    gl_TessLevelOuter[2 + i] = float(3 + i);
    gl_TessLevelInner[i] = float(5 + i);
}
