/* Checks a pipeline's shaders and groups, has the functions written, and puts the module together. */
#include "d3d/root_signature.h"
#include "rays/linker.h"

#include <string.h>

enum { MOST_DEPTH = 31, GUESSED_RECURSION_DEPTH = 4, DEFAULT_CALLABLE_DEPTH = 2 };

/* In the order of SPIR-V's execution models. */
static const struct Stage {
    const char *name;
    uint8_t effects; /* that it may have */
    uint8_t group_kind;
} stages[RAY_STAGE_COUNT] = {
    {"generation", RAY_TRACES | RAY_TRACES_TO_HITS | RAY_CALLS, SMELT_RAY_GROUP_GENERATION},
    {"intersection", RAY_REPORTS, SMELT_RAY_GROUP_HIT},
    {"anyHit", RAY_JUDGES, SMELT_RAY_GROUP_HIT},
    {"closestHit", RAY_TRACES | RAY_TRACES_TO_HITS | RAY_CALLS, SMELT_RAY_GROUP_HIT},
    {"miss", RAY_TRACES | RAY_TRACES_TO_HITS | RAY_CALLS, SMELT_RAY_GROUP_MISS},
    {"callable", RAY_CALLS, SMELT_RAY_GROUP_CALLABLE},
};

static const struct Stage *stage_of(const RayShader *shader) {
    return &stages[shader->entry->model - SpvExecutionModelRayGenerationKHR];
}

/* ---- Shaders */

static uint32_t number_local_signature(RayLinker *l, Map *numbers, const SmeltRootSignature *signature,
                                       uint32_t shader) {
    SpirvRayPipeline *about = l->about;
    if (!signature)
        return SMELT_NONE;
    if (!rays_recall(numbers, map_key(signature, 0))) {
        about->local_signatures[about->local_signature_count++] =
            (SpirvLocalSignature){d3d_adopt_signature(l->arena, signature), shader};
        rays_remember(l, numbers, map_key(signature, 0), about->local_signature_count);
    }
    return rays_recall(numbers, map_key(signature, 0)) - 1;
}

static void add_shaders(RayLinker *l, const SmeltRayPipeline *pipeline, const SpirvModule *const *modules) {
    Map sources = {0}, signatures = {0};
    l->shader_count = (uint32_t)pipeline->shader_count;
    l->shaders = arena_array(l->arena, RayShader, l->shader_count);
    l->about->local_signatures = arena_array(l->arena, SpirvLocalSignature, l->shader_count);
    for (uint32_t i = 0; i < l->shader_count; i++) {
        const SmeltRayShader *given = &pipeline->shaders[i];
        const SpirvModule *module = modules[i];
        if (given->entry_point >= module->entry_points.count)
            rays_fail(l, SMELT_ERROR_USAGE, "the module of shader %u has no such entry point", i);
        uint32_t signature = number_local_signature(l, &signatures, given->local_root_signature, i);
        MapKey key = map_key(module, (uint64_t)(given->constant_count ? i + 1 : 0) << 32 | signature);
        if (!map_get(&sources, key))
            map_set(l->arena, &sources, key,
                    arena_copy(l->arena, &(RaySource){module, given, .local_signature = signature}, sizeof(RaySource)));

        RayShader *shader = &l->shaders[i];
        *shader = (RayShader){map_get(&sources, key), &module->entry_points.items[given->entry_point], .index = i};
        l->culprit = shader;
        if (!spirv_is_ray_model(shader->entry->model))
            rays_fail(l, SMELT_ERROR_USAGE, "it is no stage of a ray-tracing pipeline; translate it apart");
        if (spirv_is_from_bytecode(module) != spirv_is_from_bytecode(modules[0]))
            rays_fail(l, SMELT_ERROR_UNSUPPORTED,
                      "SPIR-V and DXIL number their resources differently; compile all the shaders to one of them");
        shader->name = strcmp(shader->entry->name, "main") == 0
                           ? arena_format(l->arena, "%s%u", stage_of(shader)->name, i)
                           : shader->entry->name;
        l->culprit = NULL;
    }
}

static void survey_shader(RayLinker *l, RayShader *shader) {
    l->culprit = shader;
    if (!shader->source->surveys.count)
        rays_import_interface(l, shader->source);
    shader->survey = rays_survey(l, shader->source, shader->entry->function);
    uint32_t surplus = shader->survey->effects & ~(uint32_t)stage_of(shader)->effects;
    if (surplus)
        rays_fail(l, SMELT_ERROR_INVALID, "this stage cannot %s",
                  surplus & RAY_TRACES    ? "trace a ray"
                  : surplus & RAY_CALLS   ? "execute a callable shader"
                  : surplus & RAY_REPORTS ? "report an intersection"
                                          : "ignore an intersection or terminate a ray");
    l->culprit = NULL;
}

/* ---- Groups */

static SmeltRayGroup group_of_one(const RayShader *shader) {
    SmeltRayGroup group = {SMELT_NONE, SMELT_NONE, SMELT_NONE, SMELT_NONE};
    switch (shader->entry->model) {
    case SpvExecutionModelClosestHitKHR: group.closest_hit = shader->index; break;
    case SpvExecutionModelAnyHitKHR: group.any_hit = shader->index; break;
    case SpvExecutionModelIntersectionKHR: group.intersection = shader->index; break;
    default: group.general = shader->index; break;
    }
    return group;
}

