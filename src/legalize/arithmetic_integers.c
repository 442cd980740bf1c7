/* Integer operations. In SPIR-V the opcode has the sign and everything wraps; in Metal the operands' type has the
 * sign, signed overflow is undefined, and narrow scalars are promoted to int. */
#include "legalize/arithmetic.h"

/* `x symbol y` on operands of one sign, with exactly their type. */
static IrInst *operate(IrBuilder *b, bool is_signed, IrInst *x, IrOperator symbol, IrInst *y) {
    x = arithmetic_with_sign(b, x, is_signed);
    const IrType *type = x->type;
    /* A scalar shift takes a count of any type. */
    bool is_shift = symbol == IR_SHL || symbol == IR_SHR;
    y = is_shift && type->count == 1 ? y : ir_convert(b, type, is_shift ? y : arithmetic_with_sign(b, y, is_signed));
    if (type->count > 1 || type->bits >= 32)
        return ir_binary(b, type, x, symbol, y);
    const IrType *promoted = ir_basic(b->shader, IR_INT, 1);
    if (symbol == IR_MUL || symbol == IR_SHL) { /* these could overflow an int */
        promoted = ir_basic(b->shader, IR_UINT, 1);
        x = ir_convert(b, promoted, x);
    }
    return ir_convert(b, type, ir_binary(b, promoted, x, symbol, y));
}

static IrInst *binary(IrBuilder *b, IrInst *inst, bool is_signed, IrOperator symbol) {
    const IrType *type = inst->type;
    IrInst *x = ir_operand(inst, 0), *y = ir_operand(inst, 1);
    bool needs_no_cast = type->scalar->kind == IR_TYPE_INT && type->bits >= 32 && type->is_signed == is_signed &&
                         x->type == type && y->type == type;
    return needs_no_cast ? arithmetic_binary(inst, x, symbol, y)
                         : ir_convert(b, type, operate(b, is_signed, x, symbol, y));
}

static bool is_cast_from_unsigned(const IrInst *value) {
    return arithmetic_is_sign_cast(value) && value->type->is_signed && !value->name;
}

/* Either sign gives the same bits, so a chain that has gone to unsigned stays there. */
static IrInst *bitwise(IrBuilder *b, IrInst *inst, IrOperator symbol) {
    bool stays_unsigned = is_cast_from_unsigned(ir_operand(inst, 0)) || is_cast_from_unsigned(ir_operand(inst, 1));
    return binary(b, inst, inst->type->is_signed && !stays_unsigned, symbol);
}

static bool cannot_overflow(const IrBuilder *b, const IrInst *inst) {
    return inst->type->is_signed && (inst->flags & IR_NO_WRAP || b->shader->options->no_signed_wrap ||
                                     (inst->type->bits < 32 && inst->type->count == 1));
}

static IrInst *add(IrBuilder *b, IrInst *inst) {
    IrInst *y = ir_operand(inst, 1);
    if (y->op != IR_CONSTANT || !y->type->is_signed || ir_signed_value(y) >= 0 || ir_signed_value(y) <= INT16_MIN)
        return binary(b, inst, cannot_overflow(b, inst), IR_ADD);
    IrInst *magnitude = ir_constant(b->shader, y->type, 0 - y->bits);
    return ir_convert(
        b, inst->type,
        operate(b, cannot_overflow(b, inst) && y->type->bits > 8, ir_operand(inst, 0), IR_SUB, magnitude));
}

static IrInst *unary(IrBuilder *b, IrInst *inst, bool is_signed, IrOperator symbol) {
    IrInst *result = ir_unary(b, symbol, arithmetic_with_sign(b, ir_operand(inst, 0), is_signed));
    if (inst->type->bits < 32 && inst->type->count == 1)
        result->type = ir_basic(b->shader, IR_INT, 1);
    return ir_convert(b, inst->type, result);
}

static bool is_same(const IrInst *x, const IrInst *y) {
    return x == y || (x->op == IR_LOAD && y->op == IR_LOAD && x->next == y && x->type->kind != IR_TYPE_VECTOR &&
                      ir_operand(x, 0) == ir_operand(y, 0) && ir_operand(x, 0)->type->space == IR_THREAD);
}

