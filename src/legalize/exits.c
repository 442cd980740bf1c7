/* Shapes jumps for Metal, which has no goto, no labelled break and no continuing region.
 *
 * A jump that an inner construct would intercept sets a flag, breaks, and is tried again behind that construct:
 *
 *     loop { switch (x) { case 0: break loop; } }   ->   loop { bool leave = false;
 *                                                               switch (x) { case 0: leave = true; break; }
 *                                                               if (leave) break; }
 *
 * A continuing region that cannot be the increment of a `for` moves to the end of the body. */
#include "legalize/passes.h"

typedef struct Lowering {
    Shader *shader;
    Map flags; /* by the construct crossed and the jump */
} Lowering;

/* Drops the jumps that only say what falling off the region's end does anyway. */
static void drop_final_jumps(IrRegion *region, uint32_t op, const IrInst *target) {
    IrInst *last = region->last;
    if (last && last->op == IR_UNREACHABLE && last->previous && last->previous->op == IR_IF) {
        ir_remove(last);
        last = region->last;
    }
    if (last && last->op == op && (op == IR_RETURN || last->target == target)) {
        ir_remove(last);
    } else if (last && last->op == IR_IF) {
        drop_final_jumps(&last->regions[0], op, target);
        drop_final_jumps(&last->regions[1], op, target);
    }
}

/* Finds the jumps in an instruction; with a block, turns them into breaks from it. */
static bool has_jump(IrInst *inst, uint32_t op, const IrInst *target, IrInst *block) {
    bool found = false;
    for (IrInst *inner = inst, *end = ir_next_after(inst); inner != end; inner = ir_next_deep(inner)) {
        if (inner->op != op || inner->target != target)
            continue;
        found = true;
        if (block) {
            inner->op = IR_BREAK;
            inner->target = block;
        }
    }

    return found;
}

static bool fits_in_for(const IrRegion *step, bool is_continued) {
    enum { MOST_STORES = 3 };
    uint32_t stores = 0;
    ir_for_each (inst, step) {
        if (inst->region_count || ir_is_jump(inst) || inst->op == IR_LINE || inst->op == IR_VARIABLE ||
            (inst->op == IR_METAL && inst->type->kind == IR_TYPE_VOID))
            return false;
        stores += inst->op == IR_STORE;
    }
    return is_continued || stores <= MOST_STORES;
}

static void shape_loop(Shader *shader, IrInst *loop) {
    IrRegion *body = &loop->regions[0], *step = &loop->regions[1];
    drop_final_jumps(body, IR_CONTINUE, loop);
    if (fits_in_for(step, false))
        return;
    IrInst *first = body->first;
    while (first && !has_jump(first, IR_CONTINUE, loop, NULL))
        first = first->next;
    if (first && fits_in_for(step, true))
        return;
    if (first) {
        IrBuilder b = ir_before(shader, first);
        IrInst *block = ir_block(&b);
        while (block->next) {
            IrInst *inst = block->next;
            ir_remove(inst);
            ir_insert(inst, &block->regions[0], NULL);
            has_jump(inst, IR_CONTINUE, loop, block);
        }
    }
    ir_splice(step, body, NULL);
}

static bool has_continue(IrInst *inst) {
    for (IrInst *inner = inst, *end = ir_next_after(inst); inner != end;
         inner = inner->op == IR_LOOP ? ir_next_after(inner) : ir_next_deep(inner))
        if (inner->op == IR_CONTINUE)
            return true;
    return false;
}

static void shape_switch(IrInst *inst) {
    /* Optimisers use a switch with only a default to have something to break from. */
    if (inst->region_count == 1 && inst->regions[0].label->is_default && !has_continue(inst)) {
        inst->op = IR_BLOCK;
        inst->operand_count = 0;
        drop_final_jumps(&inst->regions[0], IR_BREAK, inst);
        return;
    }
    IrRegion *last = &inst->regions[inst->region_count - 1];
    const IrInst *before = inst->region_count > 1 ? last[-1].last : NULL;
    bool only_leaves = last->first && last->first->op == IR_BREAK && last->first->target == inst;
    if (only_leaves && last->label->is_default && before && ir_is_jump(before))
        inst->region_count--;
}

static IrInst *interceptor_of(const IrInst *jump) {
    for (IrInst *owner = jump->region->owner; owner && owner != jump->target; owner = owner->region->owner)
        if (owner->op == IR_LOOP || owner->op == IR_BLOCK || (owner->op == IR_SWITCH && jump->op == IR_BREAK))
            return owner;
    return NULL;
}

static void relay(Lowering *l, IrInst *jump) {
    Shader *shader = l->shader;
    if (!interceptor_of(jump))
        return;
    IrInst *inner = jump->region->owner;
    while (inner->op == IR_IF)
        inner = inner->region->owner;
    MapKey key = map_key(inner, (uint64_t)jump->target->number << 1 | (jump->op == IR_BREAK));
    IrInst *flag = map_get(&l->flags, key);
    if (!flag) {
        IrBuilder before = ir_before(shader, inner), after = ir_after(shader, inner);
        flag = ir_local(&before, ir_basic(shader, IR_BOOL, 1), jump->op == IR_BREAK ? "leave" : "skip",
                        ir_bool(shader, false));
        IrBuilder again = ir_at_end(shader, &ir_if(&after, ir_load(&after, flag))->regions[0]);
        ir_jump(&again, (IrOp)jump->op, jump->target);
        map_set(&shader->arena, &l->flags, key, flag);
    }
    IrBuilder b = ir_before(shader, jump);
    ir_store(&b, flag, ir_bool(shader, true));
    jump->op = IR_BREAK;
    jump->target = inner;
}

static bool always_returns(const IrRegion *region) {
    const IrInst *last = region->last;
    if (last && last->op == IR_UNREACHABLE)
        last = last->previous;
    if (last && last->op == IR_IF)
        return always_returns(&last->regions[0]) && always_returns(&last->regions[1]);
    return last && last->op == IR_RETURN;
}

/* It is never reached, but clang cannot tell. */
static void end_with_return(Shader *shader, IrFunction *function) {
    if (function->body.last && function->body.last->op == IR_UNREACHABLE)
        ir_remove(function->body.last);
    IrBuilder end = ir_at_end(shader, &function->body);
    ir_return(&end, ir_zero(shader, function->return_type));
}

static void lower_function(Lowering *l, IrFunction *function) {
    Shader *shader = l->shader;

    if (function->return_type->kind == IR_TYPE_VOID)
        drop_final_jumps(&function->body, IR_RETURN, NULL);
    else if (!always_returns(&function->body))
        end_with_return(shader, function);
    if (!ir_uses(shader, IR_BREAK) && !ir_uses(shader, IR_CONTINUE))
        return;
    ir_for_each_deep (inst, function) {
        if (inst->op == IR_LOOP)
            shape_loop(shader, inst);
        else if (inst->op == IR_SWITCH)
            shape_switch(inst);
        else if (inst->op == IR_BLOCK)
            drop_final_jumps(&inst->regions[0], IR_BREAK, inst);
        else if (inst->op == IR_BREAK || inst->op == IR_CONTINUE)
            relay(l, inst);
    }
}

void legalize_exits(Shader *shader) {
    Lowering l = {.shader = shader};
    for (IrFunction *function = shader->globals->next; function; function = function->next)
        lower_function(&l, function);
}
