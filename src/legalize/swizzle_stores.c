/* Puts back together what front ends store one component at a time. Only a thread's own memory allows it:
 *
 *     v.x = t.x; v.y = t.y; v.z = t.z;   ->   v.xyz = t; */
#include "legalize/passes.h"

/* Whether the instruction stores part `index` of some vector to a constant component of a vector. */
static bool stores_component(const IrInst *inst, uint32_t index) {
    if (!inst || inst->op != IR_STORE)
        return false;
    const IrInst *pointer = ir_operand(inst, 0), *value = ir_operand(inst, 1);
    if (value->op != IR_EXTRACT || value->index != index || pointer->op != IR_ELEMENT ||
        pointer->type->space != IR_THREAD)
        return false;
    const IrType *target = ir_stored_type(ir_operand(pointer, 0)->type);
    return ir_operand(value, 0)->type->kind == IR_TYPE_VECTOR && target->kind == IR_TYPE_VECTOR && !target->packed &&
           ir_operand(pointer, 1)->op == IR_CONSTANT && ir_operand(pointer, 1)->bits < target->count;
}

static bool is_same_path(const IrInst *a, const IrInst *b) {
    for (; a != b; a = ir_operand(a, 0), b = ir_operand(b, 0))
        if (a->op != b->op || !ir_is_path_step(a) || a->index != b->index ||
            (a->op == IR_ELEMENT && ir_operand(a, 1) != ir_operand(b, 1)))
            return false;
    return true;
}

static IrInst *next_statement(IrInst *inst) {
    do
        inst = inst->next;
    while (inst && (ir_is_path_step(inst) || inst->op == IR_EXTRACT));
    return inst;
}

static void merge_from(Shader *shader, IrInst *first) {
    IrInst *target = ir_operand(ir_operand(first, 0), 0), *source = ir_operand(ir_operand(first, 1), 0), *stores[4];
    char letters[5] = "";
    for (uint32_t i = 0; i < source->type->count; i++) {
        IrInst *store = stores[i] = i ? next_statement(stores[i - 1]) : first;
        if (!stores_component(store, i) || ir_operand(ir_operand(store, 1), 0) != source ||
            !is_same_path(ir_operand(ir_operand(store, 0), 0), target))
            return;
        char letter = "xyzw"[ir_operand(ir_operand(store, 0), 1)->bits];
        if (strchr(letters, letter))
            return;
        letters[i] = letter;
    }
    IrBuilder b = ir_before(shader, first);
    ir_metal(&b, NULL, METAL(arena_format(&shader->arena, "$0.%s = $1", letters), .effects = IR_WRITES_THREAD),
             IR_ARGS(target, source));
    for (uint32_t i = source->type->count; i-- > 0;)
        ir_remove(stores[i]);
}

void legalize_swizzle_stores(Shader *shader) {
    ir_for_each_function (function, shader)
        ir_for_each_deep (inst, function)
            if (inst->op == IR_STORE && stores_component(inst, 0))
                merge_from(shader, inst);
}