static IrInst *compare(IrBuilder *b, IrInst *inst, bool is_signed, IrOperator symbol) {
    if (is_same(ir_operand(inst, 0), ir_operand(inst, 1))) /* clang would warn */
        return ir_constant(b->shader, inst->type, symbol == IR_EQ || symbol == IR_LE || symbol == IR_GE);
    IrInst *x = arithmetic_with_sign(b, ir_operand(inst, 0), is_signed);
    return arithmetic_binary(inst, x, symbol, arithmetic_with_sign(b, ir_operand(inst, 1), is_signed));
}

/* Metal's % is undefined for a negative operand. A constant that sizes an array cannot call a helper. */
static IrInst *signed_remainder(IrBuilder *b, IrInst *inst) {
    if (b->region != &b->shader->globals->body || inst->type->count > 1)
        return arithmetic_signed_metal(
            b, inst, true, inst->op == SpvOpSRem ? METAL_HELPER("remainder") : METAL_HELPER("signed_modulo"));
    IrInst *x = arithmetic_with_sign(b, ir_operand(inst, 0), true),
           *y = arithmetic_with_sign(b, ir_operand(inst, 1), true);
    IrInst *rest = operate(b, true, x, IR_SUB, operate(b, true, y, IR_MUL, operate(b, true, x, IR_DIV, y)));
    if (inst->op == SpvOpSMod)
        rest = ir_metal(b, rest->type, METAL("$T($0 != 0 && ($0 < 0) != ($1 < 0) ? $0 + $1 : $0)", .is_lazy = true),
                        IR_ARGS(rest, y));
    return ir_convert(b, inst->type, rest);
}

static IrInst *bit_field(IrBuilder *b, IrInst *inst, bool is_signed, const char *pattern) {
    const IrType *uint = ir_basic(b->shader, IR_UINT, 1), *type = ir_with_sign(b->shader, inst->type, is_signed);
    arithmetic_require_library(b->shader, type);
    uint32_t count = inst->op == SpvOpBitFieldInsert ? 4 : 3;
    IrInst *operands[4];
    for (uint32_t i = 0; i < count; i++)
        operands[i] = i + 2 < count ? ir_convert(b, type, ir_operand(inst, i))
                                    : ir_convert(b, uint, arithmetic_with_sign(b, ir_operand(inst, i), false));
    return ir_convert(b, inst->type, ir_metal(b, type, METAL(pattern), count, operands));
}

/* The results of these are a struct of the low part and the carry, borrow or high part. */
static IrInst *extended(IrBuilder *b, IrInst *inst) {
    const IrType *type = ir_part_type(b->shader, inst->type, 1);
    IrInst *x = arithmetic_with_sign(b, ir_operand(inst, 0), inst->op == SpvOpSMulExtended);
    IrInst *y = arithmetic_with_sign(b, ir_operand(inst, 1), inst->op == SpvOpSMulExtended);
    IrOperator symbol = inst->op == SpvOpIAddCarry ? IR_ADD : inst->op == SpvOpISubBorrow ? IR_SUB : IR_MUL;
    IrInst *low = operate(b, false, x, symbol, y), *high;
    const IrType *flags = ir_basic(b->shader, IR_BOOL, x->type->count);
    if (symbol == IR_MUL) {
        arithmetic_require_library(b->shader, x->type);
        high = ir_metal(b, x->type, METAL("mulhi($0, $1)"), IR_ARGS(x, y));
    } else {
        high = symbol == IR_ADD ? ir_binary(b, flags, low, IR_LT, x) : ir_binary(b, flags, x, IR_LT, y);
    }
    low = ir_convert(b, type, low);
    return ir_construct(b, inst->type, IR_ARGS(low, ir_convert(b, type, high)));
}

static IrInst *widened_factor(IrBuilder *b, IrInst *value, bool is_signed, const IrType *result) {
    if (value->type->kind != IR_TYPE_VECTOR)
        value = ir_bitcast(b, ir_integer(b->shader, 8, is_signed, 4), value);
    value = arithmetic_with_sign(b, value, is_signed);
    return ir_convert(b, ir_integer(b->shader, result->bits, false, value->type->count), value);
}

