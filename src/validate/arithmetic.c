// The rules for arithmetic whose types depend on each other: matrices, pairs of results, bit casts and selections.
#include "validate/validator.h"

#include "base/text.h"

// The extent of an operand of a product, where a vector is one column and a scalar one by one.
typedef struct Extent {
    uint32_t columns, rows;
} Extent;

// Checks that the operand or result is of this kind, with the result's component.
static Extent extent_of(Validator *v, uint32_t index, ValueKind kind) {
    const ValueType *type = validate_operand(v, index), *component = validate_operand(v, VALIDATE_RESULT)->scalar;
    if (type->kind != kind || !validate_match(type->scalar, component))
        validate_require(v, false, index,
                         arena_format(v->arena, "a %s of %s", kind == VALUE_MATRIX ? "matrix" : "vector",
                                      validate_describe(v, component)));
    return kind == VALUE_MATRIX ? (Extent){type->count, type->inner->count} : (Extent){1, type->count};
}

static Extent transposed(Extent extent) {
    return (Extent){extent.rows, extent.columns};
}

static void check_product(Validator *v, Extent left, Extent right, Extent result) {
    validate_require(v, left.columns == right.rows, 1, "as high as the first operand is wide");
    validate_require(
        v, result.rows == left.rows && result.columns == right.columns && v->result->scalar->kind == VALUE_FLOAT,
        VALIDATE_RESULT, "floats, with the rows of the first operand and the columns of the second");
}

static void check_matrix_product(Validator *v, ValueKind left_kind, ValueKind right_kind, ValueKind result_kind) {
    Extent result = extent_of(v, VALIDATE_RESULT, result_kind);
    Extent left = extent_of(v, 0, left_kind), right = extent_of(v, 1, right_kind);
    // A vector on the left of a matrix is a row, as is the second vector of an outer product.
    if (v->inst.opcode == SpvOpVectorTimesMatrix)
        check_product(v, transposed(left), right, transposed(result));
    else
        check_product(v, left, v->inst.opcode == SpvOpOuterProduct ? transposed(right) : right, result);
}

static void check_scaling(Validator *v, ValueKind kinds, const char *wanted) {
    const ValueType *result = validate_operand(v, VALIDATE_RESULT);
    validate_require(v, result->kind & kinds && result->scalar->kind & VALUE_NUMBER, VALIDATE_RESULT, wanted);
    validate_require_type(v, 0, result);
    validate_require_type(v, 1, result->scalar);
}

static void check_transpose(Validator *v) {
    Extent result = extent_of(v, VALIDATE_RESULT, VALUE_MATRIX), operand = extent_of(v, 0, VALUE_MATRIX);
    validate_require(v, operand.rows == result.columns && operand.columns == result.rows, 0, "the result's transpose");
}

// The result is a struct of two, such as a sum and its carry. Returns the type of the second.
static const ValueType *check_pair(Validator *v, ValueKind kind) {
    const ValueType *result = validate_operand(v, VALIDATE_RESULT);
    validate_require(v, result->kind == VALUE_STRUCT && result->count == 2, VALIDATE_RESULT, "a struct of two members");
    validate_require_components(v, 0, kind, 1, 4);
    for (uint32_t i = 0; i < v->inst.operand_count; i++)
        validate_require_type(v, i, validate_part(v, result, 0));
    return validate_part(v, result, 1);
}

static void check_pair_of_one_type(Validator *v, ValueKind kind) {
    const ValueType *second = check_pair(v, kind);
    validate_require(v, validate_match(second, validate_operand(v, 0)), VALIDATE_RESULT, "two of the operand's type");
}

// 0 for what has no bits to cast.
static uint32_t total_bits(const ValueType *type) {
    enum { ADDRESS_BITS = 64 };
    if (type->kind == VALUE_COOPERATIVE_MATRIX)
        return type->scalar->width;
    return validate_is_physical(type) ? ADDRESS_BITS : validate_components(type) * type->scalar->width;
}

