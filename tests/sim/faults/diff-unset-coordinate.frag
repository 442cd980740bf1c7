#version 450
// glslangValidator -V diff-unset-coordinate.frag -o a.spv && smelt a.spv | sed 's/direction = in.normal/direction/' > wrong.metal
// smelt-sim diff a.spv --metal wrong.metal
// Expected: exit 1, since the sample is taken in a direction that was never set.
layout(binding = 0) uniform samplerCube sky;
layout(location = 0) in vec3 normal;
layout(location = 0) out vec4 color;
void main() {
    vec3 direction = normal;
    color = texture(sky, direction);
}
