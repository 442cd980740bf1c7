// The JSON of SPVC_BACKEND_JSON and `smelt --reflect`, with SPIRV-Cross's keys in its order.
#include "compat.h"
#include "json_writer.h"

#include <stdlib.h>
#include <string.h>

typedef struct DecorationKey {
    SpvDecoration decoration;
    const char *key;
} DecorationKey;

typedef struct Reflector {
    spvc_compiler compiler;
    JsonWriter json;
    bool failed;
} Reflector;

static const char *model_name(uint32_t model) {
    static const char *const ray_stages[] = {"rgen", "rint", "rahit", "rchit", "rmiss", "rcall"};
    if (model >= SpvExecutionModelRayGenerationKHR && model <= SpvExecutionModelCallableKHR)
        return ray_stages[model - SpvExecutionModelRayGenerationKHR];
    SmeltStage stage = smelt_stage_of_model(model);
    return stage != SMELT_STAGE_ANY ? smelt_stage_name(stage) : "???";
}

static void write_workgroup_size(Reflector *reflector, size_t entry_point) {
    spvc_compiler compiler = reflector->compiler;
    spvc_specialization_constant axes[3];
    size_t current = compiler->entry_point;
    compiler->entry_point = entry_point;
    spvc_compiler_get_work_group_size_specialization_constants(compiler, &axes[0], &axes[1], &axes[2]);
    compat_json_open(&reflector->json, "workgroup_size", '[');
    for (unsigned i = 0; i < 3; i++) {
        unsigned size = spvc_compiler_get_execution_mode_argument_by_index(compiler, SpvExecutionModeLocalSize, i);
        compat_json_integer(&reflector->json, NULL, axes[i].id ? axes[i].constant_id : size);
    }
    compat_json_close(&reflector->json, ']');
    compat_json_open(&reflector->json, "workgroup_size_is_spec_constant_id", '[');
    for (unsigned i = 0; i < 3; i++)
        compat_json_bool(&reflector->json, NULL, axes[i].id != 0);
    compat_json_close(&reflector->json, ']');
    compiler->entry_point = current;
}

typedef struct NumberedEntryPoint {
    const SmeltEntryPoint *entry_point;
    size_t index;
} NumberedEntryPoint;

static int compare_entry_points(const void *a, const void *b) {
    const SmeltEntryPoint *first = ((const NumberedEntryPoint *)a)->entry_point;
    const SmeltEntryPoint *second = ((const NumberedEntryPoint *)b)->entry_point;
    int by_model = compat_compare_words(&first->execution_model, &second->execution_model);
    return by_model ? by_model : strcmp(first->name, second->name);
}

static void write_entry_points(Reflector *reflector) {
    const SmeltModule *module = reflector->compiler->module;
    size_t count = smelt_module_entry_point_count(module);
    NumberedEntryPoint *sorted = compat_allocate(reflector->compiler->context, count, sizeof *sorted);
    if (!sorted) {
        reflector->failed = true;
        return;
    }
    for (size_t i = 0; i < count; i++)
        sorted[i] = (NumberedEntryPoint){smelt_module_entry_point_at(module, i), i};
    qsort(sorted, count, sizeof *sorted, compare_entry_points);

    compat_json_open(&reflector->json, "entryPoints", '[');
    for (size_t i = 0; i < count; i++) {
        const SmeltEntryPoint *entry_point = sorted[i].entry_point;
        compat_json_open(&reflector->json, NULL, '{');
        compat_json_string(&reflector->json, "name", entry_point->name);
        compat_json_string(&reflector->json, "mode", model_name(entry_point->execution_model));
        if (entry_point->stage >= SMELT_STAGE_COMPUTE && entry_point->stage <= SMELT_STAGE_MESH)
            write_workgroup_size(reflector, sorted[i].index);
        compat_json_close(&reflector->json, '}');
    }
    compat_json_close(&reflector->json, ']');
}

static const char *type_key(Reflector *reflector, SpvId id) {
    return compat_format(reflector->compiler->context, "_%u", id);
}

static void write_type_name(Reflector *reflector, spvc_type type) {
    bool is_struct = type->basetype == SPVC_BASETYPE_STRUCT;
    compat_json_string(&reflector->json, "type",
                       is_struct ? type_key(reflector, type->base->spirv_id) : compat_glsl_type_name(type));
}

