// The part of an LLVM 3.7 module that DXIL uses. Every reference in it is resolved, but types are not checked.
#ifndef DXIL_LLVM_MODULE_H
#define DXIL_LLVM_MODULE_H

#include "bytecode/dxil/llvm/bitstream.h"

typedef enum LlvmTypeKind {
    LLVM_VOID,
    LLVM_INTEGER,
    LLVM_FLOAT,
    LLVM_POINTER,
    LLVM_ARRAY,
    LLVM_VECTOR,
    LLVM_STRUCT,
    LLVM_SIGNATURE, // a function's type: `element` is the result, and the members are the parameters
    LLVM_OTHER,     // labels and metadata
} LlvmTypeKind;

// A longer name is cut, as one name can be used many times.
enum { LLVM_MAX_TYPE_DEPTH = 64, LLVM_LONGEST_NAME = 255 };

typedef struct LlvmType {
    LlvmTypeKind kind;
    uint32_t bits;  // of a number
    uint32_t count; // of elements or members
    uint32_t space; // of a pointer
    uint32_t depth; // how many types nest in it
    const struct LlvmType *element, **members;
    const char *name; // of a struct, or null
} LlvmType;

// The operands follow each op.
typedef enum LlvmOp {
    LLVM_NOT_YET_DEFINED, // only while the module is being read

    LLVM_UNDEF,
    LLVM_ZERO,      // of any type but a number
    LLVM_NUMBER,    // `bits`
    LLVM_DATA,      // an array or vector of numbers: `numbers`
    LLVM_AGGREGATE, // parts...
    LLVM_GLOBAL,    // [initializer]
    LLVM_FUNCTION,  // `function`, which is null for a declaration
    LLVM_ARGUMENT,

    // Instructions. Those without a block are constant expressions.
    LLVM_BINARY,          // left, right; `code` is an LlvmBinary
    LLVM_CAST,            // value; `code` is an LlvmCast
    LLVM_COMPARE,         // left, right; `code` is the predicate
    LLVM_SELECT,          // if true, if false, condition
    LLVM_ELEMENT_POINTER, // pointer, offset, indices...
    LLVM_EXTRACT_VALUE,   // aggregate; `numbers` are the indices
    LLVM_INSERT_VALUE,    // aggregate, part; likewise
    LLVM_EXTRACT_ELEMENT, // vector, index
    LLVM_INSERT_ELEMENT,  // vector, component, index
    LLVM_SHUFFLE,         // vector, vector, indices
    LLVM_ALLOCA,
    LLVM_LOAD,             // pointer
    LLVM_STORE,            // pointer, value
    LLVM_ATOMIC,           // pointer, value; `code` is the operation
    LLVM_COMPARE_EXCHANGE, // pointer, expected, value
    LLVM_CALL,             // arguments...; `callee`
    LLVM_PHI,              // a value for each predecessor; `numbers` are their blocks

    LLVM_BRANCH, // [condition]; `numbers` are the blocks for true and false, or the only one
    LLVM_SWITCH, // selector, cases...; `numbers` are the default's block, then each case's
    LLVM_RETURN, // [value]
    LLVM_UNREACHABLE,
} LlvmOp;

// On floats, the signed ones stand for division and remainder.
typedef enum LlvmBinary {
    LLVM_ADD,
    LLVM_SUB,
    LLVM_MUL,
    LLVM_UDIV,
    LLVM_SDIV,
    LLVM_UREM,
    LLVM_SREM,
    LLVM_SHL,
    LLVM_LSHR,
    LLVM_ASHR,
    LLVM_AND,
    LLVM_OR,
    LLVM_XOR,
} LlvmBinary;

typedef enum LlvmCast {
    LLVM_TRUNC,
    LLVM_ZEXT,
    LLVM_SEXT,
    LLVM_FPTOUI,
    LLVM_FPTOSI,
    LLVM_UITOFP,
    LLVM_SITOFP,
    LLVM_FPTRUNC,
    LLVM_FPEXT,
    LLVM_PTRTOINT,
    LLVM_INTTOPTR,
    LLVM_BITCAST,
    LLVM_ADDRSPACECAST,
} LlvmCast;

typedef struct LlvmValue {
    LlvmOp op;
    uint32_t code;
    uint32_t index; // dense in the module, for side tables
    uint32_t operand_count, number_count;
    bool is_precise;  // float arithmetic that must not be reordered or fused
    bool is_constant; // a global that nothing writes
    const LlvmType *type;
    const struct LlvmValue **operands;
    const char *name; // or null
    union {
        uint64_t bits;
        const uint64_t *numbers;
        const struct LlvmValue *callee;
        struct LlvmFunction *function;
    };
    struct LlvmValue *next; // in its block
    bool is_in_block;
} LlvmValue;

typedef struct LlvmBlock {
    LlvmValue *first, *terminator;
} LlvmBlock;

typedef LIST(LlvmValue *) LlvmValues;

typedef struct LlvmFunction {
    LlvmValues arguments, instructions;
    LIST(LlvmBlock) blocks;
} LlvmFunction;

// A string, a value, or a list of metadata. Debug information is left as empty lists. An item may be null.
typedef struct LlvmMetadata {
    const char *string;
    const LlvmValue *value;
    const struct LlvmMetadata **items;
    uint32_t count;
} LlvmMetadata;

typedef struct LlvmNamedMetadata {
    const char *name;
    const LlvmMetadata *list;
} LlvmNamedMetadata;

typedef struct LlvmModule {
    LlvmValues functions; // those that have a body
    LIST(LlvmNamedMetadata) named;
    uint32_t value_count;
} LlvmModule;

// Reflection needs no function bodies.
LlvmModule llvm_read_module(Arena *arena, const uint8_t *bytes, size_t size, bool with_bodies);

// These take null, and give null, 0 or "" for whatever is absent or of another kind.
const LlvmMetadata *llvm_named(const LlvmModule *module, const char *name);
const LlvmMetadata *llvm_item(const LlvmMetadata *list, uint32_t index);
const LlvmValue *llvm_item_value(const LlvmMetadata *list, uint32_t index);
uint32_t llvm_item_number(const LlvmMetadata *list, uint32_t index);
const char *llvm_item_string(const LlvmMetadata *list, uint32_t index);
// In a list of tags and their items, such as {4, size, 9, state}, the index of that tag's item.
uint32_t llvm_find_tag(const LlvmMetadata *list, uint32_t tag);

static inline uint32_t llvm_count(const LlvmMetadata *list) {
    return list ? list->count : 0;
}

static inline const LlvmMetadata *llvm_tagged(const LlvmMetadata *list, uint32_t tag) {
    return llvm_item(list, llvm_find_tag(list, tag));
}

static inline const LlvmType *llvm_scalar_of(const LlvmType *type) {
    return type->kind == LLVM_VECTOR ? type->element : type;
}

#endif
