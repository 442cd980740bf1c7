// Creating a module, and the queries of smelt_module.h.
#include "api/module.h"

#include "base/guard.h"

#include <string.h>

SmeltStage smelt_stage_of_model(uint32_t execution_model) {
    switch (execution_model) {
    case SpvExecutionModelVertex: return SMELT_STAGE_VERTEX;
    case SpvExecutionModelTessellationControl: return SMELT_STAGE_TESS_CONTROL;
    case SpvExecutionModelTessellationEvaluation: return SMELT_STAGE_TESS_EVALUATION;
    case SpvExecutionModelFragment: return SMELT_STAGE_FRAGMENT;
    case SpvExecutionModelGLCompute: return SMELT_STAGE_COMPUTE;
    case SpvExecutionModelTaskEXT: return SMELT_STAGE_TASK;
    case SpvExecutionModelMeshEXT: return SMELT_STAGE_MESH;
    case SpvExecutionModelGeometry: return SMELT_STAGE_GEOMETRY;
    default: return SMELT_STAGE_ANY;
    }
}

static void list_entry_points(SmeltModule *module) {
    SmeltEntryPoint *view = arena_array(&module->spirv.arena, SmeltEntryPoint, module->spirv.entry_points.count);
    module->entry_points = view;
    list_for_each (const SpirvEntryPoint, entry, &module->spirv.entry_points)
        *view++ = (SmeltEntryPoint){.name = entry->name,
                                    .stage = smelt_stage_of_model(entry->model),
                                    .execution_model = entry->model,
                                    .function_id = entry->function,
                                    .interface_count = entry->interface_count,
                                    .interface_ids = entry->interface};
}

static bool index_module(SmeltModule *module, const uint32_t *words, size_t word_count, SmeltError *error) {
    GUARD(&module->spirv.arena, error);
    spirv_index(&module->spirv, words, words ? word_count : 0);
    list_entry_points(module);
    return true;
}

SmeltModule *smelt_module_create(const uint32_t *words, size_t word_count, const SmeltAllocator *allocator,
                                 SmeltError *error) {
    enum { BASE_BYTES = 2 << 10, BYTES_PER_WORD = 14 };
    size_t expected = word_count <= SPIRV_MAX_WORDS ? BASE_BYTES + word_count * BYTES_PER_WORD : 0;
    SmeltModule *module = guard_create_object(sizeof *module, expected, allocator, error);
    if (module && !index_module(module, words, word_count, error)) {
        smelt_module_destroy(module);
        return NULL;
    }
    return module;
}

void smelt_module_destroy(SmeltModule *module) {
    guard_destroy_object(module ? &module->spirv.arena : NULL);
}

const uint32_t *smelt_module_words(const SmeltModule *module, size_t *word_count) {
    *word_count = module->spirv.word_count;
    return module->spirv.words;
}

const uint32_t *smelt_module_definition(const SmeltModule *module, uint32_t id) {
    const SpirvId *entry = id_table_get(&module->spirv.ids, id);
    return entry && entry->offset ? module->spirv.words + entry->offset : NULL;
}

uint32_t smelt_module_capability_at(const SmeltModule *module, size_t index) {
    return index < module->spirv.capabilities.count ? module->spirv.capabilities.items[index] : SMELT_NONE;
}

const char *smelt_module_extension_at(const SmeltModule *module, size_t index) {
    return index < module->spirv.extensions.count ? module->spirv.extensions.items[index] : NULL;
}

static const SpirvNotes *notes_of(const SmeltModule *module, uint32_t id, uint32_t member) {
    return member == SMELT_NONE ? spirv_notes(&module->spirv, id) : spirv_member_notes(&module->spirv, id, member);
}

const char *smelt_module_name(const SmeltModule *module, uint32_t id, uint32_t member) {
    const char *name = notes_of(module, id, member)->name;
    return name ? name : "";
}

bool smelt_module_decoration(const SmeltModule *module, uint32_t id, uint32_t member, uint32_t decoration,
                             uint32_t *value) {
    const SpirvNote *note = spirv_find_note(notes_of(module, id, member)->decorations, decoration);
    if (note && value)
        *value = note->operand_count ? note->operands[0] : 1;
    return note != NULL;
}

const char *smelt_module_decoration_string(const SmeltModule *module, uint32_t id, uint32_t member,
                                           uint32_t decoration) {
    const SpirvNote *note = spirv_find_note(notes_of(module, id, member)->decorations, decoration);
    bool takes_string = decoration == SpvDecorationUserSemantic || decoration == SpvDecorationUserTypeGOOGLE;
    const char *string = note && takes_string ? spirv_string(note->operands, note->operand_count) : NULL;
    return string ? string : "";
}

// A kind that a list repeats counts once.
static uint32_t kind_at(const SpirvNote *list, size_t index) {
    for (const SpirvNote *note = list; note; note = note->next)
        if (spirv_find_note(list, note->kind) == note && index-- == 0)
            return note->kind;
    return SMELT_NONE;
}

uint32_t smelt_module_decoration_at(const SmeltModule *module, uint32_t id, uint32_t member, size_t index) {
    return kind_at(notes_of(module, id, member)->decorations, index);
}

bool smelt_module_constant(const SmeltModule *module, uint32_t id, uint64_t *bits) {
    return spirv_constant_value(&module->spirv, id, bits);
}

uint32_t smelt_module_spec_constant_at(const SmeltModule *module, size_t index) {
    return index < module->spirv.spec_constants.count ? module->spirv.spec_constants.items[index] : SMELT_NONE;
}

size_t smelt_module_entry_point_count(const SmeltModule *module) {
    return module->spirv.entry_points.count;
}

const SmeltEntryPoint *smelt_module_entry_point_at(const SmeltModule *module, size_t index) {
    return index < module->spirv.entry_points.count ? &module->entry_points[index] : NULL;
}

size_t smelt_module_find_entry_point(const SmeltModule *module, const char *name, SmeltStage stage) {
    for (size_t i = 0; i < module->spirv.entry_points.count; i++) {
        const SmeltEntryPoint *entry = &module->entry_points[i];
        if ((!name || strcmp(name, entry->name) == 0) && (stage == SMELT_STAGE_ANY || stage == entry->stage))
            return i;
    }
    return SIZE_MAX;
}

static const SpirvNote *modes_of(const SmeltModule *module, size_t entry_point) {
    return entry_point < module->spirv.entry_points.count ? module->spirv.entry_points.items[entry_point].modes : NULL;
}

bool smelt_module_execution_mode(const SmeltModule *module, size_t entry_point, uint32_t mode, uint32_t operands[3]) {
    const SpirvNote *note = spirv_find_note(modes_of(module, entry_point), mode);
    for (uint32_t i = 0; note && operands && i < 3; i++)
        operands[i] = i < note->operand_count ? note->operands[i] : 0;
    return note != NULL;
}

uint32_t smelt_module_execution_mode_at(const SmeltModule *module, size_t entry_point, size_t index) {
    return kind_at(modes_of(module, entry_point), index);
}
