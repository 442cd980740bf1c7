// LLVM's arithmetic, comparisons, casts and composites. Its integers have no sign: the operations have.
#include "bytecode/dxil/translator.h"
#include <string.h>

static DxValue operand(Translator *t, uint32_t index) {
    return dxil_value(t, t->inst->operands[index]);
}

static DxValue operand_like(Translator *t, uint32_t index, DxValue model) {
    DxValue value = operand(t, index);
    if (value.type.count != model.type.count || dx_bit_width(value.type.scalar) != dx_bit_width(model.type.scalar))
        dxil_damaged(t->arena, "the operands of an instruction differ in type");
    return dxil_fit(t, value, model.type.scalar);
}

static uint64_t top_bit(DxValue value) {
    return UINT64_C(1) << (dx_bit_width(value.type.scalar) - 1);
}

static uint64_t all_ones(DxValue value) {
    return top_bit(value) * 2 - 1;
}

// ---- Binary operators

static DxValue on_floats(Translator *t, DxValue x, DxValue y) {
    static const SpvOp ops[] = {[LLVM_ADD] = SpvOpFAdd,
                                [LLVM_SUB] = SpvOpFSub,
                                [LLVM_MUL] = SpvOpFMul,
                                [LLVM_SDIV] = SpvOpFDiv,
                                [LLVM_SREM] = SpvOpFRem};
    uint32_t code = t->inst->code;
    if (code >= COUNT_OF(ops) || !ops[code])
        dxil_damaged(t->arena, "it applies an integer operator to floats");
    if (code == LLVM_SUB && x.is_constant && x.bits == top_bit(x)) // -0.0 - y
        return dx_unary(t->w, SpvOpFNegate, y);
    if (code == LLVM_ADD && y.is_constant && y.bits & top_bit(y)) // x + -1.0
        return dx_binary(t->w, SpvOpFSub, x, dx_constant(t->w, y.type, y.bits ^ top_bit(y)));
    return dx_binary(t->w, ops[code], x, y);
}

static DxValue on_bools(Translator *t, DxValue x, DxValue y) {
    switch (t->inst->code) {
    case LLVM_AND:
    case LLVM_MUL: return dx_binary(t->w, SpvOpLogicalAnd, x, y);
    case LLVM_OR: return dx_binary(t->w, SpvOpLogicalOr, x, y);
    case LLVM_XOR:
    case LLVM_ADD:
    case LLVM_SUB:
        return y.is_constant && y.bits ? dx_unary(t->w, SpvOpLogicalNot, x)
                                       : dx_binary(t->w, SpvOpLogicalNotEqual, x, y);
    default: dxil_damaged(t->arena, "it divides or shifts a bool");
    }
}

// dxc masks the amount itself, so a second mask would only clutter the MSL.
static DxValue shift(Translator *t, SpvOp op, DxValue x, DxValue y) {
    const LlvmValue *amount = t->inst->operands[1];
    bool is_masked = amount->op == LLVM_BINARY && amount->code == LLVM_AND && amount->operands[1]->op == LLVM_NUMBER &&
                     amount->operands[1]->bits < dx_bit_width(x.type.scalar);
    return is_masked ? dx_binary(t->w, op, x, y) : dx_shift(t->w, op, x, y);
}

static DxValue on_integers(Translator *t, DxValue x, DxValue y) {
    DxWriter *w = t->w;
    switch (t->inst->code) {
    case LLVM_ADD:
        if (y.is_constant && y.bits & top_bit(y)) // LLVM spells x - 1 as x + 0xffffffff
            return dx_binary(w, SpvOpISub, x, dx_constant(w, y.type, (0 - y.bits) & all_ones(y)));
        return dx_binary(w, SpvOpIAdd, x, y);
    case LLVM_SUB: return dx_binary(w, SpvOpISub, x, y);
    case LLVM_MUL: return dx_binary(w, SpvOpIMul, x, y);
    case LLVM_UDIV: return dx_divide(w, SpvOpUDiv, x, y);
    case LLVM_SDIV: return dx_divide(w, SpvOpSDiv, x, y);
    case LLVM_UREM: return dx_divide(w, SpvOpUMod, x, y);
    case LLVM_SREM: return dx_divide(w, SpvOpSRem, x, y);
    case LLVM_SHL: return shift(t, SpvOpShiftLeftLogical, x, y);
    case LLVM_LSHR: return shift(t, SpvOpShiftRightLogical, x, y);
    case LLVM_ASHR: return shift(t, SpvOpShiftRightArithmetic, x, y);
    case LLVM_AND: return dx_binary(w, SpvOpBitwiseAnd, x, y);
    case LLVM_OR: return dx_binary(w, SpvOpBitwiseOr, x, y);
    case LLVM_XOR:
        return y.is_constant && y.bits == all_ones(y) ? dx_unary(w, SpvOpNot, x) : dx_binary(w, SpvOpBitwiseXor, x, y);
    default: dxil_damaged(t->arena, "it has the unknown operator %u", t->inst->code);
    }
}

