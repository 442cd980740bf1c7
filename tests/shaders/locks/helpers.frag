#version 450
// Helper and demoted invocations take no lock.
// RUN: --emulate-64-bit-atomics
// HAS: bool waits = !is_helper;
// DIFF:
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_demote_to_helper_invocation : require
layout(binding = 0) buffer Data { uint64_t totals[4]; };
layout(location = 0) out vec4 color;

void main() {
    uvec2 pixel = uvec2(gl_FragCoord.xy);
    if (pixel.x % 3u == 0u)
        demote;
    atomicAdd(totals[pixel.y % 4u], uint64_t(pixel.x) << 29);
    color = vec4(1.0);
}
