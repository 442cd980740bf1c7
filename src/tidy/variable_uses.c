/* Numbers the instructions in tree order, counts how each variable is used, and lists the control flow, which spares
 * the next passes a walk. It changes no instruction.
 *
 *     int i = 0; i = i + 1; f(i);   ->   i: 1 load, 2 stores, 1 escape */
#include "tidy/variable_uses.h"
#include "tidy/passes.h"

/* Whether `earlier` has run whenever `inst`, which comes later in tree order, does. */
static bool has_always_run(const IrInst *earlier, const IrInst *inst) {
    while (inst && inst->region != earlier->region)
        inst = inst->region->owner;
    return inst != NULL;
}

static void note_access(IrInst *user, IrInst *pointer) {
    const IrInst *root = ir_path_root(pointer);
    VariableUses *uses = tidy_uses_of(root);
    if (!uses)
        return;
    uses->array_copies += pointer->type->element->kind == IR_TYPE_ARRAY;
    if (user->op == IR_LOAD) {
        uses->loads++;
        if (root->type->element->kind == IR_TYPE_ARRAY && !uses->may_be_read_first)
            uses->may_be_read_first = !uses->first_store || !has_always_run(uses->first_store, user);
        return;
    }
    if (uses->stores++ == 0)
        uses->first_store = user;
    uses->last_store = user;
}

static inline void note_escapes(const IrInst *user, uint32_t first_operand) {
    for (uint32_t i = first_operand; i < user->operand_count; i++) {
        IrInst *operand = ir_operand(user, i);
        VariableUses *uses = operand->type->kind == IR_TYPE_POINTER ? tidy_uses_of(ir_path_root(operand)) : NULL;
        if (uses)
            uses->escapes++;
    }
}

static void visit(Shader *shader, IrInst *inst) {
    if (inst->op == IR_LOAD || inst->op == IR_STORE) {
        note_access(inst, ir_operand(inst, 0));
        note_escapes(inst, 1);
    } else if (!ir_is_plain_work(inst)) {
        if (inst->op == IR_VARIABLE && ir_is_private_storage(inst->variable->storage))
            inst->variable->uses = arena_new(&shader->arena, VariableUses);
        else if (inst->op >= IR_CALL && inst->op <= IR_CONTINUE)
            list_push(&shader->arena, &shader->control_flow, inst);
        note_escapes(inst, 0);
    }
}

void tidy_variable_uses(Shader *shader) {
    uint32_t position = 0;
    ir_for_each_function (function, shader) {
        ir_for_each_deep (inst, function) {
            inst->position = position++;
            visit(shader, inst);
        }
    }
}
