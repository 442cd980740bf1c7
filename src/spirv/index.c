/* Builds the index: one walk finds the definitions, and a second, over the module's head, attaches what is said of
 * them. */
#include "spirv/module.h"
#include <string.h>

enum { MAGIC = 0x07230203, HEADER_WORDS = 5, MAX_NOTES_PER_ID = 255 };

#define invalid(module, ...) fail((module)->arena.failure, SMELT_ERROR_INVALID, __VA_ARGS__)

static uint32_t swap_bytes(uint32_t word) {
    return word >> 24 | (word >> 8 & 0xff00) | (word << 8 & 0xff0000) | word << 24;
}

static void read_header(SpirvModule *module, const void *words, size_t count) {
    Failure *failure = module->arena.failure;
    if (count < HEADER_WORDS)
        invalid(module, "the input is too short to be SPIR-V: its header alone takes 20 bytes");
    if (count > SPIRV_MAX_WORDS)
        fail(failure, SMELT_ERROR_LIMIT, "the module is larger than smelt's limit of 256 MiB");
    uint32_t *copy = arena_copy(&module->arena, words, count * sizeof *copy);
    if (copy[0] == swap_bytes(MAGIC))
        for (size_t i = 0; i < count; i++)
            copy[i] = swap_bytes(copy[i]);
    if (copy[0] != MAGIC)
        invalid(module, "the input is not SPIR-V: it starts with 0x%08x, not 0x%08x", copy[0], MAGIC);
    if (copy[1] < 0x10000 || copy[1] > 0x10600)
        fail(failure, SMELT_ERROR_UNSUPPORTED, "SPIR-V %u.%u is unknown to smelt; compile for 1.0 to 1.6",
             copy[1] >> 16, copy[1] >> 8 & 0xff);
    if (copy[3] > SPIRV_MAX_BOUND)
        fail(failure, SMELT_ERROR_LIMIT, "the id bound %u is above SPIR-V's limit of %u; try spirv-opt --compact-ids",
             copy[3], SPIRV_MAX_BOUND);
    module->words = copy;
    module->word_count = (uint32_t)count;
    module->version = copy[1];
    module->generator = copy[2];
    module->ids = spirv_id_table(&module->arena, copy[3], module->word_count);
}

/* ---- Definitions */

static inline SpirvId *define(SpirvModule *module, const SpirvOpInfo *info, uint32_t offset) {
    uint32_t id = module->words[offset + 1 + info->has_type];
    module->arena.failure->word_offset = offset;
    void **cell = id_table_cell(&module->arena, &module->ids, id);
    if (*cell)
        invalid(module, "%%%u is defined twice", id);
    SpirvId *entry = *cell = arena_new(&module->arena, SpirvId);
    entry->info = info;
    entry->offset = offset;
    return entry;
}

static void define_global(SpirvModule *module, const SpirvOpInfo *info, uint32_t offset) {
    uint32_t word = module->words[offset], id = module->words[offset + 1 + info->has_type];
    SpirvId *entry = define(module, info, offset);
    switch (word & 0xffff) {
    case SpvOpTypeStruct: entry->members = arena_array(&module->arena, SpirvNotes, (word >> 16) - 2); break;
    case SpvOpVariable:
    case SpvOpUntypedVariableKHR: list_push(&module->arena, &module->variables, id); break;
    case SpvOpSpecConstantTrue:
    case SpvOpSpecConstantFalse:
    case SpvOpSpecConstant:
    case SpvOpSpecConstantComposite:
    case SpvOpSpecConstantCompositeReplicateEXT:
    case SpvOpSpecConstantOp: list_push(&module->arena, &module->spec_constants, id); break;
    default: break;
    }
}

NOT_INLINED static bool only_zeros_from(const SpirvModule *module, uint32_t offset) {
    while (offset < module->word_count && module->words[offset] == 0)
        offset++;
    return offset == module->word_count;
}

_Noreturn static void refuse_length(SpirvModule *module, uint32_t at) {
    uint32_t length = module->words[at] >> 16;
    const char *name = spirv_op_name(module->words[at] & 0xffff);
    module->arena.failure->word_offset = at;
    if (length == 0 && !only_zeros_from(module, at))
        invalid(module, "an instruction has a length of zero");
    if (length == 0)
        invalid(module, "the module is cut off in the middle of a function");
    if (length > module->word_count - at)
        invalid(module, "the module is cut off in the middle of %s", name);
    invalid(module, "%s has too few operands", name);
}

