#version 460
#extension GL_ARB_shader_ballot : require
#extension GL_ARB_shader_group_vote : require
#extension GL_ARB_gpu_shader_int64 : require
// DIFF:
layout(local_size_x = 16) in;
layout(binding = 0) readonly buffer In { uint values[16]; };
layout(binding = 1) buffer Out { uvec4 results[16]; };

void main() {
    uint i = gl_LocalInvocationIndex, value = values[i];
    uint votes = uint(anyInvocationARB(value > 13u)) | uint(allInvocationsARB(value > 1u)) << 1 |
                 uint(allInvocationsEqualARB(i / 8u + value / 15u == 1u)) << 2;
    results[i] = uvec4(ballotARB(value > 5u), readInvocationARB(value, 2u), readFirstInvocationARB(value), votes);
}
