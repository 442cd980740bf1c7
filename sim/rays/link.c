#include "rays/link.h"

#include "base/keep.h"

#include <string.h>

// Options own a parsed signature, so `holder` gets some, which must outlive its use.
static const SmeltRootSignature *parse_signature(const char *text, SmeltOptions **holder) {
    SmeltError error;
    *holder = smelt_options_create(NULL, &error);
    if (!*holder || !smelt_options_parse_root_signature(*holder, text, strlen(text), &error))
        stop(EXIT_USAGE, "LocalRootSignature: %s", error.message);
    return smelt_options_root_signature(*holder);
}

static SmeltRayShader describe_shader(const RayShader *shader, const SmeltModule *module,
                                      const PipelineShader *wanted) {
    SmeltRayConstant *constants = KEEP(SmeltRayConstant, wanted->constant_count);
    for (size_t i = 0; i < wanted->constant_count; i++)
        constants[i] = (SmeltRayConstant){wanted->constants[i].id, wanted->constants[i].bits};
    return (SmeltRayShader){module, shader->entry_point, wanted->constant_count, constants, NULL};
}

static SmeltRayGroup describe_group(const RayGroup *group) {
    _Static_assert(ABSENT == SMELT_NONE, "a missing shader has the same number on both sides");
    return (SmeltRayGroup){group_general_shader(group), group->shaders[RAY_CLOSEST_HIT], group->shaders[RAY_ANY_HIT],
                           group->shaders[RAY_INTERSECTION]};
}

Shader *rays_link(const Request *request, RayShaders shaders, const Pipeline *pipeline, LinkSettings settings) {
    const Tracing *tracing = &pipeline->tracing;
    SmeltError error;
    SmeltModule **modules = KEEP(SmeltModule *, request->path_count);
    SmeltRayShader *described = KEEP(SmeltRayShader, shaders.count);
    SmeltOptions **holders = KEEP(SmeltOptions *, shaders.count);
    for (size_t i = 0; i < shaders.count; i++) {
        const RayShader *shader = &shaders.items[i];
        SmeltModule **module = &modules[shader->input];
        if (!*module)
            *module = smelt_module_create(shader->file->words, shader->file->word_count, NULL, &error);
        if (!*module)
            stop(EXIT_FAILED, "%s: %s", request->paths[shader->input], error.message);
        const PipelineShader *wanted = &pipeline->shaders[FIRST_RAY_SHADER + i];
        described[i] = describe_shader(shader, *module, wanted);
        if (wanted->local_root_signature)
            described[i].local_root_signature = parse_signature(wanted->local_root_signature, &holders[i]);
    }
    SmeltRayGroup *groups = KEEP(SmeltRayGroup, tracing->group_count);
    for (size_t i = 0; i < tracing->group_count; i++)
        groups[i] = describe_group(&tracing->groups[i]);

    SmeltRayPipeline description = {
        .struct_size = sizeof description,
        .shader_count = shaders.count,
        .shaders = described,
        .group_count = settings.states_groups ? tracing->group_count : 0,
        .groups = groups,
        .max_recursion_depth = settings.depth,
        .max_callable_depth = settings.callable_depth,
    };
    const char *path = request->paths[shaders.items->input];
    SmeltModule *linked = smelt_module_create_from_ray_pipeline(&description, NULL, &error);
    for (size_t i = 0; i < request->path_count; i++)
        smelt_module_destroy(modules[i]);
    for (size_t i = 0; i < shaders.count; i++)
        smelt_options_destroy(holders[i]);
    if (!linked)
        stop(EXIT_FAILED, "%s: %s", path, error.message);
    return shader_from_linked(request, path, linked, pipeline);
}
