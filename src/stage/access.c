/* Builds the reads and writes of slots and holders. */
#include "stage/access.h"

/* Points to the first record of this patch, and is a local variable of each function that uses it. */
static IrInst *patch_records(Shader *shader, const StageRecord *record) {
    static const char *const names[2][2] = {{"gl_in", "gl_out"}, {"patchIn", "patchOut"}};
    IrBuilder b = ir_at_end(shader, &shader->globals->body);
    bool is_factors = record == &shader->stage->factors, is_per_vertex = record->rate == SMELT_RATE_VERTEX;
    IrInst *index = stage_patch_index(&b, record->is_output && !is_factors);
    if (is_per_vertex) {
        IrInst *count = record->is_output || stage_is(shader, SMELT_STAGE_TESS_EVALUATION)
                            ? ir_uint(shader, stage_control_points(shader))
                            : stage_buffer_word(&b, SMELT_AUX_INDIRECT_PARAMS, 0);
        index = stage_compute(&b, index, IR_MUL, count);
    }
    IrInst *first = ir_offset(&b, ir_load(&b, record->root), index, 0);
    ir_give_name(first, is_factors ? "factors" : names[!is_per_vertex][record->is_output]);
    return first;
}

static IrInst *record_pointer(IrBuilder *b, StageRecord *record, IrInst *vertex) {
    if (record->housing == STAGE_IN_THREAD)
        return record->root;
    if (record->housing == STAGE_IN_THREADGROUP)
        return ir_element(b, record->root, vertex);
    if (record->housing == STAGE_IN_PRIMITIVE)
        return ir_element(b, record->root, ir_load(b, ir_element(b, record->corners, vertex)));
    if (!record->in_patch)
        record->in_patch = patch_records(b->shader, record);
    return record->rate == SMELT_RATE_VERTEX ? ir_offset(b, record->in_patch, vertex, 0) : record->in_patch;
}

IrInst *stage_member_at(IrBuilder *b, const StageSlot *slot, IrInst *vertex) {
    return ir_member(b, record_pointer(b, slot->record, vertex), slot->member);
}

/* The slot's member, or in an array the leaf's element. */
static IrInst *leaf_member(IrBuilder *b, const StageNode *leaf, IrInst *vertex) {
    const StageSlot *slot = leaf->slot;
    IrInst *member = stage_member_at(b, slot, vertex);
    return slot->type->kind == IR_TYPE_ARRAY && !leaf->parts ? ir_part(b, member, leaf->component) : member;
}

static IrInst *holder_pointer(IrBuilder *b, const StageNode *node, IrInst *vertex) {
    Shader *shader = b->shader;
    IrInst *pointer = node->holder;
    uint32_t patches = shader->stage->info.max_patches_per_threadgroup;
    if (pointer->type->space == IR_THREADGROUP && patches > 1)
        pointer =
            ir_element(b, pointer, stage_compute(b, stage_patch_index(b, true), IR_MOD, ir_uint(shader, patches)));
    return vertex ? ir_element(b, pointer, vertex) : pointer;
}

IrInst *stage_pointer(IrBuilder *b, const StageNode *node, IrInst *vertex) {
    if (node->holder)
        return holder_pointer(b, node, vertex);
    const StageSlot *slot = node->slot;
    if (!slot || slot->traits & STAGE_OPAQUE || slot->record->housing == STAGE_IN_CONTROL_POINTS)
        return NULL;
    const IrType *stored = slot->type->kind == IR_TYPE_ARRAY && !node->parts ? slot->type->element : slot->type;
    return stored == node->type ? leaf_member(b, node, vertex) : NULL;
}

static IrInst *interpolate(IrBuilder *b, const StageSlot *slot, const IrInst *interpolation) {
    Shader *shader = b->shader;
    IrInst *interpolant = stage_member(b, slot);
    uint32_t place = interpolation                   ? interpolation->op - (uint32_t)IR_GLSL
                     : slot->traits & STAGE_SAMPLE   ? GlslInterpolateAtSample
                     : slot->traits & STAGE_CENTROID ? GlslInterpolateAtCentroid
                                                     : 0;
    if (place == GlslInterpolateAtSample) {
        IrInst *sample = interpolation ? ir_convert(b, stage_uint(shader), ir_operand(interpolation, 1))
                                       : stage_system_value(b, SpvBuiltInSampleId);
        return ir_metal(b, slot->type, METAL("$0.interpolate_at_sample($1)", .effects = IR_READS_LANES),
                        IR_ARGS(interpolant, sample));
    }
    if (place == GlslInterpolateAtOffset && interpolation) {
        /* SPIR-V measures from the pixel's center, and Metal from its corner. */
        const IrType *float2 = ir_basic(shader, IR_FLOAT, 2);
        IrInst *offset = stage_compute(b, ir_convert(b, float2, ir_operand(interpolation, 1)), IR_ADD,
                                       ir_float(shader, float2->scalar, 0.5f));
        return ir_metal(b, slot->type, METAL("$0.interpolate_at_offset($1)", .effects = IR_READS_LANES),
                        IR_ARGS(interpolant, offset));
    }
    return ir_metal(
        b, slot->type,
        METAL(place ? "$0.interpolate_at_centroid()" : "$0.interpolate_at_center()", .effects = IR_READS_LANES),
        IR_ARGS(interpolant));
}

