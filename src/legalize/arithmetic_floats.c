/* Float and matrix operations, comparisons and derivatives. */
#include "legalize/arithmetic.h"

static bool is_exact(const IrBuilder *b, const IrInst *inst) {
    return inst->flags & IR_NO_CONTRACTION || b->shader->options->invariant_fp_math;
}

/* One operation with its own rounding, which Metal can neither fuse nor reorder. */
NOT_INLINED static IrInst *exactly(IrBuilder *b, IrInst *x, IrOperator symbol, IrInst *y) {
    MetalOp op = symbol == IR_MUL   ? METAL_HELPER("product")
                 : symbol == IR_ADD ? METAL_HELPER("sum")
                                    : METAL("smelt_sum($0, -$1)", .helper = "sum");
    return ir_metal(b, x->type, op, IR_ARGS(x, ir_convert(b, x->type, y)));
}

/* The sum of the parts of x, each times the same part of y: a dot product, or a matrix times a vector. */
COLD static IrInst *exact_combination(IrBuilder *b, IrInst *x, IrInst *y) {
    IrInst *sum = exactly(b, ir_extract(b, x, 0), IR_MUL, ir_extract(b, y, 0));
    for (uint32_t i = 1; i < x->type->count && i < 4; i++)
        sum = exactly(b, sum, IR_ADD, exactly(b, ir_extract(b, x, i), IR_MUL, ir_extract(b, y, i)));
    return sum;
}

/* Products that are built one column or component of the result at a time. */
COLD static IrInst *product_by_parts(IrBuilder *b, IrInst *inst) {
    IrInst *x = ir_operand(inst, 0), *y = ir_operand(inst, 1), *parts[4];
    for (uint32_t i = 0; i < inst->type->count; i++) {
        if (inst->op == SpvOpMatrixTimesScalar)
            parts[i] = exactly(b, ir_extract(b, x, i), IR_MUL, y);
        else if (inst->op != SpvOpOuterProduct)
            parts[i] = exact_combination(b, x, ir_extract(b, y, i));
        else if (is_exact(b, inst))
            parts[i] = exactly(b, x, IR_MUL, ir_extract(b, y, i));
        else
            parts[i] = ir_binary(b, x->type, x, IR_MUL, ir_extract(b, y, i));
    }
    return ir_construct(b, inst->type, inst->type->count, parts);
}

/* The matrix that a value is the transpose of, or null. */
static IrInst *transposed(const IrInst *value) {
    return value->op == IR_METAL && value->metal->meaning == METAL_TRANSPOSE ? ir_operand(value, 0) : NULL;
}

static IrInst *transpose(IrBuilder *b, const IrType *type, IrInst *matrix) {
    return transposed(matrix) ? transposed(matrix)
                              : ir_metal(b, type, (MetalOp){METAL_CALL_FIELDS("transpose"), .meaning = METAL_TRANSPOSE},
                                         IR_ARGS(matrix));
}

/* Row-major matrices load as transposes, which swapping the factors makes needless. */
static IrInst *multiply(IrBuilder *b, IrInst *inst) {
    IrInst *x = ir_operand(inst, 0), *y = ir_operand(inst, 1);
    if (inst->op == SpvOpMatrixTimesVector && transposed(x))
        return arithmetic_binary(inst, y, IR_MUL, transposed(x));
    if (inst->op == SpvOpVectorTimesMatrix && transposed(y))
        return arithmetic_binary(inst, transposed(y), IR_MUL, x);
    if (inst->op != SpvOpMatrixTimesMatrix || !transposed(x) || !transposed(y))
        return arithmetic_binary(inst, x, IR_MUL, y);
    const IrType *type = ir_matrix(b->shader, transposed(y)->type->element, transposed(x)->type->count);
    return transpose(b, inst->type, ir_binary(b, type, transposed(y), IR_MUL, transposed(x)));
}

static IrInst *product(IrBuilder *b, IrInst *inst) {
    if (!is_exact(b, inst) && inst->op != SpvOpOuterProduct)
        return inst->op == SpvOpDot ? ir_set_metal(b->shader, inst, METAL_CALL("dot")) : multiply(b, inst);
    switch (inst->op) {
    case SpvOpFMul:
    case SpvOpVectorTimesScalar: return exactly(b, ir_operand(inst, 0), IR_MUL, ir_operand(inst, 1));
    case SpvOpDot:
    case SpvOpMatrixTimesVector: return exact_combination(b, ir_operand(inst, 0), ir_operand(inst, 1));
    default: return product_by_parts(b, inst);
    }
}

/* Beside a vector, a scalar stands for its splat. */
static inline IrInst *without_splat(IrInst *value) {
    if (value->type->kind != IR_TYPE_VECTOR || (value->op != IR_CONSTRUCT && value->op != IR_COMPOSITE))
        return value;
    IrInst *first = ir_operand(value, 0);
    for (uint32_t i = 1; i < value->operand_count; i++)
        if (value->op == IR_CONSTRUCT || ir_operand(value, i)->bits != first->bits)
            return value;
    return first->type == value->type->scalar ? first : value;
}

