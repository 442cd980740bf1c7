// What the files of the type check share.
#ifndef VALIDATE_VALIDATOR_H
#define VALIDATE_VALIDATOR_H

#include "base/map.h"
#include "spirv/module.h"

// Bits, so that a rule can allow several.
typedef enum ValueKind {
    VALUE_UNKNOWN = 0,
    VALUE_BOOL = 1 << 0,
    VALUE_INT = 1 << 1,
    VALUE_FLOAT = 1 << 2,
    VALUE_VECTOR = 1 << 3,
    VALUE_MATRIX = 1 << 4,
    VALUE_COOPERATIVE_MATRIX = 1 << 5,
    VALUE_ARRAY = 1 << 6,
    VALUE_STRUCT = 1 << 7,
    VALUE_POINTER = 1 << 8,
    VALUE_IMAGE = 1 << 9,
    VALUE_SAMPLED_IMAGE = 1 << 10,
    VALUE_SAMPLER = 1 << 11,
    VALUE_ACCELERATION_STRUCTURE = 1 << 12,
    VALUE_RAY_QUERY = 1 << 13,
    VALUE_VOID = 1 << 14,

    VALUE_NUMBER = VALUE_INT | VALUE_FLOAT,
    VALUE_SCALAR = VALUE_BOOL | VALUE_NUMBER,
} ValueKind;

typedef struct ValueType {
    ValueKind kind;
    uint32_t id;
    // The first type of the module with this structure. Types with the same one match.
    const struct ValueType *representative;
    // The component, column or element; what a pointer points to; an image's texel component; or a sampled image's
    // image. It is never null, but of an unknown kind where there is none, as in an untyped pointer.
    const struct ValueType *inner;
    const struct ValueType *scalar; // the component of a vector or matrix; otherwise the type itself
    uint32_t count;                 // of components, columns, elements or members: 1 for a scalar, 0 if not fixed
    uint32_t width;                 // of a scalar, in bits
    const uint32_t *operands;       // of the instruction that declares it
} ValueType;

typedef struct Validator {
    const SpirvModule *module;
    Arena *arena;
    IdTable types;       // by the id of a type
    IdTable value_types; // by the id of a value
    Map representatives; // by structure
    LIST(ValueType *) physical_pointers;
    IdTable core_signatures, glsl_signatures;
    uint32_t return_type_id; // of the function being checked

    SpirvInst inst; // being checked
    const ValueType *result;
    bool met_unknown; // the instruction involves something that this check does not know, and so passes
} Validator;

// ---- value_types.c

extern const ValueType validate_unknown_type;

// Records the type that an instruction declares.
void validate_declare_type(Validator *v, SpirvInst inst);
// Gives physical pointers their targets, which may be declared after them.
void validate_link_pointers(Validator *v);
// A name for messages, such as "float4" or "a pointer to the struct %7".
const char *validate_describe(Validator *v, const ValueType *type);

// ---- operands.c. Those that return a type never return null.

// Returns its argument, having noted if it is unknown.
const ValueType *validate_known(Validator *v, const ValueType *type);
const ValueType *validate_type(Validator *v, uint32_t type_id);
// The type of the operand at this index, which is unknown if the instruction has no such operand.
const ValueType *validate_operand(Validator *v, uint32_t index);
// What the pointer at this index points to.
const ValueType *validate_target(Validator *v, uint32_t index);
// The type of a composite's part.
const ValueType *validate_part(Validator *v, const ValueType *composite, uint64_t index);

// The index by which the functions below mean the result.
enum { VALIDATE_RESULT = 0xffff };

// Unless the condition holds, fails with "the operand %5 is float4, but must be WANTED".
void validate_require(Validator *v, bool holds, uint32_t index, const char *wanted);
// Fails unless the operand or result matches this type.
void validate_require_type(Validator *v, uint32_t index, const ValueType *wanted);
// Fails if two operands that are compared or chosen between are pointers into different storage classes.
void validate_require_same_storage(Validator *v, uint32_t first, uint32_t second);
// Fails unless it is a scalar or vector of these kinds, with a number of components in this range.
void validate_require_components(Validator *v, uint32_t index, ValueKind kinds, uint32_t least, uint32_t most);

// An untyped pointer matches every pointer.
static inline bool validate_match(const ValueType *a, const ValueType *b) {
    bool are_pointers = a->kind == VALUE_POINTER && b->kind == VALUE_POINTER;
    return a->representative == b->representative || (are_pointers && (!a->inner->kind || !b->inner->kind));
}

// Whether it is a pointer with an address, which can be a number too.
static inline bool validate_is_physical(const ValueType *type) {
    return type->kind == VALUE_POINTER && type->operands[0] == SpvStorageClassPhysicalStorageBuffer;
}

// The number of components of a scalar or vector; otherwise 0.
static inline uint32_t validate_components(const ValueType *type) {
    return type->kind & (VALUE_SCALAR | VALUE_VECTOR) ? type->count : 0;
}

// ---- The rules. Each function checks the current instruction, if it is one of those that the file knows.

void validate_index_signatures(Validator *v);
void validate_signature(Validator *v);
void validate_glsl_signature(Validator *v, uint32_t instruction);
void validate_arithmetic(Validator *v);
void validate_glsl_arithmetic(Validator *v, uint32_t instruction);
void validate_composite(Validator *v);
void validate_memory(Validator *v);
void validate_image(Validator *v);

#endif
