// DXIL's operations on floats, and the arithmetic on integers that LLVM lacks.
#include "bytecode/dxil/translator.h"

static const uint8_t library[] = {
    [DXIL_FABS] = GlslFAbs,         [DXIL_COS] = GlslCos,
    [DXIL_SIN] = GlslSin,           [DXIL_TAN] = GlslTan,
    [DXIL_ACOS] = GlslAcos,         [DXIL_ASIN] = GlslAsin,
    [DXIL_ATAN] = GlslAtan,         [DXIL_COSH] = GlslCosh,
    [DXIL_SINH] = GlslSinh,         [DXIL_TANH] = GlslTanh,
    [DXIL_EXP2] = GlslExp2,         [DXIL_FRACTION] = GlslFract,
    [DXIL_LOG2] = GlslLog2,         [DXIL_SQRT] = GlslSqrt,
    [DXIL_RSQRT] = GlslInverseSqrt, [DXIL_ROUND_TO_EVEN] = GlslRoundEven,
    [DXIL_FLOOR] = GlslFloor,       [DXIL_CEIL] = GlslCeil,
    [DXIL_TRUNCATE] = GlslTrunc,    [DXIL_FMAX] = GlslNMax,
    [DXIL_FMIN] = GlslNMin,         [DXIL_IMAX] = GlslSMax,
    [DXIL_IMIN] = GlslSMin,         [DXIL_UMAX] = GlslUMax,
    [DXIL_UMIN] = GlslUMin,         [DXIL_FMA] = GlslFma,
};

// The first `count` arguments, all in the type of the first.
static void take_alike(Translator *t, uint32_t count, bool is_signed, DxValue *operands) {
    operands[0] = dxil_with_sign(t, dxil_operand(t, 0), is_signed);
    for (uint32_t i = 1; i < count; i++)
        operands[i] = dxil_scalar(t, i, operands[0].type.scalar);
}

static DxValue call_library(Translator *t, DxilOp op) {
    uint32_t count = op == DXIL_FMA ? 3 : op >= DXIL_FMAX ? 2 : 1;
    DxValue operands[3];
    take_alike(t, count, op == DXIL_IMAX || op == DXIL_IMIN, operands);
    return dx_glsl(t->w, library[op], count, operands);
}

static DxValue multiply_add(Translator *t, SpvOp multiply, SpvOp add) {
    DxValue operands[3];
    take_alike(t, 3, false, operands);
    return dx_binary(t->w, add, dx_binary(t->w, multiply, operands[0], operands[1]), operands[2]);
}

static DxValue dot(Translator *t, uint32_t first, uint32_t count, DxScalar scalar) {
    bool is_square = true;
    for (uint32_t i = first; i < first + count; i++)
        is_square &= dxil_argument(t, i) == dxil_argument(t, i + count);
    DxValue x = dxil_vector(t, first, count, scalar), y = is_square ? x : dxil_vector(t, first + count, count, scalar);
    return dx_op(t->w, SpvOpDot, dx_type(scalar, 1), DX_VALUES(x, y));
}

// These look at the bits, so they hold even where Metal's fast math assumes that there is no NaN or infinity.
static DxValue classify(Translator *t, DxilOp op) {
    DxWriter *w = t->w;
    DxValue x = dxil_operand(t, 0);
    bool is_half = x.type.scalar == DX_HALF;
    DxValue bits = dxil_fit(t, x, is_half ? DX_UINT16 : DX_UINT);
    DxValue magnitude = dx_binary(w, SpvOpBitwiseAnd, bits, dx_constant(w, bits.type, is_half ? 0x7fff : 0x7fffffff));
    uint32_t infinity = is_half ? 0x7c00 : 0x7f800000, lowest_normal = is_half ? 0x400 : 0x800000;
    if (op == DXIL_IS_NORMAL) {
        magnitude = dx_binary(w, SpvOpISub, magnitude, dx_constant(w, bits.type, lowest_normal));
        infinity -= lowest_normal;
    }
    SpvOp comparison = op == DXIL_IS_NAN ? SpvOpUGreaterThan : op == DXIL_IS_INF ? SpvOpIEqual : SpvOpULessThan;
    return dx_compare(w, comparison, magnitude, dx_constant(w, bits.type, infinity));
}

static void define_pair(Translator *t, DxValue first, DxValue second) {
    dxil_define_parts(t, (DxValue[DXIL_MOST_PARTS]){first, second});
}

