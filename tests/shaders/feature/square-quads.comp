#version 460
#extension GL_KHR_compute_shader_derivatives : require
#extension GL_KHR_shader_subgroup_quad : require
// Derivatives, implicit levels and quad operations all work on squares of 2 by 2 invocations.
// NEW-DRIVER: The old one has no derivatives in compute shaders.
// DIFF:
// HAS: gradient2d(
// RUN:
// RUN: --msl-dispatch-base
layout(local_size_x = 6, local_size_y = 4, local_size_z = 2) in;
layout(derivative_group_quadsKHR) in;
layout(binding = 0) buffer Out { vec4 o[4 * 48]; };
layout(binding = 1) uniform sampler2D colors;

float bumps() {
    uvec3 p = gl_GlobalInvocationID;
    return float((p.x * p.x * 5u + p.y * p.y * 3u + p.x * p.y + p.z * 7u) % 17u);
}

void main() {
    if (gl_WorkGroupID != gl_NumWorkGroups - 1u)
        return;
    uint n = gl_LocalInvocationIndex * 4u;
    float v = bumps();
    o[n++] = vec4(gl_LocalInvocationID, v);
    o[n++] = vec4(dFdxFine(v), dFdyFine(v), fwidthFine(v), dFdyCoarse(float(gl_LocalInvocationIndex)));
    o[n++] = vec4(subgroupQuadSwapHorizontal(v), subgroupQuadSwapVertical(v), subgroupQuadBroadcast(v, 3u), 1.0);
    o[n++] = texture(colors, (vec2(gl_LocalInvocationID.xy) + 3.0) / vec2(32.0, 16.0), 1.0);
}
