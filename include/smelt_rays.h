// Ray-tracing pipelines, whose shaders are linked into one kernel. docs/ray-pipelines.md has the host's steps.
#include "smelt.h"

#ifndef SMELT_RAYS_H
#define SMELT_RAYS_H

#ifdef __cplusplus
extern "C" {
#endif

// ---- Linking. The structs inside a pipeline never grow.

// Builds a value into a specialization constant. Its low bits count.
typedef struct SmeltRayConstant {
    uint32_t constant_id;
    uint64_t bits;
} SmeltRayConstant;

typedef struct SmeltRayShader {
    const SmeltModule *module;
    size_t entry_point; // its index in the module
    // Values for this shader alone. The other constants are shared by id, and can be set as in any module.
    size_t constant_count;
    const SmeltRayConstant *constants;
    // The registers that the shader finds in its record, or NULL. This needs a D3D12 layout.
    const struct SmeltRootSignature *local_root_signature;
} SmeltRayShader;

// As VkRayTracingShaderGroupCreateInfoKHR. Each member is the index of a shader, or SMELT_NONE.
typedef struct SmeltRayGroup {
    uint32_t general; // a ray generation, miss or callable shader; without one this is a hit group
    uint32_t closest_hit, any_hit, intersection;
} SmeltRayGroup;

typedef struct SmeltRayPipeline {
    size_t struct_size;
    size_t shader_count;
    const SmeltRayShader *shaders;
    size_t group_count; // 0 makes each shader a group of its own
    const SmeltRayGroup *groups;
    // How deep rays may nest, and how deep callable shaders may; at most 31. With 0, smelt chooses.
    uint32_t max_recursion_depth, max_callable_depth;
} SmeltRayPipeline;

// Whether an execution model is one of the six of a ray-tracing pipeline.
SMELT_API bool smelt_is_ray_model(uint32_t execution_model);

// Links the shaders into a module with one compute entry point, which is then like one from smelt_module_create. It has
// the edits that were made to the shaders' modules, and keeps no pointer to them.
SMELT_API SmeltModule *smelt_module_create_from_ray_pipeline(const SmeltRayPipeline *pipeline,
                                                             const SmeltAllocator *allocator, SmeltError *error);

// ---- What the host fills, laid out as for Apple's Metal Shader Converter

// The start of each record in a binding table. The shader record, or the local root arguments, follow it.
// A handle of zeros runs no shader.
typedef struct SmeltRayHandle {
    uint64_t intersection;    // stands for a hit group's intersection and any-hit shaders
    uint64_t shader;          // stands for the general or the closest-hit shader
    uint64_t static_samplers; // the host's to set: the address of the local root signature's static samplers
    uint64_t unused;
} SmeltRayHandle;

typedef struct SmeltRayTable {
    uint64_t address, size, stride; // in bytes
} SmeltRayTable;

// The contents of the auxiliary buffer SMELT_AUX_RAY_DISPATCH.
typedef struct SmeltRayDispatch {
    uint64_t ray_generation_address, ray_generation_size; // of one record
    SmeltRayTable miss, hit, callable;
    uint32_t width, height, depth, padding;
    uint64_t top_level, resource_heap, sampler_heap; // addresses, which only the D3D12 layouts read
    uint64_t unused[3];
} SmeltRayDispatch;

// ---- Reflection

typedef struct SmeltRayInfo {
    uint32_t group_count;
    uint32_t max_recursion_depth, max_callable_depth; // as stated, or as chosen
    // A shader reads a hit triangle's vertices, which the host must give as each triangle's primitive data.
    bool reads_vertex_positions;
} SmeltRayInfo;

// The binding table that a group's records belong in.
typedef enum SmeltRayGroupKind {
    SMELT_RAY_GROUP_GENERATION,
    SMELT_RAY_GROUP_MISS,
    SMELT_RAY_GROUP_HIT,
    SMELT_RAY_GROUP_CALLABLE,
} SmeltRayGroupKind;

typedef struct SmeltRayGroupInfo {
    SmeltRayGroupKind kind;
    SmeltRayGroup shaders;
    SmeltRayHandle handle;
} SmeltRayGroupInfo;

// NULL unless the module was linked from a ray-tracing pipeline.
SMELT_API const SmeltRayInfo *smelt_result_ray_info(const SmeltResult *result);
SMELT_API const SmeltRayGroupInfo *smelt_result_ray_group_at(const SmeltResult *result, size_t index);

#ifdef __cplusplus
}
#endif

#endif
