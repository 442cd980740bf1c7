#version 450
// glslangValidator -V diff-nan-coordinate.frag -o a.spv && smelt-sim diff a.spv
// Expected: exit 0. One column samples at a NaN that has the bits of an unset float, but the source makes it too.
layout(binding = 0) uniform sampler2D image;
layout(location = 0) in vec2 place;
layout(location = 0) out vec4 color;
void main() {
    uint bits = floatBitsToUint(place.x) | (gl_FragCoord.x < 1 ? 0xffffffffu : 0u);
    color = textureLod(image, vec2(uintBitsToFloat(bits), place.y), 0) * 3;
}
