/* The parts of the `relaxed_precision` pass. To narrow something is to give it half in place of float. */
#ifndef TIDY_RELAXED_H
#define TIDY_RELAXED_H

#include "tidy/passes.h"

/* Whether it is float, or a vector or matrix of floats. */
static inline bool relaxed_is_single(const IrType *type) {
    return type->scalar->basic == IR_FLOAT;
}

/* ---- relaxed_values.c */

/* The same shape with half for float, also inside arrays. A struct is narrowed in place instead. */
const IrType *relaxed_narrow_type(Shader *shader, const IrType *type);
/* Converts between a type and its narrow form. `constants` keeps those that are made. */
IrInst *relaxed_convert(IrBuilder *b, Map *constants, const IrType *type, IrInst *value);

/* How a constant fares in half, the worst first. */
typedef enum RelaxedFit { RELAXED_LOST, RELAXED_ROUNDED, RELAXED_EXACT } RelaxedFit;
RelaxedFit relaxed_fit(Shader *shader, const IrInst *constant);

/* ---- relaxed_storage.c */

/* Narrows the structs' members, and leaves IR_RELAXED on just those variables, parameters and textures that may be
 * narrowed. */
void relaxed_choose_storage(Shader *shader);

#endif
