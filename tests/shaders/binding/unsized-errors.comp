#version 450
// RUN:
// ERROR: --msl-argument-buffer-tier 1
// RUN: --msl-argument-buffer-tier 1
// ERROR: --msl-runtime-array-rich-descriptor
// RUN: --msl-argument-buffer-tier 1 --msl-argument-buffers --msl-decoration-binding
// ERROR: "first" (set 0, binding 0) is an unsized array, so "second" (set 0, binding 1) cannot follow it
// RUN: --d3d-layout linear
// ERROR: "first" (u0, space 0) is unbounded
// RUN: --d3d-layout linear --d3d-shift u 1 all
// ERROR: --d3d-register
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) buffer First { uint words[]; } first[];
layout(binding = 1) buffer Second { uint words[]; } second[];

void main() {
    uint i = gl_GlobalInvocationID.x;
    first[i].words[0] = second[i].words.length();
}
