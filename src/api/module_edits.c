// The edits of smelt_module.h. Each allocates before it changes anything, so that a failure leaves no trace.
#include "api/module.h"

#include "base/guard.h"

#include <string.h>

static void remove_notes(SpirvNote **list, uint32_t kind) {
    while (*list) {
        if ((*list)->kind == kind)
            *list = (*list)->next;
        else
            list = &(*list)->next;
    }
}

static void replace_note(Arena *arena, SpirvNote **list, uint32_t kind, const void *operands, size_t size,
                         bool operands_are_ids) {
    size_t count = (size + 3) / 4;
    if (count > UINT16_MAX)
        fail(arena->failure, SMELT_ERROR_LIMIT, "the string is too long for SPIR-V");
    SpirvNote *note = arena_new(arena, SpirvNote);
    uint32_t *copy = arena_array(arena, uint32_t, count);
    memcpy(copy, operands, size);
    remove_notes(list, kind);
    *note = (SpirvNote){.next = *list,
                        .operands = copy,
                        .kind = kind,
                        .operand_count = (uint16_t)count,
                        .operands_are_ids = operands_are_ids};
    *list = note;
}

bool smelt_module_set_name(SmeltModule *module, uint32_t id, uint32_t member, const char *name, SmeltError *error) {
    GUARD(&module->spirv.arena, error);
    SpirvNotes *notes = spirv_edit_notes(&module->spirv, id, member);
    notes->name = name && *name ? arena_string(&module->spirv.arena, name) : NULL;
    return true;
}

static bool has_operand(uint32_t decoration) {
    if (decoration >= SpvDecorationStream && decoration <= SpvDecorationMaxByteOffset)
        return decoration != SpvDecorationNoContraction;
    return decoration == SpvDecorationSpecId || decoration == SpvDecorationArrayStride ||
           decoration == SpvDecorationMatrixStride || decoration == SpvDecorationBuiltIn ||
           decoration == SpvDecorationCounterBuffer;
}

bool smelt_module_set_decoration(SmeltModule *module, uint32_t id, uint32_t member, uint32_t decoration, uint32_t value,
                                 SmeltError *error) {
    GUARD(&module->spirv.arena, error);
    replace_note(&module->spirv.arena, &spirv_edit_notes(&module->spirv, id, member)->decorations, decoration, &value,
                 has_operand(decoration) ? sizeof value : 0, decoration == SpvDecorationCounterBuffer);
    return true;
}

bool smelt_module_set_decoration_string(SmeltModule *module, uint32_t id, uint32_t member, uint32_t decoration,
                                        const char *value, SmeltError *error) {
    GUARD(&module->spirv.arena, error);
    replace_note(&module->spirv.arena, &spirv_edit_notes(&module->spirv, id, member)->decorations, decoration, value,
                 strlen(value) + 1, false);
    return true;
}

bool smelt_module_unset_decoration(SmeltModule *module, uint32_t id, uint32_t member, uint32_t decoration,
                                   SmeltError *error) {
    GUARD(&module->spirv.arena, error);
    remove_notes(&spirv_edit_notes(&module->spirv, id, member)->decorations, decoration);
    if (decoration == SpvDecorationBuiltIn && id == module->spirv.workgroup_size_id)
        module->spirv.workgroup_size_id = 0;
    return true;
}

bool smelt_module_set_constant(SmeltModule *module, uint32_t id, uint64_t bits, SmeltError *error) {
    return spirv_set_constant_value(&module->spirv, id, bits) ||
           guard_usage_error(error, "%%%u is not a scalar constant with a value of its own", id);
}

static SpirvEntryPoint *entry_point_to_edit(SmeltModule *module, size_t index) {
    if (index >= module->spirv.entry_points.count)
        fail(module->spirv.arena.failure, SMELT_ERROR_USAGE, "the module has no such entry point");
    return &module->spirv.entry_points.items[index];
}

bool smelt_module_rename_entry_point(SmeltModule *module, size_t entry_point, const char *name, SmeltError *error) {
    GUARD(&module->spirv.arena, error);
    SpirvEntryPoint *entry = entry_point_to_edit(module, entry_point);
    entry->name = module->entry_points[entry_point].name = arena_string(&module->spirv.arena, name);
    return true;
}

bool smelt_module_set_execution_mode(SmeltModule *module, size_t entry_point, uint32_t mode, const uint32_t operands[3],
                                     SmeltError *error) {
    static const uint32_t zeros[3];
    GUARD(&module->spirv.arena, error);
    SpirvEntryPoint *entry = entry_point_to_edit(module, entry_point);
    replace_note(&module->spirv.arena, &entry->modes, mode, operands ? operands : zeros, sizeof zeros,
                 mode == SpvExecutionModeLocalSizeId || mode == SpvExecutionModeFPFastMathDefault);
    return true;
}

bool smelt_module_unset_execution_mode(SmeltModule *module, size_t entry_point, uint32_t mode, SmeltError *error) {
    GUARD(&module->spirv.arena, error);
    remove_notes(&entry_point_to_edit(module, entry_point)->modes, mode);
    return true;
}
