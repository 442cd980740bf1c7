#version 450
layout(triangles, invocations = 2) in;
layout(line_strip, max_vertices = 6) out;
layout(location = 1) in vec3 normal[];
layout(location = 0) out float height;
void main() {
    for (int i = 0; i < 6; i++) {
        height = i % 2 * (gl_InvocationID + 1) * 0.1;
        gl_Position = gl_in[i / 2].gl_Position + vec4(normal[i / 2] * height, 0);
        gl_PrimitiveID = gl_PrimitiveIDIn;
        EmitVertex();
        if (i % 2 == 1)
            EndPrimitive();
    }
}
