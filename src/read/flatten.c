/* Cuts long runs of nested `if`s, such as the arms of an `else if` chain, so that no pass and no Metal compiler has to
 * recurse that deep. The rest of the run moves behind its outermost `if`, under a flag:
 *
 *     if (a) A; else { if (b) B; else { REST; } AFTER; }   ->   bool go_on = false, go_on_1 = false;
 *                                                               if (a) A; else { if (b) B; else go_on = true;
 *                                                                                go_on_1 = true; }
 *                                                               if (go_on) { REST; }
 *                                                               if (go_on_1) { AFTER; }
 *
 * Each part is run by the same lanes as before, and jumps keep their targets, as only `if`s are crossed. */
#include "read/blocks.h"

void read_move_rest(Shader *shader, IrInst *first, IrRegion *region) {
    for (IrInst *moved = first, *next; moved; moved = next) {
        next = moved->next;
        ir_spend(shader, moved->region_count);
        ir_remove(moved);
        ir_insert(moved, region, NULL);
    }
}

/* Moves `first` and what follows it in its region behind `previous`, and returns the `if` that guards them there. */
static IrInst *postpone(Shader *shader, IrInst *first, IrInst *outermost, IrInst *previous) {
    IrBuilder before = ir_before(shader, outermost), after = ir_after(shader, previous);
    IrInst *flag = ir_local(&before, ir_basic(shader, IR_BOOL, 1), "go_on", ir_bool(shader, false));
    IrInst *guard = ir_if(&after, ir_load(&after, flag));
    IrBuilder instead = ir_before(shader, first);
    ir_store(&instead, flag, ir_bool(shader, true));
    read_move_rest(shader, first, &guard->regions[0]);
    return guard;
}

/* Postpones the region, and then whatever would have run after it inside `outermost`. */
static void cut(Shader *shader, IrRegion *region, IrInst *outermost) {
    IrInst *last_guard = postpone(shader, region->first, outermost, outermost);
    for (IrInst *owner = region->owner; owner != outermost; owner = owner->region->owner) {
        if (owner->next && owner->next->op == IR_UNREACHABLE)
            ir_remove(owner->next);
        else if (owner->next)
            last_guard = postpone(shader, owner->next, outermost, last_guard);
    }
}

/* The outermost of the `if`s that directly enclose one another and this one, if they are too many; else null. */
static IrInst *start_of_long_run(const IrInst *inst) {
    IrInst *owner = inst->region->owner;
    for (uint32_t length = 1; owner && owner->op == IR_IF; owner = owner->region->owner, length++)
        if (length == READ_LONGEST_RUN_OF_IFS)
            return owner;
    return NULL;
}

/* A switch counts twice, as it and each of its cases has braces. */
static uint32_t nesting_of(const IrInst *inst) {
    uint32_t nesting = 0;
    for (; inst; inst = inst->region->owner)
        nesting += inst->op == IR_SWITCH ? 2 : 1;
    return nesting;
}

void read_flatten(Shader *shader, IrFunction *function) {
    ir_for_each_deep (inst, function) {
        IrInst *outermost = inst->op == IR_IF ? start_of_long_run(inst) : NULL;
        if (outermost) {
            IrRegion *region = inst->region;
            cut(shader, region, outermost);
            inst = region->first; /* the walk meets what has moved later */
        } else if (inst->region_count && nesting_of(inst) > IR_MAX_NESTING) {
            read_refuse_nesting(shader);
        }
    }
}
