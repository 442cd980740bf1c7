#version 450
layout(location = 0) in vec3 position;
layout(location = 0) out vec4 ignored;
layout(location = 1) out vec3 normal;
void main() {
    gl_Position = ignored = vec4(position, 1);
    normal = normalize(position);
}