/* A shader fits a member of a group if, alone, it would be that member. */
static SmeltRayGroupInfo describe_group(RayLinker *l, uint32_t number, SmeltRayGroup group, bool *is_used) {
    static const char *const roles[] = {"general", "closest-hit", "any-hit", "intersection"};
    const uint32_t members[] = {group.general, group.closest_hit, group.any_hit, group.intersection};
    SmeltRayGroupInfo info = {SMELT_RAY_GROUP_HIT, group, rays_handle(&group)};
    for (uint32_t role = 0; role < COUNT_OF(members); role++) {
        uint32_t index = members[role];
        if (index == SMELT_NONE)
            continue;
        if (index >= l->shader_count)
            rays_fail(l, SMELT_ERROR_USAGE, "group %u names shader %u, and there are %u", number, index,
                      l->shader_count);
        SmeltRayGroup own = group_of_one(&l->shaders[index]);
        if ((uint32_t[]){own.general, own.closest_hit, own.any_hit, own.intersection}[role] != index)
            rays_fail(l, SMELT_ERROR_USAGE, "group %u has shader %u, of the stage %s, as its %s shader", number, index,
                      spirv_model_name(l->shaders[index].entry->model), roles[role]);
        if (role && group.general != SMELT_NONE)
            rays_fail(l, SMELT_ERROR_USAGE, "group %u has both a general and a hit shader; make two groups", number);
        info.kind = (SmeltRayGroupKind)stage_of(&l->shaders[index])->group_kind;
        is_used[index] = true;
    }
    return info;
}

/* Returns the first ray generation shader that a group has. */
static const RayShader *add_groups(RayLinker *l, const SmeltRayPipeline *pipeline) {
    uint32_t count = l->about->info.group_count =
        pipeline->group_count ? (uint32_t)pipeline->group_count : l->shader_count;
    SmeltRayGroupInfo *groups = arena_array(l->arena, SmeltRayGroupInfo, count);
    bool *is_used = arena_array(l->arena, bool, l->shader_count);
    for (uint32_t i = 0; i < count; i++)
        groups[i] =
            describe_group(l, i, pipeline->group_count ? pipeline->groups[i] : group_of_one(&l->shaders[i]), is_used);
    l->about->groups = groups;

    const RayShader *generation = NULL;
    for (RayShader *shader = l->shaders; shader < l->shaders + l->shader_count; shader++) {
        if (!is_used[shader->index])
            continue;
        survey_shader(l, shader);
        l->stage_counts[stage_of(shader) - stages]++;
        if (!generation && shader->entry->model == SpvExecutionModelRayGenerationKHR)
            generation = shader;
    }
    if (!generation)
        rays_fail(l, SMELT_ERROR_USAGE,
                  "no group has a ray generation shader, which is where a pipeline starts; add one");
    return generation;
}

/* Without a stated depth, two cases can be told from the code: only ray generation traces, or hit shaders trace only
 * what needs no closest-hit shader, such as shadows. */
static void choose_depths(RayLinker *l, const SmeltRayPipeline *pipeline) {
    if (pipeline->max_recursion_depth > MOST_DEPTH || pipeline->max_callable_depth > MOST_DEPTH)
        rays_fail(l, SMELT_ERROR_LIMIT, "rays and callable shaders may each nest at most %d deep", MOST_DEPTH);
    uint32_t needed = 1;
    rays_for_each_shader (shader, l) {
        SpvExecutionModel model = shader->entry->model;
        uint32_t effects = shader->survey && model != SpvExecutionModelRayGenerationKHR ? shader->survey->effects : 0;
        if (effects & (model == SpvExecutionModelMissKHR ? RAY_TRACES : RAY_TRACES_TO_HITS))
            needed = GUESSED_RECURSION_DEPTH;
        else if (effects & RAY_TRACES && needed == 1)
            needed = 2;
        if (model == SpvExecutionModelCallableKHR && effects & RAY_CALLS)
            l->about->is_callable_depth_guessed = !pipeline->max_callable_depth;
    }
    SmeltRayInfo *info = &l->about->info;
    l->about->is_recursion_depth_guessed = !pipeline->max_recursion_depth && needed == GUESSED_RECURSION_DEPTH;
    info->max_recursion_depth = pipeline->max_recursion_depth ? pipeline->max_recursion_depth : needed;
    info->max_callable_depth = pipeline->max_callable_depth ? pipeline->max_callable_depth : DEFAULT_CALLABLE_DEPTH;
}

/* ---- The module */

