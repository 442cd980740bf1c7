#version 450
// Arrays that share locations by component, indexed at run time, in memory that other invocations write.
// RUN: --msl-multi-patch-workgroup --msl-patch-domain quad
// HAS: float3 location1;
// HAS: if (i == 1)
// HAS: if (thread_position_in_grid.x >= spvIndirectParams[1] * 3u)
// RUN: --msl-patch-domain quad
// DIFF:
// HAS: [[attribute(1)]]

layout(vertices = 3) out;

struct Layer {
    vec2 uv[2];
};

layout(location = 0) in Layer layers[][2];
layout(location = 0) out float weights[][2];
layout(location = 0, component = 1) out vec2 uvs[][2];

void main() {
    for (int i = 0; i < 2; i++) {
        weights[gl_InvocationID][i] = float(i);
        uvs[gl_InvocationID][i][1 - i] = layers[gl_InvocationID][i].uv[1 - i].y;
    }
    gl_out[gl_InvocationID].gl_ClipDistance[1] = gl_in[0].gl_ClipDistance[1];
}
