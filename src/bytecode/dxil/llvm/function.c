// A function's instructions. Each names an operand by how many values ago it was defined.
#include "bytecode/dxil/llvm/reader.h"
#include <string.h>

enum {
    INST_BLOCK_COUNT = 1,
    INST_BINARY = 2,
    INST_CAST = 3,
    INST_EXTRACT_ELEMENT = 6,
    INST_INSERT_ELEMENT = 7,
    INST_SHUFFLE = 8,
    INST_RETURN = 10,
    INST_BRANCH = 11,
    INST_SWITCH = 12,
    INST_UNREACHABLE = 15,
    INST_PHI = 16,
    INST_ALLOCA = 19,
    INST_LOAD = 20,
    INST_EXTRACT_VALUE = 26,
    INST_INSERT_VALUE = 27,
    INST_COMPARE = 28,
    INST_SELECT = 29,
    INST_SAME_LOCATION = 33,
    INST_CALL = 34,
    INST_LOCATION = 35,
    INST_ATOMIC = 38,
    INST_ELEMENT_POINTER = 43,
    INST_STORE = 44,
    INST_COMPARE_EXCHANGE = 46,
};

static const LlvmType void_type = {.kind = LLVM_VOID}, bool_type = {LLVM_INTEGER, .bits = 1};

// A later value is reached by wrapping around.
static LlvmValue *value_ago(LlvmReader *reader, uint64_t distance) {
    return llvm_value(reader, (uint32_t)(reader->values.count - distance));
}

// An operand whose type the instruction does not imply. If it is defined later, its type follows it.
static const LlvmValue *take_typed(LlvmReader *reader) {
    LlvmValue *value = value_ago(reader, llvm_take(reader));
    if (value->op == LLVM_NOT_YET_DEFINED)
        value->type = llvm_take_type(reader);
    return value;
}

// The form has a letter for each operand: `t` if it is typed, and `v` if it is a bare value.
static LlvmValue take_operands(LlvmReader *reader, LlvmOp op, const char *form) {
    LlvmValue inst = {.op = op, .type = &void_type};
    llvm_make_operands(reader, &inst, (uint32_t)strlen(form));
    for (uint32_t i = 0; i < inst.operand_count; i++)
        inst.operands[i] = form[i] == 't' ? take_typed(reader) : value_ago(reader, llvm_take(reader));
    return inst;
}

static LlvmValue like_first_operand(LlvmValue inst) {
    inst.type = inst.operands[0]->type;
    return inst;
}

static const LlvmType *vector_like(LlvmReader *reader, const LlvmType *shape, const LlvmType *scalar) {
    if (shape->kind != LLVM_VECTOR)
        return scalar;
    return llvm_make_type(reader, (LlvmType){LLVM_VECTOR, .count = shape->count, .element = scalar});
}

static LlvmValue read_binary(LlvmReader *reader, LlvmOp op) {
    enum { FAST_MATH = 1 };
    LlvmValue inst = like_first_operand(take_operands(reader, op, "tv"));
    inst.code = (uint32_t)llvm_take(reader);
    inst.is_precise = !llvm_left(reader) || !(llvm_take(reader) & FAST_MATH);
    if (op == LLVM_COMPARE)
        inst.type = vector_like(reader, inst.type, &bool_type);
    return inst;
}

static LlvmValue read_element_pointer(LlvmReader *reader) {
    llvm_take(reader); // whether it stays in bounds
    const LlvmType *target = llvm_take_type(reader);
    LlvmValue inst = {.op = LLVM_ELEMENT_POINTER};
    llvm_make_operands(reader, &inst, llvm_left(reader) + 1);
    inst.operand_count = 0;
    do {
        const LlvmValue *operand = take_typed(reader);
        if (inst.operand_count >= 2)
            target = llvm_part_type(reader, target, operand->op == LLVM_NUMBER ? operand->bits : UINT64_MAX);
        inst.operands[inst.operand_count++] = operand;
    } while (llvm_left(reader));
    inst.type = llvm_pointer_type(reader, target, inst.operands[0]->type->space);
    return inst;
}

static LlvmValue read_call(LlvmReader *reader) {
    enum { GIVES_TYPE = 1 << 15 };
    llvm_take(reader); // attributes
    if (llvm_take(reader) & GIVES_TYPE)
        llvm_take(reader);
    LlvmValue inst = {.op = LLVM_CALL, .callee = take_typed(reader)};
    const LlvmType *signature = inst.callee->type;
    if (inst.callee->op != LLVM_FUNCTION || signature->count > llvm_left(reader))
        dxil_damaged(reader->arena, "a call does not match a function");
    inst.type = signature->element;
    llvm_make_operands(reader, &inst, signature->count);
    for (uint32_t i = 0; i < signature->count; i++) {
        uint64_t distance = llvm_take(reader);
        // Only debug intrinsics take metadata, which is numbered apart. Nothing reads their operands.
        inst.operands[i] = signature->members[i]->kind == LLVM_OTHER ? inst.callee : value_ago(reader, distance);
    }
    return inst;
}

