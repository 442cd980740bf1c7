/* Gives each input built-in its value. One that Metal passes as it is becomes that parameter; any other is computed
 * at the start of the entry point:
 *
 *     main0(uint vertex_id [[vertex_id]]) { int gl_VertexIndex = int(vertex_id); ... */
#include "stage/geometry/geometry.h"

static IrInst *view_index(IrBuilder *b) {
    Shader *shader = b->shader;
    const SmeltOptions *options = shader->options;
    if (options->view_index_from_device_index)
        return ir_uint(shader, options->device_index);
    if (!options->multiview)
        return ir_uint(shader, 0);
    IrInst *first = stage_buffer_word(b, SMELT_AUX_VIEW_MASK, 0);
    if (!stage_has_layered_views(shader))
        return first;
    if (stage_is(shader, SMELT_STAGE_FRAGMENT))
        return stage_compute(b, first, IR_ADD, stage_parameter(b, SpvBuiltInLayer));
    if (!stage_is(shader, SMELT_STAGE_VERTEX) || shader->stage->info.is_kernel || shader->stage->geometry)
        ir_unsupported(shader, "only vertex and fragment functions know the view when views are layers; pass "
                               "--msl-multiview-no-layered-rendering and draw each view in a pass of its own");
    IrInst *instance = stage_index_from_zero(b, SpvBuiltInInstanceIndex);
    return stage_compute(b, first, IR_ADD,
                         stage_compute(b, instance, IR_MOD, stage_buffer_word(b, SMELT_AUX_VIEW_MASK, 1)));
}

/* A module made of bytecode subtracts them itself. */
static bool subtracts_bases(const Shader *shader) {
    return shader->options->enable_base_index_zero && !spirv_is_from_bytecode(shader->module);
}

/* ---- Each of these returns null for a built-in that needs nothing special. */

static IrInst *vertex_value(IrBuilder *b, uint32_t builtin) {
    bool counts_from_zero = subtracts_bases(b->shader);
    if (builtin != SpvBuiltInVertexIndex && builtin != SpvBuiltInInstanceIndex)
        return NULL;
    if (builtin == SpvBuiltInVertexIndex || !stage_has_layered_views(b->shader))
        return counts_from_zero ? stage_index_from_zero(b, builtin) : NULL;
    IrInst *instance = stage_index_from_zero(b, builtin);
    instance = stage_compute(b, instance, IR_DIV, stage_buffer_word(b, SMELT_AUX_VIEW_MASK, 1));
    IrInst *base = counts_from_zero ? NULL : stage_draw_base(b, builtin);
    return base ? stage_compute(b, instance, IR_ADD, base) : instance;
}

static IrInst *vertex_kernel_base(IrBuilder *b, uint32_t axis) {
    return stage_is_vertex_object(b->shader) ? stage_object_base(b, axis)
                                             : ir_extract(b, stage_grid(b, STAGE_GRID_ORIGIN), axis);
}

/* A kernel's grid has a row for each instance, and its origin holds the draw's bases. An object function is told. */
static IrInst *vertex_kernel_value(IrBuilder *b, uint32_t builtin) {
    Shader *shader = b->shader;
    uint32_t axis = builtin == SpvBuiltInInstanceIndex || builtin == SpvBuiltInBaseInstance;
    if (builtin == SpvBuiltInBaseVertex || builtin == SpvBuiltInBaseInstance)
        return vertex_kernel_base(b, axis);
    if (builtin != SpvBuiltInVertexIndex && builtin != SpvBuiltInInstanceIndex)
        return NULL;
    IrInst *index = stage_is_vertex_object(shader)
                        ? stage_object_index(b, axis)
                        : ir_extract(b, stage_parameter(b, SpvBuiltInGlobalInvocationId), axis);
    if (builtin == SpvBuiltInVertexIndex)
        index = stage_indexed_vertex(b, index);
    return subtracts_bases(shader) ? index : stage_compute(b, index, IR_ADD, vertex_kernel_base(b, axis));
}

