/* What the passes that check indices and ranges share. */
#ifndef FEATURE_GUARD_H
#define FEATURE_GUARD_H

#include "ir/operands.h"
#include "resource/requests.h"

/* Whether the host has bound at least `end` bytes of the buffer that a pointer points into. */
static inline IrInst *feature_is_within_bound(IrBuilder *b, IrInst *pointer, IrInst *end) {
    IrInst *size = resource_companion(b, pointer, RESOURCE_BOUND, end->type);
    return ir_metal(b, ir_basic(b->shader, IR_BOOL, 1),
                    METAL("$0 <= $1", .is_loose = true, .meaning = METAL_RANGE_CHECK), IR_ARGS(end, size));
}

/* Replaces an instruction by a copy that runs only on a condition. Where it does not run, its result is zero. */
static inline void feature_guard(Shader *shader, IrInst *inst, IrInst *condition) {
    IrBuilder b = ir_before(shader, inst);
    bool has_result = inst->type->kind != IR_TYPE_VOID;
    IrInst *result = has_result ? ir_local(&b, inst->type, NULL, ir_zero(shader, inst->type)) : NULL;
    IrBuilder inside = ir_at_end(shader, &ir_if(&b, condition)->regions[0]);
    IrInst *copy = ir_copy(shader, inst);
    ir_insert(copy, inside.region, NULL);
    if (has_result)
        ir_store(&inside, result, copy);
    ir_replace(inst, has_result ? ir_load(&b, result) : copy);
}

#endif
