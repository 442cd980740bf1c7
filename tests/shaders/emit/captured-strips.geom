#version 450
// Feedback writes strips as lists, and only whole triangles.
// DIFF:
// RUN:
layout(lines) in;
layout(triangle_strip, max_vertices = 7) out;
layout(location = 0) in int count[];
layout(location = 0, xfb_buffer = 1, xfb_offset = 0) out vec2 place;

void main() {
    for (int i = 0; i < (count[0] & 7); i++) {
        gl_Position = gl_in[i & 1].gl_Position;
        place = gl_Position.xy + i;
        EmitVertex();
        if (i == count[1])
            EndPrimitive();
    }
}
