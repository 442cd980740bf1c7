/* Numbers the instructions in tree order, and counts how each variable is used. It changes no instruction.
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

static void note_use(IrInst *user, uint32_t index, IrInst *pointer) {
    const IrInst *root = ir_path_root(pointer);
    VariableUses *uses = tidy_uses_of(root);
    if (!uses)
        return;
    if (index > 0 || (user->op != IR_LOAD && user->op != IR_STORE)) {
        uses->escapes++;
        return;
    }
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

void tidy_variable_uses(Shader *shader) {
    uint32_t position = 0;
    ir_for_each_function (function, shader) {
        ir_for_each_deep (inst, function) {
            inst->position = position++;
            if (inst->op == IR_VARIABLE && ir_is_private_storage(inst->variable->storage))
                inst->variable->uses = arena_new(&shader->arena, VariableUses);
            if (ir_is_path_step(inst) || ir_is_arithmetic(inst))
                continue;
            for (uint32_t i = 0; i < inst->operand_count; i++)
                if (ir_operand(inst, i)->type->kind == IR_TYPE_POINTER)
                    note_use(inst, i, inst->operands[i]);
        }
    }
}
