#version 450
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#extension GL_KHR_shader_subgroup_quad : require
// SPIR-V lets a mask or a distance differ from lane to lane. In Metal only the plain shuffle's argument may.
// FRONT-END: --target-env vulkan1.2
// LACKS: _shuffle_xor
// LACKS: _shuffle_up
// LACKS: _shuffle_down
// LACKS: _broadcast
// DIFF:
// RUN:
// RUN: --msl-ios
layout(local_size_x = 8) in;
layout(binding = 0) buffer Out { uvec4 o[]; };

void main() {
    if (gl_WorkGroupID != uvec3(0))
        return;
    uint lane = gl_SubgroupInvocationID, v = gl_LocalInvocationIndex * 10u, step = lane & 3u;
    o[gl_LocalInvocationIndex] = uvec4(subgroupShuffleXor(v, step), subgroupShuffleUp(v, step / 2u),
                                       subgroupShuffleDown(v, 3u - step), subgroupBroadcast(v, subgroupBallot(true).x & 2u));
}
