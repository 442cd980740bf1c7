#version 460
#extension GL_EXT_ray_query : require
#extension GL_EXT_ray_tracing_position_fetch : require
// FRONT-END: --target-env vulkan1.2
// WARNING: the host must give each triangle its nine floats as primitive data
// HAS: get_committed_primitive_data()
// NEW-DRIVER: it lacks ray queries
// DIFF:
layout(local_size_x = 32) in;
layout(binding = 0) uniform accelerationStructureEXT scene;
layout(binding = 1) writeonly buffer Results { vec4 corners[32][3]; };

void main() {
    uint ray = gl_LocalInvocationIndex;
    vec3 direction = vec3(ray % 4, ray / 4 % 4, ray / 16 * 3) - 1.4, found[3] = vec3[](vec3(0), vec3(0), vec3(0));
    rayQueryEXT query;
    rayQueryInitializeEXT(query, scene, gl_RayFlagsOpaqueEXT, 0xff, vec3(0.01), 0.0, direction, 100.0);
    while (rayQueryProceedEXT(query)) {
    }
    if (rayQueryGetIntersectionTypeEXT(query, true) == gl_RayQueryCommittedIntersectionTriangleEXT)
        rayQueryGetIntersectionTriangleVertexPositionsEXT(query, true, found);
    for (int i = 0; i < 3; i++)
        corners[ray][i] = vec4(found[i], 0.0);
}
