/* --robust-buffer-access. Every index is clamped to its array. A store or an atomic with an index outside is dropped,
 * and a load from outside a runtime array, which may be empty, gives zero.
 *
 *     data[i] = x;   ->   if (i < length) data[min(i, length - 1)] = x; */
#include "feature/passes.h"

typedef struct Guard {
    IrInst *is_inside;
    bool may_be_empty;
} Guard;

static IrInst *length_of(IrBuilder *b, IrInst *whole) {
    const IrType *uint = ir_basic(b->shader, IR_UINT, 1),
                 *type = whole->type->kind == IR_TYPE_POINTER ? whole->type->element : whole->type;
    if (type->length)
        return ir_convert(b, uint, type->length);
    if (type->count)
        return ir_uint(b->shader, type->count);
    /* Neither an unsized array of descriptors nor the target of a physical pointer has a known end. */
    IrInst *root = ir_path_root(whole);
    if (whole->op != IR_MEMBER || (root->op != IR_VARIABLE && (root->op != IR_PARAMETER || ir_is_physical(root->type))))
        return NULL;
    return ir_build(b, SpvOpArrayLength, uint, IR_ARGS(ir_operand(whole, 0), ir_uint(b->shader, whole->index)));
}

/* Returns whether the index was inside, or null if nothing need or can be done. */
static IrInst *clamp_index(Shader *shader, IrInst *inst) {
    IrBuilder b = ir_before(shader, inst);
    IrInst *index = ir_operand(inst, 1), *length = length_of(&b, ir_operand(inst, 0));
    if (!length || (index->op == IR_CONSTANT && length->op == IR_CONSTANT && index->bits < length->bits))
        return NULL;
    const IrType *type = ir_basic(shader, index->type->bits == 64 ? IR_ULONG : IR_UINT, 1);
    index = ir_convert(&b, type, index);
    length = ir_convert(&b, type, length);
    IrInst *last = length->op == IR_CONSTANT
                       ? ir_constant(shader, type, length->bits - 1)
                       : ir_metal(&b, type, METAL("(max($0, $1) - $1)"), IR_ARGS(length, ir_constant(shader, type, 1)));
    inst->operands[1] = ir_metal(&b, type, METAL("min($0, $1)"), IR_ARGS(index, last));
    return ir_binary(&b, ir_basic(shader, IR_BOOL, 1), index, IR_LT, length);
}

static void guard_step(Shader *shader, Map *guards, IrInst *step) {
    Guard *outer = map_get(guards, map_key(ir_operand(step, 0), 0)), *guard = outer;
    IrInst *is_inside = step->op == IR_ELEMENT ? clamp_index(shader, step) : NULL;
    if (is_inside) {
        IrBuilder b = ir_before(shader, step);
        guard = arena_new(&shader->arena, Guard);
        guard->is_inside =
            outer ? ir_binary(&b, is_inside->type, outer->is_inside, IR_LOGICAL_AND, is_inside) : is_inside;
        guard->may_be_empty = (outer && outer->may_be_empty) || !ir_operand(step, 0)->type->element->count;
    }
    if (guard)
        map_set(&shader->arena, guards, map_key(step, 0), guard);
}

static void guard_access(Shader *shader, IrInst *access, IrInst *is_inside) {
    IrBuilder b = ir_before(shader, access);
    bool has_result = access->type->kind != IR_TYPE_VOID;
    IrInst *result = has_result ? ir_local(&b, access->type, NULL, ir_zero(shader, access->type)) : NULL;
    IrBuilder inside = ir_at_end(shader, &ir_if(&b, is_inside)->regions[0]);
    IrInst *copy = ir_copy(shader, access);
    ir_insert(copy, inside.region, NULL);
    if (has_result)
        ir_store(&inside, result, copy);
    ir_replace(access, has_result ? ir_load(&b, result) : copy);
}

void feature_robust_access(Shader *shader) {
    Map guards = {0};
    for (IrFunction *function = shader->globals->next; function; function = function->next) {
        ir_for_each_deep (inst, function) {
            Guard *guard = inst->operand_count ? map_get(&guards, map_key(ir_operand(inst, 0), 0)) : NULL;
            bool is_atomic = inst->op < IR_GLSL && spirv_op_info(inst->op)->op_class == SPIRV_CLASS_ATOMIC;
            if (ir_is_path_step(inst))
                guard_step(shader, &guards, inst);
            else if (inst->op == IR_SUBSCRIPT)
                clamp_index(shader, inst);
            else if (guard && inst->op == IR_POINTER_CAST)
                map_set(&shader->arena, &guards, map_key(inst, 0), guard);
            else if (guard && (inst->op == IR_STORE || is_atomic || (inst->op == IR_LOAD && guard->may_be_empty)))
                guard_access(shader, inst, guard->is_inside);
        }
    }
}
