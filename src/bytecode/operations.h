/* The operations in which Direct3D means something else than SPIR-V does. They take scalars and vectors alike, and
 * start no block. */
#ifndef BYTECODE_OPERATIONS_H
#define BYTECODE_OPERATIONS_H

#include "bytecode/writer.h"

/* NaN gives 0. For min and max, GlslNMin and GlslNMax have Direct3D's meaning. */
DxValue dx_saturate(DxWriter *w, DxValue x);
/* Rounds toward zero, and clamps to the integer's range. NaN gives 0. */
DxValue dx_float_to_integer(DxWriter *w, DxScalar integer, DxValue x);
/* f32tof16, which rounds toward zero, and f16tof32. The half is in the low bits of a uint. */
DxValue dx_float_to_half_bits(DxWriter *w, DxValue x);
DxValue dx_half_bits_to_float(DxWriter *w, DxValue bits);

/* Only as many bits of the amount count as the width of x needs. */
DxValue dx_shift(DxWriter *w, SpvOp op, DxValue x, DxValue amount);
/* `op` is UDiv, UMod, SDiv or SRem. Division by zero gives all ones, and the lowest integer over -1 wraps. */
DxValue dx_divide(DxWriter *w, SpvOp op, DxValue x, DxValue y);

/* ubfe and ibfe, by the type of x, and bfi, for 32 bits. Width and offset are uints of which 5 bits count. */
DxValue dx_extract_bits(DxWriter *w, DxValue width, DxValue offset, DxValue x);
DxValue dx_insert_bits(DxWriter *w, DxValue width, DxValue offset, DxValue field, DxValue base);
/* firstbit_hi and firstbit_shi, by the type of x, for 32 bits: a uint that counts from the top, or all ones. */
DxValue dx_first_bit_from_top(DxWriter *w, DxValue x);
/* The masked sum of the absolute differences of four bytes, for uints. */
DxValue dx_msad(DxWriter *w, DxValue reference, DxValue source, DxValue sum);

/* The offset from the pixel's center of a sample of the standard patterns, or zeros. Both operands are one uint. */
DxValue dx_sample_position(DxWriter *w, DxValue sample_count, DxValue index);

/* Numbered as in DXIL. */
enum { DX_SYNC_THREADS = 1, DX_FENCE_UAV_GLOBAL = 2, DX_FENCE_UAV_GROUP = 4, DX_FENCE_GROUPSHARED = 8 };
void dx_barrier(DxWriter *w, uint32_t flags);

/* The lane runs on, for the derivatives of its neighbors. */
void dx_discard(DxWriter *w);

typedef struct DxAtomic {
    SpvOp op;
    DxValue value;    /* of the type in memory */
    DxValue expected; /* for OpAtomicCompareExchange */
} DxAtomic;

/* Gives the old value. */
DxValue dx_atomic(DxWriter *w, uint32_t pointer, SpvScope scope, const DxAtomic *atomic);

#endif
