/* What a module that was linked from a ray-tracing pipeline knows beyond its words. src/rays makes such modules. */
#ifndef SPIRV_RAY_PIPELINE_H
#define SPIRV_RAY_PIPELINE_H

#include "smelt_rays.h"
#include "spirv/module.h"

/* Numbers that SPIR-V leaves unused. */
enum {
    /* On a function and on private variables, with a number. Each call of the function has fresh copies of the
     * variables with that number, which its callees share. So each invocation of a shader has variables of its own. */
    SPIRV_DECORATION_SCOPE = 0x7fffd3d1,
    /* On a resource, with an index: that local root signature may hold it. */
    SPIRV_DECORATION_LOCAL_SIGNATURE,
    /* The uniform block with the dispatch arguments. */
    SPIRV_BUILTIN_RAY_DISPATCH,
    /* Only the words declare it, so that they are refused if they come back without this struct. */
    SPIRV_CAPABILITY_LINKED_RAYS,
};

/* The members of that block. */
enum {
    RAY_DISPATCH_GENERATION,
    RAY_DISPATCH_MISS,
    RAY_DISPATCH_HIT,
    RAY_DISPATCH_CALLABLE,
    RAY_DISPATCH_SIZE,
    RAY_DISPATCH_TOP_LEVEL,
    RAY_DISPATCH_RESOURCE_HEAP,
    RAY_DISPATCH_SAMPLER_HEAP,
    RAY_DISPATCH_MEMBER_COUNT,
};

typedef struct SpirvLocalSignature {
    const SmeltRootSignature *signature;
    uint32_t first_shader; /* that has it */
} SpirvLocalSignature;

typedef struct SpirvRayPipeline {
    SmeltRayInfo info;
    const SmeltRayGroupInfo *groups;
    bool is_recursion_depth_guessed, is_callable_depth_guessed;
    uint32_t dispatch;       /* the variable of the dispatch arguments */
    uint32_t record;         /* the variable with the address of the running shader's record, or 0 */
    uint32_t handle_pointer; /* the type through which handles are read */
    uint32_t local_signature_count;
    SpirvLocalSignature *local_signatures;
} SpirvRayPipeline;

static inline bool spirv_is_ray_model(uint32_t model) {
    return model >= SpvExecutionModelRayGenerationKHR && model <= SpvExecutionModelCallableKHR;
}

/* Handles are read only inside their tables, which no shader writes. */
static inline bool spirv_is_handle_pointer(const SpirvModule *module, uint32_t type_id) {
    return module->rays && module->rays->handle_pointer == type_id;
}

#endif
