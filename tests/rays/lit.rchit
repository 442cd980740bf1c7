#version 460
#extension GL_EXT_ray_tracing : require
layout(set = 0, binding = 0) uniform accelerationStructureEXT scene;
layout(set = 0, binding = 2) uniform Camera { vec4 eye; vec4 light; } camera;
layout(shaderRecordEXT) buffer Material { vec3 albedo; uint shading; };
layout(location = 0) rayPayloadInEXT vec3 color;
layout(location = 1) rayPayloadEXT bool isShadowed;
layout(location = 0) callableDataEXT vec3 tinted;

void main() {
    vec3 hit = gl_WorldRayOriginEXT + gl_HitTEXT * gl_WorldRayDirectionEXT;
    isShadowed = true;
    traceRayEXT(scene, gl_RayFlagsSkipClosestHitShaderEXT, 0xff, 0, 1, 1, hit, 0.01, camera.light.xyz, 100.0, 1);
    tinted = albedo;
    executeCallableEXT(shading, 0);
    color = isShadowed ? vec3(0.0) : tinted;
}
