/* A return becomes a jump out of a block, unless it is the only one and comes last:
 *
 *     x = f(a);   ->   do { if (a) { result = 1; break; } result = 2; } while (false); x = result; */
#include "resource/inline.h"

static uint32_t nesting_of(const IrInst *inst) {
    uint32_t depth = 0;
    for (; inst; inst = inst->region->owner)
        depth++;
    return depth;
}

static void check_nesting(Shader *shader, const IrInst *call) {
    uint32_t outer = nesting_of(call);
    ir_for_each_deep (inst, call->callee)
        if (inst->region_count && outer + nesting_of(inst) > IR_MAX_NESTING)
            ir_over_limit(shader, "this call must be inlined, and would nest more than %u deep", IR_MAX_NESTING);
}

static void bind_parameters(IrBuilder *b, const IrInst *call, const IrFunction *copy) {
    list_for_each (IrInst *, parameter, &copy->parameters) {
        IrInst *value = ir_operand(call, (*parameter)->index);
        if ((*parameter)->flags & IR_BY_VALUE) {
            IrInst *variable = ir_local(b, value->type, (*parameter)->name, NULL);
            ir_store(b, variable, value);
            value = variable;
        }
        (*parameter)->replaced_by = value;
    }
}

static bool returns_only_at_end(const IrFunction *function) {
    ir_for_each_deep (inst, function)
        if (ir_is_jump(inst) && inst->op >= IR_RETURN && (inst != function->body.last || inst->op != IR_RETURN))
            return false;
    return true;
}

/* These two return the call's value, or null if it has none. */

static IrInst *splice_straight(IrBuilder *b, IrFunction *copy) {
    IrInst *last = copy->body.last, *value = NULL;
    if (last && last->op == IR_RETURN) {
        value = last->operand_count ? ir_operand(last, 0) : NULL;
        ir_remove(last);
    }
    ir_splice(&copy->body, b->region, b->before);
    return value;
}

static IrInst *splice_as_block(IrBuilder *b, IrFunction *copy) {
    const IrType *type = copy->return_type;
    IrInst *result = type->kind == IR_TYPE_VOID ? NULL : ir_local(b, type, "result", NULL), *block = ir_block(b);
    ir_for_each_deep (inst, copy)
        if (inst->op == IR_RETURN) {
            IrBuilder exit = ir_before(b->shader, inst);
            if (result && inst->operand_count)
                ir_store(&exit, result, ir_operand(inst, 0));
            ir_jump(&exit, IR_BREAK, block);
            ir_remove(inst);
        }
    ir_splice(&copy->body, &block->regions[0], NULL);
    return result ? ir_load(b, result) : NULL;
}

void resource_inline_call(Shader *shader, IrInst *call) {
    IrBuilder b = ir_after(shader, call);
    check_nesting(shader, call);
    IrFunction *copy = ir_clone_function(shader, call->callee);
    ir_remove_function(copy);
    bind_parameters(&b, call, copy);
    IrInst *value = returns_only_at_end(copy) ? splice_straight(&b, copy) : splice_as_block(&b, copy);
    if (!value && call->type->kind != IR_TYPE_VOID)
        value = ir_zero(shader, call->type);
    if (value)
        ir_replace(call, value);
    else
        ir_remove(call);
}
