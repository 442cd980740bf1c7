#version 450
// Odd triangles of a strip keep their winding and their first vertex. A strip that is too short vanishes, each vertex
// has the outputs as they were when it was emitted, and vertices past the most are dropped.
// DIFF:
// RUN:
// RUN: --msl-geometry-as-mesh --msl-version 30000
layout(triangles) in;
layout(triangle_strip, max_vertices = 11) out;
layout(location = 0) in vec3 normal[];
layout(location = 1) in int lengths[];
layout(location = 0) out vec3 shade;
layout(location = 1) flat out int number;

void emit(int i) {
    gl_Position = gl_in[i % 3].gl_Position + vec4(normal[(i + 1) % 3] * i, 0);
    shade += normal[i % 3];
    EmitVertex();
    number++;
}

void main() {
    shade = vec3(0);
    number = 100 * gl_PrimitiveIDIn;
    EndPrimitive();
    for (int strip = 0; strip < 3; strip++) {
        for (int i = 0; i < (lengths[strip] & 7); i++)
            emit(i);
        if (lengths[strip] == 8)
            return;
        if (strip < 2)
            EndPrimitive();
    }
}
