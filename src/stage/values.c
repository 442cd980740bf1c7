/* The variables, buffers and values that several stage passes need. */
#include "stage/geometry/geometry.h"

IrInst *stage_add_shared(Shader *shader, const IrType *type, const char *name) {
    const IrLayout *layout = ir_threadgroup_layout(shader, type);
    IrInst *variable = ir_add_global(shader,
                                     layout ? ir_pointer_to_layout(shader, layout, IR_THREADGROUP, 0)
                                            : ir_pointer(shader, type, IR_THREADGROUP, 0),
                                     name);
    variable->variable->storage = SpvStorageClassWorkgroup;
    return variable;
}

IrInst *stage_add_object(Shader *shader, const IrType *type, const char *name) {
    IrInst *object = ir_add_global(shader, ir_pointer(shader, type, IR_THREAD, 0), name);
    object->variable->home = IR_HOME_PARAMETER;
    object->flags |= IR_KEEP;
    return object;
}

IrInst *stage_buffer(Shader *shader, SmeltAuxKind kind, const IrType *element, IrSpace space, uint32_t qualifiers) {
    return resource_aux_buffer(shader, kind,
                               ir_pointer(shader, ir_array(shader, element, 0, IR_ARRAY_PLAIN), space, qualifiers));
}

IrInst *stage_buffer_word(IrBuilder *b, SmeltAuxKind kind, uint32_t index) {
    return ir_load(b, ir_part(b, stage_buffer(b->shader, kind, stage_uint(b->shader), IR_CONSTANT_SPACE, 0), index));
}

IrInst *stage_system_value(IrBuilder *b, SpvBuiltIn builtin) {
    return ir_load(b, ir_builtin_input(b->shader, builtin, stage_uint(b->shader)));
}

IrInst *stage_barrier(IrBuilder *b) {
    return ir_metal(b, NULL,
                    METAL(stage_is(b->shader, SMELT_STAGE_TESS_CONTROL)
                              ? "threadgroup_barrier(mem_flags::mem_device | mem_flags::mem_threadgroup)"
                              : "threadgroup_barrier(mem_flags::mem_threadgroup)",
                          .effects = IR_READS_ANY | (IR_WRITES_ANY & ~IR_WRITES_THREAD)),
                    IR_NO_ARGS);
}

IrInst *stage_indexed_vertex(IrBuilder *b, IrInst *place) {
    Shader *shader = b->shader;
    uint32_t index_type = shader->options->vertex_index_type;
    if (index_type == SMELT_INDEX_TYPE_NONE)
        return place;
    const IrType *type = ir_basic(shader, index_type == SMELT_INDEX_TYPE_UINT16 ? IR_USHORT : IR_UINT, 1);
    IrInst *indices = stage_buffer(shader, SMELT_AUX_INDICES, type, IR_DEVICE, IR_CONST);
    return ir_convert(b, stage_uint(shader), ir_load(b, ir_element(b, indices, place)));
}

IrInst *stage_thread_count(IrBuilder *b) {
    Shader *shader = b->shader;
    if (!shader->workgroup_size)
        ir_invalid(shader, "the entry point has no workgroup size");
    IrInst *size = ir_resolve(shader->workgroup_size), *count = NULL;
    uint32_t known = 1;
    for (uint32_t axis = 0; axis < 3; axis++) {
        IrInst *length = ir_convert(b, stage_uint(shader), ir_extract(b, size, axis));
        if (length->op == IR_CONSTANT)
            known *= (uint32_t)length->bits;
        else
            count = count ? stage_compute(b, count, IR_MUL, length) : length;
    }
    if (!count)
        return ir_uint(shader, known);
    return known == 1 ? count : stage_compute(b, count, IR_MUL, ir_uint(shader, known));
}

uint32_t stage_control_points(Shader *shader) {
    SmeltStageInfo *info = &shader->stage->info;
    if (!info->control_points) {
        info->control_points = info->domain == SMELT_PATCH_QUAD ? 4 : 3;
        ir_warn(shader,
                "the shader does not say how many control points a patch has, so smelt takes %u; pass "
                "--msl-patch-control-points",
                info->control_points);
    }
    return info->control_points;
}

IrInst *stage_patch_index(IrBuilder *b, bool for_writing) {
    Shader *shader = b->shader;
    if (stage_is_evaluation_kernel(shader))
        return stage_evaluation_patch(shader);
    if (stage_is(shader, SMELT_STAGE_TESS_EVALUATION))
        return stage_parameter(b, SpvBuiltInPrimitiveId);
    if (!shader->options->multi_patch_workgroup)
        return ir_extract(b, stage_parameter(b, SpvBuiltInWorkgroupId), 0);
    IrInst *thread = ir_extract(b, stage_parameter(b, SpvBuiltInGlobalInvocationId), 0);
    IrInst *patch = stage_compute(b, thread, IR_DIV, ir_uint(shader, shader->stage->info.control_points));
    if (for_writing || !shader->stage->runs_surplus_threads)
        return patch;
    IrInst *last = stage_compute(b, stage_buffer_word(b, SMELT_AUX_INDIRECT_PARAMS, 1), IR_SUB, ir_uint(shader, 1));
    return ir_metal(b, patch->type, METAL("min($0, $1)"), IR_ARGS(patch, last));
}
