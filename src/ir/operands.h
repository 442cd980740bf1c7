/* Checked access to the operands of SPIR-V instructions, and inputs that passes compute themselves. */
#ifndef IR_OPERANDS_H
#define IR_OPERANDS_H

#include "ir/build.h"

static inline bool ir_in_stage(const Shader *shader, SpvExecutionModel model) {
    return shader->entry_point->model == model;
}

/* Whether the invocations of a workgroup form groups of four, between which derivatives are taken. */
static inline bool ir_has_derivative_groups(const Shader *shader) {
    return ir_mode(shader, SpvExecutionModeDerivativeGroupLinearKHR) ||
           ir_mode(shader, SpvExecutionModeDerivativeGroupQuadsKHR);
}

/* Whether a named type stands for one that the module declares with this opcode. */
static inline bool ir_type_is(const Shader *shader, const IrType *type, SpvOp declaration) {
    return type->kind == IR_TYPE_NAMED && spirv_definition(shader->module, type->id).opcode == declaration;
}

/* SPIRV_CLASS_RESERVED for an op that is not SPIR-V's. */
static inline SpirvClass ir_class(const IrInst *inst) {
    return inst->op < IR_GLSL ? spirv_op_shape(inst->op)->op_class : SPIRV_CLASS_RESERVED;
}

/* Whether it computes with numbers or compares them, as opposed to moving, choosing or converting them. */
static inline bool ir_computes(const IrInst *inst) {
    if (inst->op >= IR_GLSL)
        return inst->op == IR_TRINARY_MINMAX || (inst->op < IR_FIRST_OP && inst->op != IR_GLSL + GlslPackDouble2x32 &&
                                                 inst->op != IR_GLSL + GlslUnpackDouble2x32);
    SpirvClass op_class = ir_class(inst);
    return op_class == SPIRV_CLASS_ARITHMETIC ||
           (op_class == SPIRV_CLASS_RELATIONAL_AND_LOGICAL && inst->op != SpvOpSelect);
}

_Noreturn void ir_refuse_op(Shader *shader, const IrInst *inst);
/* Fails, naming the instruction, unless the rule holds. `fault` completes "OpFoo has ...". */
void ir_expect(Shader *shader, const IrInst *inst, bool rule, const char *fault);
IrInst *ir_checked_operand(Shader *shader, const IrInst *inst, uint32_t index);
/* An operand that must be a scalar or a vector. */
IrInst *ir_number_operand(Shader *shader, const IrInst *inst, uint32_t index);
/* The first `count` components of an operand, converted. */
IrInst *ir_operand_as(IrBuilder *b, const IrInst *inst, uint32_t index, IrScalar scalar, uint32_t count);

/* `count` components of a scalar or vector, which must have them. */
IrInst *ir_components(IrBuilder *b, IrInst *value, uint32_t first, uint32_t count);
/* The value with another component type. */
IrInst *ir_convert_components(IrBuilder *b, IrScalar scalar, IrInst *value);
/* Replaces an instruction by a value of its shape, converted to its type. */
void ir_replace_converted(IrBuilder *b, IrInst *inst, IrInst *value);

IrInst *ir_load_builtin(IrBuilder *b, SpvBuiltIn builtin, IrScalar scalar, uint32_t count);
/* Takes a variable out of the stage's interface. */
void ir_forget_variable(Shader *shader, IrInst *variable);
/* Replaces an input variable by a private one, which the caller sets. */
IrInst *ir_make_private(Shader *shader, IrInst *variable);

#endif
