// A helper compares for one caller and samples for another, so both textures look compared.
// RUN: --msl-argument-buffers
// HAS: texture2d<float> albedo
// DIFF:
// RUN:
// WARNING: "albedo" is compared, so Metal takes it for a depth texture
#version 450
layout(binding = 0) uniform texture2D albedo;
layout(binding = 1) uniform texture2D shadow;
layout(binding = 2) uniform sampler plain;
layout(binding = 3) uniform samplerShadow comparing;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
vec4 look_up(texture2D map, bool compares) {
    if (compares) return vec4(texture(sampler2DShadow(map, comparing), vec3(uv, 0.5)));
    return texture(sampler2D(map, plain), uv);
}
void main() { color = look_up(albedo, false) + look_up(shadow, true); }
