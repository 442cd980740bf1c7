// Unpacks records. Each number costs at least a bit of input, but for a few for each record, so work stays linear.
#include "bytecode/dxil/llvm/bitstream.h"
#include "base/text.h"

enum { END_BLOCK, ENTER_BLOCK, DEFINE_ABBREVIATION, PLAIN_RECORD, FIRST_ABBREVIATION };
enum { BLOCK_INFO = 0, BLOCK_INFO_SET_KIND = 1, MOST_FIELDS = 64 };

typedef enum Packing { LITERAL, FIXED, VARIABLE, ARRAY, CHAR6, BLOB } Packing;

typedef struct Field {
    Packing packing;
    uint64_t value; // the literal, or the width
} Field;

typedef struct Abbreviation {
    Field *fields;
    uint32_t count;
} Abbreviation;

void dxil_damaged(Arena *arena, const char *format, ...) {
    Text cause = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    text_format_with(&cause, format, arguments);
    va_end(arguments);
    fail(arena->failure, SMELT_ERROR_INVALID, "the DXIL is damaged: %s; check it with dxv, or compile it again",
         text_string(&cause));
}

// The width is at most 32.
static uint32_t read_fixed(Bitstream *stream, uint32_t width) {
    if (stream->position + width > stream->end)
        dxil_damaged(stream->arena, "its bitcode ends early");
    const uint8_t *first = stream->bytes + stream->position / 8;
    uint32_t skipped = stream->position % 8;
    uint64_t bits = 0;
    for (uint32_t i = 0; i * 8 < skipped + width; i++)
        bits |= (uint64_t)first[i] << i * 8;
    stream->position += width;
    return (uint32_t)(bits >> skipped & ((UINT64_C(1) << width) - 1));
}

// Pieces of `width` bits, lowest first. The top bit of each says that another follows.
static uint64_t read_variable(Bitstream *stream, uint32_t width) {
    uint32_t more = 1u << (width - 1);
    uint64_t number = 0;
    for (uint32_t shift = 0; shift < 64; shift += width - 1) {
        uint32_t piece = read_fixed(stream, width);
        number |= (uint64_t)(piece & (more - 1)) << shift;
        if (!(piece & more))
            return number;
    }
    dxil_damaged(stream->arena, "a number has more than 64 bits");
}

static void align_to_word(Bitstream *stream) {
    stream->position = (stream->position + 31) & ~UINT64_C(31);
}

static uint64_t read_field(Bitstream *stream, Field field) {
    switch (field.packing) {
    case LITERAL: return field.value;
    case FIXED: return read_fixed(stream, (uint32_t)field.value);
    case VARIABLE: return read_variable(stream, (uint32_t)field.value);
    default: return (uint8_t)"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._"[read_fixed(stream, 6)];
    }
}

static Field define_field(Bitstream *stream) {
    if (read_fixed(stream, 1))
        return (Field){LITERAL, read_variable(stream, 8)};
    uint32_t packing = read_fixed(stream, 3);
    if (packing == ARRAY || packing == CHAR6 || packing == BLOB)
        return (Field){(Packing)packing, 0};
    uint64_t width = read_variable(stream, 5);
    if ((packing != FIXED && packing != VARIABLE) || width > 32 || (packing == VARIABLE && width == 1))
        dxil_damaged(stream->arena, "an abbreviation has a field of no known form");
    return (Field){width ? (Packing)packing : LITERAL, width};
}

static void define_abbreviation(Bitstream *stream, Abbreviations *list) {
    uint64_t count = read_variable(stream, 5);
    if (count == 0 || count > MOST_FIELDS)
        dxil_damaged(stream->arena, "an abbreviation has no fields, or more than %d", MOST_FIELDS);
    Field *fields = arena_array(stream->arena, Field, (size_t)count);
    for (uint32_t i = 0; i < count; i++) {
        Packing packing = (fields[i] = define_field(stream)).packing;
        bool is_element = i && fields[i - 1].packing == ARRAY;
        if ((packing == ARRAY && i + 2 != count) || (is_element && (packing == LITERAL || packing == BLOB)))
            dxil_damaged(stream->arena, "an abbreviation has a misplaced array");
    }
    list_push(stream->arena, list, (Abbreviation){fields, (uint32_t)count});
}

static void read_run(Bitstream *stream, uint64_t count, Field field) {
    for (; count; count--)
        list_push(stream->arena, &stream->numbers, read_field(stream, field));
}

