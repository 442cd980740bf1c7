/* SPIR-V orders its instructions by kind, so each kind has a list of its own until the module is finished. */
#include "bytecode/writer.h"

#include <string.h>

enum { MOST_OPERANDS = 0xffff - 3 };

#define DEFINE_FAILURE(name, kind)                                    \
    _Noreturn void name(const DxWriter *w, const char *format, ...) { \
        va_list arguments;                                            \
        va_start(arguments, format);                                  \
        fail_with(w->arena->failure, kind, format, arguments);        \
    }

DEFINE_FAILURE(dx_invalid, SMELT_ERROR_INVALID)
DEFINE_FAILURE(dx_unsupported, SMELT_ERROR_UNSUPPORTED)
DEFINE_FAILURE(dx_over_limit, SMELT_ERROR_LIMIT)

uint32_t dx_new_id(DxWriter *w) {
    if (w->bound >= SPIRV_MAX_BOUND)
        dx_over_limit(w, "this shader needs more than %u values; split it", SPIRV_MAX_BOUND);
    return w->bound++;
}

/* Room for `count` more words. */
static uint32_t *extend(DxWriter *w, SpirvWords *section, uint32_t count) {
    if (section->capacity - section->count < count) {
        section->capacity = 2 * (section->count + count) + 32;
        uint32_t *larger = arena_alloc_unzeroed(w->arena, section->capacity * sizeof *larger);
        if (section->count)
            memcpy(larger, section->items, section->count * sizeof *larger);
        section->items = larger;
    }
    section->count += count;
    return section->items + section->count - count;
}

void dx_copy_words(DxWriter *w, SpirvWords *section, uint32_t count, const uint32_t *words) {
    if (count)
        memcpy(extend(w, section, count), words, count * sizeof *words);
}

/* Writes the first word of an instruction, and returns the place of the others. */
static uint32_t *start_instruction(DxWriter *w, SpirvWords *section, SpvOp op, uint32_t count) {
    w->word_count += count + 1;
    if (count > MOST_OPERANDS || w->word_count > SPIRV_MAX_WORDS)
        dx_over_limit(w, "this shader, or one list in it, is too large for SPIR-V; split it");
    uint32_t *words = extend(w, section, count + 1);
    *words = (count + 1) << 16 | (uint32_t)op;
    return words + 1;
}

void dx_append(DxWriter *w, SpirvWords *section, SpvOp op, uint32_t type, uint32_t result, uint32_t count,
               const uint32_t *operands) {
    uint32_t *word = start_instruction(w, section, op, count + (type != 0) + (result != 0));
    if (type)
        *word++ = type;
    if (result)
        *word++ = result;
    for (uint32_t i = 0; i < count; i++)
        word[i] = operands[i];
}

/* An instruction whose operands are followed by a string. Returns the place of `more` words after that. */
static uint32_t *append_with_string(DxWriter *w, SpirvWords *section, SpvOp op, uint32_t count,
                                    const uint32_t *operands, const char *string, uint32_t more) {
    uint32_t length = (uint32_t)strlen(string), string_words = length / 4 + 1;
    uint32_t *word = start_instruction(w, section, op, count + string_words + more);
    for (uint32_t i = 0; i < count; i++)
        *word++ = operands[i];
    word[string_words - 1] = 0;
    memcpy(word, string, length);
    return word + string_words;
}

void dx_capability(DxWriter *w, SpvCapability capability, const char *extension) {
    for (uint32_t i = 1; i < w->capabilities.count; i += 2)
        if (w->capabilities.items[i] == (uint32_t)capability)
            return;
    dx_append(w, &w->capabilities, SpvOpCapability, 0, 0, DX_WORDS(capability));
    if (extension)
        append_with_string(w, &w->extensions, SpvOpExtension, DX_NONE, extension, 0);
}

