/* A program is a version, a length in words, and instructions. Each is an opcode token and then its operands, and any
 * token whose top bit is set has an extension after it. */
#include "bytecode/dxbc/program.h"

#include <string.h>

static const DxbcOpInfo op_infos[DXBC_OPCODE_COUNT] = {
#define OPCODE(number, NAME, KIND, letters, detail) [number] = {#NAME, letters, DXBC_KIND_##KIND, detail},
#include "bytecode/dxbc/opcodes.h"
};

typedef struct Decoder {
    DxWriter *writer;
    DxBytes tokens; /* cut off at the end of the instruction being decoded */
    uint32_t at;
} Decoder;

static uint32_t next_word(Decoder *d) {
    d->at += 4;
    return dx_word_at(&d->tokens, d->at - 4);
}

static bool is_extended(uint32_t token) {
    return token >> 31;
}

/* Returns the number of components. */
static uint32_t decode_components(DxbcOperand *operand, uint32_t token) {
    enum { FOUR_COMPONENTS = 2, BY_MASK = 0, BY_SWIZZLE = 1, IDENTITY = 0xe4, EACH = 0x55 };
    uint32_t form = token >> 2 & 3, field = token >> 4 & 0xff;
    bool has_four = (token & 3) == FOUR_COMPONENTS, is_immediate = operand->file == DXBC_IMMEDIATE;
    uint32_t swizzle = !has_four                         ? 0
                       : form == BY_MASK || is_immediate ? IDENTITY
                       : form == BY_SWIZZLE              ? field
                                                         : (field & 3) * EACH;
    for (uint32_t i = 0; i < 4; i++)
        operand->swizzle[i] = swizzle >> 2 * i & 3;
    if (operand->file != DXBC_NULL)
        operand->mask = (uint8_t)(has_four && form == BY_MASK ? field & 15 : 1U << operand->swizzle[0]);
    return has_four ? 4 : 1;
}

static void decode_immediate(Decoder *d, DxbcOperand *operand, uint32_t components) {
    uint32_t words = components == 4 ? 4 : operand->file == DXBC_IMMEDIATE_64 ? 2 : 1;
    for (uint32_t i = 0; i < 4; i++) {
        operand->immediate[i] = i < words ? next_word(d) : operand->immediate[i - words];
        operand->swizzle[i] = (uint8_t)i;
    }
    operand->file = DXBC_IMMEDIATE;
}

static void decode_operand(Decoder *d, DxbcOperand *operand, uint32_t depth);

static void decode_index(Decoder *d, DxbcIndex *index, uint32_t form, uint32_t depth) {
    enum { LITERAL = 0, RELATIVE = 2, SUM = 3, MOST_DEPTH = 2 };
    if ((form != LITERAL && form != RELATIVE && form != SUM) || (form != LITERAL && depth == MOST_DEPTH))
        dx_invalid(d->writer, "an operand has an index of an unknown form; build or copy the shader again");
    if (form != RELATIVE)
        index->literal = next_word(d);
    if (form != LITERAL) {
        index->relative = arena_new(d->writer->arena, DxbcOperand);
        decode_operand(d, index->relative, depth + 1);
    }
}

static void decode_operand(Decoder *d, DxbcOperand *operand, uint32_t depth) {
    enum { MODIFIER = 1 };
    uint32_t token = next_word(d);
    operand->file = token >> 12 & 0xff;
    if (operand->file >= DXBC_FILE_COUNT)
        dx_unsupported(d->writer,
                       "the kind of register %u is not in shader model 5.1; compile the HLSL with fxc or dxc",
                       operand->file);
    uint32_t components = decode_components(operand, token);
    for (uint32_t extension = token; is_extended(extension);) {
        extension = next_word(d);
        if ((extension & 63) == MODIFIER)
            operand->modifiers = extension >> 6 & 3;
    }
    if (operand->file == DXBC_IMMEDIATE || operand->file == DXBC_IMMEDIATE_64)
        decode_immediate(d, operand, components);
    operand->index_count = token >> 20 & 3;
    for (uint32_t i = 0; i < operand->index_count; i++)
        decode_index(d, &operand->indices[i], token >> (22 + 3 * i) & 7, depth);
    if (operand->file == DXBC_TEMP && (operand->indices[0].relative || operand->indices[0].literal >= DXBC_MOST_TEMPS))
        dx_invalid(d->writer, "a temporary register is not one of Direct3D's %u", DXBC_MOST_TEMPS);
}

