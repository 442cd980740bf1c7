"""A shader finds the registers of its local root signature in its record, laid out as D3D12 does."""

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
