Shaders:
  - {Stage: RayGeneration, Entry: generate}
  - {Stage: Miss, Entry: light}
  - {Stage: Miss, Entry: sky}
  - {Stage: AnyHit, Entry: filter}
  - {Stage: ClosestHit, Entry: flat}
  - {Stage: ClosestHit, Entry: round_hit}
  - {Stage: Intersection, Entry: intersect}
  - {Stage: Callable, Entry: amplify}
RayTracingPipelineConfig: {MaxTraceRecursionDepth: 2}
HitGroups:
  - {Name: Flat, ClosestHit: flat, AnyHit: filter}
  - {Name: Round, Type: Procedural, ClosestHit: round_hit, Intersection: intersect}
ShaderBindingTable:
  RayGen: {ShaderName: generate}
  Miss: [{ShaderName: sky}, {ShaderName: light}]
  HitGroup: [{ShaderName: Flat}, {ShaderName: Round}]
  Callable: [{ShaderName: amplify}, {ShaderName: amplify}]
Buffers:
  - {Name: Corners, Format: Float32, Data: [0, 0, 1, 4, 0, 1, 0, 4, 1,  0, 0, 2, 8, 0, 2, 0, 4, 2]}
  - {Name: Bounds, Format: Float32, Data: [0, 0, 1, 2, 2, 5]}
  - {Name: Settings, Format: Hex32, Data: [1, 0x40900000]} # 1 and 4.5
  - {Name: Gains, Format: Float32, Stride: 4, ArraySize: 4, Data: [[2], [3], [5], [7]]}
  - {Name: Out, Format: Float32, Stride: 4, FillSize: 96}
  - Name: Expected
    Format: Float32
    Data: [11.25,  700.5, 255016,   53, 0, 11, # an opaque triangle
           12.125, 811.5, 255025.5, 53, 1, 11, # the one behind an ignored one
           15,     111,   8,        72, 0, 11, # the second of three reports
           0,      -9,    0,        52, 0, 11] # a miss
AccelerationStructures:
  BLAS:
    - {Name: Panes, Triangles: [{VertexBuffer: Corners, VertexCount: 6}]}
    - {Name: Box, AABBs: [{AABBBuffer: Bounds, AABBCount: 1}]}
  TLAS:
    - Name: Scenes
      ArraySize: 2
      Instances:
        - [{BLAS: Box}]
        - - {BLAS: Panes, InstanceID: 7}
          - {BLAS: Panes, InstanceID: 8, Transform: [1, 0, 0, 10, 0, 2, 0, 0, 0, 0, 1, 0]}
          - {BLAS: Box, InstanceContributionToHitGroupIndex: 1, Transform: [1, 0, 0, 20, 0, 1, 0, 0, 0, 0, 1, 0]}
DescriptorSets:
  - Resources:
    - {Name: Scenes, Kind: AccelerationStructure, DirectXBinding: {Register: 0, Space: 0}}
    - {Name: Gains, Kind: StructuredBuffer, DirectXBinding: {Register: 2, Space: 0}}
    - {Name: Out, Kind: RWStructuredBuffer, DirectXBinding: {Register: 0, Space: 0}}
    - {Name: Settings, Kind: ConstantBuffer, DirectXBinding: {Register: 0, Space: 0}}
DispatchParameters: {DispatchGroupCount: [4, 1, 1]}
Results: [{Result: Log, Rule: BufferFloatULP, ULPT: 4, Actual: Out, Expected: Expected}]