static IrInst *control_value(IrBuilder *b, uint32_t builtin) {
    Shader *shader = b->shader;
    if (builtin == SpvBuiltInPatchVertices)
        return stage_buffer_word(b, SMELT_AUX_INDIRECT_PARAMS, 0);
    if (builtin == SpvBuiltInPrimitiveId)
        return stage_patch_index(b, false);
    if (builtin != SpvBuiltInInvocationId)
        return NULL;
    if (!shader->options->multi_patch_workgroup)
        return stage_parameter(b, SpvBuiltInLocalInvocationIndex);
    IrInst *thread = ir_extract(b, stage_parameter(b, SpvBuiltInGlobalInvocationId), 0);
    return stage_compute(b, thread, IR_MOD, ir_uint(shader, shader->stage->info.control_points));
}

static IrInst *evaluation_value(IrBuilder *b, uint32_t builtin) {
    Shader *shader = b->shader;
    const StagePlan *plan = shader->stage;
    if (builtin == SpvBuiltInPatchVertices) {
        if (!plan->in.type || plan->in.housing != STAGE_IN_CONTROL_POINTS)
            return ir_uint(shader, stage_control_points(shader));
        IrInst *points = ir_member(b, plan->patch_in.root, plan->patch_in.slots.count);
        return ir_metal(b, stage_uint(shader), METAL("uint($0.size())"), IR_ARGS(points));
    }
    if (plan->info.is_kernel && (builtin == SpvBuiltInPrimitiveId || builtin == SpvBuiltInTessCoord))
        return builtin == SpvBuiltInTessCoord ? stage_evaluation_coordinate(b) : stage_evaluation_patch(shader);
    if (builtin != SpvBuiltInTessCoord || plan->info.domain != SMELT_PATCH_QUAD)
        return NULL;
    /* Triangles need no flip: the host reverses their winding instead. */
    IrInst *position = stage_parameter(b, builtin), *u = ir_extract(b, position, 0), *v = ir_extract(b, position, 1);
    if (shader->options->tess_domain_origin_lower_left)
        v = stage_compute(b, ir_float(shader, v->type, 1), IR_SUB, v);
    return ir_construct(b, ir_basic(shader, IR_FLOAT, 3), IR_ARGS(u, v, ir_float(shader, v->type, 0)));
}

static IrInst *sample_position(IrBuilder *b) {
    return ir_metal(b, ir_basic(b->shader, IR_FLOAT, 2), METAL("get_sample_position($0)"),
                    IR_ARGS(stage_parameter(b, SpvBuiltInSampleId)));
}

/* In Vulkan the position moves to the sample in any shader that runs for each; in Direct3D only if it says `sample`. */
static bool is_position_per_sample(Shader *shader) {
    if (!shader->stage->info.per_sample || !spirv_is_from_bytecode(shader->module))
        return shader->stage->info.per_sample;
    list_for_each (IrInst *, item, &shader->variables)
        if ((*item)->variable->builtin == SpvBuiltInFragCoord)
            return spirv_has((*item)->variable->notes, SpvDecorationSample);
    return false;
}

/* Metal's position is always the pixel's center. */
static IrInst *fragment_position(IrBuilder *b) {
    Shader *shader = b->shader;
    IrInst *position = stage_parameter(b, SpvBuiltInFragCoord);
    bool per_sample = is_position_per_sample(shader), is_integer = ir_mode(shader, SpvExecutionModePixelCenterInteger);
    if (ir_mode(shader, SpvExecutionModeOriginLowerLeft))
        ir_warn(shader, "Metal's fragment position starts at the upper left, and the shader asks for the lower left");
    if (!per_sample && !is_integer)
        return position;
    IrInst *xy = ir_swizzle(b, position, "xy");
    xy = stage_compute(b, xy, IR_SUB, ir_float(shader, xy->type->scalar, per_sample && is_integer ? 1 : 0.5f));
    if (per_sample)
        xy = stage_compute(b, xy, IR_ADD, sample_position(b));
    return ir_construct(b, position->type, IR_ARGS(xy, ir_swizzle(b, position, "zw")));
}