/* Checks that the instruction lies in the module and has its required operands. */
static inline const SpirvOpInfo *checked_info(SpirvModule *module, uint32_t word, uint32_t at, uint32_t end) {
    const SpirvOpInfo *info = spirv_op_shape(word & 0xffff);
    if (word >> 16 < info->least_words || word >> 16 > end - at)
        refuse_length(module, at);
    return info;
}

/* Returns the offset behind the function. Of the ids inside it, only labels are indexed. */
NOT_INLINED static uint32_t index_function(SpirvModule *module, uint32_t start) {
    const uint32_t *words = module->words;
    SpirvId *function = define(module, spirv_op_info(SpvOpFunction), start), *block = NULL;
    for (uint32_t at = start + (words[start] >> 16), end = module->word_count, word; at < end; at += word >> 16) {
        word = words[at];
        const SpirvOpInfo *info = checked_info(module, word, at, end);
        uint32_t opcode = word & 0xffff;
        if (opcode > SpvOpFunctionCall && opcode < SpvOpLoopMerge) /* most are */
            continue;
        switch (opcode) {
        case SpvOpLabel: block = define(module, info, at); break;
        case SpvOpLoopMerge:
            if (block && !block->landmark)
                block->landmark = at;
            break;
        case SpvOpFunctionCall: module->has_calls = true; break;
        case SpvOpFunctionEnd: function->landmark = at; return at + (words[at] >> 16);
        default: break;
        }
    }
    invalid(module, "the module is cut off in the middle of a function");
}

/* Returns the offset behind the last instruction that names or decorates something. */
NOT_INLINED static uint32_t find_definitions(SpirvModule *module) {
    const uint32_t *words = module->words;
    uint32_t notes_end = HEADER_WORDS, at = HEADER_WORDS, end = module->word_count;
    for (uint32_t word; at < end && ((word = words[at]) || !only_zeros_from(module, at));) {
        const SpirvOpInfo *info = checked_info(module, word, at, end);
        if (!info->has_result) {
            at += word >> 16;
            notes_end = module->functions_offset ? notes_end : at;
        } else if ((word & 0xffff) != SpvOpFunction) {
            define_global(module, info, at);
            at += word >> 16;
        } else {
            module->functions_offset = module->functions_offset ? module->functions_offset : at;
            at = index_function(module, at);
        }
    }
    module->word_count = at;
    return notes_end;
}

/* ---- Names and decorations. These instructions have no result, so their operands follow the opcode. */

typedef struct Annotation {
    const uint32_t *operands;
    uint32_t opcode, operand_count;
} Annotation;

static inline const char *string_operand(SpirvModule *module, Annotation inst, uint32_t first) {
    const char *string = spirv_string(inst.operands + first, inst.operand_count - first);
    if (!string)
        invalid(module, "a string in %s has no end", spirv_op_name(inst.opcode));
    return string;
}

static inline SpirvNotes *own_notes(SpirvModule *module, uint32_t id) {
    SpirvId *entry = id_table_get(&module->ids, id);
    return entry ? &entry->notes : spirv_edit_notes(module, id, SMELT_NONE);
}

static inline SpirvNote *add_note(SpirvModule *module, SpirvNote **list) {
    uint32_t count = 0;
    for (const SpirvNote *other = *list; other; other = other->next)
        if (++count == MAX_NOTES_PER_ID)
            fail(module->arena.failure, SMELT_ERROR_LIMIT, "an id has more than %d decorations or execution modes",
                 MAX_NOTES_PER_ID);
    SpirvNote *note = arena_new(&module->arena, SpirvNote);
    note->next = *list;
    return *list = note;
}

/* Adds the note whose kind is operand `at`. */
static inline const SpirvNote *read_note(SpirvModule *module, SpirvNote **list, Annotation inst, uint32_t at) {
    SpirvNote *note = add_note(module, list);
    note->kind = inst.operands[at];
    note->operands = inst.operands + at + 1;
    note->operand_count = (uint16_t)(inst.operand_count - at - 1);
    note->operands_are_ids = inst.opcode == SpvOpDecorateId || inst.opcode == SpvOpExecutionModeId ||
                             inst.opcode == SpvOpMemberDecorateIdEXT;
    return note;
}

