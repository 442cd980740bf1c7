// Reading and replacing the values of scalar constants.
#include "spirv/module.h"

// Bounds the work, and the depth, of evaluating an expression of constants.
enum { MOST_STEPS = 256 };

typedef struct Evaluation {
    const SpirvModule *module;
    uint32_t steps_left;
    bool failed;
} Evaluation;

// 0 for anything but a number or a bool.
static uint32_t width_of(const SpirvModule *module, SpirvInst constant) {
    SpirvInst type = spirv_definition(module, constant.type);
    if (type.opcode == SpvOpTypeInt || type.opcode == SpvOpTypeFloat)
        return type.operands[0] <= 64 ? type.operands[0] : 0;
    return type.opcode == SpvOpTypeBool;
}

static uint64_t zero_extend(uint64_t bits, uint32_t width) {
    return width < 64 ? bits & ((UINT64_C(1) << width) - 1) : bits;
}

static uint64_t sign_extend(uint64_t bits, uint32_t width) {
    uint64_t sign = width ? UINT64_C(1) << (width - 1) : 0;
    return (bits ^ sign) - sign;
}

static uint64_t evaluate(Evaluation *evaluation, uint32_t id);

static uint64_t evaluate_operation(Evaluation *evaluation, SpirvInst inst) {
    uint64_t values[3] = {0};
    for (uint32_t i = 1; i < inst.operand_count && i <= 3; i++)
        values[i - 1] = evaluate(evaluation, inst.operands[i]);
    uint32_t first = inst.operand_count > 1 ? inst.operands[1] : 0;
    uint32_t width = width_of(evaluation->module, spirv_definition(evaluation->module, first));
    uint64_t a = values[0], b = values[1];
    int64_t signed_a = (int64_t)sign_extend(a, width), signed_b = (int64_t)sign_extend(b, width);
    int64_t remainder = signed_b == 0 || signed_b == -1 ? 0 : signed_a % signed_b;

    switch (inst.operands[0]) {
    case SpvOpUConvert: return a;
    case SpvOpSConvert: return (uint64_t)signed_a;
    case SpvOpSNegate: return 0 - a;
    case SpvOpNot:
    case SpvOpLogicalNot: return ~a;
    case SpvOpIAdd: return a + b;
    case SpvOpISub: return a - b;
    case SpvOpIMul: return a * b;
    case SpvOpUDiv: return b ? a / b : 0;
    case SpvOpUMod: return b ? a % b : 0;
    case SpvOpSDiv: return signed_b == -1 ? 0 - a : signed_b ? (uint64_t)(signed_a / signed_b) : 0;
    case SpvOpSRem: return (uint64_t)remainder;
    case SpvOpSMod: return (uint64_t)remainder + (remainder && (remainder < 0) != (signed_b < 0) ? b : 0);
    case SpvOpShiftLeftLogical: return a << (b & 63);
    case SpvOpShiftRightLogical: return a >> (b & 63);
    case SpvOpShiftRightArithmetic: return sign_extend((uint64_t)signed_a >> (b & 63), 64 - (uint32_t)(b & 63));
    case SpvOpBitwiseOr:
    case SpvOpLogicalOr: return a | b;
    case SpvOpBitwiseAnd:
    case SpvOpLogicalAnd: return a & b;
    case SpvOpBitwiseXor: return a ^ b;
    case SpvOpSelect: return a ? b : values[2];
    case SpvOpIEqual:
    case SpvOpLogicalEqual: return a == b;
    case SpvOpINotEqual:
    case SpvOpLogicalNotEqual: return a != b;
    case SpvOpULessThan: return a < b;
    case SpvOpUGreaterThan: return a > b;
    case SpvOpULessThanEqual: return a <= b;
    case SpvOpUGreaterThanEqual: return a >= b;
    case SpvOpSLessThan: return signed_a < signed_b;
    case SpvOpSGreaterThan: return signed_a > signed_b;
    case SpvOpSLessThanEqual: return signed_a <= signed_b;
    case SpvOpSGreaterThanEqual: return signed_a >= signed_b;
    default: evaluation->failed = true; return 0;
    }
}

static uint64_t evaluate(Evaluation *evaluation, uint32_t id) {
    SpirvInst inst = spirv_definition(evaluation->module, id);
    uint32_t width = width_of(evaluation->module, inst);
    evaluation->failed |= !width || evaluation->steps_left-- == 0;
    switch (evaluation->failed ? SpvOpNop : inst.opcode) {
    case SpvOpConstantNull:
    case SpvOpConstantFalse:
    case SpvOpSpecConstantFalse: return 0;
    case SpvOpConstantTrue:
    case SpvOpSpecConstantTrue: return 1;
    case SpvOpConstant:
    case SpvOpSpecConstant:
        return zero_extend(inst.operands[0] | (inst.operand_count > 1 ? (uint64_t)inst.operands[1] << 32 : 0), width);
    case SpvOpSpecConstantOp: return zero_extend(evaluate_operation(evaluation, inst), width);
    default: evaluation->failed = true; return 0;
    }
}

bool spirv_constant_value(const SpirvModule *module, uint32_t id, uint64_t *bits) {
    Evaluation evaluation = {module, MOST_STEPS, false};
    uint64_t value = evaluate(&evaluation, id);
    if (!evaluation.failed)
        *bits = value;
    return !evaluation.failed;
}

bool spirv_set_constant_value(SpirvModule *module, uint32_t id, uint64_t bits) {
    SpirvInst inst = spirv_definition(module, id);
    uint32_t *words = module->words + inst.offset, width = width_of(module, inst);
    switch (inst.opcode) {
    case SpvOpConstantTrue:
    case SpvOpConstantFalse: words[0] += (uint32_t)(bits ? SpvOpConstantTrue : SpvOpConstantFalse) - inst.opcode; break;
    case SpvOpSpecConstantTrue:
    case SpvOpSpecConstantFalse:
        words[0] += (uint32_t)(bits ? SpvOpSpecConstantTrue : SpvOpSpecConstantFalse) - inst.opcode;
        break;
    case SpvOpConstant:
    case SpvOpSpecConstant: {
        // A narrow signed integer fills its word with its sign.
        SpirvInst type = spirv_definition(module, inst.type);
        bits = zero_extend(bits, width);
        bits = type.opcode == SpvOpTypeInt && type.operands[1] ? sign_extend(bits, width) : bits;
        for (uint32_t i = 0; i < inst.operand_count && i < 2; i++)
            words[3 + i] = (uint32_t)(bits >> 32 * i);
        break;
    }
    default: return false;
    }
    return true;
}
