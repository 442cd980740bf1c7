/* The parts of the `arithmetic` pass. Each returns the instruction, changed, or its replacement; or null if it is not
 * theirs. */
#ifndef LEGALIZE_ARITHMETIC_H
#define LEGALIZE_ARITHMETIC_H

#include "legalize/passes.h"

IrInst *arithmetic_on_integers(IrBuilder *b, IrInst *inst);
IrInst *arithmetic_on_floats(IrBuilder *b, IrInst *inst);
IrInst *arithmetic_of_glsl(IrBuilder *b, IrInst *inst);

/* These two turn the instruction itself into a pure template on all of its operands, or into `x symbol y`. */
IrInst *arithmetic_pattern(IrInst *inst, const char *pattern);
IrInst *arithmetic_binary(IrInst *inst, IrInst *x, const char *symbol, IrInst *y);
/* A template on integers of one sign, with the result converted to the instruction's type. */
IrInst *arithmetic_signed_pattern(IrBuilder *b, const IrInst *inst, bool is_signed, const char *pattern);
IrInst *arithmetic_with_sign(IrBuilder *b, IrInst *value, bool is_signed);
/* Whether the constant has this value in every component. */
bool arithmetic_is_all(const IrInst *value, float number);

#endif
