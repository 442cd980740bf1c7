// What the files that read an LLVM module share.
#ifndef DXIL_LLVM_READER_H
#define DXIL_LLVM_READER_H

#include "base/map.h"
#include "bytecode/dxil/llvm/module.h"

enum {
    LLVM_MODULE_BLOCK = 8,
    LLVM_CONSTANTS_BLOCK = 11,
    LLVM_FUNCTION_BLOCK = 12,
    LLVM_SYMBOLS_BLOCK = 14,
    LLVM_METADATA_BLOCK = 15,
    LLVM_ATTACHMENTS_BLOCK = 16,
    LLVM_TYPES_BLOCK = 17,
};

typedef struct LlvmReader {
    Arena *arena;
    LlvmModule module;
    LIST(const LlvmType *) types;
    LlvmValues values; // by the number that records use: the module's, then those of the current function
    Map awaited;       // values that were mentioned ahead of their definition, by number
    uint32_t awaited_count;
    Map metadata; // by number
    uint32_t metadata_count;
    uint64_t precise_kind; // the number of the attachment "dx.precise", plus 1

    BitEntry record; // the one being read
    uint32_t at;     // its next number
} LlvmReader;

// Each of these takes numbers from the current record, and fails if it has none left.
uint64_t llvm_take(LlvmReader *reader);
const LlvmType *llvm_take_type(LlvmReader *reader);
const char *llvm_take_string(LlvmReader *reader);
void llvm_take_numbers(LlvmReader *reader, LlvmValue *value);
uint64_t llvm_take_signed(LlvmReader *reader);

static inline uint32_t llvm_left(const LlvmReader *reader) {
    return reader->record.count - reader->at;
}

// Makes the block's next record the current one.
static inline bool llvm_next_record(LlvmReader *reader, BitBlock *block) {
    reader->at = 0;
    return bitstream_next_record(block, &reader->record);
}

// The value with that number. One that is defined later has no type until then.
LlvmValue *llvm_value(LlvmReader *reader, uint64_t number);
// Adds the value to the module. Unless it is void, it takes the next number.
LlvmValue *llvm_define(LlvmReader *reader, const LlvmValue *value);
void llvm_check_all_defined(LlvmReader *reader);
void llvm_make_operands(LlvmReader *reader, LlvmValue *value, uint32_t count);

// types.c
void llvm_read_types(LlvmReader *reader, BitBlock *block);
const LlvmType *llvm_make_type(LlvmReader *reader, LlvmType type);
const LlvmType *llvm_pointer_type(LlvmReader *reader, const LlvmType *target, uint32_t space);
const LlvmType *llvm_pointee(LlvmReader *reader, const LlvmType *pointer);
const LlvmType *llvm_part_type(LlvmReader *reader, const LlvmType *whole, uint64_t index);

void llvm_read_constants(LlvmReader *reader, BitBlock *block);
void llvm_read_metadata(LlvmReader *reader, BitBlock *block);
void llvm_read_symbols(LlvmReader *reader, BitBlock *block);
void llvm_read_function(LlvmReader *reader, BitBlock *block, LlvmValue *declaration);

#endif
