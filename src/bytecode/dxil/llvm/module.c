// The outermost block of an LLVM module, and the numbering of its values.
#include "bytecode/dxil/llvm/reader.h"

enum { RECORD_VERSION = 1, RECORD_GLOBAL = 7, RECORD_FUNCTION = 8, RECORD_SYMBOL = 1 };

uint64_t llvm_take(LlvmReader *reader) {
    if (!llvm_left(reader))
        dxil_damaged(reader->arena, "a record with the code %u is too short", reader->record.code);
    return reader->record.numbers[reader->at++];
}

// The sign is the lowest bit. "-0" is the lowest number.
uint64_t llvm_take_signed(LlvmReader *reader) {
    uint64_t number = llvm_take(reader);
    return number == 1 ? UINT64_C(1) << 63 : number & 1 ? 0 - (number >> 1) : number >> 1;
}

const LlvmType *llvm_take_type(LlvmReader *reader) {
    uint64_t number = llvm_take(reader);
    if (number >= reader->types.count)
        dxil_damaged(reader->arena, "it uses a type that is not defined");
    return reader->types.items[number];
}

const char *llvm_take_string(LlvmReader *reader) {
    uint32_t length = llvm_left(reader) < LLVM_LONGEST_NAME ? llvm_left(reader) : LLVM_LONGEST_NAME;
    char *string = arena_alloc(reader->arena, length + 1);
    for (uint32_t i = 0; i < length; i++)
        string[i] = (char)llvm_take(reader);
    return string;
}

void llvm_take_numbers(LlvmReader *reader, LlvmValue *value) {
    value->number_count = llvm_left(reader);
    value->numbers =
        arena_copy(reader->arena, reader->record.numbers + reader->at, llvm_left(reader) * sizeof(uint64_t));
}

void llvm_make_operands(LlvmReader *reader, LlvmValue *value, uint32_t count) {
    value->operand_count = count;
    value->operands = arena_array(reader->arena, const LlvmValue *, count);
}

LlvmValue *llvm_value(LlvmReader *reader, uint64_t number) {
    if (number < reader->values.count)
        return reader->values.items[number];
    LlvmValue *value = map_get(&reader->awaited, map_key(reader, number));
    if (!value) {
        value = arena_new(reader->arena, LlvmValue);
        map_set(reader->arena, &reader->awaited, map_key(reader, number), value);
        reader->awaited_count++;
    }
    return value;
}

LlvmValue *llvm_define(LlvmReader *reader, const LlvmValue *value) {
    bool has_number = value->type->kind != LLVM_VOID;
    LlvmValue *defined = NULL;
    if (has_number && reader->awaited_count)
        defined = map_get(&reader->awaited, map_key(reader, reader->values.count));
    if (defined)
        reader->awaited_count--;
    else
        defined = arena_new(reader->arena, LlvmValue);
    *defined = *value;
    defined->index = reader->module.value_count++;
    if (has_number)
        list_push(reader->arena, &reader->values, defined);
    return defined;
}

void llvm_check_all_defined(LlvmReader *reader) {
    if (reader->awaited_count)
        dxil_damaged(reader->arena, "it uses a value that is not defined");
    reader->awaited = (Map){0};
}

void llvm_read_symbols(LlvmReader *reader, BitBlock *block) {
    while (llvm_next_record(reader, block)) {
        uint64_t number = llvm_take(reader);
        if (reader->record.code == RECORD_SYMBOL && number < reader->values.count)
            reader->values.items[number]->name = llvm_take_string(reader);
    }
}

static void read_global(LlvmReader *reader) {
    enum { IS_CONSTANT = 1, GIVES_TARGET_TYPE = 2, SPACE_SHIFT = 2 };
    LlvmValue global = {.op = LLVM_GLOBAL, .type = llvm_take_type(reader)};
    uint64_t flags = llvm_take(reader), initializer = llvm_take(reader);
    global.is_constant = flags & IS_CONSTANT;
    if (flags & GIVES_TARGET_TYPE)
        global.type = llvm_pointer_type(reader, global.type, (uint32_t)(flags >> SPACE_SHIFT));
    llvm_pointee(reader, global.type);
    if (initializer) {
        llvm_make_operands(reader, &global, 1);
        global.operands[0] = llvm_value(reader, initializer - 1);
    }
    llvm_define(reader, &global);
}

static LlvmValue *read_declaration(LlvmReader *reader) {
    LlvmValue function = {.op = LLVM_FUNCTION, .type = llvm_take_type(reader)};
    if (function.type->kind == LLVM_POINTER)
        function.type = function.type->element;
    if (function.type->kind != LLVM_SIGNATURE)
        dxil_damaged(reader->arena, "a function has a type of another kind");
    llvm_take(reader); // the calling convention
    bool has_body = !llvm_take(reader);
    function.function = has_body ? arena_new(reader->arena, LlvmFunction) : NULL;
    return llvm_define(reader, &function);
}

LlvmModule llvm_read_module(Arena *arena, const uint8_t *bytes, size_t size, bool with_bodies) {
    Bitstream stream;
    BitBlock module = bitstream_open(&stream, arena, bytes, size);
    if (module.kind != LLVM_MODULE_BLOCK)
        dxil_damaged(arena, "its bitcode is not that of LLVM 3.7");
    LlvmReader reader = {.arena = arena};
    LlvmValues *functions = &reader.module.functions;
    uint32_t bodies_read = 0; // they come in the order of the declarations
    for (BitEntry entry; bitstream_next(&module, &entry);) {
        reader.record = entry;
        reader.at = 0;
        if (entry.is_block) {
            if (entry.block.kind == LLVM_TYPES_BLOCK)
                llvm_read_types(&reader, &entry.block);
            else if (entry.block.kind == LLVM_CONSTANTS_BLOCK)
                llvm_read_constants(&reader, &entry.block);
            else if (entry.block.kind == LLVM_METADATA_BLOCK)
                llvm_read_metadata(&reader, &entry.block);
            else if (entry.block.kind == LLVM_SYMBOLS_BLOCK)
                llvm_read_symbols(&reader, &entry.block);
            else if (entry.block.kind == LLVM_FUNCTION_BLOCK && with_bodies && bodies_read < functions->count)
                llvm_read_function(&reader, &entry.block, functions->items[bodies_read++]);
            else
                bitstream_skip(&entry.block);
        } else if (entry.code == RECORD_GLOBAL) {
            read_global(&reader);
        } else if (entry.code == RECORD_FUNCTION) {
            LlvmValue *function = read_declaration(&reader);
            if (function->function)
                list_push(arena, functions, function);
        } else if (entry.code == RECORD_VERSION && llvm_take(&reader) != 1) {
            dxil_damaged(arena, "its bitcode is not that of LLVM 3.7");
        }
    }
    llvm_check_all_defined(&reader);
    if (with_bodies && bodies_read < functions->count)
        dxil_damaged(arena, "a function lacks its body");
    return reader.module;
}
