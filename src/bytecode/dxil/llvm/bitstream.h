// LLVM's bitstream: nested blocks of records, each record a code and a row of numbers.
#ifndef DXIL_BITSTREAM_H
#define DXIL_BITSTREAM_H

#include "base/list.h"

// An abbreviation says how each number of a record is packed, such as "7, then 3 bits, then an array of characters".
typedef LIST(struct Abbreviation) Abbreviations;

enum { BITSTREAM_BLOCK_KINDS = 32 };

typedef struct Bitstream {
    Arena *arena;
    const uint8_t *bytes;
    uint64_t position, end;                      // in bits
    Abbreviations shared[BITSTREAM_BLOCK_KINDS]; // those that every block of a kind starts with
    LIST(uint64_t) numbers;                      // of the latest record
} Bitstream;

typedef struct BitBlock {
    Bitstream *stream;
    uint32_t kind, code_width;
    uint64_t end;
    Abbreviations shared, own;
} BitBlock;

// A record, whose numbers last until the next one is read; or the start of an inner block.
typedef struct BitEntry {
    bool is_block;
    BitBlock block;
    uint32_t code, count;
    const uint64_t *numbers;
} BitEntry;

// Checks the magic number, and returns the first block.
BitBlock bitstream_open(Bitstream *stream, Arena *arena, const uint8_t *bytes, size_t size);
// False at the end of the block. The caller must read an inner block to its end, or skip it.
bool bitstream_next(BitBlock *block, BitEntry *entry);
// The same, skipping inner blocks.
bool bitstream_next_record(BitBlock *block, BitEntry *record);
void bitstream_skip(const BitBlock *block);

_Noreturn void dxil_damaged(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
