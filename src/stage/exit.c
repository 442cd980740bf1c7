/* The last changes to a vertex or a fragment before it leaves the shader: what the options ask for, and the outputs
 * that smelt added. */
#include "stage/access.h"

static void map_depth_range(IrBuilder *b, IrInst *position) {
    IrInst *z = ir_part(b, position, 2), *depth = ir_load(b, z);
    IrInst *sum = stage_compute(b, depth, IR_ADD, ir_load(b, ir_part(b, position, 3)));
    ir_store(b, z, stage_compute(b, sum, IR_MUL, ir_float(b->shader, sum->type, 0.5f)));
}

static void reverse_depth(IrBuilder *b, IrInst *position) {
    Shader *shader = b->shader;
    const StageSlot *viewport = stage_find_builtin(&shader->stage->out, SpvBuiltInViewportIndex);
    if (!viewport)
        viewport = stage_find_builtin(&shader->stage->shared_out, SpvBuiltInViewportIndex);
    if (viewport && stage_is(shader, SMELT_STAGE_MESH))
        ir_unsupported(shader, "a mesh shader chooses its viewport for each primitive, so its vertices cannot follow "
                               "--msl-emulate-reversed-depth-viewport; invert the depth in the shader");
    IrInst *mask = stage_buffer_word(b, SMELT_AUX_REVERSED_DEPTH, 0);
    if (viewport)
        mask = stage_compute(b, mask, IR_SHR, ir_load(b, stage_member(b, viewport)));
    IrBuilder then = stage_when(b, stage_compute(b, mask, IR_AND, ir_uint(shader, 1)), IR_NE, ir_uint(shader, 0));
    IrInst *z = ir_part(&then, position, 2), *w = ir_load(&then, ir_part(&then, position, 3));
    ir_store(&then, z, stage_compute(&then, w, IR_SUB, ir_load(&then, z)));
}

static void finish_position(IrBuilder *b, const StageSlot *slot) {
    const SmeltOptions *options = b->shader->options;
    if (options->fixup_depth_convention)
        map_depth_range(b, stage_member(b, slot));
    if (options->emulate_reversed_depth_viewport)
        reverse_depth(b, stage_member(b, slot));
    if (options->flip_vertex_y) {
        IrInst *y = ir_part(b, stage_member(b, slot), 1);
        ir_store(b, y, ir_unary(b, IR_NEGATE, ir_load(b, y)));
    }
}

/* What to store in a slot, or null to leave it as it is. */
static IrInst *final_value(IrBuilder *b, const StageSlot *slot) {
    Shader *shader = b->shader;
    const SmeltOptions *options = shader->options;
    switch (slot->builtin) {
    case SpvBuiltInPointSize:
        return slot->node_count ? NULL : ir_constant(shader, slot->type, options->default_point_size);
    case SpvBuiltInClipDistance:
        if (slot->type->kind == IR_TYPE_ARRAY)
            return NULL;
        return ir_load(b,
                       ir_part(b, stage_member(b, stage_find_builtin(slot->record, slot->builtin)), slot->component));
    case SpvBuiltInLayer: {
        if (!stage_has_layered_views(shader) || !stage_is(shader, SMELT_STAGE_VERTEX))
            return NULL;
        IrInst *view = stage_system_value(b, SpvBuiltInViewIndex);
        return stage_compute(b, view, IR_SUB, stage_buffer_word(b, SMELT_AUX_VIEW_MASK, 0));
    }
    case SpvBuiltInFragDepth:
        if (slot->node_count)
            return NULL;
        return ir_extract(b, ir_load(b, ir_builtin_input(shader, SpvBuiltInFragCoord, ir_basic(shader, IR_FLOAT, 4))),
                          2);
    case SpvBuiltInSampleMask: {
        if (options->additional_fixed_sample_mask == UINT32_MAX)
            return NULL;
        IrInst *mask = ir_uint(shader, options->additional_fixed_sample_mask);
        return slot->node_count ? stage_compute(b, ir_load(b, stage_member(b, slot)), IR_AND, mask) : mask;
    }
    default: return NULL;
    }
}

void stage_finish_outputs(IrBuilder *b) {
    list_for_each (StageSlot *, slot, &b->shader->stage->out.slots) {
        IrInst *value = final_value(b, *slot);
        if (value)
            ir_store(b, stage_member(b, *slot), value);
        if ((*slot)->builtin == SpvBuiltInPosition)
            finish_position(b, *slot);
    }
}