static DxValue binary(Translator *t) {
    uint32_t code = t->inst->code;
    DxValue x = dxil_with_sign(t, operand(t, 0), code == LLVM_SDIV || code == LLVM_SREM || code == LLVM_ASHR);
    DxValue y = operand_like(t, 1, x);
    if (dx_is_float(x.type.scalar))
        return on_floats(t, x, y);
    return x.type.scalar == DX_BOOL ? on_bools(t, x, y) : on_integers(t, x, y);
}

// ---- Comparisons

static DxValue compare_floats(Translator *t, DxValue x) {
    enum { NEVER = 0, NEITHER_IS_NAN = 7, EITHER_IS_NAN = 8, ALWAYS = 15 };
    static const SpvOp ops[] = {
        [1] = SpvOpFOrdEqual,        SpvOpFOrdGreaterThan, SpvOpFOrdGreaterThanEqual, SpvOpFOrdLessThan,
        SpvOpFOrdLessThanEqual,      SpvOpFOrdNotEqual,    [9] = SpvOpFUnordEqual,    SpvOpFUnordGreaterThan,
        SpvOpFUnordGreaterThanEqual, SpvOpFUnordLessThan,  SpvOpFUnordLessThanEqual,  SpvOpFUnordNotEqual};
    DxWriter *w = t->w;
    DxValue y = operand_like(t, 1, x);
    DxType bools = dx_type(DX_BOOL, x.type.count);
    uint32_t predicate = t->inst->code % (ALWAYS + 1);
    if (predicate == NEVER || predicate == ALWAYS)
        return dx_constant(w, bools, predicate == ALWAYS);
    if (ops[predicate])
        return dx_compare(w, ops[predicate], x, y);
    DxValue x_is_nan = dx_op(w, SpvOpIsNan, bools, DX_VALUES(x));
    DxValue either = dx_binary(w, SpvOpLogicalOr, x_is_nan, dx_op(w, SpvOpIsNan, bools, DX_VALUES(y)));
    return predicate == EITHER_IS_NAN ? either : dx_unary(w, SpvOpLogicalNot, either);
}

static DxValue compare_integers(Translator *t, DxValue x) {
    enum { FIRST_PREDICATE = 32, EQUAL = 0, NOT_EQUAL = 1, FIRST_SIGNED = 6 };
    static const SpvOp ops[] = {SpvOpIEqual,    SpvOpINotEqual,      SpvOpUGreaterThan, SpvOpUGreaterThanEqual,
                                SpvOpULessThan, SpvOpULessThanEqual, SpvOpSGreaterThan, SpvOpSGreaterThanEqual,
                                SpvOpSLessThan, SpvOpSLessThanEqual};
    DxWriter *w = t->w;
    uint32_t predicate = t->inst->code - FIRST_PREDICATE;
    if (predicate >= COUNT_OF(ops))
        dxil_damaged(t->arena, "it has the unknown comparison %u", t->inst->code);
    if (predicate > NOT_EQUAL)
        x = dxil_with_sign(t, x, predicate >= FIRST_SIGNED);
    DxValue y = operand_like(t, 1, x);
    // This is how `dx.break.cond == 0`, with which dxc holds wave operations in a loop, comes to be known as true.
    if (predicate <= NOT_EQUAL && x.is_constant && y.is_constant)
        return dx_constant(w, dx_type(DX_BOOL, x.type.count), (x.bits == y.bits) == (predicate == EQUAL));
    if (x.type.scalar != DX_BOOL)
        return dx_compare(w, ops[predicate], x, y);
    if (predicate > NOT_EQUAL) {
        // As a signed number true is -1, which reverses the order.
        DxValue left = dxil_fit(t, predicate >= FIRST_SIGNED ? y : x, DX_UINT);
        return dx_compare(w, ops[predicate], left, dxil_fit(t, predicate >= FIRST_SIGNED ? x : y, DX_UINT));
    }
    if (y.is_constant)
        return (y.bits != 0) == (predicate == EQUAL) ? x : dx_unary(w, SpvOpLogicalNot, x);
    return dx_compare(w, predicate == EQUAL ? SpvOpLogicalEqual : SpvOpLogicalNotEqual, x, y);
}

