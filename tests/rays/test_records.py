"""What shaders find in their records: local root arguments, laid out as D3D12 does, and the addresses of scenes."""

import support

HEADER = "#version 460\n#extension GL_EXT_ray_tracing : require\n"
GENERATION = """
layout(binding = 0) buffer Out { uint results[]; };
layout(location = 0) callableDataEXT uint data;
void main() {
    data = 1;
    executeCallableEXT(gl_LaunchIDEXT.x, 0);
    results[gl_LaunchIDEXT.x] = data;
}"""
# It reads its own arguments again after a nested call, which has another record.
CALLABLE = """
layout(set = 1, binding = 0) uniform Inline { uint factor, next, unused; };
layout(set = 1, binding = 1) uniform Pointed { uint tens; };
layout(set = 1, binding = 3) readonly buffer Listed { uint hundreds[]; };
layout(binding = 1) uniform Global { uint thousands; };
layout(location = 0) callableDataInEXT uint data;
void main() {
    if (next != 0)
        executeCallableEXT(next, 0);
    data = data * factor + tens + hundreds[hundreds.length() - 1] + thousands;
}"""
PIPELINE = """
Shaders:
  - {Stage: RayGeneration, Name: start}
  - Stage: Callable
    Name: add
    LocalRootSignature: >
      RootConstants(num32BitConstants = 3, b0, space = 1), CBV(b1, space = 1),
      DescriptorTable(SRV(t2, space = 1, numDescriptors = 2))
RayTracingPipelineConfig: {MaxCallableDepth: 2}
ShaderBindingTable:
  RayGen: {ShaderName: start}
  Callable: [{ShaderName: add, Buffer: First}, {ShaderName: add, Buffer: Second}]
Buffers:
  - {Name: Ten, Format: UInt32, Data: [10, 0, 0, 0]}
  - {Name: Twenty, Format: UInt32, Data: [20, 0, 0, 0]}
  - {Name: Hundreds, Format: UInt32, Data: [100, 200, 300]}
  - {Name: Thousand, Format: UInt32, Data: [1000, 0, 0, 0]}
  - {Name: Short, Format: UInt64, Data: [0, 0, 0, 0, 0, 4], Addresses: [{Offset: 24, Buffer: Hundreds}]}
  - {Name: Long, Format: UInt64, Data: [0, 0, 0, 0, 0, 12], Addresses: [{Offset: 24, Buffer: Hundreds}]}
  - Name: First
    Format: UInt32
    Data: [2, 1, 9, 9, 0, 0, 0, 0]
    Addresses: [{Offset: 16, Buffer: Ten}, {Offset: 24, Buffer: Short}]
  - Name: Second
    Format: UInt32
    Data: [3, 0, 9, 9, 0, 0, 0, 0]
    Addresses: [{Offset: 16, Buffer: Twenty}, {Offset: 24, Buffer: Long}]
  - {Name: Out, Format: UInt32, FillSize: 8}
  - {Name: Expected, Format: UInt32, Data: [3756, 1323]}
DescriptorSets:
  - Resources:
    - {Name: Out, Kind: RWStructuredBuffer, DirectXBinding: {Register: 0, Space: 0}, VulkanBinding: {Binding: 0}}
    - {Name: Thousand, Kind: ConstantBuffer, DirectXBinding: {Register: 1, Space: 0}, VulkanBinding: {Binding: 1}}
DispatchParameters: {DispatchGroupCount: [2, 1, 1]}
Results: [{Result: Sums, Rule: BufferExact, Actual: Out, Expected: Expected}]
"""


class LocalArguments(support.TestCase):
    def test_constants_root_descriptors_and_tables(self):
        generation = support.compile_text(HEADER + GENERATION, "start.rgen")
        callable_shader = support.compile_text(HEADER + CALLABLE, "add.rcall")
        for layout in ("linear", "root"):
            with self.subTest(layout):
                support.run(PIPELINE, generation, callable_shader, "--d3d-layout", layout)


# Each form of an address gives a scene. The two differ in the hit-group offset of their instance.
ADDRESSED = """
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(shaderRecordEXT) buffer Record { uvec2 pair; uint64_t wide; };
layout(binding = 0) buffer Out { uint results[]; };
layout(location = 0) rayPayloadEXT uint payload;
void main() {
    traceRayEXT(accelerationStructureEXT(pair), 0, 0xff, 0, 0, 0, vec3(1, 1, 0), 0, vec3(0, 0, 1), 9, 0);
    results[0] = payload;
    traceRayEXT(accelerationStructureEXT(wide), 0, 0xff, 0, 0, 0, vec3(1, 1, 0), 0, vec3(0, 0, 1), 9, 0);
    results[1] = payload;
}"""
LABELLED = """
layout(shaderRecordEXT) buffer Record { uint label; };
layout(location = 0) rayPayloadInEXT uint payload;
void main() { payload = label; }"""
SCENES = """
Shaders: [{Stage: RayGeneration, Name: start}, {Stage: ClosestHit, Name: label}]
HitGroups: [{Name: labelled, ClosestHit: label}]
ShaderBindingTable:
  RayGen: {ShaderName: start, Buffer: Record}
  HitGroup: [{ShaderName: labelled, LocalRootData: [5, 0, 0, 0]}, {ShaderName: labelled, LocalRootData: [7, 0, 0, 0]}]
Buffers:
  - {Name: Corners, Format: Float32, Data: [0, 0, 1, 4, 0, 1, 0, 4, 1]}
  - {Name: Record, Format: UInt64, Data: [0, 0], Addresses: [{Offset: 0, Buffer: Second}, {Offset: 8, Buffer: First}]}
  - {Name: Out, Format: UInt32, FillSize: 8}
  - {Name: Expected, Format: UInt32, Data: [7, 5]}
AccelerationStructures:
  BLAS: [{Name: Triangle, Triangles: [{VertexBuffer: Corners, VertexCount: 3}]}]
  TLAS:
    - {Name: First, Instances: [{BLAS: Triangle}]}
    - {Name: Second, Instances: [{BLAS: Triangle, InstanceContributionToHitGroupIndex: 1}]}
DescriptorSets:
  - Resources: [{Name: Out, Kind: RWStructuredBuffer, VulkanBinding: {Binding: 0}}]
Results: [{Result: Labels, Rule: BufferExact, Actual: Out, Expected: Expected}]
"""


class Addresses(support.TestCase):
    def setUp(self):
        super().setUp()
        self.modules = [
            support.compile_text(HEADER + ADDRESSED, "start.rgen"),
            support.compile_text(HEADER + LABELLED, "label.rchit"),
        ]

    def test_a_scene_comes_from_the_address_of_its_header(self):
        self.assertIn("the host must give that of a header", support.translate(*self.modules).warnings)
        support.run(SCENES, *self.modules, "--robust-buffer-access")

    def test_vulkan_agrees(self):
        support.require_new_driver()
        support.run(SCENES, *self.modules, "--vulkan")
