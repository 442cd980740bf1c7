/* The index of a SPIR-V module: where each id is defined, and its names and decorations.
 * Edits change the index in place. A compile only reads it, so many may share one module. */
#ifndef SPIRV_MODULE_H
#define SPIRV_MODULE_H

#include "base/id_table.h"
#include "base/list.h"
#include "spirv/grammar.h"
#include <string.h>

enum { SPIRV_MAX_BOUND = 1 << 22, SPIRV_MAX_WORDS = 1 << 26, SPIRV_MAX_TYPE_DEPTH = 255 };

/* A module that smelt made of DXBC or DXIL has this generator. Its sets are spaces, and a binding is ten times the
 * register plus a digit for the class, so that b0, t0 and u0 stay apart in every binding model. */
enum { SPIRV_BYTECODE_GENERATOR = 0xd3d0, SPIRV_BINDINGS_PER_REGISTER = 10 };
/* Such a module may read this input, which SPIR-V lacks: the number of samples in the render target. */
enum { SPIRV_BUILTIN_TARGET_SAMPLES = 0x7fffd3d0 };

/* A decoration or an execution mode. */
typedef struct SpirvNote {
    struct SpirvNote *next;
    const uint32_t *operands;
    uint32_t kind;
    uint16_t operand_count;
    bool operands_are_ids;
} SpirvNote;

/* What is said about an id or a struct member. Of two notes of one kind, the first in the list counts. */
typedef struct SpirvNotes {
    const char *name; /* any bytes, or null */
    SpirvNote *decorations;
} SpirvNotes;

typedef struct SpirvId {
    SpirvNotes notes;
    SpirvNotes *members;     /* of a struct: one for each */
    const SpirvOpInfo *info; /* of the definition */
    uint32_t offset;         /* of the definition; 0 for values inside functions, which are not indexed */
    uint32_t landmark;       /* the offset of a function's OpFunctionEnd, or of a block's OpLoopMerge if it has one */
} SpirvId;

typedef struct SpirvEntryPoint {
    SpvExecutionModel model;
    uint32_t function;
    const char *name;
    const uint32_t *interface;
    uint32_t interface_count;
    SpirvNote *modes;
    uint32_t offset;
} SpirvEntryPoint;

typedef LIST(uint32_t) SpirvWords;

typedef struct SpirvModule {
    Arena arena;
    uint32_t *words; /* a copy, in host byte order */
    uint32_t word_count, version, generator;
    IdTable ids;
    LIST(SpirvEntryPoint) entry_points;
    SpirvWords capabilities;
    uint64_t capability_residues; /* bit n: one of them is n modulo 64 */
    LIST(const char *) extensions;
    SpirvWords variables;      /* ids at module scope, in module order */
    SpirvWords spec_constants; /* ids of all OpSpecConstant*, in module order */
    bool has_calls;
    SpvSourceLanguage source_language;
    uint32_t functions_offset;     /* where the first function starts */
    uint32_t workgroup_size_id;    /* the constant that is the WorkgroupSize built-in, or 0 */
    const uint8_t *root_signature; /* the serialized one that came with DXBC or DXIL, or null */
    uint32_t root_signature_size;
    const struct SpirvRayPipeline *rays; /* null unless it was linked from a ray-tracing pipeline */
} SpirvModule;

static inline bool spirv_is_from_bytecode(const SpirvModule *module) {
    return module->generator == SPIRV_BYTECODE_GENERATOR;
}

/* A table that will hold something for most ids. Optimisers leave gaps, and then the bound far exceeds the size. */
static inline IdTable spirv_id_table(Arena *arena, uint32_t bound, uint32_t word_count) {
    return bound <= word_count ? id_table_create_dense(arena, bound) : id_table_create(arena, bound);
}

/* One instruction. The index has checked that it has its required operands. */
typedef struct SpirvInst {
    const SpirvOpInfo *info;  /* null for an unknown opcode */
    const uint32_t *operands; /* after the result type and the result */
    uint32_t operand_count;
    uint32_t opcode, type, result; /* 0 where there is none */
    uint32_t offset, next_offset;
} SpirvInst;

/* Fills a module that is zeroed but for its arena. Takes either byte order, and ignores trailing zero words. */
void spirv_index(SpirvModule *module, const void *words, size_t word_count);