static IrInst *read_control_point(IrBuilder *b, const StageSlot *slot, IrInst *vertex) {
    const StageRecord *patch = &b->shader->stage->patch_in;
    IrInst *points = ir_member(b, patch->root, patch->slots.count);
    return ir_extract(b, ir_metal(b, slot->record->type, METAL("$0[$1]"), IR_ARGS(points, vertex)), slot->member);
}

/* Metal names the three vertices. */
static IrInst *read_corner(IrBuilder *b, const StageSlot *slot, IrInst *vertex, uint32_t corner) {
    static const char *const calls[] = {"$0.get(vertex_index::first)", "$0.get(vertex_index::second)",
                                        "$0.get(vertex_index::third)"};
    if (vertex->op == IR_CONSTANT)
        corner = (uint32_t)(vertex->bits % COUNT_OF(calls));
    IrInst *value = ir_metal(b, slot->type, METAL(calls[corner]), IR_ARGS(stage_member(b, slot)));
    if (vertex->op == IR_CONSTANT || corner + 1 == COUNT_OF(calls))
        return value;
    IrInst *is_this =
        ir_binary(b, ir_basic(b->shader, IR_BOOL, 1), vertex, IR_EQ, ir_constant(b->shader, vertex->type, corner));
    return ir_ternary(b, is_this, value, read_corner(b, slot, vertex, corner + 1));
}

IrInst *stage_read_leaf(IrBuilder *b, const StageNode *leaf, IrInst *vertex, const IrInst *interpolation) {
    const StageSlot *slot = leaf->slot;
    if (!slot)
        return ir_zero(b->shader, leaf->type);
    IrInst *value = slot->traits & STAGE_INTERPOLANT                   ? interpolate(b, slot, interpolation)
                    : slot->traits & STAGE_UNINTERPOLATED              ? read_corner(b, slot, vertex, 0)
                    : slot->record->housing == STAGE_IN_CONTROL_POINTS ? read_control_point(b, slot, vertex)
                                                                       : ir_load(b, leaf_member(b, leaf, vertex));
    const IrType *carrier = stage_carrier(b->shader, leaf->type);
    if (value->type->count != carrier->count) {
        static const char letters[] = "xyzw";
        char components[sizeof letters] = {0};
        memcpy(components, letters + leaf->component - slot->component, carrier->count);
        value = ir_swizzle(b, value, components);
    }
    return ir_bitcast(b, leaf->type, ir_convert(b, carrier, value));
}

void stage_write_component(IrBuilder *b, const StageNode *leaf, IrInst *vertex, uint32_t index, IrInst *value) {
    IrInst *component = ir_part(b, leaf_member(b, leaf, vertex), leaf->component - leaf->slot->component + index);
    ir_store(b, component, ir_convert(b, component->type->element, value));
}

void stage_write_leaf(IrBuilder *b, const StageNode *leaf, IrInst *vertex, IrInst *value) {
    Shader *shader = b->shader;
    const StageSlot *slot = leaf->slot;
    if (!slot)
        return;
    IrInst *member = leaf_member(b, leaf, vertex);
    const IrType *stored = member->type->element;
    value = ir_bitcast(b, stage_carrier(shader, value->type), value);
    uint32_t count = value->type->count;
    value = ir_convert(b, ir_vector(shader, stored->scalar, count), value);
    if (count == stored->count) {
        ir_store(b, member, value);
    } else if (slot->node_count == 1 && leaf->component == slot->component) {
        IrInst *zero = ir_zero(shader, stored->scalar), *parts[] = {value, zero, zero, zero};
        ir_store(b, member, ir_construct(b, stored, 1 + stored->count - count, parts));
    } else {
        for (uint32_t i = 0; i < count; i++)
            ir_store(b, ir_part(b, member, leaf->component - slot->component + i),
                     count > 1 ? ir_extract(b, value, i) : value);
    }
}

static void copy(IrBuilder *b, const StageNode *node, IrInst *memory, bool is_output) {
    bool is_system_value = node->holder && node->holder->variable->storage == SpvStorageClassInput;
    IrInst *whole = is_system_value                   ? node->holder
                    : node->slot && node->slot->whole ? stage_member(b, node->slot)
                                                      : NULL;
    if (whole)
        ir_store(b, is_output ? whole : memory, ir_load(b, is_output ? memory : whole));
    else if (node->parts)
        for (uint32_t i = 0; i < ir_part_count(node->type); i++)
            copy(b, &node->parts[i], ir_part(b, memory, i), is_output);
    else if (node->slot && is_output)
        stage_write_leaf(b, node, NULL, ir_load(b, memory));
    else if (node->slot)
        ir_store(b, memory, stage_read_leaf(b, node, NULL, NULL));
}

void stage_copy_holders(IrBuilder *b, const StageVariable *variable, const StageNode *node, IrInst *vertex) {
    if (node->holder && !node->is_private && node->holder->variable->storage != SpvStorageClassInput)
        copy(b, node, holder_pointer(b, node, vertex), variable->is_output);
    for (uint32_t i = 0; !node->holder && node->parts && i < ir_part_count(node->type); i++)
        stage_copy_holders(b, variable, &node->parts[i], vertex);
}

void stage_copy_variables(IrBuilder *b, bool outward) {
    if (!b->shader->stage->has_holders)
        return;
    list_for_each (StageVariable *, variable, &b->shader->stage->variables)
        if ((*variable)->is_output == outward && !(*variable)->array)
            stage_copy_holders(b, *variable, &(*variable)->root, NULL);
}
