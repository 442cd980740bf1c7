#version 450
// HAS: vertex main0_out main0_draw(
// RUN:
// RUN: --msl-argument-buffers --robust-buffer-access --msl-emulate-reversed-depth-viewport
// MATCHES: main0_draw\([^{]*spvReversedDepthViewports \[\[buffer\(18\)\]\]
// RUN: --d3d-layout linear --force-temporary
// RUN: --msl-ios --msl-swizzle-texture-samples --force-zero-initialized-variables --msl-force-native-arrays
layout(triangles_adjacency) in;
layout(triangle_strip, max_vertices = 6) out;
layout(binding = 0) uniform Camera { mat4 view; };
layout(binding = 1) uniform sampler2D heights;
layout(binding = 2) buffer Log { uint count; vec2 seen[]; };
layout(location = 0) in Vertex { vec2 uv; mat2 frame; } vertices[];
layout(location = 3) in float weights[];
layout(location = 0) out vec2 corners[3];

float last(float all[6]) { return all[5]; }

void main() {
    for (int i = 0; i < 6; i += 2) {
        corners[i / 2] = vertices[i].frame * vertices[i + 1].uv;
        seen[atomicAdd(count, 1) % seen.length()] = vertices[i].uv;
        memoryBarrierBuffer();
        gl_Position = view * gl_in[i].gl_Position + texture(heights, vertices[i].uv) * last(weights);
        gl_ViewportIndex = i;
        if (gl_Position.w < 0)
            return;
        EmitVertex();
    }
}
