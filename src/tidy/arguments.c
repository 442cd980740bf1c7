/* glslang passes every argument through a variable of its own. Where all callers do, a copy says the same:
 *
 *     float param = x; f(param);   ->   f(x);        with f(float) in place of f(thread float&) */
#include "tidy/passes.h"
#include "tidy/variable_uses.h"

/* The store that fills a variable made only for this call, or null.  */
static IrInst *filling_store(const IrInst *call, const IrInst *argument) {
    const VariableUses *uses = tidy_uses_of(argument);
    if (!uses || argument->variable->storage != SpvStorageClassFunction || uses->loads || uses->stores != 1 ||
        uses->escapes != 1)
        return NULL;
    IrInst *store = uses->first_store;
    const IrType *type = ir_innermost(argument->type->element);
    bool is_plain_data = !ir_is_handle(type) && type->kind != IR_TYPE_POINTER;
    return is_plain_data && ir_operand(store, 0) == argument && store->region == call->region &&
                   store->position < call->position
               ? store
               : NULL;
}

static void rule_out_references(const IrInst *call) {
    for (uint32_t i = 0; i < call->operand_count; i++)
        if (!filling_store(call, ir_operand(call, i)))
            call->callee->parameters.items[i]->flags &= (uint16_t)~IR_BY_VALUE;
}

static void pass_copies(IrInst *call) {
    for (uint32_t i = 0; i < call->operand_count; i++) {
        if (!(call->callee->parameters.items[i]->flags & IR_BY_VALUE))
            continue;
        IrInst *variable = ir_operand(call, i), *store = filling_store(call, variable);
        call->operands[i] = ir_operand(store, 1);
        ir_remove(store);
        ir_remove(variable);
    }
}

void tidy_arguments(Shader *shader) {
    ir_for_each_function (function, shader)
        list_for_each (IrInst *, parameter, &function->parameters)
            if ((*parameter)->type->kind == IR_TYPE_POINTER)
                (*parameter)->flags |= IR_BY_VALUE;
    list_for_each (IrInst *, inst, &shader->control_flow)
        if ((*inst)->op == IR_CALL)
            rule_out_references(*inst);
    list_for_each (IrInst *, inst, &shader->control_flow)
        if ((*inst)->op == IR_CALL)
            pass_copies(*inst);
}
