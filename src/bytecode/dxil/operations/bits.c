// DXIL's operations on the bits and bytes of integers. SPIR-V has most of them for 32 bits only.
#include "bytecode/dxil/translator.h"

static DxValue integer_operand(Translator *t, bool is_signed) {
    DxValue x = dxil_with_sign(t, dxil_operand(t, 0), is_signed);
    if (x.type.scalar == DX_BOOL || dx_is_float(x.type.scalar))
        dxil_damaged(t->arena, "%s takes an integer", t->inst->callee->name);
    return x;
}

static DxValue shifted(Translator *t, SpvOp op, DxValue x, uint32_t amount) {
    return dx_binary(t->w, op, x, dx_constant(t->w, x.type, amount));
}

static DxValue high_word(Translator *t, DxValue x) {
    return dxil_fit(t, shifted(t, SpvOpShiftRightLogical, x, 32), DX_UINT);
}

// A search that finds nothing gives all ones, which stay so when 32 is or-ed in, and lose to any position.
static DxValue first_found(Translator *t, DxValue in_first_word, DxValue in_second_word) {
    DxValue further = dx_binary(t->w, SpvOpBitwiseOr, in_second_word, dx_uint(t->w, 32));
    return dx_glsl(t->w, GlslUMin, DX_VALUES(in_first_word, further));
}

static DxValue first_bit_low(Translator *t) {
    DxValue x = integer_operand(t, false), low = dx_glsl(t->w, GlslFindILsb, DX_VALUES(dxil_fit(t, x, DX_UINT)));
    return x.type.scalar == DX_UINT64 ? first_found(t, low, dx_glsl(t->w, GlslFindILsb, DX_VALUES(high_word(t, x))))
                                      : low;
}

static DxValue first_bit_high(Translator *t, bool is_signed) {
    DxWriter *w = t->w;
    DxValue x = integer_operand(t, is_signed);
    uint32_t width = dx_bit_width(x.type.scalar);
    if (width == 32)
        return dx_first_bit_from_top(w, x);
    if (is_signed) // a negative number is searched for a 0
        x = dx_binary(w, SpvOpBitwiseXor, x, shifted(t, SpvOpShiftRightArithmetic, x, width - 1));
    x = dxil_with_sign(t, x, false);
    DxValue low = dxil_fit(t, x, DX_UINT);
    if (width == 16)
        return dx_first_bit_from_top(w, shifted(t, SpvOpShiftLeftLogical, low, 16));
    DxValue in_high_word = dx_first_bit_from_top(w, high_word(t, x));
    return first_found(t, in_high_word, dx_first_bit_from_top(w, low));
}

static DxValue count_bits(Translator *t) {
    DxValue x = integer_operand(t, false), low = dx_unary(t->w, SpvOpBitCount, dxil_fit(t, x, DX_UINT));
    return x.type.scalar == DX_UINT64 ? dx_add(t->w, low, dx_unary(t->w, SpvOpBitCount, high_word(t, x))) : low;
}

static DxValue dot_of_bytes(Translator *t, SpvOp op) {
    enum { FOUR_BYTES = 0 }; // how the vectors are packed
    DxWriter *w = t->w;
    dx_capability(w, SpvCapabilityDotProduct, NULL);
    dx_capability(w, SpvCapabilityDotProductInput4x8BitPacked, NULL);
    DxValue sum = dxil_uint(t, 0), x = dxil_uint(t, 1), y = dxil_uint(t, 2);
    uint32_t product = dx_emit(w, op, dx_type_id(w, sum.type), DX_WORDS(x.id, y.id, FOUR_BYTES));
    return dx_add(w, sum, dx_value(product, sum.type));
}

static void unpack_bytes(Translator *t) {
    DxWriter *w = t->w;
    bool is_signed = dxil_literal(t, 0, 2);
    DxValue word = dxil_scalar(t, 1, is_signed ? DX_INT : DX_UINT), bytes[DXIL_MOST_PARTS] = {0};
    for (uint32_t i = 0; i < 4; i++) {
        DxValue offset = dx_uint(w, 8 * i);
        bytes[i] = dx_op(w, is_signed ? SpvOpBitFieldSExtract : SpvOpBitFieldUExtract, word.type,
                         DX_VALUES(word, offset, dx_uint(w, 8)));
    }
    dxil_define_parts(t, bytes);
}

static DxValue pack_bytes(Translator *t) {
    enum { TRUNCATE, CLAMP_TO_UNSIGNED, CLAMP_TO_SIGNED, MODES };
    DxWriter *w = t->w;
    uint32_t mode = dxil_literal(t, 0, MODES);
    DxType ints = dx_type(DX_INT, 1);
    DxValue lowest = dx_constant(w, ints, mode == CLAMP_TO_SIGNED ? (uint32_t)INT8_MIN : 0);
    DxValue highest = dx_constant(w, ints, mode == CLAMP_TO_SIGNED ? INT8_MAX : UINT8_MAX), word = {0};
    for (uint32_t i = 0; i < 4; i++) {
        DxValue byte = dxil_fit(t, dxil_with_sign(t, dxil_operand(t, 1 + i), true), DX_INT);
        if (mode != TRUNCATE)
            byte = dx_glsl(w, GlslSClamp, DX_VALUES(byte, lowest, highest));
        DxValue offset = dx_uint(w, 8 * i);
        word = i ? dx_op(w, SpvOpBitFieldInsert, ints, DX_VALUES(word, byte, offset, dx_uint(w, 8))) : byte;
    }
    return word;
}

static DxValue on_words(Translator *t, DxilOp op) {
    DxValue a = dxil_uint(t, 0), b = dxil_uint(t, 1),
            c = dxil_scalar(t, 2, op == DXIL_EXTRACT_SIGNED_BITS ? DX_INT : DX_UINT);
    if (op == DXIL_MSAD)
        return dx_msad(t->w, a, b, c);
    return op == DXIL_INSERT_BITS ? dx_insert_bits(t->w, a, b, c, dxil_uint(t, 3)) : dx_extract_bits(t->w, a, b, c);
}

bool dxil_bit_operation(Translator *t, DxilOp op) {
    switch (op) {
    case DXIL_REVERSE_BITS: dxil_define_value(t, dx_unary(t->w, SpvOpBitReverse, integer_operand(t, false))); break;
    case DXIL_COUNT_BITS: dxil_define_value(t, count_bits(t)); break;
    case DXIL_FIRST_BIT_LOW: dxil_define_value(t, first_bit_low(t)); break;
    case DXIL_FIRST_BIT_HIGH: dxil_define_value(t, first_bit_high(t, false)); break;
    case DXIL_FIRST_BIT_SIGNED_HIGH: dxil_define_value(t, first_bit_high(t, true)); break;
    case DXIL_MSAD:
    case DXIL_EXTRACT_SIGNED_BITS:
    case DXIL_EXTRACT_BITS:
    case DXIL_INSERT_BITS: dxil_define_value(t, on_words(t, op)); break;
    case DXIL_DOT4_ADD_I8: dxil_define_value(t, dot_of_bytes(t, SpvOpSDot)); break;
    case DXIL_DOT4_ADD_U8: dxil_define_value(t, dot_of_bytes(t, SpvOpUDot)); break;
    case DXIL_UNPACK_4X8: unpack_bytes(t); break;
    case DXIL_PACK_4X8: dxil_define_value(t, pack_bytes(t)); break;
    default: return false;
    }
    return true;
}
