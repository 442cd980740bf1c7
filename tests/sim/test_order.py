"""smelt-sim diff: the order of atomics or of a ray's candidates excuses only the values that can depend on it."""

import broken

import support

ATOMICS = """#version 460
layout(local_size_x = 16) in;
layout(binding = 0) buffer Out {
    uint count, length;
    uint words[512], marks[1024], others[192], gaps[192];
    uvec2 pairs[192];
};
void main() {
    uint i = gl_GlobalInvocationID.x + 48 * (2 * gl_GlobalInvocationID.z + gl_GlobalInvocationID.y);
    words[atomicAdd(length, 1) % 256] = i;
    words[256 + i] = i * 7;
    uint ticket = atomicAdd(count, 1);
    pairs[i] = uvec2(ticket, i * 11);
    // Both extreme orders give the same gap, and the driver another.
    gaps[i] = atomicAdd(count, 1) - ticket;
    // The driver's marks lie where no order of the simulator's need put any.
    if (i == 20)
        marks[ticket * 613 % 1024] = 77;
    others[i] = 55;
}"""

RAYS = """#version 460
#extension GL_EXT_ray_query : require
#extension GL_EXT_ray_flags_primitive_culling : require
layout(local_size_x = 16) in;
layout(binding = 0) readonly buffer In { vec4 directions[]; };
layout(binding = 1) buffer Out { uvec2 results[]; };
layout(binding = 2) uniform accelerationStructureEXT scene;
void main() {
    uint i = gl_GlobalInvocationID.x + 48 * (2 * gl_GlobalInvocationID.z + gl_GlobalInvocationID.y);
    uint flags = gl_RayFlagsNoOpaqueEXT | gl_RayFlagsSkipAABBEXT, met = 0;
    vec3 direction = sin(directions[i].xyz * 99);
    float first = 0;
    rayQueryEXT query;
    rayQueryInitializeEXT(query, scene, flags, 0xff, vec3(0), 0, direction, 99);
    while (rayQueryProceedEXT(query))
        if (met++ == 0)
            first = rayQueryGetIntersectionPrimitiveIndexEXT(query, false);
    results[i] = uvec2(uint(first) * 7, met > 1 ? met * 11 : 0);
}"""


class Order(broken.TestCase):
    def expect_held(self, source, faults):
        module = support.compile_text(source, "order.comp", ["--target-env", "vulkan1.2"])
        self.assertNotIn(" 0 excused", support.diff(module).stdout)
        for name, (before, after) in faults.items():
            with self.subTest(name):
                self.expect_noticed(module, before, after, "Out, byte")

    def test_atomics(self):
        faults = {
            "another part of a list's array": (r"\* 7u", "* 9u"),
            "another component than the ticket": (r"\* 11u", "* 9u"),
            "a list's length": (r"(length\w*), 1u", r"\1, 257u"),
            "a lost store": (r"out\.others.*", ""),
        }
        self.expect_held(ATOMICS, faults)

    def test_rays(self):
        faults = {"a ray with one candidate": (r"\* 7u", "* 9u"), "the number of candidates": (r"\* 11u", "* 9u")}
        self.expect_held(RAYS, faults)
