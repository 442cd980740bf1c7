#version 450
layout(location = 0) in float height;
layout(location = 0) out vec4 color;
void main() { color = vec4(height, gl_PrimitiveID % 2, 0, 1); }
