// A typed buffer that is bound as a plain one is device memory to a barrier.
// RUN: --raw-typed-buffer 0 0 rgba32f
// HAS: threadgroup_barrier(mem_flags::mem_device |
#version 450
layout(local_size_x = 64) in;
layout(binding = 0, rgba32f) coherent uniform imageBuffer cells;
void main() { int i = int(gl_LocalInvocationIndex); imageStore(cells, i, vec4(i)); memoryBarrierImage(); barrier(); imageStore(cells, i + 64, imageLoad(cells, i ^ 32)); }
