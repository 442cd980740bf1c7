#version 460
#extension GL_KHR_compute_shader_derivatives : require
// NEW-DRIVER: The old one has no derivatives in compute shaders.
// WARNING: ignores the sampler's bias, clamps
// DIFF:
layout(local_size_x = 2, local_size_y = 2) in;
layout(derivative_group_quadsKHR) in;
layout(binding = 0) buffer Out { vec4 o[4]; };
layout(binding = 1) uniform sampler1D line;
layout(binding = 2) uniform sampler2DArray layers;
layout(binding = 3) uniform sampler3D volume;

void main() {
    if (gl_WorkGroupID != uvec3(0))
        return;
    vec2 p = vec2(gl_LocalInvocationID.xy);
    o[gl_LocalInvocationIndex] = vec4(textureQueryLod(line, p.x / 2.0).y, textureQueryLod(layers, p * vec2(0.25, 2.0)).y,
                                      textureQueryLod(volume, vec3(p / 8.0, p.x * 4.0).zyy).y,
                                      textureQueryLod(layers, p / 4096.0).x);
}