// ---- Casts

static DxValue sign_extend_bool(Translator *t, DxValue x) {
    DxType ints = dx_type(DX_INT, x.type.count);
    return dx_select_or_zero(t->w, x, dx_constant(t->w, ints, UINT32_MAX));
}

static DxValue to_float(Translator *t, DxValue x, DxType type, bool is_signed) {
    if (x.type.scalar == DX_BOOL)
        return dx_select_or_zero(t->w, x, dx_float(t->w, type, is_signed ? -1.0f : 1.0f));
    return dx_op(t->w, is_signed ? SpvOpConvertSToF : SpvOpConvertUToF, type,
                 DX_VALUES(dxil_with_sign(t, x, is_signed)));
}

static DxValue choose_among_floats(Translator *t, const LlvmValue *choice) {
    DxValue sides[2];
    for (uint32_t i = 0; i < 2; i++) {
        double number;
        memcpy(&number, &choice->operands[i]->bits, sizeof number);
        sides[i] = dx_float(t->w, dx_type(DX_FLOAT, 1), (float)number);
    }
    return dx_select(t->w, dxil_fit(t, dxil_value(t, choice->operands[2]), DX_BOOL), sides[0], sides[1]);
}

// dxil_define_value then widens or narrows the result, by the sign that it has here.
static DxValue cast(Translator *t) {
    DxWriter *w = t->w;
    if (t->inst->code == LLVM_FPTRUNC && dxil_chooses_double_literals(t->inst->operands[0]))
        return choose_among_floats(t, t->inst->operands[0]);
    DxValue x = operand(t, 0);
    DxType type = dxil_type(t, t->inst->type);
    switch (t->inst->code) {
    case LLVM_TRUNC: return type.scalar == DX_BOOL ? dx_binary(w, SpvOpBitwiseAnd, x, dx_constant(w, x.type, 1)) : x;
    case LLVM_ZEXT: return dxil_with_sign(t, x, false);
    case LLVM_SEXT: return x.type.scalar == DX_BOOL ? sign_extend_bool(t, x) : dxil_with_sign(t, x, true);
    case LLVM_UITOFP: return to_float(t, x, type, false);
    case LLVM_SITOFP: return to_float(t, x, type, true);
    case LLVM_FPTOUI:
    case LLVM_FPTOSI:
        if (!dx_is_float(x.type.scalar) || dx_is_float(type.scalar))
            dxil_damaged(t->arena, "a conversion has the wrong types");
        type.scalar = type.scalar == DX_BOOL ? DX_UINT : type.scalar;
        return dx_float_to_integer(w, (DxScalar)(type.scalar - (t->inst->code == LLVM_FPTOSI)), x);
    case LLVM_FPTRUNC:
    case LLVM_FPEXT: return x;
    case LLVM_BITCAST: return x.type.count == type.count ? x : dx_op(w, SpvOpBitcast, type, DX_VALUES(x));
    default: dxil_damaged(t->arena, "it converts between a pointer and a number");
    }
}

// ---- Choices and parts

static void select_one(Translator *t) {
    DxValue condition = dxil_fit(t, operand(t, 2), DX_BOOL);
    Meaning yes = dxil_meaning(t, t->inst->operands[0]);
    if (yes.kind != MEANS_VALUE) {
        dxil_select_reference(t, condition, yes, dxil_meaning(t, t->inst->operands[1]));
        return;
    }
    // A constant takes the sign of the other side.
    DxValue first = yes.value.is_constant ? operand_like(t, 0, operand(t, 1)) : yes.value;
    dxil_define_value(t, dx_select(t->w, condition, first, operand_like(t, 1, first)));
}

