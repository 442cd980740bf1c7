#version 450
#extension GL_ARB_sparse_texture_clamp : require
// DIFF:
// NEW-DRIVER: it has no minimum level of detail
layout(binding = 0) uniform sampler2D colors;
layout(location = 0) in vec3 p;
layout(location = 0) out vec4 color;

void main() {
    color = textureClampARB(colors, p.xy / 16, 3 * p.z);
}
