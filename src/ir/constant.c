/* Constants, and the default values of what is computed from specialization constants. */
#include "ir/create.h"

IrInst *ir_constant(Shader *shader, const IrType *type, uint64_t bits) {
    if (!ir_is_scalar_or_vector(type))
        ir_invalid(shader, "a scalar or a vector is expected here");
    IrInst *scalar = ir_new(shader, IR_CONSTANT, type->scalar, 0);
    scalar->bits = type->scalar->kind == IR_TYPE_BOOL ? bits != 0 : bits & UINT64_MAX >> (64 - type->bits);
    if (type->kind != IR_TYPE_VECTOR)
        return scalar;
    return ir_create(shader, IR_COMPOSITE, type, type->count, (IrInst *[]){scalar, scalar, scalar, scalar});
}

/* Drops low bits, and rounds to the nearest, or on a tie to the even. */
static uint32_t shift_rounding(uint32_t bits, uint32_t count) {
    return (bits + (1U << (count - 1)) - 1 + (bits >> count & 1)) >> count;
}

static uint32_t half_bits(uint32_t bits) {
    enum { BIAS_DIFFERENCE = 127 - 15, INFINITE = 0x7c00 };
    uint32_t sign = bits >> 16 & 0x8000, magnitude = bits & 0x7fffffff, exponent = magnitude >> 23;
    if (exponent > BIAS_DIFFERENCE + 30)
        return sign | INFINITE | (magnitude > 0x7f800000 ? 0x200 : 0);
    if (exponent > BIAS_DIFFERENCE)
        return sign | shift_rounding(magnitude - (BIAS_DIFFERENCE << 23), 13);
    uint32_t dropped = 14 + BIAS_DIFFERENCE - exponent; /* for a denormal */
    return sign | (dropped > 24 ? 0 : shift_rounding((magnitude & 0x7fffff) | 0x800000, dropped));
}

IrInst *ir_double(Shader *shader, const IrType *type, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return ir_constant(shader, type, bits);
}

double ir_double_value(const IrInst *constant) {
    double value;
    memcpy(&value, &constant->bits, sizeof value);
    return value;
}

IrInst *ir_float(Shader *shader, const IrType *type, float value) {
    if (ir_is_double(type))
        return ir_double(shader, type, value);
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    IrScalar scalar = (IrScalar)type->scalar->basic;
    return ir_constant(shader, type,
                       scalar == IR_HALF     ? half_bits(bits)
                       : scalar == IR_BFLOAT ? shift_rounding(bits, 16)
                                             : bits);
}