static IrInst *fragment_value(IrBuilder *b, uint32_t builtin) {
    Shader *shader = b->shader;
    if (builtin == SpvBuiltInFragCoord)
        return fragment_position(b);
    if (builtin == SpvBuiltInSamplePosition)
        return sample_position(b);
    if (builtin == SPIRV_BUILTIN_TARGET_SAMPLES)
        return ir_metal(b, stage_uint(shader), METAL("get_num_samples()"), IR_NO_ARGS);
    if (builtin != SpvBuiltInSampleMask)
        return NULL;
    IrInst *mask = stage_parameter(b, builtin);
    if (shader->options->additional_fixed_sample_mask != UINT32_MAX)
        mask = stage_compute(b, mask, IR_AND, ir_uint(shader, shader->options->additional_fixed_sample_mask));
    if (shader->stage->info.per_sample && !spirv_is_from_bytecode(shader->module)) /* D3D gives the whole pixel's */
        mask = stage_compute(b, mask, IR_AND,
                             stage_compute(b, ir_uint(shader, 1), IR_SHL, stage_parameter(b, SpvBuiltInSampleId)));
    return mask;
}

static IrInst *dispatch_base(IrBuilder *b) {
    Shader *shader = b->shader;
    if (ir_has_version(shader, 12, 12))
        return stage_grid(b, STAGE_GRID_ORIGIN);
    const IrType *pointer = ir_pointer(shader, ir_basic(shader, IR_UINT, 3), IR_CONSTANT_SPACE, 0);
    IrInst *base = resource_aux_buffer(shader, SMELT_AUX_INDIRECT_PARAMS, pointer);
    base->name = "spvDispatchBase";
    return ir_load(b, base);
}

static IrInst *compute_value(IrBuilder *b, uint32_t builtin) {
    Shader *shader = b->shader;
    if (!shader->options->dispatch_base || !shader->workgroup_size ||
        (builtin != SpvBuiltInWorkgroupId && builtin != SpvBuiltInGlobalInvocationId))
        return NULL;
    IrInst *id = stage_parameter(b, builtin), *base = dispatch_base(b);
    if (builtin == SpvBuiltInGlobalInvocationId)
        base = stage_compute(b, base, IR_MUL, ir_convert(b, base->type, shader->workgroup_size));
    return stage_compute(b, id, IR_ADD, base);
}

static IrInst *common_value(IrBuilder *b, uint32_t builtin) {
    enum { QUAD_SIZE = 4 };
    Shader *shader = b->shader;
    const SmeltOptions *options = shader->options;
    bool is_emulated = options->emulate_subgroups;
    switch (builtin) {
    case SpvBuiltInDeviceIndex: return ir_uint(shader, options->device_index);
    case SpvBuiltInViewIndex: return view_index(b);
    case SpvBuiltInDrawIndex: return stage_buffer_word(b, SMELT_AUX_DRAW_ID, 0);
    case SpvBuiltInWorkgroupSize: return shader->workgroup_size;
    case SpvBuiltInSubgroupSize:
        if (is_emulated || options->fixed_subgroup_size)
            return ir_uint(shader, is_emulated ? 1 : options->fixed_subgroup_size);
        return options->ios && !options->ios_use_simdgroup_functions ? ir_uint(shader, QUAD_SIZE) : NULL;
    case SpvBuiltInSubgroupLocalInvocationId: return is_emulated ? ir_uint(shader, 0) : NULL;
    case SpvBuiltInSubgroupId: return is_emulated ? stage_parameter(b, SpvBuiltInLocalInvocationIndex) : NULL;
    case SpvBuiltInNumSubgroups: return is_emulated ? stage_thread_count(b) : NULL;
    default: return NULL;
    }
}

static IrInst *stage_value(IrBuilder *b, uint32_t builtin) {
    switch (b->shader->info.stage) {
    case SMELT_STAGE_VERTEX:
        return b->shader->stage->info.is_kernel || b->shader->stage->geometry ? vertex_kernel_value(b, builtin)
                                                                              : vertex_value(b, builtin);
    case SMELT_STAGE_TESS_CONTROL: return control_value(b, builtin);
    case SMELT_STAGE_TESS_EVALUATION: return evaluation_value(b, builtin);
    case SMELT_STAGE_GEOMETRY: return stage_geometry_value(b, builtin);
    case SMELT_STAGE_FRAGMENT: return fragment_value(b, builtin);
    case SMELT_STAGE_COMPUTE: return compute_value(b, builtin);
    default: return NULL;
    }
}

