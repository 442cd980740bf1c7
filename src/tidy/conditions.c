/* Front ends spell &&, || and ?: as a branch and a phi. Where both sides are safe to evaluate early, this turns them
 * back:
 *
 *     bool t; if (a) { t = x < y; } else { t = a; }   ->   a && x < y */
#include "tidy/passes.h"
#include "tidy/variable_uses.h"

static bool is_always_valid(IrInst *pointer) {
    for (; ir_is_path_step(pointer); pointer = ir_operand(pointer, 0))
        if (pointer->op == IR_ELEMENT && (ir_operand(pointer, 1)->op != IR_CONSTANT ||
                                          ir_operand(pointer, 1)->bits >= ir_operand(pointer, 0)->type->element->count))
            return false;
    return (pointer->op == IR_VARIABLE || pointer->op == IR_PARAMETER) && pointer->type->space != IR_DEVICE &&
           pointer->type->space != IR_THREADGROUP;
}

static bool is_harmless(IrInst *inst) {
    switch (inst->op) {
    case IR_LOAD: return !(inst->flags & IR_PINNED) && is_always_valid(ir_operand(inst, 0));
    case IR_MEMBER:
    case IR_ELEMENT:
    case IR_CONSTRUCT:
    case IR_EXTRACT:
    case IR_SWIZZLE:
    case SpvOpFNegate:
    case SpvOpFAdd:
    case SpvOpFSub:
    case SpvOpFMul:
    case SpvOpFDiv:
    case SpvOpDot:
    case SpvOpBitwiseAnd:
    case IR_GLSL + GlslFAbs:
    case IR_GLSL + GlslLength: return true;
    default: return inst->op < IR_GLSL && spirv_op_info(inst->op)->op_class == SPIRV_CLASS_RELATIONAL_AND_LOGICAL;
    }
}

static bool is_harmless_arm(const IrRegion *arm) {
    for (IrInst *inst = arm->first; inst != arm->last; inst = inst->next)
        if (!is_harmless(inst))
            return false;
    return true;
}

static IrInst *choice(IrBuilder *b, IrInst *condition, IrInst *if_true, IrInst *if_false) {
    if (condition == if_false)
        return ir_build(b, SpvOpLogicalAnd, condition->type, IR_ARGS(condition, if_true));
    if (condition->op == SpvOpLogicalNot && ir_operand(condition, 0) == if_false)
        return ir_build(b, SpvOpLogicalOr, condition->type, IR_ARGS(if_false, if_true));
    return ir_build(b, SpvOpSelect, if_true->type, IR_ARGS(condition, if_true, if_false));
}

static void lower_branch(Shader *shader, IrInst *branch) {
    IrInst *stores[2] = {branch->regions[0].last, branch->regions[1].last}, *result = branch->next;
    if (!result || result->op != IR_LOAD)
        return;
    IrInst *variable = ir_operand(result, 0);
    const VariableUses *uses = tidy_uses_of(variable);
    if (!uses || variable->variable->storage != SpvStorageClassFunction || uses->stores != 2 || uses->loads != 1 ||
        uses->escapes)
        return;
    for (uint32_t i = 0; i < 2; i++)
        if (!stores[i] || stores[i]->op != IR_STORE || ir_operand(stores[i], 0) != variable)
            return;
    variable->flags |= IR_PHI; /* as good as one: it carries nothing from one pass of a loop to the next */
    if (!ir_is_scalar_or_vector(result->type) || !is_harmless_arm(&branch->regions[0]) ||
        !is_harmless_arm(&branch->regions[1]))
        return;
    for (uint32_t i = 0; i < 2; i++) {
        ir_remove(stores[i]);
        ir_splice(&branch->regions[i], branch->region, branch);
    }
    IrBuilder b = ir_before(shader, branch);
    IrInst *value = choice(&b, ir_operand(branch, 0), ir_operand(stores[0], 1), ir_operand(stores[1], 1));
    value->name = variable->name;
    value->flags |= result->flags & IR_RELAXED;
    ir_replace(result, value);
    ir_remove(branch);
}

void tidy_conditions(Shader *shader) {
    list_for_each (IrInst *, inst, &shader->control_flow)
        if ((*inst)->op == IR_IF)
            lower_branch(shader, *inst);
}
