#version 450
// All six vertices of a triangle with adjacency, from lists and from the first, middle and last triangles of strips.
// DIFF:
// RUN:
layout(triangles_adjacency) in;
layout(line_strip, max_vertices = 6) out;
layout(location = 0) in Corner {
    mat2 turn;
    vec2 weights[2];
} corners[];
layout(location = 0) out Edge {
    vec2 along;
    flat int primitive;
} edge;
in gl_PerVertex {
    vec4 gl_Position;
    float gl_ClipDistance[2];
} gl_in[];
out gl_PerVertex {
    vec4 gl_Position;
    float gl_ClipDistance[1];
};

void main() {
    for (int i = 0; i < gl_in.length(); i++) {
        gl_Position = gl_in[i].gl_Position;
        gl_ClipDistance[0] = gl_in[i].gl_ClipDistance[i & 1];
        edge.along = corners[i].turn * corners[5 - i].weights[i & 1];
        edge.primitive = gl_PrimitiveIDIn;
        EmitVertex();
        if (i == 2)
            EndPrimitive();
    }
}
