/* The workaround guard_loop_breaks. Metal moves the code before a loop's only break out of the loop, where lanes that
 * left in different passes run it together. It cannot if the break seems to be optional:
 *
 *     if (mine) { sum = simd_sum(x); break; }   ->   if (mine) { sum = simd_sum(x); if (simd_any(true)) break; } */
#include "feature/passes.h"
#include "feature/subgroup/subgroup.h"

static bool leaves_loop(const IrInst *inst) {
    return inst->op == IR_BREAK && inst->target->op == IR_LOOP;
}

static void guard_function(Shader *shader, IrFunction *function, uint32_t *break_counts) {
    ir_for_each_deep (inst, function) {
        if (leaves_loop(inst))
            break_counts[inst->target->number]++;
    }
    ir_for_each_deep (inst, function) {
        if (!leaves_loop(inst) || break_counts[inst->target->number] != 1 || !inst->previous ||
            inst->region->owner->op != IR_IF)
            continue;
        IrBuilder b = ir_before(shader, inst);
        IrBuilder then = ir_at_end(shader, &ir_if(&b, subgroup_vote(&b, false, ir_bool(shader, true)))->regions[0]);
        ir_jump(&then, IR_BREAK, inst->target);
        ir_remove(inst);
    }
}

void feature_loop_break_guards(Shader *shader) {
    uint32_t *break_counts = arena_array(&shader->arena, uint32_t, shader->inst_count);
    ir_for_each_function (function, shader)
        guard_function(shader, function, break_counts);
}
