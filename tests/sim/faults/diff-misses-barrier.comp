#version 450
// glslangValidator -V diff-misses-barrier.comp -o a.spv && smelt a.spv | sed '/threadgroup_barrier/d' > wrong.metal
// smelt-sim diff a.spv --metal wrong.metal
// Expected: exit 1, since threads read slots that others have not written yet.
layout(local_size_x = 4) in;
layout(binding = 0) buffer Io { uint total; };
shared uint slots[4];
void main() {
    slots[gl_LocalInvocationIndex] = gl_LocalInvocationIndex + 5u;
    barrier();
    total = slots[0] + slots[1] + slots[2] + slots[3];
}
