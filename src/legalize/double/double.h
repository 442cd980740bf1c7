/* The parts of the `doubles` pass. */
#ifndef LEGALIZE_DOUBLE_DOUBLE_H
#define LEGALIZE_DOUBLE_DOUBLE_H

#include "ir/operands.h"

enum { DOUBLE_MOST_OPERANDS = 3 };

/* Builds in one function. */
typedef struct DoubleBuilder {
    IrBuilder b;
    IrFunction *function;
    Map *generated; /* the functions on vectors and matrices, by operation and types */
} DoubleBuilder;

/* An instruction as SPIR-V has it, though it need not stand in the IR. */
typedef struct DoubleOperation {
    uint32_t op;
    const IrType *type;
    uint32_t count;
    IrInst *operands[DOUBLE_MOST_OPERANDS];
} DoubleOperation;

/* Computes an operation that scalars.c or formulas.c has a name for. */
IrInst *double_compute(DoubleBuilder *d, uint32_t op, const IrType *type, uint32_t count, IrInst *const *operands);

/* ---- scalars.c: operations that take each component by itself. The name is null for any other. */

const char *double_scalar_name(const DoubleOperation *operation);
IrInst *double_on_scalars(IrBuilder *b, const DoubleOperation *operation);

/* ---- formulas.c: operations that combine components. The name is null for any other. */

const char *double_formula_name(uint32_t op);
IrInst *double_by_formula(DoubleBuilder *d, const DoubleOperation *operation);

#endif