static void write_dimensions(Reflector *reflector, spvc_type type) {
    if (!type->dimension_count || compat_is_physical_pointer(type))
        return;
    compat_json_open(&reflector->json, "array", '[');
    for (unsigned i = 0; i < type->dimension_count; i++)
        compat_json_integer(&reflector->json, NULL, spvc_type_get_array_dimension(type, i));
    compat_json_close(&reflector->json, ']');
    compat_json_open(&reflector->json, "array_size_is_literal", '[');
    for (unsigned i = 0; i < type->dimension_count; i++)
        compat_json_bool(&reflector->json, NULL, spvc_type_array_dimension_is_literal(type, i));
    compat_json_close(&reflector->json, ']');
}

// Writes the key if the decoration is there.
static void write_decoration(Reflector *reflector, SpvId id, uint32_t member, SpvDecoration decoration,
                             const char *key) {
    uint32_t value;
    if (!smelt_module_decoration(reflector->compiler->module, id, member, decoration, &value))
        return;
    if (decoration == SpvDecorationRowMajor || decoration == SpvDecorationColMajor)
        compat_json_bool(&reflector->json, key, true);
    else
        compat_json_integer(&reflector->json, key, value);
}

// A physical pointer, or an array of them, names the type inside it, which then needs an entry of its own.
static bool is_reference(spvc_type type) {
    return type->storage == SpvStorageClassPhysicalStorageBuffer;
}

static void write_member(Reflector *reflector, spvc_type block, unsigned index) {
    spvc_compiler compiler = reflector->compiler;
    spvc_type type = spvc_compiler_get_type_handle(compiler, spvc_type_get_member_type(block, index));
    if (!type) {
        reflector->failed = true;
        return;
    }
    const char *name = spvc_compiler_get_member_name(compiler, block->base->spirv_id, index);
    compat_json_open(&reflector->json, NULL, '{');
    compat_json_string(&reflector->json, "name", *name ? name : compat_format(compiler->context, "_m%u", index));
    if (is_reference(type))
        compat_json_string(&reflector->json, "type", type_key(reflector, compat_parent_id(type)));
    else
        write_type_name(reflector, type);
    write_dimensions(reflector, type);
    write_decoration(reflector, block->base->spirv_id, index, SpvDecorationLocation, "location");
    write_decoration(reflector, block->base->spirv_id, index, SpvDecorationOffset, "offset");
    write_decoration(reflector, type->declared->spirv_id, SMELT_NONE, SpvDecorationArrayStride, "array_stride");
    write_decoration(reflector, block->base->spirv_id, index, SpvDecorationMatrixStride, "matrix_stride");
    write_decoration(reflector, block->base->spirv_id, index, SpvDecorationRowMajor, "row_major");
    if (compat_is_physical_pointer(type))
        compat_json_bool(&reflector->json, "physical_pointer", true);
    compat_json_close(&reflector->json, '}');
}

static void write_type(Reflector *reflector, spvc_type type) {
    JsonWriter *json = &reflector->json;
    if (json->depth == 1)
        compat_json_open(json, "types", '{');
    compat_json_open(json, type_key(reflector, type->declared->spirv_id), '{');
    compat_json_string(json, "name", compat_glsl_type_name(type));
    if (compat_is_physical_pointer(type)) {
        compat_json_string(json, "type", type_key(reflector, compat_parent_id(type)));
        compat_json_bool(json, "physical_pointer", true);
    } else if (type->dimension_count) {
        write_dimensions(reflector, type);
        compat_json_string(json, "type", type_key(reflector, compat_parent_id(type)));
        write_decoration(reflector, type->declared->spirv_id, SMELT_NONE, SpvDecorationArrayStride, "array_stride");
    } else {
        compat_json_open(json, "members", '[');
        for (unsigned i = 0; i < spvc_type_get_num_member_types(type); i++)
            write_member(reflector, type, i);
        compat_json_close(json, ']');
    }
    compat_json_close(json, '}');
}

