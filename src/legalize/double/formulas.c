/* The geometric and matrix operations on doubles, by the formulas of their specification. Each step is rounded. */
#include "legalize/double/double.h"

static const struct Name {
    uint16_t op;
    char name[14];
} names[] = {
    {SpvOpDot, "ddot"},
    {SpvOpVectorTimesMatrix, "dproduct"},
    {SpvOpMatrixTimesVector, "dproduct"},
    {SpvOpMatrixTimesMatrix, "dproduct"},
    {SpvOpOuterProduct, "douter"},
    {SpvOpTranspose, "dtranspose"},
    {IR_GLSL + GlslDeterminant, "ddeterminant"},
    {IR_GLSL + GlslMatrixInverse, "dinverse"},
    {IR_GLSL + GlslLength, "dlength"},
    {IR_GLSL + GlslDistance, "ddistance"},
    {IR_GLSL + GlslCross, "dcross"},
    {IR_GLSL + GlslNormalize, "dnormalize"},
    {IR_GLSL + GlslFaceForward, "dfaceforward"},
    {IR_GLSL + GlslReflect, "dreflect"},
    {IR_GLSL + GlslRefract, "drefract"},
};

const char *double_formula_name(uint32_t op) {
    for (const struct Name *row = names; row < names + COUNT_OF(names); row++)
        if (row->op == op)
            return row->name;
    return NULL;
}

/* The second operand may be a scalar beside a vector. */
static IrInst *binary(DoubleBuilder *d, IrInst *x, uint32_t op, IrInst *y) {
    return double_compute(d, op, x->type, IR_ARGS(x, y));
}

static IrInst *times(DoubleBuilder *d, IrInst *x, IrInst *y) {
    return binary(d, x, SpvOpFMul, y);
}

static IrInst *unary(DoubleBuilder *d, uint32_t op, IrInst *x) {
    return double_compute(d, op, x->type, IR_ARGS(x));
}

static IrInst *dot(DoubleBuilder *d, IrInst *x, IrInst *y) {
    return ir_is_scalar(x->type) ? times(d, x, y) : double_compute(d, SpvOpDot, x->type->scalar, IR_ARGS(x, y));
}

static IrInst *length(DoubleBuilder *d, IrInst *x) {
    return ir_is_scalar(x->type) ? unary(d, IR_GLSL + GlslFAbs, x) : unary(d, IR_GLSL + GlslSqrt, dot(d, x, x));
}

static IrInst *is_negative(DoubleBuilder *d, IrInst *x) {
    Shader *shader = d->b.shader;
    return double_compute(d, SpvOpFOrdLessThan, ir_basic(shader, IR_BOOL, 1), IR_ARGS(x, ir_zero(shader, x->type)));
}

static IrInst *entry(DoubleBuilder *d, IrInst *matrix, uint32_t column, uint32_t row) {
    return ir_extract(&d->b, ir_extract(&d->b, matrix, column), row);
}

/* The sum of the parts of x, each times the same part of y: a dot product, or a matrix times a vector. */
static IrInst *combination(DoubleBuilder *d, IrInst *x, IrInst *y) {
    IrInst *sum = NULL;
    for (uint32_t i = 0; i < x->type->count; i++) {
        IrInst *part = ir_extract(&d->b, x, i), *term = times(d, part, ir_extract(&d->b, y, i));
        sum = sum ? binary(d, sum, SpvOpFAdd, term) : term;
    }
    return sum;
}

/* The determinant of the columns and rows whose bits are set, by expansion along the first such column. */
static IrInst *minor_of(DoubleBuilder *d, IrInst *matrix, uint32_t columns, uint32_t rows) {
    uint32_t column = 0, other_columns = columns & (columns - 1), terms = 0;
    while (!(columns >> column & 1))
        column++;
    IrInst *sum = NULL;
    for (uint32_t row = 0; rows >> row; row++) {
        if (!(rows >> row & 1))
            continue;
        IrInst *term = entry(d, matrix, column, row);
        if (other_columns)
            term = times(d, term, minor_of(d, matrix, other_columns, rows & ~(1U << row)));
        sum = sum ? binary(d, sum, ++terms % 2 ? SpvOpFSub : SpvOpFAdd, term) : term;
    }
    return sum;
}

/* A column of the transposed matrix of cofactors. */
static IrInst *adjugate_column(DoubleBuilder *d, IrInst *matrix, uint32_t column) {
    uint32_t size = matrix->type->count, all = (1U << size) - 1;
    IrInst *parts[4];
    for (uint32_t row = 0; row < size; row++) {
        IrInst *minor = minor_of(d, matrix, all & ~(1U << row), all & ~(1U << column));
        parts[row] = (row + column) % 2 ? unary(d, SpvOpFNegate, minor) : minor;
    }
    IrInst *result = ir_construct(&d->b, matrix->type->element, size, parts);
    result->name = "cofactors";
    return result;
}