static IrInst *dot_product(IrBuilder *b, IrInst *inst) {
    enum { BOTH_SIGNED, BOTH_UNSIGNED, FIRST_SIGNED, KINDS };
    uint32_t kind = (inst->op - (uint32_t)SpvOpSDot) % KINDS;
    IrInst *x = widened_factor(b, ir_operand(inst, 0), kind != BOTH_UNSIGNED, inst->type);
    IrInst *products =
        operate(b, false, x, IR_MUL, widened_factor(b, ir_operand(inst, 1), kind == BOTH_SIGNED, inst->type));
    IrInst *sum = ir_extract(b, products, 0);
    for (uint32_t i = 1; i < products->type->count; i++)
        sum = operate(b, false, sum, IR_ADD, ir_extract(b, products, i));
    if (inst->op >= SpvOpSDotAccSat) {
        arithmetic_require_library(b->shader, sum->type);
        sum = arithmetic_with_sign(b, sum, kind != BOTH_UNSIGNED);
        sum = ir_metal(b, sum->type, METAL("addsat($0, $1)"),
                       IR_ARGS(sum, ir_convert(b, sum->type, ir_operand(inst, 2))));
    }
    return ir_convert(b, inst->type, sum);
}

static IrInst *on_bits(IrBuilder *b, const IrInst *inst, MetalOp op) {
    const IrType *type = ir_operand(inst, 0)->type;
    arithmetic_require_library(b->shader, type);
    return arithmetic_signed_metal(b, inst, type->is_signed, op);
}

IrInst *arithmetic_on_integers(IrBuilder *b, IrInst *inst) {
    bool own_sign = inst->type->is_signed;
    switch (inst->op) {
    case SpvOpIAdd: return add(b, inst);
    case SpvOpISub: return binary(b, inst, cannot_overflow(b, inst), IR_SUB);
    case SpvOpIMul: return binary(b, inst, cannot_overflow(b, inst), IR_MUL);
    case SpvOpSNegate: return unary(b, inst, cannot_overflow(b, inst), IR_NEGATE);
    case SpvOpUDiv: return binary(b, inst, false, IR_DIV);
    case SpvOpSDiv: return binary(b, inst, true, IR_DIV);
    case SpvOpUMod: return binary(b, inst, false, IR_MOD);
    case SpvOpSRem:
    case SpvOpSMod: return inst->flags & IR_NO_WRAP ? binary(b, inst, true, IR_MOD) : signed_remainder(b, inst);
    case SpvOpShiftLeftLogical: return binary(b, inst, inst->type->bits >= 32 && cannot_overflow(b, inst), IR_SHL);
    case SpvOpShiftRightLogical: return binary(b, inst, false, IR_SHR);
    case SpvOpShiftRightArithmetic: return binary(b, inst, true, IR_SHR);
    case SpvOpBitwiseOr: return bitwise(b, inst, IR_OR);
    case SpvOpBitwiseXor: return bitwise(b, inst, IR_XOR);
    case SpvOpBitwiseAnd: return bitwise(b, inst, IR_AND);
    case SpvOpNot: return unary(b, inst, own_sign, IR_COMPLEMENT);
    case SpvOpIEqual: return compare(b, inst, ir_operand(inst, 0)->type->is_signed, IR_EQ);
    case SpvOpINotEqual: return compare(b, inst, ir_operand(inst, 0)->type->is_signed, IR_NE);
    case SpvOpUGreaterThan: return compare(b, inst, false, IR_GT);
    case SpvOpSGreaterThan: return compare(b, inst, true, IR_GT);
    case SpvOpUGreaterThanEqual: return compare(b, inst, false, IR_GE);
    case SpvOpSGreaterThanEqual: return compare(b, inst, true, IR_GE);
    case SpvOpULessThan: return compare(b, inst, false, IR_LT);
    case SpvOpSLessThan: return compare(b, inst, true, IR_LT);
    case SpvOpULessThanEqual: return compare(b, inst, false, IR_LE);
    case SpvOpSLessThanEqual: return compare(b, inst, true, IR_LE);
    case SpvOpBitFieldInsert: return bit_field(b, inst, own_sign, "insert_bits($*)");
    case SpvOpBitFieldSExtract: return bit_field(b, inst, true, "extract_bits($*)");
    case SpvOpBitFieldUExtract: return bit_field(b, inst, false, "extract_bits($*)");
    case SpvOpBitReverse: return on_bits(b, inst, METAL("reverse_bits($0)"));
    case SpvOpBitCount: return on_bits(b, inst, METAL("popcount($0)"));
    case SpvOpIAddCarry:
    case SpvOpISubBorrow:
    case SpvOpUMulExtended:
    case SpvOpSMulExtended: return extended(b, inst);
    default: return inst->op >= SpvOpSDot && inst->op <= SpvOpSUDotAccSat ? dot_product(b, inst) : NULL;
    }
}
