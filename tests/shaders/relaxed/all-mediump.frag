#version 310 es
// Variables, parameters, results, members, matrices, tables and textures are half.
// RUN: --relaxed-as-half
// HAS: texture2d<half> albedo
// HAS: half3 shade(Surface surface, half3 toLight, thread half& shine,
// HAS: [3] = {0.25h, 0.5h, 0.1h};
// DIFF:
// RUN: --relaxed-varyings-as-half
// HAS: half3 normal [[user(locn1)]]
// HAS: float2 uv [[user(locn0)]]
// HAS: float4 color [[color(0)]]
// DIFF:
// RUN:
// LACKS: half
precision mediump float;
layout(binding = 0) uniform sampler2D albedo;
layout(binding = 1) uniform Scene { mat3 turn; vec3 lights[2]; float gloss; };
layout(location = 0) in highp vec2 uv;
layout(location = 1) in vec3 normal;
layout(location = 0) out vec4 color;

struct Surface { vec3 normal; vec4 paint; };
const float weights[3] = float[](0.25, 0.5, 0.1);
float ambient = 0.2;

vec4 paintAt(sampler2D image, highp vec2 place) {
    return texture(image, place);
}

vec3 shade(Surface surface, vec3 toLight, inout float shine) {
    float facing = max(dot(surface.normal, toLight), 0.0);
    shine += facing * facing * gloss;
    return surface.paint.rgb * mix(ambient, 1.0, facing);
}

void main() {
    Surface surface = Surface(normalize(turn * normal), paintAt(albedo, uv));
    mat2 swirl = mat2(0.8, 0.6, -0.6, 0.8) * surface.paint.a;
    float shine = 0.0;
    color = vec4(swirl * surface.normal.xy, 0.0, 1.0);
    for (int i = 0; i < 2; i++)
        color.rgb += shade(surface, normalize(lights[i]), shine) * weights[i] * float(i + 1);
    color.a = shine > 0.3 ? sqrt(shine) : 0.1;
    color.b = -abs(color.b) + fwidth(shine) * 0.01;
}
