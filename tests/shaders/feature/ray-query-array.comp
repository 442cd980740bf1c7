// Ray queries cannot be copied, so an array of them is a C array.
// FRONT-END: --target-env vulkan1.3
// HAS: rays[2];
#version 460
#extension GL_EXT_ray_query : require
layout(local_size_x = 1) in;
layout(binding = 0) uniform accelerationStructureEXT scene;
layout(binding = 1) buffer B { uint hit[2]; };
void main() {
    rayQueryEXT rays[2];
    for (int i = 0; i < 2; i++) rayQueryInitializeEXT(rays[i], scene, gl_RayFlagsOpaqueEXT, 255u, vec3(0), 0.0, vec3(i, 1, 0), 9.0);
    for (int i = 0; i < 2; i++) { rayQueryProceedEXT(rays[i]); hit[i] = rayQueryGetIntersectionTypeEXT(rays[i], true); }
}
