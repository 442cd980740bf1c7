// The lists of resources and built-ins that the current entry point declares.
#include "compat.h"

enum { LIST_COUNT = SPVC_RESOURCE_TYPE_TENSOR + 1, BUILT_IN_LIST_COUNT = SPVC_BUILTIN_RESOURCE_TYPE_STAGE_OUTPUT + 1 };

// The lists are gathered twice: first with no items, to count them.
struct spvc_resources_s {
    spvc_compiler compiler;
    bool names_storage_buffers_by_variable;
    struct {
        spvc_reflected_resource *items;
        size_t count;
    } lists[LIST_COUNT];
    struct {
        spvc_reflected_builtin_resource *items;
        size_t count;
    } built_ins[BUILT_IN_LIST_COUNT];
};

spvc_type compat_variable_type(spvc_compiler compiler, spvc_variable_id id) {
    const SmeltReflection *reflection = compat_reflection(compiler);
    const SmeltVariable *variable = reflection ? smelt_reflection_find_variable(reflection, id) : NULL;
    spvc_type type = variable ? compat_type(compiler, variable->pointer_type_id) : NULL;
    return type && type->declared->kind == SMELT_TYPE_POINTER ? type : NULL;
}

static spvc_resource_type list_of(const SmeltVariable *variable) {
    switch (variable->kind) {
    case SMELT_VARIABLE_INPUT: return SPVC_RESOURCE_TYPE_STAGE_INPUT;
    case SMELT_VARIABLE_OUTPUT: return SPVC_RESOURCE_TYPE_STAGE_OUTPUT;
    case SMELT_VARIABLE_UNIFORM_BUFFER: return SPVC_RESOURCE_TYPE_UNIFORM_BUFFER;
    case SMELT_VARIABLE_STORAGE_BUFFER: return SPVC_RESOURCE_TYPE_STORAGE_BUFFER;
    case SMELT_VARIABLE_PUSH_CONSTANTS: return SPVC_RESOURCE_TYPE_PUSH_CONSTANT;
    case SMELT_VARIABLE_SAMPLED_IMAGE: return SPVC_RESOURCE_TYPE_SEPARATE_IMAGE;
    case SMELT_VARIABLE_STORAGE_IMAGE: return SPVC_RESOURCE_TYPE_STORAGE_IMAGE;
    case SMELT_VARIABLE_COMBINED_SAMPLER: return SPVC_RESOURCE_TYPE_SAMPLED_IMAGE;
    case SMELT_VARIABLE_INPUT_ATTACHMENT: return SPVC_RESOURCE_TYPE_SUBPASS_INPUT;
    case SMELT_VARIABLE_SAMPLER: return SPVC_RESOURCE_TYPE_SEPARATE_SAMPLERS;
    case SMELT_VARIABLE_ACCELERATION_STRUCTURE: return SPVC_RESOURCE_TYPE_ACCELERATION_STRUCTURE;
    case SMELT_VARIABLE_SHADER_RECORD: return SPVC_RESOURCE_TYPE_SHADER_RECORD_BUFFER;
    case SMELT_VARIABLE_TENSOR: return SPVC_RESOURCE_TYPE_TENSOR;
    case SMELT_VARIABLE_ATOMIC_COUNTER: return SPVC_RESOURCE_TYPE_ATOMIC_COUNTER;
    case SMELT_VARIABLE_PLAIN_UNIFORM: return SPVC_RESOURCE_TYPE_GL_PLAIN_UNIFORM;
    default: return SPVC_RESOURCE_TYPE_UNKNOWN;
    }
}

static uint32_t source_language(spvc_compiler compiler) {
    compat_for_each_global (at, compiler)
        if (compat_opcode(at) == SpvOpSource)
            return compat_word(at, 1);
    return SpvSourceLanguageUnknown;
}

// In GLSL a storage buffer is known by its block's name. In HLSL many share one type, so it is known by its own.
static bool storage_buffers_go_by_variable(spvc_compiler compiler, const SmeltReflection *reflection) {
    uint32_t language = source_language(compiler);
    if (language == SpvSourceLanguageHLSL || language == SpvSourceLanguageGLSL || language == SpvSourceLanguageESSL)
        return language == SpvSourceLanguageHLSL;
    uint8_t *seen = compat_allocate(compiler->context, spvc_compiler_get_current_id_bound(compiler), 1);
    const SmeltVariable *variable;
    for (size_t i = 0; seen && (variable = smelt_reflection_variable_at(reflection, i)) != NULL; i++)
        if (variable->kind == SMELT_VARIABLE_STORAGE_BUFFER && variable->type &&
            seen[variable->type->without_arrays->spirv_id]++)
            return true;
    return false;
}

