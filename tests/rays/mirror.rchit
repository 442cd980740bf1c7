#version 460
#extension GL_EXT_ray_tracing : require
layout(set = 0, binding = 0) uniform accelerationStructureEXT scene;
layout(location = 0) rayPayloadInEXT vec3 color;
hitAttributeEXT vec3 normal;

void main() {
    vec3 hit = gl_WorldRayOriginEXT + gl_HitTEXT * gl_WorldRayDirectionEXT;
    traceRayEXT(scene, 0, 0xff, 0, 1, 0, hit, 0.01, reflect(gl_WorldRayDirectionEXT, normal), 100.0, 0);
}
