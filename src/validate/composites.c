// The rules for building composites and taking them apart.
#include "validate/validator.h"

// A vector may be put together from scalars and shorter vectors.
static void check_vector_parts(Validator *v, const ValueType *vector) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < v->inst.operand_count; i++) {
        const ValueType *part = validate_operand(v, i);
        validate_require(v, validate_components(part) && validate_match(part->scalar, vector->scalar), i,
                         "one or more of the result's components");
        count += part->count;
    }
    validate_require(v, count == vector->count, VALIDATE_RESULT, "as long as its parts together");
}

static void check_construction(Validator *v, bool replicates) {
    const ValueType *result = validate_operand(v, VALIDATE_RESULT);
    if (result->kind == VALUE_VECTOR && !replicates) {
        check_vector_parts(v, result);
        return;
    }
    validate_require(v, replicates || !result->count || result->count == v->inst.operand_count, VALIDATE_RESULT,
                     "a composite with one part for each operand");
    for (uint32_t i = 0; i < v->inst.operand_count; i++)
        validate_require_type(v, i, validate_part(v, result, i));
}

// The type that the literal indices from operand `first` on lead to.
static const ValueType *follow_literals(Validator *v, const ValueType *type, uint32_t first) {
    for (uint32_t i = first; i < v->inst.operand_count; i++)
        type = validate_part(v, type, v->inst.operands[i]);
    return type;
}

static const ValueType *check_vector(Validator *v, uint32_t index) {
    const ValueType *vector = validate_operand(v, index);
    validate_require(v, vector->kind == VALUE_VECTOR, index, "a vector");
    return vector;
}

static void check_shuffle(Validator *v) {
    enum { FIRST_LITERAL = 2 };
    const ValueType *result = check_vector(v, VALIDATE_RESULT);
    uint32_t available = 0;
    for (uint32_t i = 0; i < FIRST_LITERAL; i++) {
        const ValueType *vector = check_vector(v, i);
        validate_require(v, validate_match(vector->scalar, result->scalar), i, "a vector of the result's components");
        available += vector->count;
    }
    validate_require(v, result->count == v->inst.operand_count - FIRST_LITERAL, VALIDATE_RESULT,
                     "a vector with one component for each index");
    for (uint32_t i = FIRST_LITERAL; i < v->inst.operand_count; i++) // the highest index leaves a component undefined
        validate_require(v, v->inst.operands[i] < available || v->inst.operands[i] == UINT32_MAX, 1,
                         "long enough for the indices");
}

void validate_composite(Validator *v) {
    switch (v->inst.opcode) {
    case SpvOpCompositeConstruct:
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite: check_construction(v, false); break;
    case SpvOpCompositeConstructReplicateEXT:
    case SpvOpConstantCompositeReplicateEXT:
    case SpvOpSpecConstantCompositeReplicateEXT: check_construction(v, true); break;
    case SpvOpCompositeExtract:
        validate_require_type(v, VALIDATE_RESULT, follow_literals(v, validate_operand(v, 0), 1));
        break;
    case SpvOpCompositeInsert:
        validate_require_type(v, 1, v->result);
        validate_require_type(v, 0, follow_literals(v, validate_operand(v, 1), 2));
        break;
    case SpvOpVectorExtractDynamic:
        validate_require_type(v, VALIDATE_RESULT, check_vector(v, 0)->scalar);
        validate_require_components(v, 1, VALUE_INT, 1, 1);
        break;
    case SpvOpVectorInsertDynamic:
        validate_require_type(v, VALIDATE_RESULT, check_vector(v, 0));
        validate_require_type(v, 1, validate_operand(v, 0)->scalar);
        validate_require_components(v, 2, VALUE_INT, 1, 1);
        break;
    case SpvOpVectorShuffle: check_shuffle(v); break;
    default: break;
    }
}
