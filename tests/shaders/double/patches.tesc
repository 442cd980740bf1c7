#version 450
// DIFF:
// RUN:
// RUN: --msl-multi-patch-workgroup
#extension GL_ARB_gpu_shader_int64 : require
layout(vertices = 3) out;
layout(location = 0) in dvec4 far[];
layout(location = 2) in int64_t key[];
layout(location = 0) out dvec4 moved[];
layout(location = 2) patch out i64vec2 keys;

void main() {
    moved[gl_InvocationID] = far[2 - gl_InvocationID] * 0.1lf;
    moved[gl_InvocationID][gl_InvocationID] = far[0].w;
    if (gl_InvocationID == 0)
        keys = i64vec2(key[0] << 33, -key[1]);
}