// The structs come first, and then whatever else a reference leads to.
static void write_types(Reflector *reflector) {
    spvc_compiler compiler = reflector->compiler;
    const SmeltReflection *reflection = compat_reflection(compiler);
    bool *written = compat_allocate(compiler->context, spvc_compiler_get_current_id_bound(compiler), sizeof(bool));
    if (!reflection || !written) {
        reflector->failed = true;
        return;
    }
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < smelt_reflection_type_count(reflection); i++) {
            spvc_type type = compat_type(compiler, smelt_reflection_type_at(reflection, i)->spirv_id);
            if (type && pass == 1)
                type = is_reference(type) ? compat_type(compiler, compat_parent_id(type)) : NULL;
            if (type && !written[type->declared->spirv_id] &&
                (pass == 1 || type->declared->kind == SMELT_TYPE_STRUCT)) {
                written[type->declared->spirv_id] = true;
                write_type(reflector, type);
            }
        }
    }
    if (reflector->json.depth > 1)
        compat_json_close(&reflector->json, '}');
}

static void write_resource(Reflector *reflector, spvc_resource_type kind, const spvc_reflected_resource *resource) {
    static const DecorationKey qualifiers[] = {
        {SpvDecorationNonReadable, "writeonly"}, {SpvDecorationNonWritable, "readonly"},
        {SpvDecorationRestrict, "restrict"},     {SpvDecorationCoherent, "coherent"},
        {SpvDecorationVolatile, "volatile"},
    };
    static const DecorationKey decorations[] = {
        {SpvDecorationLocation, "location"},
        {SpvDecorationRowMajor, "row_major"},
        {SpvDecorationColMajor, "column_major"},
        {SpvDecorationIndex, "index"},
        {SpvDecorationDescriptorSet, "set"},
        {SpvDecorationBinding, "binding"},
        {SpvDecorationInputAttachmentIndex, "input_attachment_index"},
        {SpvDecorationOffset, "offset"},
        {SpvDecorationWeightTextureQCOM, "WeightTextureQCOM"},
        {SpvDecorationBlockMatchTextureQCOM, "BlockMatchTextureQCOM"},
        {SpvDecorationBlockMatchSamplerQCOM, "BlockMatchSamplerQCOM"},
    };
    spvc_compiler compiler = reflector->compiler;
    JsonWriter *json = &reflector->json;
    spvc_type type = compat_type(compiler, resource->type_id);
    bool is_storage_buffer = kind == SPVC_RESOURCE_TYPE_STORAGE_BUFFER;

    compat_json_open(json, NULL, '{');
    write_type_name(reflector, type);
    compat_json_string(json, "name", *resource->name ? resource->name : type_key(reflector, resource->id));
    for (size_t i = 0; i < sizeof qualifiers / sizeof *qualifiers; i++)
        if (is_storage_buffer ? compat_block_has(compiler, resource->id, qualifiers[i].decoration)
                              : spvc_compiler_has_decoration(compiler, resource->id, qualifiers[i].decoration))
            compat_json_bool(json, qualifiers[i].key, true);
    write_dimensions(reflector, type);
    if (is_storage_buffer || kind == SPVC_RESOURCE_TYPE_UNIFORM_BUFFER) {
        size_t size = 0;
        reflector->failed |= spvc_compiler_get_declared_struct_size(compiler, type, &size) != SPVC_SUCCESS;
        compat_json_integer(json, "block_size", (uint32_t)size);
    }
    if (kind == SPVC_RESOURCE_TYPE_PUSH_CONSTANT)
        compat_json_bool(json, "push_constant", true);
    for (size_t i = 0; i < sizeof decorations / sizeof *decorations; i++)
        if (kind != SPVC_RESOURCE_TYPE_PUSH_CONSTANT || decorations[i].decoration != SpvDecorationDescriptorSet)
            write_decoration(reflector, resource->id, SMELT_NONE, decorations[i].decoration, decorations[i].key);
    const char *format = compat_glsl_format_name(spvc_type_get_image_storage_format(type));
    if (format && spvc_type_get_image_is_storage(type))
        compat_json_string(json, "format", format);
    compat_json_close(json, '}');
}

