/* Recognises values that are the same in all lanes: what is computed from constants, uniform buffers, push constants
 * and the subgroup's size. It does not look into variables, and to answer "no" is always safe. */
#include "feature/subgroup/subgroup.h"

/* Whether its result depends on nothing but its operands. */
static bool follows_from_operands(const IrInst *inst) {
    SpirvClass op_class = ir_class(inst);
    return op_class == SPIRV_CLASS_ARITHMETIC || op_class == SPIRV_CLASS_BIT || op_class == SPIRV_CLASS_CONVERSION ||
           ir_is_path_step(inst) || inst->op == IR_LOAD || inst->op == IR_CONSTRUCT || inst->op == IR_EXTRACT;
}

static bool is_uniform(const Shader *shader, const IrInst *value, uint32_t *steps_left) {
    if (value->op == IR_VARIABLE)
        return value->type->space == IR_CONSTANT_SPACE || value->variable->builtin == SpvBuiltInSubgroupSize;
    if (ir_is_constant(value) || (value->region == &shader->globals->body && value->type->kind != IR_TYPE_POINTER))
        return true;
    if (!*steps_left || !follows_from_operands(value))
        return false;
    --*steps_left;
    for (uint32_t i = 0; i < value->operand_count; i++)
        if (!is_uniform(shader, ir_operand(value, i), steps_left))
            return false;
    return true;
}

bool subgroup_is_uniform(const Shader *shader, const IrInst *value) {
    enum { MOST_STEPS = 16 };
    return is_uniform(shader, value, &(uint32_t){MOST_STEPS});
}
