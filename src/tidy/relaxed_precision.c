/* --relaxed-as-half. Arithmetic marked RelaxedPrecision is done in half. Variables and the interface keep their
 * types, and a chain of such operations converts only at its ends.
 *
 *     mediump float y = x * x + x;   ->   float y = float(half(x) * half(x) + half(x)); */
#include "tidy/passes.h"

static bool is_single(const IrType *type) {
    return ir_is_scalar_or_vector(type) && type->scalar->basic == IR_FLOAT;
}

static bool has_half_form(uint32_t op) {
    if (op >= IR_GLSL) {
        uint32_t glsl = op - IR_GLSL;
        return glsl <= GlslInverseSqrt || (glsl >= GlslFMin && glsl <= GlslFma) ||
               (glsl >= GlslLength && glsl <= GlslRefract);
    }
    return spirv_op_info(op)->op_class == SPIRV_CLASS_ARITHMETIC;
}

static IrInst *as_half(IrBuilder *b, IrInst *value) {
    const IrType *half = ir_basic(b->shader, IR_HALF, value->type->count);
    bool was_half = value->op == IR_CONSTRUCT && value->operand_count == 1 && ir_operand(value, 0)->type == half;
    return was_half ? ir_operand(value, 0) : ir_convert(b, half, value);
}

static IrInst *lower(Shader *shader, IrInst *inst) {
    if (!(inst->flags & IR_RELAXED) || !is_single(inst->type) || !has_half_form(inst->op))
        return NULL;
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (!is_single(ir_operand(inst, i)->type))
            return NULL;
    IrBuilder b = ir_before(shader, inst);
    IrInst *narrow = ir_copy(shader, inst);
    narrow->type = ir_basic(shader, IR_HALF, inst->type->count);
    narrow->name = NULL;
    for (uint32_t i = 0; i < inst->operand_count; i++)
        narrow->operands[i] = as_half(&b, ir_operand(inst, i));
    ir_insert(narrow, b.region, b.before);
    return ir_convert(&b, inst->type, narrow);
}

void tidy_relaxed_precision(Shader *shader) {
    ir_rewrite(shader, lower);
}
