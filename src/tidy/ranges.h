/* The values that a 32-bit integer can have, read as signed whatever its type. A vector's range covers each component.
 */
#ifndef TIDY_RANGES_H
#define TIDY_RANGES_H

#include "ir/shader.h"

/* Wider than its values, so that it can say that a result overflows. */
typedef struct Range {
    int64_t low, high;
} Range;

#define ANY_INT ((Range){INT32_MIN, INT32_MAX})

static inline bool tidy_has_range(const IrType *type) {
    return type->bits == 32 && type->scalar->kind == IR_TYPE_INT;
}

static inline bool tidy_fits_int(Range range) {
    return range.low >= INT32_MIN && range.high <= INT32_MAX;
}

enum { MOST_RANGED_OPERANDS = 4 };

/* The range of an instruction's result before it wraps, from those of its operands. */
Range tidy_result_range(const Shader *shader, const IrInst *inst, const Range *operands);
/* That of a constant, or of the built-in input that a variable is. */
Range tidy_fixed_range(const Shader *shader, const IrInst *value);
/* What is left of `x` once the comparison `x op y` is known to hold. */
Range tidy_narrowed_range(Range x, SpvOp op, Range y);

#endif