static void write_resources(Reflector *reflector) {
    static const struct {
        spvc_resource_type kind;
        const char *key;
    } lists[] = {
        {SPVC_RESOURCE_TYPE_SUBPASS_INPUT, "subpass_inputs"},
        {SPVC_RESOURCE_TYPE_STAGE_INPUT, "inputs"},
        {SPVC_RESOURCE_TYPE_STAGE_OUTPUT, "outputs"},
        {SPVC_RESOURCE_TYPE_SAMPLED_IMAGE, "textures"},
        {SPVC_RESOURCE_TYPE_SEPARATE_IMAGE, "separate_images"},
        {SPVC_RESOURCE_TYPE_SEPARATE_SAMPLERS, "separate_samplers"},
        {SPVC_RESOURCE_TYPE_STORAGE_IMAGE, "images"},
        {SPVC_RESOURCE_TYPE_STORAGE_BUFFER, "ssbos"},
        {SPVC_RESOURCE_TYPE_UNIFORM_BUFFER, "ubos"},
        {SPVC_RESOURCE_TYPE_PUSH_CONSTANT, "push_constants"},
        {SPVC_RESOURCE_TYPE_ATOMIC_COUNTER, "counters"},
        {SPVC_RESOURCE_TYPE_ACCELERATION_STRUCTURE, "acceleration_structures"},
        {SPVC_RESOURCE_TYPE_TENSOR, "tensors"},
    };
    spvc_resources resources;
    if (spvc_compiler_create_shader_resources(reflector->compiler, &resources) != SPVC_SUCCESS) {
        reflector->failed = true;
        return;
    }
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) {
        const spvc_reflected_resource *items = NULL;
        size_t count = 0;
        spvc_resources_get_resource_list_for_type(resources, lists[i].kind, &items, &count);
        if (!count)
            continue;
        compat_json_open(&reflector->json, lists[i].key, '[');
        for (size_t j = 0; j < count; j++)
            write_resource(reflector, lists[i].kind, &items[j]);
        compat_json_close(&reflector->json, ']');
    }
}

static void write_constant(Reflector *reflector, spvc_specialization_constant constant) {
    spvc_compiler compiler = reflector->compiler;
    JsonWriter *json = &reflector->json;
    spvc_constant value = spvc_compiler_get_constant_handle(compiler, constant.id);
    spvc_type type = value ? spvc_compiler_get_type_handle(compiler, spvc_constant_get_type(value)) : NULL;
    if (!type) {
        reflector->failed = true;
        return;
    }
    compat_json_open(json, NULL, '{');
    compat_json_string(json, "name", spvc_compiler_get_name(compiler, constant.id));
    compat_json_integer(json, "id", constant.constant_id);
    compat_json_string(json, "type", compat_glsl_type_name(type));
    compat_json_integer(json, "variable_id", constant.id);
    if (type->basetype == SPVC_BASETYPE_UINT32)
        compat_json_integer(json, "default_value", spvc_constant_get_scalar_u32(value, 0, 0));
    else if (type->basetype == SPVC_BASETYPE_INT32)
        compat_json_integer(json, "default_value", spvc_constant_get_scalar_i32(value, 0, 0));
    else if (type->basetype == SPVC_BASETYPE_FP32)
        compat_json_float(json, "default_value", spvc_constant_get_scalar_fp32(value, 0, 0));
    else if (type->basetype == SPVC_BASETYPE_BOOLEAN)
        compat_json_bool(json, "default_value", spvc_constant_get_scalar_u32(value, 0, 0) != 0);
    compat_json_close(json, '}');
}

static void write_constants(Reflector *reflector) {
    const spvc_specialization_constant *constants = NULL;
    size_t count = 0;
    reflector->failed |=
        spvc_compiler_get_specialization_constants(reflector->compiler, &constants, &count) != SPVC_SUCCESS;
    if (!count)
        return;
    compat_json_open(&reflector->json, "specialization_constants", '[');
    for (size_t i = 0; i < count; i++)
        write_constant(reflector, constants[i]);
    compat_json_close(&reflector->json, ']');
}

const char *compat_reflection_json(spvc_compiler compiler) {
    Reflector reflector = {.compiler = compiler};
    compat_json_open(&reflector.json, NULL, '{');
    write_entry_points(&reflector);
    write_types(&reflector);
    write_resources(&reflector);
    write_constants(&reflector);
    compat_json_close(&reflector.json, '}');
    if (reflector.json.out_of_memory)
        compat_fail(compiler->context, SPVC_ERROR_OUT_OF_MEMORY, "out of memory");
    bool kept = compat_own(compiler->context, reflector.json.text, free);
    return kept && !reflector.failed && !reflector.json.out_of_memory ? reflector.json.text : NULL;
}
