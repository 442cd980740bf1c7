// The IR can be seen although a later pass fails.
// RUN: --dump read --msl-version 10200
// HAS: = OpGroupNonUniformIAdd
// WARNING: a later pass fails: simd_sum needs MSL 2.1
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 4) in;
layout(binding = 0) buffer Cells { uint cell; };
void main() { cell = subgroupAdd(gl_LocalInvocationIndex); }
