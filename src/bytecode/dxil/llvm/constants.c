// Constants and constant expressions. Unlike instructions, they name their operands by absolute numbers.
#include "bytecode/dxil/llvm/reader.h"

enum {
    CONSTANT_SET_TYPE = 1,
    CONSTANT_NULL = 2,
    CONSTANT_UNDEF = 3,
    CONSTANT_INTEGER = 4,
    CONSTANT_FLOAT = 6,
    CONSTANT_AGGREGATE = 7,
    CONSTANT_STRING = 8,
    CONSTANT_C_STRING = 9,
    CONSTANT_BINARY = 10,
    CONSTANT_CAST = 11,
    CONSTANT_ELEMENT_POINTER = 12,
    CONSTANT_SELECT = 13,
    CONSTANT_COMPARE = 17,
    CONSTANT_ELEMENT_POINTER_IN_BOUNDS = 20,
    CONSTANT_DATA = 22,
};

// In some records a type stands before each operand.
static void take_operands(LlvmReader *reader, LlvmValue *value, LlvmOp op, uint32_t count, bool with_types) {
    value->op = op;
    llvm_make_operands(reader, value, count);
    for (uint32_t i = 0; i < count; i++) {
        if (with_types)
            llvm_take(reader);
        value->operands[i] = llvm_value(reader, llvm_take(reader));
    }
}

static void read_expression(LlvmReader *reader, LlvmValue *value) {
    switch (reader->record.code) {
    case CONSTANT_BINARY:
        value->code = (uint32_t)llvm_take(reader);
        take_operands(reader, value, LLVM_BINARY, 2, false);
        break;
    case CONSTANT_CAST:
        value->code = (uint32_t)llvm_take(reader);
        take_operands(reader, value, LLVM_CAST, 1, true);
        break;
    case CONSTANT_COMPARE:
        llvm_take(reader); // the operands' type
        take_operands(reader, value, LLVM_COMPARE, 2, false);
        value->code = (uint32_t)llvm_take(reader);
        break;
    case CONSTANT_SELECT: {
        take_operands(reader, value, LLVM_SELECT, 3, false);
        const LlvmValue *condition = value->operands[0]; // which an instruction has last
        value->operands[0] = value->operands[1];
        value->operands[1] = value->operands[2];
        value->operands[2] = condition;
        break;
    }
    case CONSTANT_ELEMENT_POINTER:
    case CONSTANT_ELEMENT_POINTER_IN_BOUNDS:
        if (llvm_left(reader) % 2)
            llvm_take(reader); // the type that the pointer points to
        take_operands(reader, value, LLVM_ELEMENT_POINTER, llvm_left(reader) < 2 ? 1 : llvm_left(reader) / 2, true);
        break;
    default: dxil_damaged(reader->arena, "it has a constant of the unknown kind %u", reader->record.code);
    }
}

static LlvmValue read_constant(LlvmReader *reader, const LlvmType *type) {
    LlvmValue value = {.op = LLVM_NUMBER, .type = type};
    switch (reader->record.code) {
    case CONSTANT_NULL:
        value.op = type->kind == LLVM_INTEGER || type->kind == LLVM_FLOAT ? LLVM_NUMBER : LLVM_ZERO;
        break;
    case CONSTANT_UNDEF: value.op = LLVM_UNDEF; break;
    case CONSTANT_INTEGER:
        value.bits = llvm_take_signed(reader) & (type->bits < 64 ? (UINT64_C(1) << type->bits) - 1 : UINT64_MAX);
        break;
    case CONSTANT_FLOAT: value.bits = llvm_take(reader); break;
    case CONSTANT_AGGREGATE: take_operands(reader, &value, LLVM_AGGREGATE, llvm_left(reader), false); break;
    case CONSTANT_STRING:
    case CONSTANT_C_STRING:
    case CONSTANT_DATA:
        value.op = LLVM_DATA;
        llvm_take_numbers(reader, &value);
        break;
    default: read_expression(reader, &value); break;
    }
    return value;
}

void llvm_read_constants(LlvmReader *reader, BitBlock *block) {
    static const LlvmType first_type = {LLVM_INTEGER, .bits = 32};
    const LlvmType *type = &first_type;
    while (llvm_next_record(reader, block)) {
        if (reader->record.code == CONSTANT_SET_TYPE) {
            type = llvm_take_type(reader);
        } else {
            LlvmValue constant = read_constant(reader, type);
            llvm_define(reader, &constant);
        }
    }
}
