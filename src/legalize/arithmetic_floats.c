/* Float and matrix operations, comparisons and derivatives. */
#include "legalize/arithmetic.h"

static bool is_exact(const IrBuilder *b, const IrInst *inst) {
    return inst->flags & IR_NO_CONTRACTION || b->shader->options->invariant_fp_math;
}

/* One operation with its own rounding, which Metal can neither fuse nor reorder. */
static IrInst *exactly(IrBuilder *b, IrInst *x, char symbol, IrInst *y) {
    const char *pattern = symbol == '*'   ? "smelt_product($0, $1)"
                          : symbol == '+' ? "smelt_sum($0, $1)"
                                          : "smelt_sum($0, -$1)";
    return ir_metal(b, x->type, IR_PURE, pattern, IR_ARGS(x, ir_convert(b, x->type, y)));
}

/* The sum of the parts of x, each times the same part of y: a dot product, or a matrix times a vector. */
static IrInst *exact_combination(IrBuilder *b, IrInst *x, IrInst *y) {
    IrInst *sum = exactly(b, ir_extract(b, x, 0), '*', ir_extract(b, y, 0));
    for (uint32_t i = 1; i < x->type->count && i < 4; i++)
        sum = exactly(b, sum, '+', exactly(b, ir_extract(b, x, i), '*', ir_extract(b, y, i)));
    return sum;
}

/* Products that are built one column or component of the result at a time. */
static IrInst *product_by_parts(IrBuilder *b, IrInst *inst) {
    IrInst *x = ir_operand(inst, 0), *y = ir_operand(inst, 1), *parts[4];
    for (uint32_t i = 0; i < inst->type->count; i++) {
        if (inst->op == SpvOpMatrixTimesScalar)
            parts[i] = exactly(b, ir_extract(b, x, i), '*', y);
        else if (inst->op != SpvOpOuterProduct)
            parts[i] = exact_combination(b, x, ir_extract(b, y, i));
        else if (is_exact(b, inst))
            parts[i] = exactly(b, x, '*', ir_extract(b, y, i));
        else
            parts[i] = ir_binary(b, x->type, x, "*", ir_extract(b, y, i));
    }
    return ir_construct(b, inst->type, inst->type->count, parts);
}

static const char transpose_pattern[] = "transpose($0)";

/* The matrix that a value is the transpose of, or null. */
static IrInst *transposed(const IrInst *value) {
    return value->op == IR_METAL && value->text == transpose_pattern ? ir_operand(value, 0) : NULL;
}

static IrInst *transpose(IrBuilder *b, const IrType *type, IrInst *matrix) {
    return transposed(matrix) ? transposed(matrix) : ir_metal(b, type, IR_PURE, transpose_pattern, IR_ARGS(matrix));
}

/* Row-major matrices load as transposes, which swapping the factors makes needless. */
static IrInst *multiply(IrBuilder *b, IrInst *inst) {
    IrInst *x = ir_operand(inst, 0), *y = ir_operand(inst, 1);
    if (inst->op == SpvOpMatrixTimesVector && transposed(x))
        return arithmetic_binary(inst, y, "*", transposed(x));
    if (inst->op == SpvOpVectorTimesMatrix && transposed(y))
        return arithmetic_binary(inst, transposed(y), "*", x);
    if (inst->op != SpvOpMatrixTimesMatrix || !transposed(x) || !transposed(y))
        return arithmetic_binary(inst, x, "*", y);
    const IrType *type = ir_matrix(b->shader, transposed(y)->type->element, transposed(x)->type->count);
    return transpose(b, inst->type, ir_binary(b, type, transposed(y), "*", transposed(x)));
}

static IrInst *product(IrBuilder *b, IrInst *inst) {
    if (!is_exact(b, inst) && inst->op != SpvOpOuterProduct)
        return inst->op == SpvOpDot ? arithmetic_pattern(inst, "dot($0, $1)") : multiply(b, inst);
    switch (inst->op) {
    case SpvOpFMul:
    case SpvOpVectorTimesScalar: return exactly(b, ir_operand(inst, 0), '*', ir_operand(inst, 1));
    case SpvOpDot:
    case SpvOpMatrixTimesVector: return exact_combination(b, ir_operand(inst, 0), ir_operand(inst, 1));
    default: return product_by_parts(b, inst);
    }
}

/* Beside a vector, a scalar stands for its splat. */
static IrInst *without_splat(IrInst *value) {
    if (value->type->kind != IR_TYPE_VECTOR || (value->op != IR_CONSTRUCT && value->op != IR_COMPOSITE))
        return value;
    IrInst *first = ir_operand(value, 0);
    for (uint32_t i = 1; i < value->operand_count; i++)
        if (value->op == IR_CONSTRUCT || ir_operand(value, i)->bits != first->bits)
            return value;
    return first->type == value->type->scalar ? first : value;
}