static void check_bitcast(Validator *v) {
    const ValueType *result = validate_operand(v, VALIDATE_RESULT), *operand = validate_operand(v, 0);
    // A pointer without an address can only become another into the same storage class.
    if (result->kind == VALUE_POINTER && operand->kind == VALUE_POINTER && result->operands[0] == operand->operands[0])
        return;
    validate_require(v, total_bits(result), VALIDATE_RESULT, "numbers or a physical pointer");
    bool is_cooperative = result->kind == VALUE_COOPERATIVE_MATRIX;
    validate_require(
        v, total_bits(operand) == total_bits(result) && is_cooperative == (operand->kind == VALUE_COOPERATIVE_MATRIX),
        0, "numbers or a physical pointer with as many bits as the result");
}

static void check_select(Validator *v) {
    const ValueType *result = validate_operand(v, VALIDATE_RESULT);
    uint32_t count = validate_operand(v, 0)->kind == VALUE_VECTOR && result->kind == VALUE_VECTOR ? result->count : 1;
    validate_require_components(v, 0, VALUE_BOOL, count, count);
    validate_require_type(v, 1, result);
    validate_require_type(v, 2, result);
    validate_require_same_storage(v, 1, 2);
}

static void check_cooperative_operands(Validator *v, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++)
        validate_require(v, validate_operand(v, i)->kind == VALUE_COOPERATIVE_MATRIX, i, "a cooperative matrix");
}

void validate_arithmetic(Validator *v) {
    switch (v->inst.opcode) {
    case SpvOpVectorTimesScalar: check_scaling(v, VALUE_VECTOR, "a vector"); break;
    case SpvOpMatrixTimesScalar: check_scaling(v, VALUE_MATRIX | VALUE_COOPERATIVE_MATRIX, "a matrix"); break;
    case SpvOpVectorTimesMatrix: check_matrix_product(v, VALUE_VECTOR, VALUE_MATRIX, VALUE_VECTOR); break;
    case SpvOpMatrixTimesVector: check_matrix_product(v, VALUE_MATRIX, VALUE_VECTOR, VALUE_VECTOR); break;
    case SpvOpMatrixTimesMatrix: check_matrix_product(v, VALUE_MATRIX, VALUE_MATRIX, VALUE_MATRIX); break;
    case SpvOpOuterProduct: check_matrix_product(v, VALUE_VECTOR, VALUE_VECTOR, VALUE_MATRIX); break;
    case SpvOpTranspose: check_transpose(v); break;
    case SpvOpIAddCarry:
    case SpvOpISubBorrow:
    case SpvOpUMulExtended:
    case SpvOpSMulExtended: check_pair_of_one_type(v, VALUE_INT); break;
    case SpvOpBitcast: check_bitcast(v); break;
    case SpvOpSelect: check_select(v); break;
    case SpvOpCooperativeMatrixLoadKHR: check_cooperative_operands(v, VALIDATE_RESULT, VALIDATE_RESULT + 1); break;
    case SpvOpCooperativeMatrixStoreKHR: check_cooperative_operands(v, 1, 2); break;
    case SpvOpCooperativeMatrixMulAddKHR:
        check_cooperative_operands(v, VALIDATE_RESULT, VALIDATE_RESULT + 1);
        check_cooperative_operands(v, 0, 3);
        break;
    default: break;
    }
}

static const ValueType *check_square_matrix(Validator *v) {
    const ValueType *matrix = validate_operand(v, 0);
    validate_require(v, matrix->kind == VALUE_MATRIX && matrix->count == matrix->inner->count, 0, "a square matrix");
    return matrix;
}

static void check_exponent(Validator *v, const ValueType *exponent, uint32_t index, const char *wanted) {
    bool fits = exponent->scalar->kind == VALUE_INT && validate_components(exponent) == validate_operand(v, 0)->count;
    validate_require(v, fits, index, wanted);
}

void validate_glsl_arithmetic(Validator *v, uint32_t instruction) {
    switch (instruction) {
    case GlslDeterminant: validate_require_type(v, VALIDATE_RESULT, check_square_matrix(v)->scalar); break;
    case GlslMatrixInverse: validate_require_type(v, VALIDATE_RESULT, check_square_matrix(v)); break;
    case GlslModfStruct: check_pair_of_one_type(v, VALUE_FLOAT); break;
    case GlslFrexpStruct:
        check_exponent(v, check_pair(v, VALUE_FLOAT), VALIDATE_RESULT, "the operand's type and as many integers");
        break;
    case GlslFrexp: check_exponent(v, validate_target(v, 1), 1, "a pointer to an integer for each component"); break;
    default: break;
    }
}