static void read_abbreviated(Bitstream *stream, const Abbreviation *abbreviation) {
    for (const Field *field = abbreviation->fields; field < abbreviation->fields + abbreviation->count; field++) {
        if (field->packing == ARRAY) {
            read_run(stream, read_variable(stream, 6), field[1]);
            return;
        }
        if (field->packing == BLOB) {
            uint64_t size = read_variable(stream, 6);
            align_to_word(stream);
            read_run(stream, size, (Field){FIXED, 8});
            align_to_word(stream);
        } else {
            read_run(stream, 1, *field);
        }
    }
}

static BitEntry read_record(BitBlock *block, uint32_t form) {
    Bitstream *stream = block->stream;
    uint32_t index = form - FIRST_ABBREVIATION;
    stream->numbers.count = 0;
    if (form == PLAIN_RECORD) {
        read_run(stream, 1, (Field){VARIABLE, 6});
        read_run(stream, read_variable(stream, 6), (Field){VARIABLE, 6});
    } else if (index < block->shared.count) {
        read_abbreviated(stream, &block->shared.items[index]);
    } else if (index - block->shared.count < block->own.count) {
        read_abbreviated(stream, &block->own.items[index - block->shared.count]);
    }
    if (!stream->numbers.count)
        dxil_damaged(stream->arena, "a record uses an abbreviation that is not defined");
    const uint64_t *numbers = stream->numbers.items;
    return (BitEntry){.code = (uint32_t)numbers[0], .count = stream->numbers.count - 1, .numbers = numbers + 1};
}

static BitBlock enter_block(Bitstream *stream) {
    uint64_t kind = read_variable(stream, 8), code_width = read_variable(stream, 4);
    align_to_word(stream);
    uint64_t size = (uint64_t)read_fixed(stream, 32) * 32;
    if (kind >= BITSTREAM_BLOCK_KINDS || code_width < 2 || code_width > 32 || stream->position + size > stream->end)
        dxil_damaged(stream->arena, "a block of its bitcode has a wrong kind or size");
    return (BitBlock){stream, (uint32_t)kind, (uint32_t)code_width, stream->position + size,
                      .shared = stream->shared[kind]};
}

// This block defines abbreviations on behalf of others.
static void read_block_info(BitBlock *block) {
    Bitstream *stream = block->stream;
    Abbreviations *list = &block->own;
    for (uint32_t form; (form = read_fixed(stream, block->code_width)) != END_BLOCK;) {
        if (form == DEFINE_ABBREVIATION) {
            define_abbreviation(stream, list);
            continue;
        }
        BitEntry record = read_record(block, form);
        if (record.code == BLOCK_INFO_SET_KIND)
            list = record.count && record.numbers[0] < BITSTREAM_BLOCK_KINDS ? &stream->shared[record.numbers[0]]
                                                                             : &block->own;
    }
    align_to_word(stream);
}

BitBlock bitstream_open(Bitstream *stream, Arena *arena, const uint8_t *bytes, size_t size) {
    *stream = (Bitstream){.arena = arena, .bytes = bytes, .end = (uint64_t)size * 8};
    if (read_fixed(stream, 32) != 0xdec04342 || read_fixed(stream, 2) != ENTER_BLOCK)
        dxil_damaged(arena, "it does not hold LLVM bitcode");
    return enter_block(stream);
}

bool bitstream_next(BitBlock *block, BitEntry *entry) {
    Bitstream *stream = block->stream;
    for (;;) {
        uint32_t form = read_fixed(stream, block->code_width);
        if (form == END_BLOCK) {
            align_to_word(stream);
            return false;
        }
        if (form == DEFINE_ABBREVIATION) {
            define_abbreviation(stream, &block->own);
            continue;
        }
        *entry =
            form == ENTER_BLOCK ? (BitEntry){.is_block = true, .block = enter_block(stream)} : read_record(block, form);
        if (!entry->is_block || entry->block.kind != BLOCK_INFO)
            return true;
        read_block_info(&entry->block);
    }
}

bool bitstream_next_record(BitBlock *block, BitEntry *record) {
    while (bitstream_next(block, record)) {
        if (!record->is_block)
            return true;
        bitstream_skip(&record->block);
    }
    return false;
}

void bitstream_skip(const BitBlock *block) {
    block->stream->position = block->end;
}
