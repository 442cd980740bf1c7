#version 460
#extension GL_EXT_ray_query : require
#extension GL_EXT_ray_flags_primitive_culling : require
// Every value of a candidate and of the committed hit, under each ray flag.
// FRONT-END: --target-env vulkan1.2
// DIFF:
// RUN:
// RUN: --msl-argument-buffers --msl-argument-buffer-tier 1 --msl-version 30000
// RUN: --d3d-layout linear
layout(primitive_culling);
layout(local_size_x = 32) in;
layout(binding = 0) uniform accelerationStructureEXT scenes[2];

struct Ray {
    vec3 origin;
    uint mask;
    vec3 direction;
    float t;
    ivec4 ids;
    vec4 triangle;
    mat4x3 to_world, to_object;
};
layout(binding = 1) buffer Rays { Ray rays[]; };

const uint flags[] = {
    0u, gl_RayFlagsOpaqueEXT, gl_RayFlagsNoOpaqueEXT, gl_RayFlagsCullBackFacingTrianglesEXT,
    gl_RayFlagsCullFrontFacingTrianglesEXT, gl_RayFlagsCullOpaqueEXT, gl_RayFlagsCullNoOpaqueEXT,
    gl_RayFlagsSkipTrianglesEXT, gl_RayFlagsSkipAABBEXT,
};

void main() {
    uvec3 size = gl_NumWorkGroups * gl_WorkGroupSize, at = gl_GlobalInvocationID;
    uint i = (at.z * size.y + at.y) * size.x + at.x;
    Ray ray = rays[i];
    rayQueryEXT query;
    rayQueryInitializeEXT(query, scenes[gl_WorkGroupID.x % 2], flags[i % 9], ray.mask | 0x100u, ray.origin, 0.125,
                          ray.direction, 3.0);
    while (rayQueryProceedEXT(query)) {
        int primitive = rayQueryGetIntersectionPrimitiveIndexEXT(query, false);
        if (rayQueryGetIntersectionTypeEXT(query, false) == gl_RayQueryCandidateIntersectionTriangleEXT) {
            if (rayQueryGetIntersectionBarycentricsEXT(query, false).x < 0.6 && primitive != 1)
                rayQueryConfirmIntersectionEXT(query);
        } else if (rayQueryGetIntersectionCandidateAABBOpaqueEXT(query) && flags[i % 9] == gl_RayFlagsSkipTrianglesEXT) {
            // The nearest of these wins in any order, as each box is met before that distance or not at all.
            float t = 3.0 - 0.000244140625 * float(primitive + 1);
            if (rayQueryGetIntersectionTypeEXT(query, true) == 0 || t < rayQueryGetIntersectionTEXT(query, true))
                rayQueryGenerateIntersectionEXT(query, t);
        }
    }

    uint type = rayQueryGetIntersectionTypeEXT(query, true);
    ray.mask = type << 16 | rayQueryGetRayFlagsEXT(query);
    if (type != gl_RayQueryCommittedIntersectionNoneEXT) {
        ray.t = rayQueryGetIntersectionTEXT(query, true) + rayQueryGetRayTMinEXT(query);
        ray.ids = ivec4(rayQueryGetIntersectionInstanceCustomIndexEXT(query, true),
                        rayQueryGetIntersectionInstanceIdEXT(query, true),
                        rayQueryGetIntersectionGeometryIndexEXT(query, true),
                        rayQueryGetIntersectionPrimitiveIndexEXT(query, true));
        ray.to_world = rayQueryGetIntersectionObjectToWorldEXT(query, true);
        ray.to_object = rayQueryGetIntersectionWorldToObjectEXT(query, true);
        ray.origin = 2 * rayQueryGetWorldRayOriginEXT(query) + rayQueryGetIntersectionObjectRayOriginEXT(query, true);
        ray.direction =
            2 * rayQueryGetWorldRayDirectionEXT(query) + rayQueryGetIntersectionObjectRayDirectionEXT(query, true);
    }
    if (type == gl_RayQueryCommittedIntersectionTriangleEXT)
        ray.triangle = vec4(rayQueryGetIntersectionBarycentricsEXT(query, true),
                            rayQueryGetIntersectionFrontFaceEXT(query, true), 1);
    rays[i] = ray;
}