// The operands, then the indices.
static void emit_on_aggregate(Translator *t, SpvOp op) {
    const LlvmValue *inst = t->inst;
    uint32_t *words = arena_array(t->arena, uint32_t, inst->operand_count + inst->number_count), count = 0;
    for (uint32_t i = inst->operand_count; i--;)
        words[count++] = dxil_id(t, inst->operands[i]);
    for (uint32_t i = 0; i < inst->number_count; i++)
        words[count++] = (uint32_t)inst->numbers[i];
    dxil_define_id(t, dx_emit(t->w, op, dxil_type_id(t, inst->type), count, words));
}

static void extract_value(Translator *t) {
    Meaning whole = dxil_meaning(t, t->inst->operands[0]);
    bool is_member = t->inst->number_count == 1 && t->inst->operands[0]->type->kind == LLVM_STRUCT;
    uint32_t part = is_member ? (uint32_t)t->inst->numbers[0] : 0;
    if (is_member && whole.kind == MEANS_ROW)
        dxil_load_from_row(t, &whole, part);
    else if (!is_member || whole.kind != MEANS_PARTS || part >= DXIL_MOST_PARTS)
        emit_on_aggregate(t, SpvOpCompositeExtract);
    else if (part - whole.id < whole.value.type.count)
        dxil_define_component(t, whole.value, part - whole.id);
    else if (whole.parts[part].id)
        dxil_define_value(t, whole.parts[part]);
    else
        dxil_define_value(t, dx_constant(t->w, dxil_type(t, t->inst->type), 0));
}

static DxValue extract_element(Translator *t) {
    DxValue vector = operand(t, 0), index = operand(t, 1);
    if (index.is_constant || vector.type.count == 1)
        return dx_extract(t->w, vector, (uint32_t)(index.bits % vector.type.count));
    return dx_op(t->w, SpvOpVectorExtractDynamic, dx_type(vector.type.scalar, 1), DX_VALUES(vector, index));
}

static DxValue insert_element(Translator *t) {
    DxValue vector = operand(t, 0), component = dxil_fit(t, operand(t, 1), vector.type.scalar);
    if (vector.type.count == 1)
        return component;
    return dx_op(t->w, SpvOpVectorInsertDynamic, vector.type, DX_VALUES(vector, component, operand(t, 2)));
}

static DxValue shuffle(Translator *t) {
    const LlvmValue *indices = t->inst->operands[2];
    DxValue first = operand(t, 0), second = operand_like(t, 1, first), parts[4];
    uint32_t count = dxil_type(t, t->inst->type).count, width = first.type.count;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t index = indices->op == LLVM_DATA && i < indices->number_count ? indices->numbers[i] : 0;
        if (indices->op == LLVM_AGGREGATE && i < indices->operand_count && indices->operands[i]->op == LLVM_NUMBER)
            index = indices->operands[i]->bits;
        parts[i] = dx_extract(t->w, index < width ? first : second, (uint32_t)(index % width));
    }
    return dx_construct(t->w, count, parts);
}

void dxil_translate_instruction(Translator *t, const LlvmValue *inst) {
    t->inst = inst;
    t->w->is_precise = inst->is_precise;
    if (t->is_library && (dxil_follow_resource(t) || dxil_follow_matrix(t)))
        return;
    switch (inst->op) {
    case LLVM_BINARY: dxil_define_value(t, binary(t)); break;
    case LLVM_COMPARE: {
        DxValue x = operand(t, 0);
        dxil_define_value(t, dx_is_float(x.type.scalar) ? compare_floats(t, x) : compare_integers(t, x));
        break;
    }
    case LLVM_CAST:
        if (inst->type->kind == LLVM_POINTER)
            dxil_define(t, dxil_meaning_as(t, inst->operands[0], MEANS_POINTER));
        else
            dxil_define_value(t, cast(t));
        break;
    case LLVM_SELECT: select_one(t); break;
    case LLVM_EXTRACT_VALUE: extract_value(t); break;
    case LLVM_INSERT_VALUE: emit_on_aggregate(t, SpvOpCompositeInsert); break;
    case LLVM_EXTRACT_ELEMENT: dxil_define_value(t, extract_element(t)); break;
    case LLVM_INSERT_ELEMENT: dxil_define_value(t, insert_element(t)); break;
    case LLVM_SHUFFLE: dxil_define_value(t, shuffle(t)); break;
    case LLVM_CALL: dxil_translate_call(t); break;
    case LLVM_PHI: break; // the edges that lead here have done it
    default: dxil_translate_memory(t); break;
    }
}
