// Metal has no functions on bfloat, so they are computed in float.
// FRONT-END: --target-env vulkan1.3
// HAS: bfloat(dot(float2(
#version 460
#extension GL_EXT_bfloat16 : require
layout(binding = 0) buffer Io { bf16vec2 a, b; bfloat16_t product; };
void main() { product = dot(a, b); }