const char *compat_name_or_id(spvc_compiler compiler, SpvId id) {
    const char *name = spvc_compiler_get_name(compiler, id);
    return *name ? name : compat_format(compiler->context, "_%u", id);
}

const char *spvc_compiler_get_remapped_declared_block_name(spvc_compiler compiler, spvc_variable_id id) {
    spvc_type type = compat_variable_type(compiler, id);
    if (!type) {
        compat_fail(compiler->context, SPVC_ERROR_INVALID_ARGUMENT, "the id is not a variable");
        return NULL;
    }
    const char *name = spvc_compiler_get_name(compiler, type->base->spirv_id);
    name = *name ? name : spvc_compiler_get_name(compiler, id);
    return *name ? name : compat_format(compiler->context, "_%u_%u", type->base->spirv_id, id);
}

static spvc_reflected_resource describe(spvc_resources resources, const SmeltVariable *variable, spvc_type type) {
    spvc_compiler compiler = resources->compiler;
    SpvId id = variable->spirv_id, base = type->base->spirv_id;
    bool is_storage = variable->kind == SMELT_VARIABLE_STORAGE_BUFFER || variable->kind == SMELT_VARIABLE_SHADER_RECORD;
    bool is_block = spvc_compiler_has_decoration(compiler, base, SpvDecorationBlock);
    spvc_reflected_resource resource = {id, base, variable->pointer_type_id, spvc_compiler_get_name(compiler, id)};
    if (is_storage && resources->names_storage_buffers_by_variable)
        resource.name = compat_name_or_id(compiler, id);
    else if (is_storage || (is_block && variable->kind != SMELT_VARIABLE_PUSH_CONSTANTS))
        resource.name = spvc_compiler_get_remapped_declared_block_name(compiler, id);
    return resource;
}

static void add_built_in(spvc_resources resources, const SmeltVariable *variable, spvc_type type, uint32_t built_in,
                         const SmeltType *value_type) {
    if (type->storage != SpvStorageClassInput && type->storage != SpvStorageClassOutput)
        return;
    spvc_builtin_resource_type kind = type->storage == SpvStorageClassInput ? SPVC_BUILTIN_RESOURCE_TYPE_STAGE_INPUT
                                                                            : SPVC_BUILTIN_RESOURCE_TYPE_STAGE_OUTPUT;
    size_t index = resources->built_ins[kind].count++;
    if (resources->built_ins[kind].items)
        resources->built_ins[kind].items[index] = (spvc_reflected_builtin_resource){
            (SpvBuiltIn)built_in, value_type->spirv_id, describe(resources, variable, type)};
}

// The type of a built-in variable for one control point.
static const SmeltType *built_in_value_type(spvc_compiler compiler, const SmeltVariable *variable) {
    SpvExecutionModel model = spvc_compiler_get_execution_model(compiler);
    bool per_control_point =
        !spvc_compiler_has_decoration(compiler, variable->spirv_id, SpvDecorationPatch) &&
        (model == SpvExecutionModelTessellationControl ||
         (model == SpvExecutionModelTessellationEvaluation && variable->storage_class == SpvStorageClassInput));
    return per_control_point && variable->type->kind == SMELT_TYPE_ARRAY ? variable->type->inner : variable->type;
}

static void add_built_ins(spvc_resources resources, const SmeltVariable *variable, spvc_type type) {
    if (variable->builtin != SMELT_NONE) {
        add_built_in(resources, variable, type, variable->builtin, built_in_value_type(resources->compiler, variable));
        return;
    }
    const SmeltTypeMember *member;
    for (size_t i = 0; (member = smelt_type_member_at(variable->type->without_arrays, i)) != NULL; i++)
        if (member->builtin != SMELT_NONE)
            add_built_in(resources, variable, type, member->builtin, member->type);
}