float ir_float_value(const IrInst *constant) {
    if (ir_is_double(constant->type))
        return (float)ir_double_value(constant);
    uint32_t bits = (uint32_t)constant->bits;
    if (constant->type->basic == IR_BFLOAT) {
        bits <<= 16;
    } else if (constant->type->basic == IR_HALF) {
        uint32_t sign = bits >> 15, exponent = bits >> 10 & 31, fraction = bits & 0x3ff;
        if (exponent == 0)
            return (sign ? -0x1p-24f : 0x1p-24f) * (float)fraction;
        bits = sign << 31 | (exponent == 31 ? 0xff : exponent + 112) << 23 | fraction << 13;
    }
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

int64_t ir_signed_value(const IrInst *constant) {
    uint64_t sign = UINT64_C(1) << (constant->type->bits - 1);
    return (int64_t)((constant->bits ^ sign) - sign);
}

IrInst *ir_uint(Shader *shader, uint32_t value) {
    if (value >= COUNT_OF(shader->small_uints))
        return ir_constant(shader, ir_basic(shader, IR_UINT, 1), value);
    if (!shader->small_uints[value])
        shader->small_uints[value] = ir_constant(shader, ir_basic(shader, IR_UINT, 1), value);
    return shader->small_uints[value];
}

IrInst *ir_bool(Shader *shader, bool value) {
    return ir_constant(shader, ir_basic(shader, IR_BOOL, 1), value);
}

IrInst *ir_zero(Shader *shader, const IrType *type) {
    return ir_is_scalar_or_vector(type) ? ir_constant(shader, type, 0) : ir_create(shader, IR_ZERO, type, IR_NO_ARGS);
}

IrInst *ir_default_value(Shader *shader, IrInst *value) {
    value = ir_resolve(value);
    if (ir_is_constant(value))
        return value;
    return value->op == IR_SPEC_CONSTANT ? ir_operand(value, 0) : map_get(&shader->defaults, map_key(value, 0));
}

uint64_t ir_freeze(Shader *shader, IrInst *value) {
    IrInst *known = ir_default_value(shader, value);
    if (!known || known->op != IR_CONSTANT)
        ir_invalid(shader, "a scalar constant is expected here");
    if (known != value)
        ir_resolve(value)->flags |= IR_FROZEN;
    return known->bits;
}

uint32_t ir_literal(Shader *shader, const IrInst *inst, uint32_t index) {
    if (index >= inst->operand_count)
        ir_invalid(shader, "%s has too few operands", ir_op_name(inst->op));
    return (uint32_t)ir_freeze(shader, ir_operand(inst, index));
}

static uint64_t fold_signed_division(uint32_t op, int64_t x, int64_t y) {
    if (y == 0 || y == -1)
        return op == SpvOpSDiv ? 0 - (uint64_t)x : 0;
    int64_t rest = x % y;
    if (op == SpvOpSMod && rest && (rest < 0) != (y < 0))
        rest += y;
    return (uint64_t)(op == SpvOpSDiv ? x / y : rest);
}

/* The integer and logical operations of OpSpecConstantOp. False for any other. */
static bool fold_scalar(uint32_t op, IrInst *const *operands, uint64_t *result) {
    uint64_t x = operands[0]->bits, y = operands[1]->bits;
    int64_t signed_x = ir_signed_value(operands[0]), signed_y = ir_signed_value(operands[1]);
    switch (op) {
    case SpvOpUConvert: *result = x; break;
    case SpvOpSConvert: *result = (uint64_t)signed_x; break;
    case SpvOpSNegate: *result = 0 - x; break;
    case SpvOpNot: *result = ~x; break;
    case SpvOpIAdd: *result = x + y; break;
    case SpvOpISub: *result = x - y; break;
    case SpvOpIMul: *result = x * y; break;
    case SpvOpUDiv: *result = y ? x / y : 0; break;
    case SpvOpUMod: *result = y ? x % y : 0; break;
    case SpvOpSDiv:
    case SpvOpSRem:
    case SpvOpSMod: *result = fold_signed_division(op, signed_x, signed_y); break;
    case SpvOpShiftLeftLogical: *result = x << (y & 63); break;
    case SpvOpShiftRightLogical: *result = x >> (y & 63); break;
    case SpvOpShiftRightArithmetic: *result = (uint64_t)(signed_x >> (y & 63)); break;
    case SpvOpLogicalOr:
    case SpvOpBitwiseOr: *result = x | y; break;
    case SpvOpLogicalAnd:
    case SpvOpBitwiseAnd: *result = x & y; break;
    case SpvOpBitwiseXor: *result = x ^ y; break;
    case SpvOpLogicalNot: *result = !x; break;
    case SpvOpLogicalEqual:
    case SpvOpIEqual: *result = x == y; break;
    case SpvOpLogicalNotEqual:
    case SpvOpINotEqual: *result = x != y; break;
    case SpvOpULessThan: *result = x < y; break;
    case SpvOpUGreaterThan: *result = x > y; break;
    case SpvOpULessThanEqual: *result = x <= y; break;
    case SpvOpUGreaterThanEqual: *result = x >= y; break;
    case SpvOpSLessThan: *result = signed_x < signed_y; break;
    case SpvOpSGreaterThan: *result = signed_x > signed_y; break;
    case SpvOpSLessThanEqual: *result = signed_x <= signed_y; break;
    case SpvOpSGreaterThanEqual: *result = signed_x >= signed_y; break;
    case SpvOpSelect: *result = x ? y : operands[2]->bits; break;
    default: return false;
    }
    return true;
}

static IrInst *fold_by_component(IrBuilder *b, const IrInst *inst, IrInst *const *operands) {
    IrInst *parts[4];
    for (uint32_t part = 0; part < inst->type->count; part++) {
        IrInst *scalars[3];
        for (uint32_t i = 0; i < 3; i++) {
            IrInst *operand = operands[i < inst->operand_count ? i : 0];
            if (!ir_is_scalar_or_vector(operand->type))
                return NULL;
            scalars[i] = ir_extract(b, operand, ir_is_scalar(operand->type) ? 0 : part);
        }
        uint64_t bits;
        if (!fold_scalar(inst->op, scalars, &bits))
            return NULL;
        parts[part] = ir_constant(b->shader, inst->type->scalar, bits);
    }
    return ir_construct(b, inst->type, inst->type->count, parts);
}

static IrInst *fold(IrBuilder *b, const IrInst *inst, IrInst **operands) {
    IrInst *parts[4];
    uint32_t count = 0;
    switch (inst->op) {
    case IR_EXTRACT: return ir_extract(b, operands[0], inst->index);
    case IR_SWIZZLE:
        for (; count < inst->type->count; count++)
            parts[count] = ir_extract(b, operands[0], inst->index >> 2 * count & 3);
        return ir_construct(b, inst->type, count, parts);
    case IR_CONSTRUCT:
        if (inst->type->kind != IR_TYPE_VECTOR)
            return ir_construct(b, inst->type, inst->operand_count, operands);
        for (uint32_t i = 0; count < inst->type->count; i = (i + 1) % inst->operand_count)
            for (uint32_t part = 0; part < operands[i]->type->count && count < inst->type->count; part++)
                parts[count++] = ir_extract(b, operands[i], part);
        return ir_construct(b, inst->type, count, parts);
    default: return ir_is_scalar_or_vector(inst->type) ? fold_by_component(b, inst, operands) : NULL;
    }
}

void ir_fold_default(Shader *shader, IrInst *inst) {
    IrInst **operands = arena_array(&shader->arena, IrInst *, inst->operand_count);
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        operands[i] = ir_default_value(shader, ir_operand(inst, i));
        if (!operands[i])
            return;
    }
    IrRegion scratch = {0};
    IrBuilder b = ir_at_end(shader, &scratch);
    IrInst *value = inst->operand_count ? fold(&b, inst, operands) : NULL;
    if (value && ir_is_constant(value))
        map_set(&shader->arena, &shader->defaults, map_key(inst, 0), value);
}