static uint64_t *make_targets(LlvmReader *reader, LlvmValue *inst, uint32_t count) {
    uint64_t *blocks = arena_array(reader->arena, uint64_t, count);
    inst->numbers = blocks;
    inst->number_count = count;
    return blocks;
}

static LlvmValue read_phi(LlvmReader *reader) {
    LlvmValue inst = {.op = LLVM_PHI, .type = llvm_take_type(reader)};
    llvm_make_operands(reader, &inst, llvm_left(reader) / 2);
    uint64_t *blocks = make_targets(reader, &inst, inst.operand_count);
    for (uint32_t i = 0; i < inst.operand_count; i++) {
        inst.operands[i] = value_ago(reader, llvm_take_signed(reader));
        blocks[i] = llvm_take(reader);
    }
    return inst;
}

static LlvmValue read_branch(LlvmReader *reader) {
    uint64_t first = llvm_take(reader);
    bool is_conditional = llvm_left(reader);
    uint64_t second = is_conditional ? llvm_take(reader) : 0;
    LlvmValue inst = take_operands(reader, LLVM_BRANCH, is_conditional ? "v" : "");
    uint64_t *blocks = make_targets(reader, &inst, is_conditional ? 2 : 1);
    blocks[0] = first;
    if (is_conditional)
        blocks[1] = second;
    return inst;
}

static LlvmValue read_switch(LlvmReader *reader) {
    LlvmValue inst = {.op = LLVM_SWITCH, .type = &void_type};
    llvm_take(reader); // the selector's type
    llvm_make_operands(reader, &inst, llvm_left(reader) < 2 ? 1 : llvm_left(reader) / 2);
    uint64_t *blocks = make_targets(reader, &inst, inst.operand_count);
    for (uint32_t i = 0; i < inst.operand_count; i++) {
        inst.operands[i] = i ? llvm_value(reader, llvm_take(reader)) : value_ago(reader, llvm_take(reader));
        blocks[i] = llvm_take(reader);
    }
    return inst;
}

static LlvmValue read_memory(LlvmReader *reader) {
    enum { GIVES_TARGET_TYPE = 1 << 6 };
    LlvmValue inst;
    switch (reader->record.code) {
    case INST_ALLOCA:
        inst = (LlvmValue){.op = LLVM_ALLOCA, .type = llvm_take_type(reader)};
        llvm_take(reader); // the count, which is always 1, and its type
        llvm_take(reader);
        if (llvm_take(reader) & GIVES_TARGET_TYPE)
            inst.type = llvm_pointer_type(reader, inst.type, 0);
        llvm_pointee(reader, inst.type);
        return inst;
    case INST_STORE: return take_operands(reader, LLVM_STORE, "tt");
    case INST_LOAD: inst = take_operands(reader, LLVM_LOAD, "t"); break;
    case INST_ATOMIC:
        inst = take_operands(reader, LLVM_ATOMIC, "tv");
        inst.code = (uint32_t)llvm_take(reader);
        break;
    default: inst = take_operands(reader, LLVM_COMPARE_EXCHANGE, "ttv"); break;
    }
    inst.type = llvm_pointee(reader, inst.operands[0]->type);
    if (inst.op == LLVM_COMPARE_EXCHANGE) {
        const LlvmType *members[] = {inst.type, &bool_type};
        LlvmType pair = {LLVM_STRUCT, .count = 2, .members = arena_copy(reader->arena, members, sizeof members)};
        inst.type = llvm_make_type(reader, pair);
    }
    return inst;
}