static void gather(spvc_resources resources, const SmeltReflection *reflection, spvc_set active) {
    const SmeltVariable *variable;
    for (size_t i = 0; (variable = smelt_reflection_variable_at(reflection, i)) != NULL; i++) {
        bool wanted = variable->in_interface && (!active || compat_set_contains(active, variable->spirv_id));
        spvc_type type =
            wanted && variable->type ? compat_variable_type(resources->compiler, variable->spirv_id) : NULL;
        if (!type)
            continue;
        if (variable->kind == SMELT_VARIABLE_BUILTIN) {
            add_built_ins(resources, variable, type);
            continue;
        }
        spvc_resource_type kind = list_of(variable);
        size_t index = resources->lists[kind].count++;
        if (resources->lists[kind].items)
            resources->lists[kind].items[index] = describe(resources, variable, type);
    }
}

// Gives each list its part of one array, for as many items as were counted, and empties it again.
static bool make_room(spvc_resources resources) {
    size_t item_count = 0, built_in_count = 0;
    for (size_t i = 0; i < LIST_COUNT; i++)
        item_count += resources->lists[i].count;
    for (size_t i = 0; i < BUILT_IN_LIST_COUNT; i++)
        built_in_count += resources->built_ins[i].count;
    spvc_context context = resources->compiler->context;
    spvc_reflected_resource *items = compat_allocate(context, item_count, sizeof *items);
    spvc_reflected_builtin_resource *built_ins = compat_allocate(context, built_in_count, sizeof *built_ins);
    if (!items || !built_ins)
        return false;

    for (size_t i = 0; i < LIST_COUNT; i++) {
        resources->lists[i].items = items;
        items += resources->lists[i].count;
        resources->lists[i].count = 0;
    }
    for (size_t i = 0; i < BUILT_IN_LIST_COUNT; i++) {
        resources->built_ins[i].items = built_ins;
        built_ins += resources->built_ins[i].count;
        resources->built_ins[i].count = 0;
    }
    return true;
}

spvc_result spvc_compiler_create_shader_resources_for_active_variables(spvc_compiler compiler,
                                                                       spvc_resources *resources, spvc_set active) {
    spvc_resources created = compat_allocate(compiler->context, 1, sizeof *created);
    const SmeltReflection *reflection = compat_reflection(compiler);
    if (!created || !reflection)
        return SPVC_ERROR_OUT_OF_MEMORY;
    created->compiler = compiler;
    created->names_storage_buffers_by_variable = storage_buffers_go_by_variable(compiler, reflection);
    gather(created, reflection, active);
    if (!make_room(created))
        return SPVC_ERROR_OUT_OF_MEMORY;
    gather(created, reflection, active);
    *resources = created;
    return SPVC_SUCCESS;
}

spvc_result spvc_compiler_create_shader_resources(spvc_compiler compiler, spvc_resources *resources) {
    return spvc_compiler_create_shader_resources_for_active_variables(compiler, resources, NULL);
}

spvc_result spvc_resources_get_resource_list_for_type(spvc_resources resources, spvc_resource_type type,
                                                      const spvc_reflected_resource **resource_list,
                                                      size_t *resource_size) {
    if (type == SPVC_RESOURCE_TYPE_UNKNOWN || type == SPVC_RESOURCE_TYPE_RAY_QUERY || (unsigned)type >= LIST_COUNT)
        return compat_fail(resources->compiler->context, SPVC_ERROR_INVALID_ARGUMENT, "unknown resource type");
    *resource_list = resources->lists[type].items;
    *resource_size = resources->lists[type].count;
    return SPVC_SUCCESS;
}

spvc_result spvc_resources_get_builtin_resource_list_for_type(spvc_resources resources, spvc_builtin_resource_type type,
                                                              const spvc_reflected_builtin_resource **resource_list,
                                                              size_t *resource_size) {
    if (type == SPVC_BUILTIN_RESOURCE_TYPE_UNKNOWN || (unsigned)type >= BUILT_IN_LIST_COUNT)
        return compat_fail(resources->compiler->context, SPVC_ERROR_INVALID_ARGUMENT, "unknown resource type");
    *resource_list = resources->built_ins[type].items;
    *resource_size = resources->built_ins[type].count;
    return SPVC_SUCCESS;
}
