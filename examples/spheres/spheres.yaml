# smelt-sim run spheres.yaml *.spv --png spheres.png --timeout 300
Shaders:
  - { Stage: RayGeneration, Name: camera }
  - { Stage: Miss, Name: sky }
  - { Stage: Miss, Name: sun }
  - { Stage: ClosestHit, Name: floor }
  - { Stage: ClosestHit, Name: sphere }
  - { Stage: Intersection, Name: sphere }
  - { Stage: AnyHit, Name: peel }
HitGroups:
  - { Name: Floor, ClosestHit: floor }
  - { Name: Solid, ClosestHit: sphere, Intersection: sphere }
  - { Name: Peeled, ClosestHit: sphere, Intersection: sphere, AnyHit: peel }
ShaderBindingTable:
  RayGen: { ShaderName: camera }
  Miss: [{ ShaderName: sky }, { ShaderName: sun }]
  HitGroup:
    - { ShaderName: Floor }
    - { ShaderName: Solid, Buffer: Silver }
    - { ShaderName: Solid, Buffer: Gold }
    - { ShaderName: Solid, Buffer: Teal }
    - { ShaderName: Peeled, Buffer: Orange }
Buffers:
  - { Name: Silver, Format: Float32, Data: [0.85, 0.87, 0.9, 1] }
  - { Name: Gold, Format: Float32, Data: [1, 0.68, 0.22, 1] }
  - { Name: Teal, Format: Float32, Data: [0.01, 0.3, 0.36, 0] }
  - { Name: Orange, Format: Float32, Data: [0.9, 0.16, 0.02, 0] }
  - { Name: Ground, Format: Float32, Data: [0, 0, 300, 400, 0, -200, -400, 0, -200] }
  - { Name: Bounds, Format: Float32, Data: [-1, -1, -1, 1, 1, 1] }
  - Name: Picture
    Format: UInt8
    PixelFormat: rgba8
    FillSize: 460800
    OutputProps: { Width: 480, Height: 240, Depth: 1 }
AccelerationStructures:
  BLAS:
    - { Name: Floor, Triangles: [{ VertexBuffer: Ground, VertexCount: 3 }] }
    - { Name: Ball, AABBs: [{ AABBBuffer: Bounds, AABBCount: 1, Opaque: false }] }
  TLAS:
    - Name: Scene
      Instances:
        - { BLAS: Floor }
        - { BLAS: Ball, InstanceContributionToHitGroupIndex: 1, Transform: [1.15, 0, 0, 0.55, 0, 1.15, 0, 1.15, 0, 0, 1.15, -0.7] }
        - { BLAS: Ball, InstanceContributionToHitGroupIndex: 2, Transform: [0.36, 0, 0, 0.1, 0, 0.36, 0, 0.36, 0, 0, 0.36, 1.7] }
        - { BLAS: Ball, InstanceContributionToHitGroupIndex: 3, Transform: [0.58, 0, 0, 2, 0, 0.58, 0, 0.58, 0, 0, 0.58, 0.8] }
        - { BLAS: Ball, InstanceContributionToHitGroupIndex: 4, Transform: [0.85, 0, 0, -1.6, 0, 0.85, 0, 0.85, 0, 0, 0.85, 0.6] }
DescriptorSets:
  - Resources:
    - { Name: Scene, Kind: AccelerationStructure, VulkanBinding: { Binding: 0 } }
    - { Name: Picture, Kind: RWTexture2D, VulkanBinding: { Binding: 1 } }
DispatchParameters: { DispatchGroupCount: [480, 240, 1] }