static LlvmValue read_instruction(LlvmReader *reader) {
    LlvmValue inst;
    switch (reader->record.code) {
    case INST_BINARY: return read_binary(reader, LLVM_BINARY);
    case INST_COMPARE: return read_binary(reader, LLVM_COMPARE);
    case INST_SELECT: return like_first_operand(take_operands(reader, LLVM_SELECT, "tvt"));
    case INST_INSERT_ELEMENT: return like_first_operand(take_operands(reader, LLVM_INSERT_ELEMENT, "tvt"));
    case INST_ELEMENT_POINTER: return read_element_pointer(reader);
    case INST_CALL: return read_call(reader);
    case INST_PHI: return read_phi(reader);
    case INST_BRANCH: return read_branch(reader);
    case INST_SWITCH: return read_switch(reader);
    case INST_RETURN: return take_operands(reader, LLVM_RETURN, llvm_left(reader) ? "t" : "");
    case INST_UNREACHABLE: return take_operands(reader, LLVM_UNREACHABLE, "");
    case INST_ALLOCA:
    case INST_LOAD:
    case INST_STORE:
    case INST_ATOMIC:
    case INST_COMPARE_EXCHANGE: return read_memory(reader);
    case INST_CAST:
        inst = take_operands(reader, LLVM_CAST, "t");
        inst.type = llvm_take_type(reader);
        inst.code = (uint32_t)llvm_take(reader);
        return inst;
    case INST_EXTRACT_ELEMENT:
        inst = take_operands(reader, LLVM_EXTRACT_ELEMENT, "tt");
        inst.type = llvm_scalar_of(inst.operands[0]->type);
        return inst;
    case INST_SHUFFLE:
        inst = take_operands(reader, LLVM_SHUFFLE, "tvt");
        inst.type = vector_like(reader, inst.operands[2]->type, llvm_scalar_of(inst.operands[0]->type));
        return inst;
    case INST_INSERT_VALUE:
        inst = like_first_operand(take_operands(reader, LLVM_INSERT_VALUE, "tt"));
        llvm_take_numbers(reader, &inst);
        return inst;
    case INST_EXTRACT_VALUE:
        inst = like_first_operand(take_operands(reader, LLVM_EXTRACT_VALUE, "t"));
        llvm_take_numbers(reader, &inst);
        for (uint32_t i = 0; i < inst.number_count; i++)
            inst.type = llvm_part_type(reader, inst.type, inst.numbers[i]);
        return inst;
    default:
        dxil_damaged(reader->arena, "it has an instruction of the kind %u, which DXIL forbids", reader->record.code);
    }
}

// A terminator ends its block, and the next instruction starts another.
static void append(LlvmReader *reader, LlvmFunction *function, LlvmValue *inst) {
    LlvmValue *previous =
        function->instructions.count ? function->instructions.items[function->instructions.count - 1] : NULL;
    if (previous && previous->op < LLVM_BRANCH)
        previous->next = inst;
    else
        list_push(reader->arena, &function->blocks, (LlvmBlock){.first = inst});
    if (inst->op >= LLVM_BRANCH)
        function->blocks.items[function->blocks.count - 1].terminator = inst;
    inst->is_in_block = true;
    list_push(reader->arena, &function->instructions, inst);
}

// A record is an instruction's position, then pairs of a kind and its metadata. The function's own has no position.
static void read_attachments(LlvmReader *reader, BitBlock *block, LlvmFunction *function) {
    while (llvm_next_record(reader, block)) {
        uint64_t position = llvm_left(reader) % 2 ? llvm_take(reader) : UINT64_MAX;
        for (; llvm_left(reader) && position < function->instructions.count; llvm_take(reader))
            if (llvm_take(reader) + 1 == reader->precise_kind)
                function->instructions.items[position]->is_precise = true;
    }
}

static void check_blocks(LlvmReader *reader, const LlvmFunction *function) {
    if (!function->blocks.count || !function->blocks.items[function->blocks.count - 1].terminator)
        dxil_damaged(reader->arena, "a function does not end with a branch or a return");
    list_for_each (LlvmValue *const, inst, &function->instructions)
        for (uint32_t i = 0; (*inst)->op >= LLVM_PHI && i < (*inst)->number_count; i++)
            if ((*inst)->numbers[i] >= function->blocks.count)
                dxil_damaged(reader->arena, "it names a block that its function does not have");
}

void llvm_read_function(LlvmReader *reader, BitBlock *block, LlvmValue *declaration) {
    enum { MOST_PARAMETERS = 255 };
    LlvmFunction *function = declaration->function;
    uint32_t module_values = reader->values.count;
    llvm_check_all_defined(reader);
    if (declaration->type->count > MOST_PARAMETERS)
        fail(reader->arena->failure, SMELT_ERROR_LIMIT, "a function has more than %d parameters; let dxc inline it",
             MOST_PARAMETERS);
    for (uint32_t i = 0; i < declaration->type->count; i++) {
        LlvmValue *argument =
            llvm_define(reader, &(LlvmValue){.op = LLVM_ARGUMENT, .type = declaration->type->members[i]});
        list_push(reader->arena, &function->arguments, argument);
    }
    for (BitEntry entry; bitstream_next(block, &entry);) {
        reader->record = entry;
        reader->at = 0;
        if (entry.is_block) {
            if (entry.block.kind == LLVM_CONSTANTS_BLOCK)
                llvm_read_constants(reader, &entry.block);
            else if (entry.block.kind == LLVM_SYMBOLS_BLOCK)
                llvm_read_symbols(reader, &entry.block);
            else if (entry.block.kind == LLVM_ATTACHMENTS_BLOCK)
                read_attachments(reader, &entry.block, function);
            else
                bitstream_skip(&entry.block);
        } else if (entry.code != INST_BLOCK_COUNT && entry.code != INST_LOCATION && entry.code != INST_SAME_LOCATION) {
            LlvmValue inst = read_instruction(reader);
            append(reader, function, llvm_define(reader, &inst));
        }
    }
    llvm_check_all_defined(reader);
    check_blocks(reader, function);
    reader->values.count = module_values;
}
