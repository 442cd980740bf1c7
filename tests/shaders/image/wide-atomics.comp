#version 460
#extension GL_EXT_shader_image_int64 : require
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
// Both halves of each value decide, in a texture and in a buffer.
// DIFF:
layout(local_size_x = 8) in;
layout(binding = 0, r64ui) uniform u64image2D visibility;
layout(binding = 1, r64ui) readonly uniform u64image2D earlier;
layout(binding = 2) buffer Extremes { uint64_t least[4], most[4]; };

void main() {
    int x = int(gl_LocalInvocationIndex);
    uint64_t value = imageLoad(earlier, ivec2(x, gl_WorkGroupID.x)).x;
    imageAtomicMax(visibility, ivec2(x / 2, 0), value);
    imageAtomicMin(visibility, ivec2(x / 2, 1), value);
    atomicMin(least[x / 2], value >> 32);
    atomicMax(most[x / 2], value);
}
