#version 450
#extension GL_KHR_shader_subgroup_shuffle : require
// A fragment function knows its lane only from MSL 2.2.
// RUN:
// LACKS: shuffle_xor
// REFLECTS: {"msl_version": 20200}
// RUN: --msl-version 20100
// WARNING: must be the same in all lanes
layout(location = 0) flat in uint mask;
layout(location = 0) out vec4 color;
void main() { color = subgroupShuffleXor(gl_FragCoord, mask & 3u); }
