#version 450
// DIFF:
// RUN:
// RUN: --doubles-as-float
// HAS: simd_sum(
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_vote : require
layout(local_size_x = 16) in;
layout(binding = 0) readonly buffer In { dvec2 values[]; };
struct Results { dvec2 sum, least, moved; double most, product, first; uint same; };
layout(binding = 1) buffer Out { Results results[]; };

void main() {
    uint id = gl_GlobalInvocationID.x;
    dvec2 v = values[id] / 3.0;
    results[id].moved = subgroupShuffleXor(v, 1u);
    if (v.y > 0.5)
        return;
    results[id].sum = subgroupAdd(v);
    results[id].least = subgroupInclusiveMin(v);
    results[id].most = subgroupClusteredMax(v.x, 4u);
    results[id].product = subgroupExclusiveMul(v.y);
    results[id].first = subgroupBroadcastFirst(v.x);
    results[id].same = uint(subgroupAllEqual(v)) + 2u * uint(subgroupAllEqual(sign(v.x) * 0.0));
}
