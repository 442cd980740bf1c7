#version 450
// Command: glslang -V diff-ios-storage-image.comp -o a.spv && smelt-sim diff a.spv --msl-ios
// Expect: the values agree, as they do without --msl-ios. The shader has no subgroup operation.
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform texture2D source;
layout(binding = 1) uniform sampler nearest;
layout(binding = 2, rgba32f) uniform writeonly image2D target;
void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    imageStore(target, at, texelFetch(sampler2D(source, nearest), at & 1, 0) * 2.0);
}