static void multiply_wide(Translator *t, DxValue x, DxValue y) {
    DxWriter *w = t->w;
    uint32_t word = dx_type_id(w, x.type), pair = dx_declare(w, SpvOpTypeStruct, 0, DX_WORDS(word, word));
    SpvOp op = dx_is_signed(x.type.scalar) ? SpvOpSMulExtended : SpvOpUMulExtended;
    uint32_t high = dx_emit(w, SpvOpCompositeExtract, word, DX_WORDS(dx_emit(w, op, pair, DX_WORDS(x.id, y.id)), 1));
    define_pair(t, dx_value(high, x.type), dx_binary(w, SpvOpIMul, x, y));
}

static void with_two_results(Translator *t, DxilOp op) {
    DxWriter *w = t->w;
    DxScalar scalar = op == DXIL_IMUL ? DX_INT : DX_UINT;
    DxValue x = dxil_scalar(t, 0, scalar), y = dxil_scalar(t, 1, scalar), first;
    switch (op) {
    case DXIL_UDIV:
        first = dx_divide(w, SpvOpUDiv, x, y);
        define_pair(t, first, dx_divide(w, SpvOpUMod, x, y));
        break;
    case DXIL_ADD_CARRY:
        first = dx_binary(w, SpvOpIAdd, x, y);
        define_pair(t, first, dx_compare(w, SpvOpULessThan, first, x));
        break;
    case DXIL_SUB_BORROW:
        first = dx_binary(w, SpvOpISub, x, y);
        define_pair(t, first, dx_compare(w, SpvOpULessThan, x, y));
        break;
    default: multiply_wide(t, x, y); break;
    }
}

// Absent for an operation that is not of this family.
static DxValue compute(Translator *t, DxilOp op) {
    DxWriter *w = t->w;
    switch (op) {
    case DXIL_SATURATE: return dx_saturate(w, dxil_operand(t, 0));
    case DXIL_IS_NAN:
    case DXIL_IS_INF:
    case DXIL_IS_FINITE:
    case DXIL_IS_NORMAL: return classify(t, op);
    case DXIL_FMAD: return multiply_add(t, SpvOpFMul, SpvOpFAdd);
    case DXIL_IMAD:
    case DXIL_UMAD: return multiply_add(t, SpvOpIMul, SpvOpIAdd);
    case DXIL_DOT2:
    case DXIL_DOT3:
    case DXIL_DOT4: return dot(t, 0, op - DXIL_DOT2 + 2, dxil_type(t, t->inst->type).scalar);
    case DXIL_DOT2_ADD_HALF: {
        DxValue product = dot(t, 1, 2, DX_FLOAT);
        return dx_binary(w, SpvOpFAdd, dxil_scalar(t, 0, DX_FLOAT), product);
    }
    case DXIL_F32_TO_F16: return dx_float_to_half_bits(w, dxil_scalar(t, 0, DX_FLOAT));
    case DXIL_F16_TO_F32: return dx_half_bits_to_float(w, dxil_uint(t, 0));
    case DXIL_DOUBLE_TO_INT: return dx_float_to_integer(w, DX_INT, dxil_scalar(t, 0, DX_DOUBLE));
    case DXIL_DOUBLE_TO_UINT: return dx_float_to_integer(w, DX_UINT, dxil_scalar(t, 0, DX_DOUBLE));
    case DXIL_MAKE_DOUBLE:
        return dx_op(w, SpvOpBitcast, dx_type(DX_DOUBLE, 1), DX_VALUES(dxil_vector(t, 0, 2, DX_UINT)));
    case DXIL_DOUBLE_TO_FLOAT:
    case DXIL_BITCAST_I16_TO_F16:
    case DXIL_BITCAST_F16_TO_I16:
    case DXIL_BITCAST_I32_TO_F32:
    case DXIL_BITCAST_F32_TO_I32:
    case DXIL_BITCAST_I64_TO_F64:
    case DXIL_BITCAST_F64_TO_I64: return dxil_operand(t, 0); // which is then fitted to the result's type
    default: return op < COUNT_OF(library) && library[op] ? call_library(t, op) : (DxValue){0};
    }
}

bool dxil_math_operation(Translator *t, DxilOp op) {
    if (op >= DXIL_IMUL && op <= DXIL_SUB_BORROW) {
        with_two_results(t, op);
        return true;
    }
    if (op == DXIL_SPLIT_DOUBLE) {
        DxValue words = dx_op(t->w, SpvOpBitcast, dx_type(DX_UINT, 2), DX_VALUES(dxil_scalar(t, 0, DX_DOUBLE)));
        dxil_define_components(t, words, 0, (DxValue){0});
        return true;
    }
    DxValue result = compute(t, op);
    if (result.id)
        dxil_define_value(t, result);
    return result.id != 0;
}
