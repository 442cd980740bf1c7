// The table of an LLVM module's types. A type refers only to earlier ones, as HLSL has no recursive structs.
#include "bytecode/dxil/llvm/reader.h"

enum {
    TYPE_COUNT = 1,
    TYPE_VOID = 2,
    TYPE_FLOAT = 3,
    TYPE_DOUBLE = 4,
    TYPE_OPAQUE = 6,
    TYPE_INTEGER = 7,
    TYPE_POINTER = 8,
    TYPE_HALF = 10,
    TYPE_ARRAY = 11,
    TYPE_VECTOR = 12,
    TYPE_UNNAMED_STRUCT = 18,
    TYPE_NAME_OF_NEXT = 19,
    TYPE_NAMED_STRUCT = 20,
    TYPE_FUNCTION = 21,
};

const LlvmType *llvm_make_type(LlvmReader *reader, LlvmType type) {
    type.depth = type.element ? type.element->depth + 1 : 0;
    for (uint32_t i = 0; type.members && i < type.count; i++)
        if (type.members[i]->depth >= type.depth)
            type.depth = type.members[i]->depth + 1;
    if (type.depth > LLVM_MAX_TYPE_DEPTH)
        fail(reader->arena->failure, SMELT_ERROR_LIMIT, "types nest more than %d deep; flatten the structs",
             LLVM_MAX_TYPE_DEPTH);
    return arena_copy(reader->arena, &type, sizeof type);
}

const LlvmType *llvm_pointer_type(LlvmReader *reader, const LlvmType *target, uint32_t space) {
    return llvm_make_type(reader, (LlvmType){LLVM_POINTER, .element = target, .space = space});
}

const LlvmType *llvm_pointee(LlvmReader *reader, const LlvmType *pointer) {
    if (pointer->kind != LLVM_POINTER)
        dxil_damaged(reader->arena, "a value that must be a pointer is none");
    return pointer->element;
}

const LlvmType *llvm_part_type(LlvmReader *reader, const LlvmType *whole, uint64_t index) {
    if (whole->kind == LLVM_ARRAY || whole->kind == LLVM_VECTOR)
        return whole->element;
    if (whole->kind != LLVM_STRUCT || index >= whole->count)
        dxil_damaged(reader->arena, "it takes a part that a value does not have");
    return whole->members[index];
}

static LlvmType with_members(LlvmReader *reader, LlvmType type) {
    type.count = llvm_left(reader);
    type.members = arena_array(reader->arena, const LlvmType *, type.count);
    for (uint32_t i = 0; i < type.count; i++)
        type.members[i] = llvm_take_type(reader);
    return type;
}

static LlvmType read_sequence(LlvmReader *reader, LlvmTypeKind kind) {
    uint64_t count = llvm_take(reader);
    if (count > UINT32_MAX)
        dxil_damaged(reader->arena, "an array has 2^32 elements or more");
    return (LlvmType){kind, .count = (uint32_t)count, .element = llvm_take_type(reader)};
}

static LlvmType read_type(LlvmReader *reader, const char *name) {
    switch (reader->record.code) {
    case TYPE_VOID: return (LlvmType){.kind = LLVM_VOID};
    case TYPE_HALF: return (LlvmType){LLVM_FLOAT, .bits = 16};
    case TYPE_FLOAT: return (LlvmType){LLVM_FLOAT, .bits = 32};
    case TYPE_DOUBLE: return (LlvmType){LLVM_FLOAT, .bits = 64};
    case TYPE_INTEGER: return (LlvmType){LLVM_INTEGER, .bits = (uint32_t)llvm_take(reader)};
    case TYPE_ARRAY: return read_sequence(reader, LLVM_ARRAY);
    case TYPE_VECTOR: return read_sequence(reader, LLVM_VECTOR);
    case TYPE_OPAQUE: return (LlvmType){LLVM_STRUCT, .name = name};
    case TYPE_POINTER: {
        const LlvmType *target = llvm_take_type(reader);
        return (LlvmType){LLVM_POINTER, .element = target, .space = (uint32_t)llvm_take(reader)};
    }
    case TYPE_UNNAMED_STRUCT:
    case TYPE_NAMED_STRUCT:
        llvm_take(reader); // whether it is packed
        return with_members(reader, (LlvmType){LLVM_STRUCT, .name = name});
    case TYPE_FUNCTION:
        llvm_take(reader); // whether it is variadic
        return with_members(reader, (LlvmType){LLVM_SIGNATURE, .element = llvm_take_type(reader)});
    default: return (LlvmType){.kind = LLVM_OTHER};
    }
}

void llvm_read_types(LlvmReader *reader, BitBlock *block) {
    const char *name = NULL;
    while (llvm_next_record(reader, block)) {
        if (reader->record.code == TYPE_NAME_OF_NEXT) {
            name = llvm_take_string(reader);
        } else if (reader->record.code != TYPE_COUNT) {
            const LlvmType *type = llvm_make_type(reader, read_type(reader, name));
            list_push(reader->arena, &reader->types, type);
            name = NULL;
        }
    }
}
