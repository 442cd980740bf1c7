#version 450
layout(triangles, equal_spacing, cw) in;
layout(location = 1) in vec3 corner[];
layout(location = 1, xfb_offset = 0) out vec3 normal;
void main() {
    normal = mat3(corner[0], corner[1], corner[2]) * gl_TessCoord;
    gl_Position = vec4(normal, 1);
}
