#version 450
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
// A distance that is known to be the same in all lanes keeps Metal's own function.
// HAS: simd_shuffle_xor(v, push.mask & 3u)
// HAS: simd_shuffle_xor(v, gl_SubgroupSize / 2u)
// HAS: simd_shuffle_up(v, STEP)
// DIFF:
layout(local_size_x = 8) in;
layout(constant_id = 0) const uint STEP = 1u;
layout(push_constant) uniform Push { uint mask; } push;
layout(binding = 0) buffer Out { uvec4 o[]; };

void main() {
    if (gl_WorkGroupID != uvec3(0))
        return;
    uint v = gl_LocalInvocationIndex * 10u, below = subgroupShuffleUp(v, STEP);
    o[gl_LocalInvocationIndex] = uvec4(subgroupShuffleXor(v, push.mask & 3u), subgroupShuffleXor(v, gl_SubgroupSize / 2u),
                                       gl_SubgroupInvocationID >= STEP ? below : 0u, 1u);
}
