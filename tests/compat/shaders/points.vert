#version 450
layout(binding = 0) uniform Uniforms { mat4 transform; } uniforms;
layout(location = 0) in vec4 position;
layout(location = 0) out vec2 uv;
invariant gl_Position;

void main() {
    uv = position.zw;
    gl_Position = uniforms.transform * position;
    gl_PointSize = 3.0;
}
