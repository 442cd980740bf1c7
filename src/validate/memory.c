// The rules for variables, loads, stores and access chains.
#include "validate/validator.h"

#include "base/text.h"

// Fails unless the pointer at this index points to the wanted type.
static void require_target(Validator *v, uint32_t index, const ValueType *wanted) {
    if (!validate_match(validate_target(v, index), validate_known(v, wanted)) && !v->met_unknown)
        validate_require(v, false, index, arena_format(v->arena, "a pointer to %s", validate_describe(v, wanted)));
}

// The type that the indices from operand `first` on lead to.
static const ValueType *follow_indices(Validator *v, const ValueType *type, uint32_t first) {
    for (uint32_t i = first; i < v->inst.operand_count; i++) {
        uint64_t index = 0;
        validate_require_components(v, i, VALUE_INT, 1, 1);
        if (type->kind == VALUE_STRUCT)
            validate_require(v, spirv_constant_value(v->module, v->inst.operands[i], &index), i,
                             "a constant, because it selects a member of a struct");
        type = validate_part(v, type, index);
    }
    return type;
}

// A pointer chain has an operand before its indices, which steps the pointer itself.
static void check_chain(Validator *v, bool steps) {
    const ValueType *base = validate_target(v, 0);
    if (steps)
        validate_require_components(v, 1, VALUE_INT, 1, 1);
    require_target(v, VALIDATE_RESULT, follow_indices(v, base, 1 + steps));
}

// The type that an untyped chain starts from is its first operand.
static void check_untyped_chain(Validator *v, bool steps) {
    validate_require(v, validate_operand(v, VALIDATE_RESULT)->kind == VALUE_POINTER, VALIDATE_RESULT, "a pointer");
    validate_require(v, validate_operand(v, 1)->kind == VALUE_POINTER, 1, "a pointer");
    if (steps)
        validate_require_components(v, 2, VALUE_INT, 1, 1);
    follow_indices(v, validate_type(v, v->inst.operands[0]), 2 + steps);
}

static void check_array_length(Validator *v) {
    const ValueType *block = validate_target(v, 0);
    bool has_array = block->kind == VALUE_STRUCT && validate_part(v, block, v->inst.operands[1])->kind == VALUE_ARRAY;
    validate_require(v, has_array, 0, "a pointer to a struct that ends in an array");
}

void validate_memory(Validator *v) {
    switch (v->inst.opcode) {
    case SpvOpVariable:
        // Without an initializer, operand 1 is unknown and passes.
        validate_require_type(v, 1, validate_target(v, VALIDATE_RESULT));
        break;
    case SpvOpLoad: require_target(v, 0, v->result); break;
    case SpvOpStore: validate_require_type(v, 1, validate_target(v, 0)); break;
    case SpvOpAtomicStore: validate_require_type(v, 3, validate_target(v, 0)); break;
    case SpvOpCopyMemory: require_target(v, 1, validate_target(v, 0)); break;
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain: check_chain(v, false); break;
    case SpvOpPtrAccessChain:
    case SpvOpInBoundsPtrAccessChain: check_chain(v, true); break;
    case SpvOpUntypedAccessChainKHR:
    case SpvOpUntypedInBoundsAccessChainKHR: check_untyped_chain(v, false); break;
    case SpvOpUntypedPtrAccessChainKHR:
    case SpvOpUntypedInBoundsPtrAccessChainKHR: check_untyped_chain(v, true); break;
    case SpvOpPtrEqual:
    case SpvOpPtrNotEqual:
    case SpvOpPtrDiff: validate_require_same_storage(v, 0, 1); break;
    case SpvOpArrayLength: check_array_length(v); break;
    default: break;
    }
}