static IrInst *row_of(DoubleBuilder *d, const IrType *type, IrInst *matrix, uint32_t row) {
    IrInst *parts[4];
    for (uint32_t column = 0; column < type->count; column++)
        parts[column] = entry(d, matrix, column, row);
    return ir_construct(&d->b, type, type->count, parts);
}

static IrInst *cross_component(DoubleBuilder *d, IrInst *x, IrInst *y, uint32_t i) {
    IrInst *terms[2];
    for (uint32_t k = 0; k < 2; k++) {
        IrInst *factor = ir_extract(&d->b, x, (i + 1 + k) % 3);
        terms[k] = times(d, factor, ir_extract(&d->b, y, (i + 2 - k) % 3));
    }
    return binary(d, terms[0], SpvOpFSub, terms[1]);
}

/* One column or component of the result. */
static IrInst *result_part(DoubleBuilder *d, const DoubleOperation *operation, uint32_t i) {
    IrInst *x = operation->operands[0], *y = operation->operands[1];
    const IrType *type = operation->type->element;
    switch (operation->op) {
    case SpvOpVectorTimesMatrix: return dot(d, x, ir_extract(&d->b, y, i));
    case SpvOpMatrixTimesMatrix:
        return double_compute(d, SpvOpMatrixTimesVector, type, IR_ARGS(x, ir_extract(&d->b, y, i)));
    case SpvOpOuterProduct: return times(d, x, ir_extract(&d->b, y, i));
    case SpvOpTranspose: return row_of(d, type, x, i);
    case IR_GLSL + GlslMatrixInverse: return adjugate_column(d, x, i);
    default: return cross_component(d, x, y, i);
    }
}

static IrInst *by_parts(DoubleBuilder *d, const DoubleOperation *operation) {
    IrInst *parts[4];
    for (uint32_t i = 0; i < operation->type->count; i++)
        parts[i] = result_part(d, operation, i);
    return ir_construct(&d->b, operation->type, operation->type->count, parts);
}

static IrInst *inverse(DoubleBuilder *d, const DoubleOperation *operation) {
    const IrType *type = operation->type;
    if (type != operation->operands[0]->type || type->kind != IR_TYPE_MATRIX || type->count != type->element->count)
        ir_invalid(d->b.shader, "only a square matrix has an inverse");
    IrInst *adjugate = by_parts(d, operation);
    IrInst *determinant =
        double_compute(d, IR_GLSL + GlslDeterminant, adjugate->type->scalar, IR_ARGS(operation->operands[0]));
    return binary(d, adjugate, SpvOpFDiv, determinant);
}

static IrInst *refract(DoubleBuilder *d, IrInst *incident, IrInst *normal, IrInst *eta) {
    const IrType *scalar = incident->type->scalar;
    if (eta->type != scalar)
        eta = double_compute(d, SpvOpFConvert, scalar, IR_ARGS(eta));
    IrInst *one = ir_float(d->b.shader, scalar, 1), *cosine = dot(d, normal, incident);
    IrInst *sine_squared = binary(d, one, SpvOpFSub, times(d, cosine, cosine));
    IrInst *k = binary(d, one, SpvOpFSub, times(d, times(d, eta, eta), sine_squared));
    IrInst *root = unary(d, IR_GLSL + GlslSqrt, k);
    IrInst *back = times(d, normal, binary(d, times(d, eta, cosine), SpvOpFAdd, root));
    IrInst *bent = binary(d, times(d, incident, eta), SpvOpFSub, back);
    return ir_ternary(&d->b, is_negative(d, k), ir_zero(d->b.shader, bent->type), bent);
}

IrInst *double_by_formula(DoubleBuilder *d, const DoubleOperation *operation) {
    IrInst *x = operation->operands[0], *y = operation->operands[1], *z = operation->operands[2];
    switch (operation->op) {
    case SpvOpDot:
    case SpvOpMatrixTimesVector: return combination(d, x, y);
    case IR_GLSL + GlslDeterminant: return minor_of(d, x, (1U << x->type->count) - 1, (1U << x->type->count) - 1);
    case IR_GLSL + GlslMatrixInverse: return inverse(d, operation);
    case IR_GLSL + GlslLength: return length(d, x);
    case IR_GLSL + GlslDistance: return length(d, binary(d, x, SpvOpFSub, y));
    case IR_GLSL + GlslNormalize: return binary(d, x, SpvOpFDiv, length(d, x));
    case IR_GLSL + GlslRefract: return refract(d, x, y, z);
    case IR_GLSL + GlslFaceForward: {
        IrInst *faces = is_negative(d, dot(d, z, y));
        return ir_ternary(&d->b, faces, x, unary(d, SpvOpFNegate, x));
    }
    case IR_GLSL + GlslReflect: {
        IrInst *cosine = dot(d, y, x);
        return binary(d, x, SpvOpFSub, times(d, y, binary(d, cosine, SpvOpFAdd, cosine)));
    }
    default: return by_parts(d, operation);
    }
}
