#version 450
// glslangValidator -V diff-hides-fault.comp -o a.spv && smelt a.spv | sed 's/ + / - /' > wrong.metal
// smelt-sim diff a.spv && smelt-sim diff a.spv --metal wrong.metal
// Expected: exit 0, then exit 1.
layout(local_size_x = 4, local_size_y = 4) in;
layout(binding = 0, rgba32f) uniform readonly image2D source;
layout(binding = 1, rgba32f) uniform writeonly image2D target;
void main() {
    ivec2 here = ivec2(gl_GlobalInvocationID.xy);
    imageStore(target, here, imageLoad(source, here) + imageLoad(source, here - 1));
}
