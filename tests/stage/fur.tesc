#version 450
layout(vertices = 3) out;
layout(location = 1) in vec3 normal[];
layout(location = 1) out vec3 corner[];
void main() {
    corner[gl_InvocationID] = normal[gl_InvocationID];
    gl_TessLevelOuter = float[](2, 3, 4, 0);
    gl_TessLevelInner = float[](3, 0);
}
