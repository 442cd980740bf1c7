/* Arithmetic on ranges, for the `overflow` pass. */
#include "tidy/ranges.h"
#include "ir/build.h"

/* Metal's limits, with room to spare. It has none for a grid, so that one is smelt's own. */
enum { MOST_THREADS = 1024, LARGEST_IMAGE = 1 << 16, LARGEST_GRID = 1 << 30 };

static int64_t least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t most(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static Range hull(Range x, Range y) {
    return (Range){least(x.low, y.low), most(x.high, y.high)};
}

static Range minimum(Range x, Range y) {
    return (Range){least(x.low, y.low), least(x.high, y.high)};
}

static Range maximum(Range x, Range y) {
    return (Range){most(x.low, y.low), most(x.high, y.high)};
}

static Range scaled(Range x, int64_t factor) {
    return factor < 0 ? (Range){x.high * factor, x.low * factor} : (Range){x.low * factor, x.high * factor};
}

/* For results that, as unsigned numbers, are no greater than either operand. */
static Range below_both(Range x, Range y) {
    return x.low < 0 && y.low < 0 ? ANY_INT
                                  : (Range){0, least(x.low < 0 ? y.high : x.high, y.low < 0 ? x.high : y.high)};
}

static int64_t filled_with_ones(int64_t number) {
    int64_t ones = 0;
    while (ones < number)
        ones = ones * 2 + 1;
    return ones;
}

static Range shifted(SpvOp op, Range x, Range count) {
    if (count.low < 0 || count.high > 31)
        return ANY_INT;
    int64_t fewest = INT64_C(1) << count.low, farthest = INT64_C(1) << count.high;
    if (op == SpvOpShiftLeftLogical)
        return hull(scaled(x, fewest), scaled(x, farthest));
    if (x.low >= 0)
        return (Range){x.low / farthest, x.high / fewest};
    if (op == SpvOpShiftRightLogical)
        return count.low ? (Range){0, UINT32_MAX / fewest} : ANY_INT;
    return (Range){(x.low + 1) / fewest - 1, most(x.high / fewest, 0)};
}

static Range divided(SpvOp op, Range x, Range y) {
    if (y.low <= 0)
        return ANY_INT;
    if (op == SpvOpSDiv || op == SpvOpUDiv)
        return x.low < 0 && op == SpvOpUDiv ? (Range){0, UINT32_MAX / y.low}
                                            : (Range){least(x.low / y.low, 0), most(x.high / y.low, 0)};
    return (Range){op == SpvOpSRem && x.low < 0 ? 1 - y.high : 0, y.high - 1};
}

static Range widened(const IrInst *conversion) {
    int64_t count = INT64_C(1) << least(ir_operand(conversion, 0)->type->bits, 32);
    return conversion->op == SpvOpSConvert ? (Range){-count / 2, count / 2 - 1} : (Range){0, count - 1};
}

/* Whether it is the x or y of FragCoord, or both. */
static bool is_pixel_position(IrInst *value) {
    enum { THIRD_OR_FOURTH = 0xaa };
    IrInst *load = value->op == IR_EXTRACT || value->op == IR_SWIZZLE ? ir_operand(value, 0) : value;
    if (load->op != IR_LOAD)
        return false;
    IrInst *pointer = ir_operand(load, 0), *root = ir_path_root(pointer);
    if (root->op != IR_VARIABLE || root->variable->builtin != SpvBuiltInFragCoord)
        return false;
    if (pointer->op == IR_ELEMENT)
        return ir_operand(pointer, 1)->op == IR_CONSTANT && ir_operand(pointer, 1)->bits < 2;
    return load != value && !(value->index & THIRD_OR_FOURTH);
}

static Range image_size(const IrInst *query) {
    const IrType *image = ir_operand(query, 0)->type;
    return image->kind == IR_TYPE_IMAGE && image->image.dim != SpvDimBuffer ? (Range){0, LARGEST_IMAGE} : ANY_INT;
}

Range tidy_result_range(const Shader *shader, const IrInst *inst, const Range *operands) {
    Range x = operands[0], y = operands[1];
    switch (inst->op) {
    case SpvOpIAdd: return (Range){x.low + y.low, x.high + y.high};
    case SpvOpISub: return (Range){x.low - y.high, x.high - y.low};
    case SpvOpIMul: return hull(scaled(x, y.low), scaled(x, y.high));
    case SpvOpSNegate: return scaled(x, -1);
    case SpvOpSDiv:
    case SpvOpUDiv:
    case SpvOpSRem:
    case SpvOpSMod:
    case SpvOpUMod: return divided((SpvOp)inst->op, x, y);
    case SpvOpShiftLeftLogical:
    case SpvOpShiftRightLogical:
    case SpvOpShiftRightArithmetic: return shifted((SpvOp)inst->op, x, y);
    case SpvOpBitwiseAnd:
    case IR_GLSL + GlslUMin: return below_both(x, y);
    case SpvOpBitwiseOr:
    case SpvOpBitwiseXor: return x.low < 0 || y.low < 0 ? ANY_INT : (Range){0, filled_with_ones(most(x.high, y.high))};
    case SpvOpBitFieldUExtract:
        return operands[2].low < 0 ? ANY_INT : (Range){0, (INT64_C(1) << least(operands[2].high, 32)) - 1};
    case SpvOpBitCount: return (Range){0, 64};
    case IR_GLSL + GlslSMin: return minimum(x, y);
    case IR_GLSL + GlslSMax: return maximum(x, y);
    case IR_GLSL + GlslSClamp: return y.high <= operands[2].low ? minimum(maximum(x, y), operands[2]) : ANY_INT;
    case SpvOpSelect: return hull(y, operands[2]);
    case SpvOpSConvert:
    case SpvOpUConvert: return widened(inst);
    case SpvOpConvertFToS:
    case SpvOpConvertFToU: return is_pixel_position(ir_operand(inst, 0)) ? (Range){0, LARGEST_IMAGE} : ANY_INT;
    case SpvOpImageQuerySize:
    case SpvOpImageQuerySizeLod: return image_size(inst);
    case IR_LOAD: return tidy_fixed_range(shader, ir_path_root(ir_operand(inst, 0)));
    case IR_CONSTRUCT:
        for (uint32_t i = 1; i < inst->operand_count && i < MOST_RANGED_OPERANDS; i++)
            x = hull(x, operands[i]);
        return x;
    case SpvOpBitcast:
    case IR_EXTRACT:
    case IR_SWIZZLE: return x;
    default: return ANY_INT;
    }
}

static Range builtin_range(const Shader *shader, uint32_t builtin) {
    switch (builtin) {
    case SpvBuiltInLocalInvocationId:
    case SpvBuiltInLocalInvocationIndex:
    case SpvBuiltInSubgroupId:
    case SpvBuiltInSubgroupLocalInvocationId:
    case SpvBuiltInInvocationId:
    case SpvBuiltInSampleId: return (Range){0, MOST_THREADS - 1};
    case SpvBuiltInNumSubgroups:
    case SpvBuiltInSubgroupSize: return (Range){0, MOST_THREADS};
    case SpvBuiltInWorkgroupId:
    case SpvBuiltInGlobalInvocationId: return shader->options->dispatch_base ? ANY_INT : (Range){0, LARGEST_GRID - 1};
    case SpvBuiltInNumWorkgroups: return (Range){0, LARGEST_GRID};
    default: return ANY_INT;
    }
}

Range tidy_fixed_range(const Shader *shader, const IrInst *value) {
    if (value->op == IR_VARIABLE)
        return builtin_range(shader, value->variable->builtin);
    if (value->op == IR_CONSTANT)
        return (Range){ir_signed_value(value), ir_signed_value(value)};
    if (value->op != IR_COMPOSITE)
        return value->op == IR_ZERO ? (Range){0, 0} : ANY_INT;
    Range range = tidy_fixed_range(shader, ir_operand(value, 0));
    for (uint32_t i = 1; i < value->operand_count; i++)
        range = hull(range, tidy_fixed_range(shader, ir_operand(value, i)));
    return range;
}

Range tidy_narrowed_range(Range x, SpvOp op, Range y) {
    switch (op) {
    case SpvOpSLessThan: return (Range){x.low, least(x.high, y.high - 1)};
    case SpvOpSLessThanEqual: return (Range){x.low, least(x.high, y.high)};
    case SpvOpSGreaterThan: return (Range){most(x.low, y.low + 1), x.high};
    case SpvOpSGreaterThanEqual: return (Range){most(x.low, y.low), x.high};
    case SpvOpULessThan: return y.low < 0 ? x : (Range){most(x.low, 0), least(x.high, y.high - 1)};
    case SpvOpULessThanEqual: return y.low < 0 ? x : (Range){most(x.low, 0), least(x.high, y.high)};
    default: return x;
    }
}
