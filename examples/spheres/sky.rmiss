#version 460
#extension GL_EXT_ray_tracing : require
#extension GL_GOOGLE_include_directive : require
#include "surface.glsl"

layout(location = 0) rayPayloadInEXT Surface surface;

void main() {
    surface = Surface(sky(gl_WorldRayDirectionEXT), vec3(0), 0, 0);
}
