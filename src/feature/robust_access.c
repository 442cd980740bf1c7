/* --robust-buffer-access, for indices. Each is clamped to its array, vector or matrix. A store or an atomic with an
 * index outside is dropped, and such a load from a buffer gives zero.
 *
 *     weights[i] = x;   ->   if (i < 4) weights[min(i, 3)] = x;
 *
 * A runtime array has no length of its own: `buffer_ranges` checks it. */
#include "feature/guard.h"
#include "feature/passes.h"

/* Null if it is not known. */
static IrInst *length_of(IrBuilder *b, const IrInst *whole) {
    const IrType *type = whole->type->kind == IR_TYPE_POINTER ? whole->type->element : whole->type;
    if (type->kind == IR_TYPE_ARRAY && !type->count && resource_points_to_descriptors(whole->type))
        ir_warn(b->shader, "--robust-buffer-access cannot check an index into an unsized array of descriptors");
    if (type->length)
        return ir_convert(b, ir_basic(b->shader, IR_UINT, 1), type->length);
    return type->count ? ir_uint(b->shader, type->count) : NULL;
}

/* Returns whether the index was inside, or null if nothing need or can be done. */
static IrInst *clamp_index(Shader *shader, IrInst *inst) {
    IrBuilder b = ir_before(shader, inst);
    IrInst *index = ir_operand(inst, 1), *length = length_of(&b, ir_operand(inst, 0));
    if (!length || (index->op == IR_CONSTANT && length->op == IR_CONSTANT && index->bits < length->bits))
        return NULL;
    index = ir_saturate_to_uint(&b, index);
    IrInst *last = length->op == IR_CONSTANT ? ir_uint(shader, (uint32_t)length->bits - 1)
                                             : ir_metal(&b, index->type, METAL("(max($0, 1u) - 1u)"), IR_ARGS(length));
    inst->operands[1] = ir_metal(&b, index->type, METAL("min($0, $1)"), IR_ARGS(index, last));
    return ir_binary(&b, ir_basic(shader, IR_BOOL, 1), index, IR_LT, length);
}

/* `conditions` gives, for a pointer, whether all the indices that led to it were inside. */
static void check_step(Shader *shader, Map *conditions, IrInst *step) {
    IrInst *outer = map_get(conditions, map_key(ir_operand(step, 0), 0));
    IrInst *own = step->op == IR_ELEMENT ? clamp_index(shader, step) : NULL;
    IrBuilder b = ir_before(shader, step);
    if (own || outer)
        map_set(&shader->arena, conditions, map_key(step, 0),
                own && outer ? ir_binary(&b, own->type, outer, IR_LOGICAL_AND, own)
                : own        ? own
                             : outer);
}

static bool needs_guard(const IrInst *inst) {
    if (inst->op == IR_LOAD)
        return ir_is_in_buffer(ir_operand(inst, 0)->type);
    return inst->op == IR_STORE || ir_class(inst) == SPIRV_CLASS_ATOMIC;
}

void feature_robust_access(Shader *shader) {
    Map conditions = {0};
    for (IrFunction *function = shader->globals->next; function; function = function->next) {
        ir_for_each_deep (inst, function) {
            IrInst *is_inside = inst->operand_count ? map_get(&conditions, map_key(ir_operand(inst, 0), 0)) : NULL;
            if (ir_is_path_step(inst) || inst->op == IR_POINTER_CAST)
                check_step(shader, &conditions, inst);
            else if (inst->op == IR_SUBSCRIPT)
                clamp_index(shader, inst);
            else if (is_inside && needs_guard(inst))
                feature_guard(shader, inst, is_inside);
        }
    }
}
