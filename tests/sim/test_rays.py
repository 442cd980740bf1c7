"""Ray queries: the acceleration structures of pipeline files, and that `diff` notices a broken query."""

import broken

import support

HITS = support.TESTS / "shaders" / "feature" / "ray-query-hits.comp"
NEWER = ["--target-env", "vulkan1.2"]

# Thread x looks down the z axis at that x.
SHADER = """#version 460
#extension GL_EXT_ray_query : require
layout(local_size_x = 5) in;
layout(binding = 0) uniform accelerationStructureEXT scenes[2];
layout(binding = 1) buffer Out { vec4 hits[]; };
void main() {
    uint x = gl_LocalInvocationIndex;
    rayQueryEXT query;
    rayQueryInitializeEXT(query, scenes[1], 0, 0x0f, vec3(4 * x, 0, 2), 0, vec3(0, 0, -1), 9);
    while (rayQueryProceedEXT(query))
        if (rayQueryGetIntersectionTypeEXT(query, false) == gl_RayQueryCandidateIntersectionAABBEXT)
            rayQueryGenerateIntersectionEXT(query, 1.5);
    uint type = rayQueryGetIntersectionTypeEXT(query, true);
    if (type != 0)
        hits[x] = vec4(type, rayQueryGetIntersectionTEXT(query, true),
                       rayQueryGetIntersectionInstanceCustomIndexEXT(query, true),
                       type == 1 && rayQueryGetIntersectionFrontFaceEXT(query, true));
}
"""

PIPELINE = """
Shaders: [{Stage: Compute}]
Buffers:
  - {Name: Corners, Format: Float32, Data: [9, 9, 9, 0, 1, 0, -1, -1, 0, 1, -1, 0]}
  - {Name: Order, Format: UInt16, Data: [1, 2, 3]}
  - {Name: Box, Format: Float32, Data: [-1, -1, -1, 1, 1, 1]}
  - {Name: Out, Format: Float32, FillSize: 80}
  - {Name: Expected, Format: Float32, Data: [1, 3, 7, 1,  1, 3, 8, 0,  2, 1.5, 9, 0,  0, 0, 0, 0,  0, 0, 0, 0]}
AccelerationStructures:
  BLAS:
    - Name: Triangle
      Triangles:
        - {VertexBuffer: Corners, VertexCount: 4, IndexBuffer: Order, IndexFormat: Uint16, IndexCount: 3,
           Transform: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, -1]}
    - {Name: Cube, AABBs: [{AABBBuffer: Box, AABBCount: 1}]}
  TLAS:
    - Name: Scenes
      ArraySize: 2
      Instances:
        - [{BLAS: Cube}]
        - - {BLAS: Triangle, InstanceID: 7}
          - {BLAS: Triangle, InstanceID: 8, Transform: [1, 0, 0, 4, 0, 1, 0, 0, 0, 0, 1, 0],
             InstanceFlags: [TriangleFrontCounterclockwise]}
          - {BLAS: Cube, InstanceID: 9, Transform: [1, 0, 0, 8, 0, 1, 0, 0, 0, 0, 1, 0]}
          - {BLAS: Triangle, InstanceMask: 0xf0, Transform: [1, 0, 0, 12, 0, 1, 0, 0, 0, 0, 1, 0]}
          - {BLAS: Triangle, InstanceFlags: [ForceNonOpaque], Transform: [1, 0, 0, 16, 0, 1, 0, 0, 0, 0, 1, 0]}
DescriptorSets:
  - Resources:
    - {Name: Scenes, Kind: AccelerationStructure, VulkanBinding: {Binding: 0}}
    - {Name: Out, Kind: RWStructuredBuffer, VulkanBinding: {Binding: 1}}
Results: [{Result: Hits, Rule: BufferExact, Actual: Out, Expected: Expected}]
"""


class Rays(broken.TestCase):
    def test_a_pipeline_on_both_hosts(self):
        module = support.compile_text(SHADER, "r.comp", NEWER)
        for options in [], ["--d3d-layout", "root"], ["--vulkan"]:
            with self.subTest(options):
                support.run(PIPELINE, module, *options)

    def test_a_metal_file_finds_structures_by_their_binding(self):
        msl = support.translate(support.compile_text(SHADER, "r.comp", NEWER)).msl
        yaml = PIPELINE.replace("Binding: 1}", "Binding: 2}")
        support.run(yaml, self.write("r.metal", msl), "--threadgroup-size", "5")

    def test_mistakes_in_structures(self):
        mistakes = [
            ("VertexCount: 4", "VertexCount: 3", "IndexBuffer: index 2 is 3, but the VertexCount is 3"),
            ("AABBCount: 1", "AABBCount: 2", "AABBCount: 'Box' has only 24 bytes"),
            ("[{BLAS: Cube}]", "[{BLAS: Ball}]", "there is no BLAS named 'Ball'"),
            ("1, -1]}\n    - {Name: Cube", "1]}\n    - {Name: Cube", "Transform: expected 12 numbers"),
            ("Kind: AccelerationStructure", "Kind: StructuredBuffer", "a TLAS goes with the Kind"),
        ]
        for before, after, message in mistakes:
            with self.subTest(after):
                done = support.sim("run", self.write("p.yaml", PIPELINE.replace(before, after)), "unread.spv")
                self.assertIn(message, support.expect_status(done, 2).stderr)

    def test_a_lost_hit_group_offset(self):
        query = "rayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetEXT"
        source = SHADER.replace("rayQueryGetIntersectionInstanceCustomIndexEXT", query).replace("4 * x", "0.3 * x")
        module = support.compile_text(source, "r.comp", NEWER)
        support.diff(module)
        self.expect_noticed(module, r"\w+Offsets\[[^]]*instance_id\(\)\]", "0u", "Out")

    def test_broken_queries(self):
        module = support.compile_file(HITS, NEWER)
        faults = [
            (
                r"\? triangle_cull_mode::back : triangle_cull_mode::front",
                "? triangle_cull_mode(1) : triangle_cull_mode(2)",
            ),
            (r"query\.commit_triangle_intersection\(\);", ""),
        ]
        for pattern, replacement in faults:
            with self.subTest(pattern):
                self.expect_noticed(module, pattern, replacement, "Rays")