static void decode_extensions(Decoder *d, DxbcInst *inst) {
    enum { TEXEL_OFFSET = 1 };
    for (uint32_t token = inst->token; is_extended(token);) {
        token = next_word(d);
        for (uint32_t i = 0; i < 3 && (token & 63) == TEXEL_OFFSET; i++)
            inst->offset[i] = ((token >> (9 + 4 * i) & 15) ^ 8) - 8;
    }
}

static const DxbcOpInfo *find_op(DxWriter *w, uint32_t opcode) {
    if (opcode >= DXBC_OPCODE_COUNT || !op_infos[opcode].name)
        dx_unsupported(w, "the DXBC opcode %u is not in shader model 5.1; compile the HLSL with fxc or dxc", opcode);
    const DxbcOpInfo *info = &op_infos[opcode];
    if (info->kind == DXBC_KIND_REFUSED)
        dx_unsupported(w, "Metal has nothing like the DXBC instruction %s; %s", info->name,
                       opcode == DXBC_ABORT ? "take the call of abort() out"
                                            : "instead of class linkage, compile a shader for each class");
    return info;
}

static void decode_instruction(Decoder *d, DxbcInst *inst) {
    inst->token = next_word(d);
    inst->opcode = inst->token & 0x7ff;
    inst->info = find_op(d->writer, inst->opcode);
    if (inst->opcode == DXBC_CUSTOMDATA)
        next_word(d);
    else
        decode_extensions(d, inst);
    const char *letters = inst->info->letters;
    inst->operand_count = (uint8_t)strlen(letters);
    inst->operands = arena_array(d->writer->arena, DxbcOperand, inst->operand_count);
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        if (letters[i] <= 'Z')
            inst->result_count++;
        decode_operand(d, &inst->operands[i], 0);
    }
    inst->rest = d->at;
    inst->end = d->at = d->tokens.size;
}

/* The offset of the instruction after that at `at`. */
static uint32_t skip_instruction(const DxBytes *tokens, uint32_t at) {
    uint32_t token = dx_word_at(tokens, at);
    uint64_t words = (token & 0x7ff) == DXBC_CUSTOMDATA ? dx_word_at(tokens, at + 4) : token >> 24 & 0x7f;
    dx_require_bytes(tokens, at, words ? 4 * words : UINT64_MAX);
    return at + 4 * (uint32_t)words;
}

DxbcProgram dxbc_decode(DxWriter *w, const DxBytes *part) {
    enum { HEADER_BYTES = 8 };
    DxbcProgram program = {*part, .version = dx_word_at(part, 0) & 0xff};
    uint32_t words = dx_word_at(part, 4), count = 0;
    dx_require_bytes(part, 0, 4ULL * words);
    if (words > DXBC_MOST_WORDS)
        dx_over_limit(w, "this DXBC program has more than %u words; split it", DXBC_MOST_WORDS);
    if (program.version < 0x40 || program.version > 0x51)
        dx_unsupported(w, "smelt reads DXBC of shader models 4.0 to 5.1, not %u.%u; compile the HLSL for one of those",
                       program.version >> 4, program.version & 15);
    program.tokens.size = 4 * words;
    for (uint32_t at = HEADER_BYTES; at < program.tokens.size; at = skip_instruction(&program.tokens, at))
        count++;

    program.insts = program.end = arena_array(w->arena, DxbcInst, count + 1);
    Decoder d = {w, program.tokens, HEADER_BYTES};
    while (d.at < program.tokens.size) {
        d.tokens.size = skip_instruction(&program.tokens, d.at);
        decode_instruction(&d, program.end++);
    }
    return program;
}

uint32_t dxbc_word(const DxbcProgram *program, const DxbcInst *inst, uint32_t index) {
    DxBytes tokens = program->tokens;
    tokens.size = inst->end;
    return dx_word_at(&tokens, inst->rest + 4ULL * index);
}

DxbcOperand *dxbc_operand(const DxbcInst *inst, char letter) {
    const char *found = strchr(inst->info->letters, letter);
    return found ? &inst->operands[found - inst->info->letters] : NULL;
}
