// An image whose accesses are non-private is coherent, as such a buffer is.
// FRONT-END: --target-env vulkan1.3
// RUN: --msl-version 30200
// HAS: memory_coherence_device
// RUN: --msl-version 30100
// WARNING: the coherent image "tiles" is coherent only within a threadgroup
#version 450
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 1) in;
layout(binding = 0) nonprivate buffer N { uint word[]; };
layout(binding = 1) buffer F { uint flag; };
layout(binding = 2, r32ui) nonprivate uniform uimage2D tiles;
const int both = gl_StorageSemanticsBuffer | gl_StorageSemanticsImage;
void main() {
    uint g = gl_WorkGroupID.x;
    if (g == 0u) { word[0] = 7u; imageStore(tiles, ivec2(0), uvec4(1)); atomicStore(flag, 1u, gl_ScopeDevice, both, gl_SemanticsRelease | gl_SemanticsMakeAvailable); }
    else if (atomicLoad(flag, gl_ScopeDevice, both, gl_SemanticsAcquire | gl_SemanticsMakeVisible) == 1u) word[g] = word[0] + imageLoad(tiles, ivec2(0)).x;
}
