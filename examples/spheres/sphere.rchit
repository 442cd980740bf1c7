#version 460
#extension GL_EXT_ray_tracing : require
#extension GL_GOOGLE_include_directive : require
#include "surface.glsl"

layout(location = 0) rayPayloadInEXT Surface surface;
layout(shaderRecordEXT) buffer Material {
    vec3 color;
    float metal;
};
hitAttributeEXT vec3 place;

void main() {
    surface = Surface(color, faceforward(place, gl_WorldRayDirectionEXT, place), gl_HitTEXT, metal);
}
