// Linking a ray-tracing pipeline. Nothing else calls src/rays, so a program that does not use this links none of it.
#include "api/module.h"
#include "base/guard.h"
#include "base/text.h"
#include "d3d/root_signature.h"
#include "rays/link.h"

enum { MOST_SHADERS = 1 << 14, MOST_GROUPS = 1 << 20 };

// What a linking holds until its module exists.
typedef struct Linking {
    Arena arena;
    SpirvWords words;
    SpirvRayPipeline about;
} Linking;

static bool check_arguments(const SmeltRayPipeline *pipeline, SmeltError *error) {
    if (!pipeline || pipeline->struct_size < sizeof *pipeline)
        return guard_usage_error(error, "a SmeltRayPipeline must start with its size");
    if (!pipeline->shader_count || !pipeline->shaders || (pipeline->group_count && !pipeline->groups))
        return guard_usage_error(error, "a ray-tracing pipeline needs its shaders, and its groups if it counts any");
    for (size_t i = 0; i < pipeline->shader_count && i < MOST_SHADERS; i++) {
        const SmeltRayShader *shader = &pipeline->shaders[i];
        if (!shader->module || (shader->constant_count && !shader->constants))
            return guard_usage_error(error, "shader %u needs its module, and its constants if it counts any",
                                     (unsigned)i);
    }
    return true;
}

static bool link_words(Linking *linking, const SmeltRayPipeline *pipeline, SmeltError *error) {
    GUARD(&linking->arena, error);
    if (pipeline->shader_count > MOST_SHADERS || pipeline->group_count > MOST_GROUPS)
        fail(&failure, SMELT_ERROR_LIMIT, "a pipeline may have at most %d shaders and %d groups; split it",
             MOST_SHADERS, MOST_GROUPS);
    const SpirvModule **modules = arena_array(&linking->arena, const SpirvModule *, pipeline->shader_count);
    for (size_t i = 0; i < pipeline->shader_count; i++)
        modules[i] = &pipeline->shaders[i].module->spirv;
    linking->words = rays_link(&linking->arena, pipeline, modules, &linking->about);
    return true;
}

// The global root signature is the first that came with a shader.
static void keep_root_signature(SpirvModule *module, const SmeltRayPipeline *pipeline) {
    for (size_t i = 0; i < pipeline->shader_count && !module->root_signature; i++) {
        const SpirvModule *source = &pipeline->shaders[i].module->spirv;
        if (source->root_signature)
            module->root_signature = arena_copy(&module->arena, source->root_signature, source->root_signature_size);
        module->root_signature_size = source->root_signature_size;
    }
}

static bool keep_description(SpirvModule *module, const SmeltRayPipeline *pipeline, const SpirvRayPipeline *about,
                             SmeltError *error) {
    Arena *arena = &module->arena;
    GUARD(arena, error);
    SpirvRayPipeline *kept = arena_copy(arena, about, sizeof *about);
    kept->groups = arena_copy(arena, about->groups, about->info.group_count * sizeof *about->groups);
    kept->local_signatures = arena_array(arena, SpirvLocalSignature, about->local_signature_count);
    for (uint32_t i = 0; i < about->local_signature_count; i++)
        kept->local_signatures[i] = (SpirvLocalSignature){
            d3d_adopt_signature(arena, about->local_signatures[i].signature), about->local_signatures[i].first_shader};
    keep_root_signature(module, pipeline);
    module->rays = kept;
    module->capabilities.count--; // SPIRV_CAPABILITY_LINKED_RAYS
    return true;
}

SmeltModule *smelt_module_create_from_ray_pipeline(const SmeltRayPipeline *pipeline, const SmeltAllocator *allocator,
                                                   SmeltError *error) {
    enum { EXPECTED_BYTES = 256 << 10 };
    Linking *linking = check_arguments(pipeline, error)
                           ? guard_create_object(sizeof *linking, EXPECTED_BYTES, allocator, error)
                           : NULL;
    if (!linking)
        return NULL;
    SmeltModule *module = NULL;
    if (link_words(linking, pipeline, error))
        module = smelt_module_create(linking->words.items, linking->words.count, allocator, error);
    else if (error)
        text_make_printable(error->message);
    if (module && !keep_description(&module->spirv, pipeline, &linking->about, error)) {
        smelt_module_destroy(module);
        module = NULL;
    }
    guard_destroy_object(&linking->arena);
    return module;
}
