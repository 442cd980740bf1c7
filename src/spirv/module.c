/* Look-ups in an indexed module. */
#include "spirv/module.h"
#include "base/text.h"
#include <stdio.h>
#include <string.h>

const SpirvNotes spirv_no_notes = {NULL, NULL};

SpirvInst spirv_inst_at(const SpirvModule *module, uint32_t offset) {
    if (offset == 0 || offset >= module->word_count)
        return (SpirvInst){.offset = offset, .next_offset = offset};
    return spirv_decode(module, offset, spirv_op_info(module->words[offset] & 0xffff));
}

SpirvInst spirv_definition(const SpirvModule *module, uint32_t id) {
    const SpirvId *entry = id_table_get(&module->ids, id);
    if (!entry || !entry->info)
        return (SpirvInst){0};
    const uint32_t *word = module->words + entry->offset;
    uint32_t length = *word >> 16, has_type = entry->info->has_type;
    return (SpirvInst){.info = entry->info,
                       .operands = word + 2 + has_type,
                       .operand_count = length - 2 - has_type,
                       .opcode = *word & 0xffff,
                       .type = word[1] * has_type,
                       .result = id,
                       .offset = entry->offset,
                       .next_offset = entry->offset + length};
}

const SpirvNotes *spirv_member_notes(const SpirvModule *module, uint32_t struct_id, uint32_t member) {
    const SpirvNotes *notes = spirv_find_member(module, struct_id, member);
    return notes ? notes : &spirv_no_notes;
}

SpirvNotes *spirv_edit_notes(SpirvModule *module, uint32_t id, uint32_t member) {
    if (member != SMELT_NONE) {
        SpirvNotes *notes = spirv_find_member(module, id, member);
        if (!notes)
            fail(module->arena.failure, SMELT_ERROR_INVALID, "%%%u is not a struct with a member %u", id, member);
        return notes;
    }
    SpirvId *entry = id_table_get(&module->ids, id);
    if (!entry) {
        entry = arena_new(&module->arena, SpirvId);
        id_table_set(&module->arena, &module->ids, id, entry);
    }
    return &entry->notes;
}

bool spirv_search_capability(const SpirvModule *module, SpvCapability capability) {
    list_for_each (const uint32_t, declared, &module->capabilities)
        if (*declared == (uint32_t)capability)
            return true;
    return false;
}

/* NonSemantic.Shader.DebugInfo.100 names its file through a DebugSource, and its line through a constant. */
bool spirv_debug_line(const SpirvModule *module, SpirvInst inst, uint32_t *file_id, uint32_t *line) {
    enum { DEBUG_LINE = 103 };
    if (inst.operand_count < 4 || inst.operands[1] != DEBUG_LINE)
        return false;
    SpirvInst source = spirv_definition(module, inst.operands[2]), number = spirv_definition(module, inst.operands[3]);
    if (source.opcode != SpvOpExtInst || source.operand_count < 3 || number.opcode != SpvOpConstant)
        return false;
    *file_id = source.operands[2];
    *line = number.operands[0];
    return true;
}

bool spirv_source_line(const SpirvModule *module, uint32_t offset, const char **file, uint32_t *line) {
    enum { HEADER_WORDS = 5 };
    uint32_t file_id = 0;
    for (uint32_t at = HEADER_WORDS; at < offset && at < module->word_count;) {
        SpirvInst inst = spirv_inst_at(module, at);
        if (inst.opcode == SpvOpLine) {
            file_id = inst.operands[0];
            *line = inst.operands[1];
        } else if (inst.opcode == SpvOpExtInst) {
            spirv_debug_line(module, inst, &file_id, line);
        } else if (inst.opcode == SpvOpNoLine || inst.opcode == SpvOpFunctionEnd) {
            file_id = 0;
        }
        at = inst.next_offset;
    }
    SpirvInst name = spirv_definition(module, file_id);
    *file = name.opcode == SpvOpString ? spirv_string(name.operands, name.operand_count) : NULL;
    return *file != NULL;
}

void spirv_locate_error(const SpirvModule *module, SmeltError *error) {
    SpirvInst inst = spirv_inst_at(module, error->word_offset);
    if (inst.opcode != SpvOpNop && error->kind != SMELT_ERROR_MEMORY) {
        char result[16] = "", source[160] = "";
        if (inst.result)
            snprintf(result, sizeof result, "%%%u = ", (unsigned)inst.result);
        const char *file;
        uint32_t line;
        if (spirv_source_line(module, error->word_offset, &file, &line))
            snprintf(source, sizeof source, ", from %.128s:%u", file, (unsigned)line);
        size_t length = strlen(error->message);
        snprintf(error->message + length, sizeof error->message - length, " (at %s%s%s)", result,
                 spirv_op_name(inst.opcode), source);
    }
    text_make_printable(error->message);
}