static void declare_basics(RayLinker *l) {
    rays_push(l, &l->capabilities,
              RAY_WORDS(SpvCapabilityShader, SpvCapabilityInt64, SpvCapabilityPhysicalStorageBufferAddresses,
                        SpvCapabilityRayQueryKHR));
    l->void_type = rays_declare(l, SpvOpTypeVoid, 0, RAY_NO_WORDS);
    l->bool_type = rays_declare(l, SpvOpTypeBool, 0, RAY_NO_WORDS);
    l->uint_type = rays_declare(l, SpvOpTypeInt, 0, RAY_WORDS(32, 0));
    l->address_type = rays_declare(l, SpvOpTypeInt, 0, RAY_WORDS(64, 0));
    l->float_type = rays_declare(l, SpvOpTypeFloat, 0, RAY_WORDS(32));
    l->float2_type = rays_declare(l, SpvOpTypeVector, 0, RAY_WORDS(l->float_type, 2));
    l->float3_type = rays_declare(l, SpvOpTypeVector, 0, RAY_WORDS(l->float_type, 3));
    l->uint3_type = rays_declare(l, SpvOpTypeVector, 0, RAY_WORDS(l->uint_type, 3));
    l->about->handle_pointer = rays_new_id(l);
    rays_append(l, &l->globals, SpvOpTypePointer, 0, l->about->handle_pointer,
                RAY_WORDS(SpvStorageClassPhysicalStorageBuffer, l->uint_type));
    l->about->dispatch = rays_variable(l, RAY_VARIABLE_DISPATCH);
}

/* Metal's float controls are those of the whole kernel, so what any shader asks for holds for all. */
static SpirvWords gather_modes(RayLinker *l, uint32_t kernel) {
    enum { TILE = 8 };
    SpirvWords modes = {0};
    Map known = {0};
    rays_append(l, &modes, SpvOpExecutionMode, 0, 0, RAY_WORDS(kernel, SpvExecutionModeLocalSize, TILE, TILE, 1));
    rays_for_each_shader (shader, l) {
        for (const SpirvNote *mode = shader->survey ? shader->entry->modes : NULL; mode; mode = mode->next) {
            SpvOp op = mode->operands_are_ids ? SpvOpExecutionModeId : SpvOpExecutionMode;
            uint32_t start = rays_start(l, &modes, op, RAY_WORDS(kernel, mode->kind));
            for (uint32_t i = 0; i < mode->operand_count; i++) {
                uint32_t operand = mode->operands[i];
                rays_push(
                    l, &modes,
                    RAY_WORDS(mode->operands_are_ids && operand ? rays_import(l, shader->source, operand) : operand));
            }
            rays_end(l, &modes, start);
            MapKey key = map_key_of_bytes(modes.items + start, (modes.count - start) * sizeof *modes.items);
            if (rays_recall(&known, key))
                modes.count = start;
            rays_remember(l, &known, key, true);
        }
    }
    return modes;
}

static SpirvWords put_together(RayLinker *l, const RayShader *generation, uint32_t kernel) {
    enum { MAGIC = 0x07230203, VERSION = 0x10600, GLSL_450 = 1, VULKAN = 3, PHYSICAL_ADDRESSING = 5348 };
    const SpirvModule *first = generation->source->module;
    SpirvWords modes = gather_modes(l, kernel), words = {0};
    l->work = 0; /* what is copied here has been counted */
    rays_push(l, &words, RAY_WORDS(MAGIC, VERSION, first->generator, l->bound, 0));
    uint32_t memory_model = GLSL_450;
    list_for_each (const uint32_t, capability, &l->capabilities) {
        rays_append(l, &words, SpvOpCapability, 0, 0, 1, capability);
        memory_model = *capability == SpvCapabilityVulkanMemoryModel ? VULKAN : memory_model;
    }
    rays_append(l, &words, SpvOpCapability, 0, 0, RAY_WORDS(SPIRV_CAPABILITY_LINKED_RAYS));
    rays_push(l, &words, l->imports.count, l->imports.items);
    rays_append(l, &words, SpvOpMemoryModel, 0, 0, RAY_WORDS(PHYSICAL_ADDRESSING, memory_model));

    uint32_t start = rays_start(l, &words, SpvOpEntryPoint, RAY_WORDS(SpvExecutionModelGLCompute, kernel));
    rays_push_string(l, &words, generation->entry->name);
    rays_push(l, &words, l->interface.count, l->interface.items);
    rays_end(l, &words, start);

    rays_append(l, &l->strings, SpvOpSource, 0, 0, RAY_WORDS(first->source_language, 0));
    const SpirvWords *sections[] = {&modes, &l->strings, &l->names, &l->decorations, &l->globals, &l->code};
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        rays_push(l, &words, sections[i]->count, sections[i]->items);
    return words;
}

SpirvWords rays_link(Arena *arena, const SmeltRayPipeline *pipeline, const SpirvModule *const *modules,
                     SpirvRayPipeline *about) {
    RayLinker *l = arena_new(arena, RayLinker);
    *l = (RayLinker){.arena = arena, .about = about, .bound = 1};
    add_shaders(l, pipeline, modules);
    declare_basics(l);
    const RayShader *generation = add_groups(l, pipeline);
    choose_depths(l, pipeline);
    rays_settle_carriers(l);
    uint32_t kernel = rays_kernel(l, generation);
    rays_write_functions(l);
    about->record = l->variables[RAY_VARIABLE_RECORD];
    return put_together(l, generation, kernel);
}
