/* --bound-loops. An endless loop is undefined in Metal, so each loop counts its passes and ends after 2^64. The count
 * is two words, because old versions of MSL have no 64-bit integers.
 *
 *     while (c) { ... }   ->   uint2 passes = 0; while (!smelt_count_pass(passes) && c) { ... } */
#include "tidy/passes.h"

static IrInst *lower(Shader *shader, IrInst *inst) {
    if (inst->op != IR_LOOP)
        return NULL;
    const IrType *uint2 = ir_basic(shader, IR_UINT, 2);
    IrBuilder before = ir_before(shader, inst), top = ir_at_start(shader, &inst->regions[0]);
    IrInst *passes = ir_local(&before, uint2, "passes", ir_zero(shader, uint2));
    IrInst *is_over =
        ir_metal(&top, ir_basic(shader, IR_BOOL, 1),
                 METAL("smelt_count_pass($0)", .helper = "count_pass", .effects = IR_WRITES_THREAD), IR_ARGS(passes));
    IrBuilder leave = ir_at_end(shader, &ir_if(&top, is_over)->regions[0]);
    ir_jump(&leave, IR_BREAK, inst);
    return NULL;
}

void tidy_bound_loops(Shader *shader) {
    ir_rewrite(shader, lower);
}