/* The offset must be that of an instruction, and `info` that of its opcode. */
static inline SpirvInst spirv_decode(const SpirvModule *module, uint32_t offset, const SpirvOpInfo *info) {
    const uint32_t *word = module->words + offset;
    uint32_t opcode = *word & 0xffff, length = *word >> 16;
    uint32_t has_type = info ? info->has_type : 0, has_result = info ? info->has_result : 0;
    return (SpirvInst){.info = info,
                       .operands = word + 1 + has_type + has_result,
                       .operand_count = length - 1 - has_type - has_result,
                       .opcode = opcode,
                       .type = word[has_type] * has_type,
                       .result = word[has_type + has_result] * has_result,
                       .offset = offset,
                       .next_offset = offset + length};
}

/* Past the end of the module, and for an id with no indexed definition, the opcode is SpvOpNop. */
SpirvInst spirv_inst_at(const SpirvModule *module, uint32_t offset);
SpirvInst spirv_definition(const SpirvModule *module, uint32_t id);

/* The same as plain words, for a quick look. An id with no indexed definition gives the header, which is no
 * instruction. */
static inline const uint32_t *spirv_words_of(const SpirvModule *module, uint32_t id) {
    const SpirvId *entry = id_table_get(&module->ids, id);
    return module->words + (entry ? entry->offset : 0);
}

static inline uint32_t spirv_first_word(SpvOp opcode, uint32_t length) {
    return length << 16 | (uint32_t)opcode;
}

/* Null unless the id is a struct with that member. */
static inline SpirvNotes *spirv_find_member(const SpirvModule *module, uint32_t struct_id, uint32_t member) {
    const SpirvId *entry = id_table_get(&module->ids, struct_id);
    bool exists = entry && entry->members && member < (module->words[entry->offset] >> 16) - 2;
    return exists ? &entry->members[member] : NULL;
}

extern const SpirvNotes spirv_no_notes;

/* This and the next are never null: empty where nothing is said. */
static inline const SpirvNotes *spirv_notes(const SpirvModule *module, uint32_t id) {
    const SpirvId *entry = id_table_get(&module->ids, id);
    return entry ? &entry->notes : &spirv_no_notes;
}

const SpirvNotes *spirv_member_notes(const SpirvModule *module, uint32_t struct_id, uint32_t member);
/* For edits; they fail for an id or member that does not exist. `member` is SMELT_NONE for the id itself. */
SpirvNotes *spirv_edit_notes(SpirvModule *module, uint32_t id, uint32_t member);

static inline const SpirvNote *spirv_find_note(const SpirvNote *list, uint32_t kind) {
    while (list && list->kind != kind)
        list = list->next;
    return list;
}

static inline bool spirv_has(const SpirvNotes *notes, SpvDecoration decoration) {
    return spirv_find_note(notes->decorations, decoration) != NULL;
}

/* The first operand of a decoration, or `fallback`. */
static inline uint32_t spirv_decoration(const SpirvNotes *notes, SpvDecoration decoration, uint32_t fallback) {
    const SpirvNote *note = spirv_find_note(notes->decorations, decoration);
    return note && note->operand_count ? note->operands[0] : fallback;
}

/* The string that starts at these operands, or null if they hold no terminator. One that ends its instruction has that
 * in the last word, and zeros behind it. */
static inline const char *spirv_string(const uint32_t *operands, uint32_t count) {
    const char *string = (const char *)operands;
    size_t size = count * sizeof *operands;
    return size && (!string[size - 1] || memchr(string, 0, size)) ? string : NULL;
}

bool spirv_search_capability(const SpirvModule *module, SpvCapability capability);

static inline bool spirv_has_capability(const SpirvModule *module, SpvCapability capability) {
    return module->capability_residues >> (uint32_t)capability % 64 & 1 && spirv_search_capability(module, capability);
}

/* Evaluates a scalar constant, with each specialization constant at its default. `bits` is zero-extended. */
bool spirv_constant_value(const SpirvModule *module, uint32_t id, uint64_t *bits);
/* Returns false unless the id is a scalar constant with a value of its own, which one derived from others lacks. */
bool spirv_set_constant_value(SpirvModule *module, uint32_t id, uint64_t bits);

/* The OpString and the line that an OpExtInst names, if it is a DebugLine. */
bool spirv_debug_line(const SpirvModule *module, SpirvInst inst, uint32_t *file_id, uint32_t *line);
/* Adds the instruction at the error's offset to its message, with its source line where the module has one. */
void spirv_locate_error(const SpirvModule *module, SmeltError *error);
/* The source position that OpLine or DebugLine gives the instruction at `offset`. For messages: it scans. */
bool spirv_source_line(const SpirvModule *module, uint32_t offset, const char **file, uint32_t *line);

#endif