static IrInst *binary(IrInst *inst, IrOperator symbol) {
    IrInst *x = ir_operand(inst, 0), *y = without_splat(ir_operand(inst, 1));
    return arithmetic_binary(inst, y->type == x->type ? without_splat(x) : x, symbol, y);
}

/* The same in a new instruction, as a part of the result. */
static IrInst *comparison(IrBuilder *b, const IrInst *inst, IrOperator symbol) {
    return binary(ir_build(b, inst->op, inst->type, 2, inst->operands), symbol);
}

static IrInst *sum(IrBuilder *b, IrInst *inst, IrOperator symbol) {
    return is_exact(b, inst) ? exactly(b, ir_operand(inst, 0), symbol, ir_operand(inst, 1)) : binary(inst, symbol);
}

/* C's comparisons are false for NaN, but for !=. The opposite of one gives the other kind. */
static IrInst *unordered(IrBuilder *b, IrInst *inst, IrOperator symbol, IrOperator opposite) {
    return b->shader->options->relax_nan_checks ? binary(inst, symbol)
                                                : ir_unary(b, IR_LOGICAL_NOT, comparison(b, inst, opposite));
}

static IrInst *less_or_greater(IrBuilder *b, IrInst *inst) {
    bool wants_equal = inst->op == SpvOpFUnordEqual;
    if (b->shader->options->relax_nan_checks)
        return binary(inst, wants_equal ? IR_EQ : IR_NE);
    IrInst *less = comparison(b, inst, IR_LT),
           *differs = ir_binary(b, inst->type, less, IR_LOGICAL_OR, comparison(b, inst, IR_GT));
    return wants_equal ? ir_unary(b, IR_LOGICAL_NOT, differs) : differs;
}

static IrInst *classify(IrBuilder *b, IrInst *inst, const char *pattern) {
    ir_forbid_fast_math(b->shader, SMELT_FAST_MATH_NO_NAN | SMELT_FAST_MATH_NO_INFINITY);
    return ir_set_metal(b->shader, inst, METAL(pattern));
}

static IrInst *derivative(IrBuilder *b, IrInst *inst) {
    static const char *const patterns[] = {"dfdx($0)", "dfdy($0)", "fwidth($0)"};

    return ir_metal(b, inst->type, METAL(patterns[(inst->op - SpvOpDPdx) % 3], .effects = IR_READS_LANES),
                    IR_ARGS(ir_operand(inst, 0)));
}

IrInst *arithmetic_on_floats(IrBuilder *b, IrInst *inst) {
    switch (inst->op) {
    case SpvOpFAdd: return sum(b, inst, IR_ADD);
    case SpvOpFSub: return sum(b, inst, IR_SUB);
    case SpvOpFDiv: return binary(inst, IR_DIV);
    case SpvOpFNegate: return ir_unary(b, IR_NEGATE, ir_operand(inst, 0));
    case SpvOpFRem: return ir_set_metal(b->shader, inst, METAL_CALL("fmod"));
    case SpvOpFMod: return ir_set_metal(b->shader, inst, METAL_HELPER("modulo"));
    case SpvOpFmaKHR: return ir_set_metal(b->shader, inst, METAL_CALL("fma"));
    case SpvOpFMul: return is_exact(b, inst) ? product(b, inst) : binary(inst, IR_MUL);
    case SpvOpVectorTimesScalar:
    case SpvOpMatrixTimesScalar:
    case SpvOpVectorTimesMatrix:
    case SpvOpMatrixTimesVector:
    case SpvOpMatrixTimesMatrix:
    case SpvOpOuterProduct:
    case SpvOpDot: return product(b, inst);
    case SpvOpTranspose: return transpose(b, inst->type, ir_operand(inst, 0));
    case SpvOpFOrdEqual: return binary(inst, IR_EQ);
    case SpvOpFUnordNotEqual: return binary(inst, IR_NE);
    case SpvOpFOrdNotEqual:
    case SpvOpFUnordEqual: return less_or_greater(b, inst);
    case SpvOpFOrdLessThan: return binary(inst, IR_LT);
    case SpvOpFOrdGreaterThan: return binary(inst, IR_GT);
    case SpvOpFOrdLessThanEqual: return binary(inst, IR_LE);
    case SpvOpFOrdGreaterThanEqual: return binary(inst, IR_GE);
    case SpvOpFUnordLessThan: return unordered(b, inst, IR_LT, IR_GE);
    case SpvOpFUnordGreaterThan: return unordered(b, inst, IR_GT, IR_LE);
    case SpvOpFUnordLessThanEqual: return unordered(b, inst, IR_LE, IR_GT);
    case SpvOpFUnordGreaterThanEqual: return unordered(b, inst, IR_GE, IR_LT);
    case SpvOpIsNan: return classify(b, inst, "isnan($0)");
    case SpvOpIsInf: return classify(b, inst, "isinf($0)");
    default: return inst->op >= SpvOpDPdx && inst->op <= SpvOpFwidthCoarse ? derivative(b, inst) : NULL;
    }
}