void dx_mode(DxWriter *w, SpvExecutionMode mode, uint32_t count, const uint32_t *operands) {
    for (uint32_t at = 0; at < w->modes.count; at += w->modes.items[at] >> 16)
        if (w->modes.items[at + 2] == (uint32_t)mode)
            return;
    uint32_t *word = start_instruction(w, &w->modes, SpvOpExecutionMode, 2 + count);
    *word++ = w->entry_point;
    *word++ = mode;
    for (uint32_t i = 0; i < count; i++)
        word[i] = operands[i];
}

void dx_name(DxWriter *w, uint32_t id, uint32_t member, const char *name) {
    if (!name || !*name)
        return;
    if (member == SMELT_NONE)
        append_with_string(w, &w->names, SpvOpName, DX_WORDS(id), name, 0);
    else
        append_with_string(w, &w->names, SpvOpMemberName, DX_WORDS(id, member), name, 0);
}

void dx_decorate(DxWriter *w, uint32_t id, uint32_t member, uint32_t count, const uint32_t *words) {
    bool is_member = member != SMELT_NONE;
    uint32_t *word =
        start_instruction(w, &w->decorations, is_member ? SpvOpMemberDecorate : SpvOpDecorate, 1 + is_member + count);
    *word++ = id;
    if (is_member)
        *word++ = member;
    memcpy(word, words, count * sizeof *words);
}

void dx_decorate_string(DxWriter *w, uint32_t id, SpvDecoration decoration, const char *string) {
    append_with_string(w, &w->decorations, SpvOpDecorateString, DX_WORDS(id, decoration), string, 0);
}

uint32_t *dx_remembered_id(DxWriter *w, MapKey key) {
    uint32_t *id = map_get(&w->declared, key);
    if (!id) {
        id = arena_new(w->arena, uint32_t);
        map_set(w->arena, &w->declared, key, id);
    }
    return id;
}

uint32_t dx_declare_anew(DxWriter *w, SpvOp op, uint32_t type, uint32_t count, const uint32_t *operands) {
    uint32_t id = dx_new_id(w);
    dx_append(w, &w->globals, op, type, id, count, operands);
    return id;
}

uint32_t dx_declare(DxWriter *w, SpvOp op, uint32_t type, uint32_t count, const uint32_t *operands) {
    MapKey key = map_key_of_bytes(operands, count * sizeof *operands);
    key.first ^= (uint64_t)type << 16 | (uint32_t)op;
    uint32_t *id = dx_remembered_id(w, key);
    if (!*id)
        *id = dx_declare_anew(w, op, type, count, operands);
    return *id;
}

static uint32_t declare_scalar(DxWriter *w, DxScalar scalar) {
    uint32_t bits = dx_bit_width(scalar);
    if (scalar <= DX_BOOL)
        return dx_declare_anew(w, scalar == DX_VOID ? SpvOpTypeVoid : SpvOpTypeBool, 0, DX_NONE);
    if (dx_is_float(scalar)) {
        if (bits != 32)
            dx_capability(w, bits == 16 ? SpvCapabilityFloat16 : SpvCapabilityFloat64, NULL);
        return dx_declare_anew(w, SpvOpTypeFloat, 0, DX_WORDS(bits));
    }
    if (bits != 32)
        dx_capability(w, bits == 16 ? SpvCapabilityInt16 : SpvCapabilityInt64, NULL);
    return dx_declare_anew(w, SpvOpTypeInt, 0, DX_WORDS(bits, dx_is_signed(scalar)));
}

uint32_t dx_type_id(DxWriter *w, DxType type) {
    if (type.count > 4)
        dx_invalid(w, "a value has more than four components");
    uint32_t *id = &w->type_ids[type.scalar][type.count > 1 ? type.count : 1];
    if (!*id && type.count > 1) {
        uint32_t scalar = dx_type_id(w, dx_type(type.scalar, 1));
        *id = dx_declare_anew(w, SpvOpTypeVector, 0, DX_WORDS(scalar, type.count));
    } else if (!*id) {
        *id = declare_scalar(w, type.scalar);
    }
    return *id;
}

