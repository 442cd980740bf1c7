/* The parts of the `arithmetic` pass. Each returns the instruction, changed, or its replacement; or null if it is not
 * theirs. */
#ifndef LEGALIZE_ARITHMETIC_H
#define LEGALIZE_ARITHMETIC_H

#include "legalize/passes.h"

IrInst *arithmetic_on_integers(IrBuilder *b, IrInst *inst);
IrInst *arithmetic_on_floats(IrBuilder *b, IrInst *inst);
IrInst *arithmetic_of_glsl(IrBuilder *b, IrInst *inst);

/* Turns the instruction itself into `x symbol y`. */
static inline IrInst *arithmetic_binary(IrInst *inst, IrInst *x, IrOperator symbol, IrInst *y) {
    inst->op = IR_BINARY;
    inst->symbol = symbol;
    inst->operands[0] = x;
    inst->operands[1] = y;
    inst->operand_count = 2;
    return inst;
}

/* A template on integers of one sign, with the result converted to the instruction's type. */
IrInst *arithmetic_signed_metal(IrBuilder *b, const IrInst *inst, bool is_signed, MetalOp op);
IrInst *arithmetic_with_sign(IrBuilder *b, IrInst *value, bool is_signed);
/* The int that ldexp takes. A wider value is clamped, as cutting it would lose its size and may turn its sign. */
IrInst *arithmetic_as_exponent(IrBuilder *b, IrInst *value);
/* Whether it changes nothing but the sign of an integer type. */
bool arithmetic_is_sign_cast(const IrInst *value);
/* Call it before building a function of Metal's library on this type. */
void arithmetic_require_library(Shader *shader, const IrType *type);
/* Whether the constant has this value in every component. */
bool arithmetic_is_all(const IrInst *value, float number);

#endif
