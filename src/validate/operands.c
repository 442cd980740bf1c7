// The types of the current instruction's operands, and the messages for those that are wrong.
#include "validate/validator.h"

#include "base/text.h"

const ValueType *validate_known(Validator *v, const ValueType *type) {
    bool is_known = type && type->kind != VALUE_UNKNOWN;
    v->met_unknown |= !is_known;
    return is_known ? type : &validate_unknown_type;
}

const ValueType *validate_type(Validator *v, uint32_t type_id) {
    return validate_known(v, id_table_get(&v->types, type_id));
}

const ValueType *validate_operand(Validator *v, uint32_t index) {
    if (index == VALIDATE_RESULT)
        return validate_known(v, v->result);
    return validate_known(v, index < v->inst.operand_count ? id_table_get(&v->value_types, v->inst.operands[index])
                                                           : NULL);
}

const ValueType *validate_target(Validator *v, uint32_t index) {
    const ValueType *pointer = validate_operand(v, index);
    validate_require(v, pointer->kind == VALUE_POINTER, index, "a pointer");
    return validate_known(v, pointer->inner);
}

const ValueType *validate_part(Validator *v, const ValueType *composite, uint64_t index) {
    enum { COMPOSITES = VALUE_VECTOR | VALUE_MATRIX | VALUE_COOPERATIVE_MATRIX | VALUE_ARRAY | VALUE_STRUCT };
    bool exists =
        composite->kind & (ValueKind)COMPOSITES && (composite->kind != VALUE_STRUCT || index < composite->count);
    if (!exists && !v->met_unknown)
        fail(v->arena->failure, SMELT_ERROR_INVALID, "an index leads to part %u of %s, which has no such part",
             (unsigned)index, validate_describe(v, composite));
    if (!exists)
        return &validate_unknown_type;
    return composite->kind == VALUE_STRUCT ? validate_type(v, composite->operands[index])
                                           : validate_known(v, composite->inner);
}

void validate_require(Validator *v, bool holds, uint32_t index, const char *wanted) {
    if (holds)
        return;
    const ValueType *type = validate_operand(v, index);
    if (v->met_unknown)
        return;
    const char *subject =
        index == VALIDATE_RESULT ? "the result" : arena_format(v->arena, "the operand %%%u", v->inst.operands[index]);
    fail(v->arena->failure, SMELT_ERROR_INVALID, "%s is %s, but must be %s", subject, validate_describe(v, type),
         wanted);
}

void validate_require_type(Validator *v, uint32_t index, const ValueType *wanted) {
    if (!validate_match(validate_operand(v, index), validate_known(v, wanted)) && !v->met_unknown)
        validate_require(v, false, index, validate_describe(v, wanted));
}

void validate_require_same_storage(Validator *v, uint32_t first, uint32_t second) {
    const ValueType *a = validate_operand(v, first), *b = validate_operand(v, second);
    if (a->kind == VALUE_POINTER && b->kind == VALUE_POINTER && a->operands[0] != b->operands[0])
        validate_require(v, false, second,
                         arena_format(v->arena, "one into %s as %%%u is, not into %s",
                                      spirv_storage_class_name(a->operands[0]), v->inst.operands[first],
                                      spirv_storage_class_name(b->operands[0])));
}

void validate_require_components(Validator *v, uint32_t index, ValueKind kinds, uint32_t least, uint32_t most) {
    const ValueType *type = validate_operand(v, index);
    uint32_t count = validate_components(type);
    if (v->met_unknown || (type->scalar->kind & kinds && count >= least && count <= most))
        return;
    const char *noun = kinds == VALUE_BOOL    ? "bool"
                       : kinds == VALUE_INT   ? "integer"
                       : kinds == VALUE_FLOAT ? "float"
                                              : "number";
    const char *wanted = most == 1       ? arena_format(v->arena, "one %s", noun)
                         : least == most ? arena_format(v->arena, "a vector of %u %ss", least, noun)
                                         : arena_format(v->arena, "%u to %u %ss", least, most, noun);
    validate_require(v, false, index, wanted);
}
