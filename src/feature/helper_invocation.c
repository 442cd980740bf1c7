/* Metal has no input for the HelperInvocation built-in, so each read of it becomes the instruction that asks the same.
 * The `discard` pass translates that.
 *
 *     load gl_HelperInvocation   ->   OpIsHelperInvocationEXT */
#include "feature/passes.h"
#include "ir/operands.h"

static bool is_helper_input(const IrInst *value) {
    return value->op == IR_VARIABLE && value->variable->builtin == SpvBuiltInHelperInvocation;
}

static void replace_loads(Shader *shader, IrFunction *function) {
    ir_for_each_deep (inst, function) {
        for (uint32_t i = 0; i < inst->operand_count; i++) {
            if (!is_helper_input(ir_operand(inst, i)))
                continue;
            IrBuilder b = ir_before(shader, inst);
            if (inst->op != IR_LOAD)
                ir_invalid(shader, "the HelperInvocation built-in can only be loaded");
            ir_replace_converted(&b, inst,
                                 ir_build(&b, SpvOpIsHelperInvocationEXT, ir_basic(shader, IR_BOOL, 1), 0, NULL));
        }
    }
}

void feature_helper_invocation(Shader *shader) {
    for (uint32_t i = shader->variables.count; i-- > 0;) {
        IrInst *variable = shader->variables.items[i];
        if (!is_helper_input(variable))
            continue;
        ir_forget_variable(shader, variable);
        ir_remove(variable);
    }
    ir_for_each_function (function, shader)
        replace_loads(shader, function);
}
