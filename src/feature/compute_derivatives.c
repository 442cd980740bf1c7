/* Derivatives outside fragment shaders, where Metal has none. Each four consecutive threads are one of Metal's quads,
 * and stand for two rows of two. That is a linear derivative group, and `square_quads` makes it so for the other kind:
 *
 *     dFdx(v)   ->   quad_shuffle(v, (index & 2) | 1) - quad_shuffle(v, index & 2) */
#include "feature/passes.h"
#include "ir/operands.h"

enum { COLUMN_BIT = 1, ROW_BIT = 2 };

static IrInst *value_at(IrBuilder *b, IrInst *value, IrInst *place) {
    return ir_build(b, SpvOpGroupNonUniformQuadBroadcast, value->type,
                    IR_ARGS(ir_uint(b->shader, SpvScopeSubgroup), value, place));
}

/* A coarse derivative is the same in the whole quad. */
static IrInst *difference(IrBuilder *b, IrInst *value, uint32_t axis, bool is_coarse) {
    IrInst *first = ir_uint(b->shader, 0), *second = ir_uint(b->shader, axis);
    if (!is_coarse) {
        IrInst *index = ir_load_builtin(b, SpvBuiltInLocalInvocationIndex, IR_UINT, 1);
        first = ir_binary(b, index->type, index, IR_AND, ir_uint(b->shader, (COLUMN_BIT | ROW_BIT) ^ axis));
        second = ir_binary(b, index->type, first, IR_OR, second);
    }
    IrInst *end = value_at(b, value, second);
    return ir_binary(b, value->type, end, IR_SUB, value_at(b, value, first));
}

static IrInst *derivative(IrBuilder *b, const IrInst *inst) {
    IrInst *value = ir_number_operand(b->shader, inst, 0);
    bool is_coarse = inst->op >= SpvOpDPdxCoarse;
    uint32_t kind = (uint32_t)(inst->op - SpvOpDPdx) % 3; /* x, y, width */
    if (kind < 2)
        return difference(b, value, kind ? ROW_BIT : COLUMN_BIT, is_coarse);
    IrInst *along_x = difference(b, value, COLUMN_BIT, is_coarse);
    IrInst *along_y = difference(b, value, ROW_BIT, is_coarse);
    return ir_metal(b, value->type, METAL("abs($0) + abs($1)", .is_loose = true), IR_ARGS(along_x, along_y));
}

void feature_compute_derivatives(Shader *shader) {
    if (!ir_has_derivative_groups(shader))
        ir_unsupported(shader, "outside a fragment shader, derivatives need the execution mode DerivativeGroupQuadsKHR "
                               "or DerivativeGroupLinearKHR");
    ir_for_each_function (function, shader) {
        ir_for_each_deep (inst, function) {
            if (ir_class(inst) != SPIRV_CLASS_DERIVATIVE)
                continue;
            IrBuilder b = ir_before(shader, inst);
            ir_replace_converted(&b, inst, derivative(&b, inst));
        }
    }
}