static IrInst *value_of(IrBuilder *b, uint32_t builtin) {
    if (builtin == SpvBuiltInVertexId || builtin == SpvBuiltInInstanceId)
        builtin = builtin == SpvBuiltInVertexId ? SpvBuiltInVertexIndex : SpvBuiltInInstanceIndex;
    IrInst *value = stage_value(b, builtin);
    if (!value)
        value = common_value(b, builtin);
    return value ? ir_resolve(value) : stage_parameter(b, builtin);
}

/* ---- Variables */

/* Front ends declare other signs and widths, fewer components, and an array for the sample mask. */
static IrInst *fit(IrBuilder *b, const IrInst *input, const IrType *type, IrInst *value) {
    static const char *const first_components[] = {"x", "xy", "xyz"};
    if (type->kind == IR_TYPE_ARRAY && type->count >= 1 && type->count <= 4) {
        IrInst *zero = ir_zero(b->shader, type->element),
               *words[] = {fit(b, input, type->element, value), zero, zero, zero};
        return ir_construct(b, type, type->count, words);
    }
    if (!ir_is_scalar_or_vector(type) || type->count > value->type->count)
        ir_invalid(b->shader, "the built-in %s has the wrong type", spirv_builtin_name(input->variable->builtin));
    if (type->count < value->type->count)
        value = ir_swizzle(b, value, first_components[type->count - 1]);
    return ir_convert(b, type, value);
}

static void provide(IrBuilder *b, IrInst *input) {
    Shader *shader = b->shader;
    shader->arena.failure->word_offset = input->word_offset;
    if (!input->name || !*input->name)
        input->name = ir_builtin_name(shader, input->variable->builtin);
    IrInst *value = fit(b, input, input->type->element, value_of(b, input->variable->builtin));
    IrInst *source = value->op == IR_LOAD ? ir_operand(value, 0) : NULL;
    if (source && source->op == IR_VARIABLE && source->type == input->type) {
        stage_name_parameter(shader, source, input->name);
        ir_remove(value);
        ir_replace(input, source);
        return;
    }
    ir_retype_root(shader, input, ir_pointer(shader, input->type->element, IR_THREAD, 0));
    input->variable->storage = SpvStorageClassPrivate;
    input->operand_count = 0;
    ir_store(b, input, value);
}

static bool is_system_value(const IrInst *inst) {
    return inst->op == IR_VARIABLE && inst->variable->storage == SpvStorageClassInput && inst->variable->used &&
           inst->variable->builtin != SMELT_NONE;
}

static bool has_sample_varying(const Shader *shader) {
    list_for_each (StageSlot *, slot, &shader->stage->in.slots) {
        uint32_t modifier = (*slot)->attribute.modifier;
        if ((*slot)->used &&
            (modifier == IR_MODIFIER_SAMPLE_PERSPECTIVE || modifier == IR_MODIFIER_SAMPLE_NO_PERSPECTIVE))
            return true;
    }
    return false;
}

void stage_system_values(Shader *shader) {
    SmeltStageInfo *info = &shader->stage->info;
    IrBuilder b = ir_at_start(shader, &shader->entry->body);
    /* It is enough that the entry point declares the sample's index or position. */
    if (stage_is(shader, SMELT_STAGE_FRAGMENT))
        ir_for_each (inst, &shader->globals->body)
            info->per_sample |= inst->op == IR_VARIABLE && (inst->variable->builtin == SpvBuiltInSampleId ||
                                                            inst->variable->builtin == SpvBuiltInSamplePosition);
    ir_for_each (inst, &shader->globals->body)
        if (is_system_value(inst))
            provide(&b, inst);
    /* Asking for the sample is what makes Metal shade each one. */
    if (info->per_sample && (shader->options->force_sample_rate_shading || !has_sample_varying(shader)))
        ir_remove(stage_parameter(&b, SpvBuiltInSampleId));
}
