#version 460
#extension GL_EXT_ray_tracing : require
#extension GL_GOOGLE_include_directive : require
#include "surface.glsl"

layout(location = 0) rayPayloadInEXT Surface surface;

void main() {
    vec3 point = gl_WorldRayOriginEXT + gl_HitTEXT * gl_WorldRayDirectionEXT;
    vec2 wave = sin(2.4 * vec2(point.x + point.z, point.x - point.z));
    float blur = 0.0004 * gl_HitTEXT * gl_HitTEXT + 0.001; // keeps distant tiles from shimmering
    float tile = smoothstep(-blur, blur, wave.x * wave.y);
    surface = Surface(mix(vec3(0.16, 0.19, 0.22), vec3(0.62, 0.58, 0.52), tile), vec3(0, 1, 0), gl_HitTEXT, 0);
}