static void notice_workgroup_size(SpirvModule *module, uint32_t id, const SpirvNote *note) {
    if (note->kind == SpvDecorationBuiltIn && note->operand_count && note->operands[0] == SpvBuiltInWorkgroupSize &&
        spirv_definition(module, id).opcode != SpvOpVariable)
        module->workgroup_size_id = id;
}

COLD static void apply_group(SpirvModule *module, Annotation inst) {
    uint32_t step = inst.opcode == SpvOpGroupMemberDecorate ? 2 : 1;
    const SpirvNote *group = spirv_notes(module, inst.operands[0])->decorations;
    for (uint32_t i = 1; i + step <= inst.operand_count; i += step) {
        for (const SpirvNote *note = group; note; note = note->next) {
            SpirvNotes *notes =
                spirv_edit_notes(module, inst.operands[i], step == 2 ? inst.operands[i + 1] : SMELT_NONE);
            SpirvNote *copy = add_note(module, &notes->decorations), *next = copy->next;
            *copy = *note;
            copy->next = next;
            if (step == 1)
                notice_workgroup_size(module, inst.operands[i], note);
        }
    }
}

NOT_INLINED static void add_entry_point(SpirvModule *module, Annotation inst) {
    enum { MAX_ENTRY_POINTS = 4096 };
    if (module->entry_points.count == MAX_ENTRY_POINTS)
        fail(module->arena.failure, SMELT_ERROR_LIMIT, "the module has more than %d entry points", MAX_ENTRY_POINTS);
    const char *name = string_operand(module, inst, 2);
    uint32_t first = 2 + (uint32_t)(strlen(name) / sizeof(uint32_t)) + 1;
    list_push(&module->arena, &module->entry_points,
              (SpirvEntryPoint){.model = (SpvExecutionModel)inst.operands[0],
                                .function = inst.operands[1],
                                .name = name,
                                .interface = inst.operands + first,
                                .interface_count = inst.operand_count - first,
                                .offset = (uint32_t)(inst.operands - 1 - module->words)});
}

static void attach(SpirvModule *module, Annotation inst) {
    const uint32_t *operands = inst.operands;
    SpirvNotes *notes;
    switch (inst.opcode) {
    case SpvOpCapability:
        list_push(&module->arena, &module->capabilities, operands[0]);
        module->capability_residues |= UINT64_C(1) << operands[0] % 64;
        break;
    case SpvOpExtension: list_push(&module->arena, &module->extensions, string_operand(module, inst, 0)); break;
    case SpvOpSource: module->source_language = (SpvSourceLanguage)operands[0]; break;
    case SpvOpEntryPoint: add_entry_point(module, inst); break;
    case SpvOpExecutionMode:
    case SpvOpExecutionModeId:
        list_for_each (SpirvEntryPoint, entry, &module->entry_points)
            if (entry->function == operands[0])
                read_note(module, &entry->modes, inst, 1);
        break;
    case SpvOpName: own_notes(module, operands[0])->name = string_operand(module, inst, 1); break;
    case SpvOpMemberName:
        notes = spirv_find_member(module, operands[0], operands[1]);
        if (notes) /* optimisers leave names behind for members that they removed */
            notes->name = string_operand(module, inst, 2);
        break;
    case SpvOpDecorate:
    case SpvOpDecorateId:
    case SpvOpDecorateString:
        notes = own_notes(module, operands[0]);
        notice_workgroup_size(module, operands[0], read_note(module, &notes->decorations, inst, 1));
        break;
    case SpvOpMemberDecorate:
    case SpvOpMemberDecorateIdEXT:
    case SpvOpMemberDecorateString:
        notes = spirv_find_member(module, operands[0], operands[1]);
        read_note(module, &(notes ? notes : spirv_edit_notes(module, operands[0], operands[1]))->decorations, inst, 2);
        break;
    case SpvOpGroupDecorate:
    case SpvOpGroupMemberDecorate: apply_group(module, inst); break;
    default: break;
    }
}

void spirv_index(SpirvModule *module, const void *words, size_t word_count) {
    read_header(module, words, word_count);
    for (uint32_t at = HEADER_WORDS, end = find_definitions(module), length; at < end; at += length) {
        const uint32_t *word = module->words + at;
        length = *word >> 16;
        module->arena.failure->word_offset = at;
        attach(module, (Annotation){word + 1, *word & 0xffff, length - 1});
    }
    module->arena.failure->word_offset = 0;
}
