/* --discard-as-demote. A discarded invocation goes on as a helper, so that its neighbours keep their derivatives.
 *
 *     if (c) { kill; } else { f(); }   ->   if (c) { demote; } f();
 *
 * SPIR-V does not say where a kill would go on. Here it takes the other way out of its branch, which defines every
 * value that later code uses. A kill inside a loop stays one, as it may be all that ends the loop. */
#include "tidy/passes.h"

static bool is_in_loop(const IrInst *inst) {
    while (inst && inst->op != IR_LOOP)
        inst = inst->region->owner;
    return inst != NULL;
}

static void go_on_with_other_arm(IrInst *branch, const IrRegion *arm) {
    IrRegion *other = &branch->regions[arm == &branch->regions[0]];
    while (other->last && ir_is_jump(other->last) && branch->next)
        ir_remove(branch->next);
    ir_splice(other, branch->region, branch->next);
}

/* Returns the instruction that stands in its place. */
static IrInst *demote(Shader *shader, IrInst *kill, const IrFunction *function) {
    IrInst *owner = kill->region->owner;
    if (owner ? owner->op != IR_IF : function == shader->entry)
        return kill;
    IrBuilder b = ir_before(shader, kill);
    IrInst *demotion = ir_build(&b, SpvOpDemoteToHelperInvocation, NULL, IR_NO_ARGS);
    while (demotion->next)
        ir_remove(demotion->next);
    b = ir_after(shader, demotion);
    if (owner)
        go_on_with_other_arm(owner, demotion->region);
    else if (function->return_type->kind != IR_TYPE_VOID)
        ir_return(&b, ir_zero(shader, function->return_type));
    return demotion;
}

void tidy_demotion(Shader *shader) {
    bool *is_called_in_loop = arena_array(&shader->arena, bool, shader->function_count);
    for (IrFunction *function = shader->entry; function; function = function->previous) {
        ir_for_each_deep (inst, function) {
            if (inst->op != IR_CALL && inst->op != SpvOpKill && inst->op != SpvOpTerminateInvocation)
                continue;
            bool repeats = is_called_in_loop[function->number] || is_in_loop(inst);
            if (inst->op == IR_CALL)
                is_called_in_loop[inst->callee->number] |= repeats;
            else if (!repeats)
                inst = demote(shader, inst, function);
        }
    }
}