uint32_t dx_pointer_type(DxWriter *w, SpvStorageClass storage, uint32_t target) {
    return dx_declare(w, SpvOpTypePointer, 0, DX_WORDS(storage, target));
}

uint32_t dx_array_type(DxWriter *w, uint32_t element, uint32_t length) {
    if (!length)
        return dx_declare(w, SpvOpTypeRuntimeArray, 0, DX_WORDS(element));
    return dx_declare(w, SpvOpTypeArray, 0, DX_WORDS(element, dx_uint(w, length).id));
}

uint32_t dx_variable(DxWriter *w, SpvStorageClass storage, uint32_t type, const char *name, uint32_t initializer) {
    uint32_t pointer = dx_pointer_type(w, storage, type), id = dx_new_id(w), operands[] = {storage, initializer};
    bool is_local = storage == SpvStorageClassFunction;
    dx_append(w, is_local ? &w->function->head : &w->globals, SpvOpVariable, pointer, id, initializer ? 2 : 1,
              operands);
    if (!is_local)
        dx_copy_words(w, &w->interface, 1, &id);
    dx_name(w, id, SMELT_NONE, name);
    return id;
}

void dx_start_module(DxWriter *w, Arena *arena) {
    *w = (DxWriter){.arena = arena, .bound = 1, .entry_name = "main"};
    w->glsl = dx_new_id(w);
    w->entry_point = dx_new_id(w);
    dx_capability(w, SpvCapabilityShader, NULL);
}

static void write_entry_point(DxWriter *w, SpirvWords *module, const DxEntryPoint *entry) {
    uint32_t *interface = append_with_string(w, module, SpvOpEntryPoint, DX_WORDS(entry->model, entry->function),
                                             entry->name, entry->interface.count);
    for (uint32_t i = 0; i < entry->interface.count; i++)
        interface[i] = entry->interface.items[i];
}

static void write_head(DxWriter *w, SpirvWords *module) {
    enum {
        MAGIC = 0x07230203,
        VERSION_1_6 = 0x10600,
        HLSL_VERSION = 500,
        LOGICAL_ADDRESSING = 0,
        GLSL_MEMORY_MODEL = 1
    };
    dx_copy_words(w, module, DX_WORDS(MAGIC, VERSION_1_6, SPIRV_BYTECODE_GENERATOR, w->bound, 0));
    dx_copy_words(w, module, w->capabilities.count, w->capabilities.items);
    dx_copy_words(w, module, w->extensions.count, w->extensions.items);
    append_with_string(w, module, SpvOpExtInstImport, DX_WORDS(w->glsl), "GLSL.std.450", 0);
    dx_append(w, module, SpvOpMemoryModel, 0, 0, DX_WORDS(LOGICAL_ADDRESSING, GLSL_MEMORY_MODEL));
    if (!w->library.count)
        write_entry_point(w, module, &(DxEntryPoint){w->model, w->entry_point, w->entry_name, w->interface});
    list_for_each (const DxEntryPoint, entry, &w->library)
        write_entry_point(w, module, entry);
    dx_copy_words(w, module, w->modes.count, w->modes.items);
    dx_append(w, module, SpvOpSource, 0, 0, DX_WORDS(SpvSourceLanguageHLSL, HLSL_VERSION));
}

SpirvWords dx_finish_module(DxWriter *w) {
    enum { HEAD_WORDS = 32 };
    SpirvWords module = {.capacity = HEAD_WORDS + w->interface.count + w->word_count};
    module.items = arena_alloc_unzeroed(w->arena, module.capacity * sizeof *module.items);
    write_head(w, &module);
    const SpirvWords *sections[] = {&w->names, &w->decorations, &w->globals, &w->functions};
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        dx_copy_words(w, &module, sections[i]->count, sections[i]->items);
    return module;
}