static IrInst *binary(IrInst *inst, const char *symbol) {
    IrInst *x = ir_operand(inst, 0), *y = without_splat(ir_operand(inst, 1));
    return arithmetic_binary(inst, y->type == x->type ? without_splat(x) : x, symbol, y);
}

/* The same in a new instruction, as a part of the result. */
static IrInst *comparison(IrBuilder *b, const IrInst *inst, const char *symbol) {
    return binary(ir_build(b, inst->op, inst->type, 2, inst->operands), symbol);
}

static IrInst *sum(IrBuilder *b, IrInst *inst, const char *symbol) {
    return is_exact(b, inst) ? exactly(b, ir_operand(inst, 0), *symbol, ir_operand(inst, 1)) : binary(inst, symbol);
}

/* C's comparisons are false for NaN, but for !=. The opposite of one gives the other kind. */
static IrInst *unordered(IrBuilder *b, IrInst *inst, const char *symbol, const char *opposite) {
    return b->shader->options->relax_nan_checks ? binary(inst, symbol)
                                                : ir_unary(b, "!", comparison(b, inst, opposite));
}

static IrInst *less_or_greater(IrBuilder *b, IrInst *inst) {
    bool wants_equal = inst->op == SpvOpFUnordEqual;
    if (b->shader->options->relax_nan_checks)
        return binary(inst, wants_equal ? "==" : "!=");
    IrInst *less = comparison(b, inst, "<"), *differs = ir_binary(b, inst->type, less, "||", comparison(b, inst, ">"));
    return wants_equal ? ir_unary(b, "!", differs) : differs;
}

static IrInst *classify(IrBuilder *b, IrInst *inst, const char *pattern) {
    b->shader->info.fast_math = false;
    return arithmetic_pattern(inst, pattern);
}

static IrInst *derivative(IrBuilder *b, IrInst *inst) {
    static const char *const patterns[] = {"dfdx($0)", "dfdy($0)", "fwidth($0)"};
    if (b->shader->info.stage != SMELT_STAGE_FRAGMENT)
        ir_unsupported(b->shader, "Metal has derivatives only in fragment shaders; use quad operations");
    return ir_metal(b, inst->type, IR_READS_LANES, patterns[(inst->op - SpvOpDPdx) % 3], IR_ARGS(ir_operand(inst, 0)));
}

IrInst *arithmetic_on_floats(IrBuilder *b, IrInst *inst) {
    switch (inst->op) {
    case SpvOpFAdd: return sum(b, inst, "+");
    case SpvOpFSub: return sum(b, inst, "-");
    case SpvOpFDiv: return binary(inst, "/");
    case SpvOpFNegate: return ir_unary(b, "-", ir_operand(inst, 0));
    case SpvOpFRem: return arithmetic_pattern(inst, "fmod($0, $1)");
    case SpvOpFMod: return arithmetic_pattern(inst, "smelt_modulo($0, $1)");
    case SpvOpFmaKHR: return arithmetic_pattern(inst, "fma($0, $1, $2)");
    case SpvOpFMul: return is_exact(b, inst) ? product(b, inst) : binary(inst, "*");
    case SpvOpVectorTimesScalar:
    case SpvOpMatrixTimesScalar:
    case SpvOpVectorTimesMatrix:
    case SpvOpMatrixTimesVector:
    case SpvOpMatrixTimesMatrix:
    case SpvOpOuterProduct:
    case SpvOpDot: return product(b, inst);
    case SpvOpTranspose: return transpose(b, inst->type, ir_operand(inst, 0));
    case SpvOpFOrdEqual: return binary(inst, "==");
    case SpvOpFUnordNotEqual: return binary(inst, "!=");
    case SpvOpFOrdNotEqual:
    case SpvOpFUnordEqual: return less_or_greater(b, inst);
    case SpvOpFOrdLessThan: return binary(inst, "<");
    case SpvOpFOrdGreaterThan: return binary(inst, ">");
    case SpvOpFOrdLessThanEqual: return binary(inst, "<=");
    case SpvOpFOrdGreaterThanEqual: return binary(inst, ">=");
    case SpvOpFUnordLessThan: return unordered(b, inst, "<", ">=");
    case SpvOpFUnordGreaterThan: return unordered(b, inst, ">", "<=");
    case SpvOpFUnordLessThanEqual: return unordered(b, inst, "<=", ">");
    case SpvOpFUnordGreaterThanEqual: return unordered(b, inst, ">=", "<");
    case SpvOpIsNan: return classify(b, inst, "isnan($0)");
    case SpvOpIsInf: return classify(b, inst, "isinf($0)");
    default: return inst->op >= SpvOpDPdx && inst->op <= SpvOpFwidthCoarse ? derivative(b, inst) : NULL;
    }
}
