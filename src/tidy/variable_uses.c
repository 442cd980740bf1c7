#include "tidy/variable_uses.h"

static void note_use(IrInst *user, uint32_t index, IrInst *pointer) {
    VariableUses *uses = tidy_uses_of(ir_path_root(pointer));
    if (!uses)
        return;
    if (index > 0 || (user->op != IR_LOAD && user->op != IR_STORE)) {
        uses->escapes++;
        return;
    }
    uses->array_copies += pointer->type->element->kind == IR_TYPE_ARRAY;
    if (user->op == IR_LOAD) {
        uses->loads++;
        return;
    }
    if (uses->stores++ == 0)
        uses->first_store = user;
    uses->last_store = user;
}

void tidy_variable_uses(Shader *shader) {
    if (!ir_has_branches(shader) && !ir_uses(shader, IR_CALL) && !shader->has_private_arrays)
        return;
    ir_for_each_function (function, shader) {
        ir_for_each_deep (inst, function) {
            if (inst->op == IR_VARIABLE && ir_is_private_storage(inst->variable->storage))
                inst->variable->uses = arena_new(&shader->arena, VariableUses);
            for (uint32_t i = ir_is_path_step(inst); i < inst->operand_count; i++)
                if (ir_operand(inst, i)->type->kind == IR_TYPE_POINTER)
                    note_use(inst, i, inst->operands[i]);
        }
    }
}
