/* Leaves a loop's continuing region with what a person would write in a `for`: the updates of its counters.
 * Optimisers move whole bodies there, and some front ends put the update at the end of the body instead.
 *
 *     loop { body: f(i); i = i + 1; }   ->   loop { body: f(i); continuing: i = i + 1; } */
#include "tidy/passes.h"
#include "tidy/variable_uses.h"

/* Whether this is `i = i + constant` and the only store to i inside the loop.  */
static bool is_update(const IrInst *store, const IrInst *loop) {
    if (store->op != IR_STORE)
        return false;
    const IrInst *counter = ir_operand(store, 0), *next = ir_operand(store, 1);
    const VariableUses *uses = tidy_uses_of(counter);
    if (!uses || uses->stores != 2 || uses->escapes || uses->first_store->position > loop->position ||
        counter->variable->storage != SpvStorageClassFunction || (next->op != SpvOpIAdd && next->op != SpvOpISub))
        return false;
    const IrInst *old = ir_operand(next, 0);
    return old->op == IR_LOAD && ir_operand(old, 0) == counter && old->position > loop->position &&
           ir_is_constant(ir_operand(next, 1));
}

static bool is_short(const IrRegion *step) {
    enum { MOST_INSTRUCTIONS = 12 };
    uint32_t count = 0;
    ir_for_each (inst, step)
        count += inst->region_count ? MOST_INSTRUCTIONS : 1;
    return count <= MOST_INSTRUCTIONS;
}

static void move_to_step(Shader *shader, IrInst *store, IrInst *loop) {
    IrBuilder b = ir_at_end(shader, &loop->regions[1]);
    IrInst *counter = ir_operand(store, 0), *next = ir_copy(shader, ir_operand(store, 1));
    next->operands[0] = ir_load(&b, counter);
    next->name = NULL;
    ir_insert(next, b.region, NULL);
    tidy_uses_of(counter)->last_store = ir_store(&b, counter, next);
    ir_remove(store);
}

static void lower_loop(Shader *shader, IrInst *loop, uint32_t continues) {
    IrRegion *body = &loop->regions[0], *step = &loop->regions[1];
    if (continues != 1 || body->last->op != IR_CONTINUE || body->last->target != loop ||
        (step->first && is_short(step)))
        return;
    ir_remove(body->last);
    ir_splice(step, body, NULL);
    for (IrInst *inst = body->last, *previous; inst && inst->op == IR_STORE; inst = previous) {
        previous = inst->previous;
        if (is_update(inst, loop))
            move_to_step(shader, inst, loop);
    }
}

void tidy_loop_steps(Shader *shader) {
    uint32_t *continues = arena_array(&shader->arena, uint32_t, shader->inst_count);
    list_for_each (IrInst *, inst, &shader->control_flow)
        if ((*inst)->op == IR_CONTINUE)
            continues[(*inst)->target->number]++;
    list_for_each (IrInst *, inst, &shader->control_flow)
        if ((*inst)->op == IR_LOOP)
            lower_loop(shader, *inst, continues[(*inst)->number]);
}
