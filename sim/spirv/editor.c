#include "spirv/editor.h"

#include "base/keep.h"

#include <string.h>

enum { HEADER_WORDS = 5 };
enum { VERSION_WITH_STORAGE_BUFFERS = 0x10300, VERSION_LISTING_ALL_VARIABLES = 0x10400 };

static void append(Words *section, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        *KEEP_PUSH(section->words, section->count) = words[i];
}

void editor_emit(Words *section, Opcode opcode, const uint32_t *operands, size_t count) {
    *KEEP_PUSH(section->words, section->count) = (uint32_t)(count + 1) << 16 | opcode;
    append(section, operands, count);
}

typedef struct {
    Editor *editor;
    uint32_t bound;
    uint32_t *plain_type; // by id: a type of plain data itself, and for a pointer to one its pointee; else zero
} Zeroing;

static uint32_t plain_type(const Zeroing *zeroing, uint32_t id) {
    return id < zeroing->bound ? zeroing->plain_type[id] : 0;
}

static bool is_plain(const Zeroing *zeroing, uint32_t id) {
    return id && plain_type(zeroing, id) == id;
}

static void note_type(Zeroing *zeroing, uint32_t opcode, const uint32_t *words, uint32_t count) {
    bool plain = opcode >= OP_TYPE_BOOL && opcode <= OP_TYPE_MATRIX;
    if (opcode == OP_TYPE_ARRAY || opcode == OP_TYPE_STRUCT) {
        plain = true;
        for (uint32_t i = 2; i < (opcode == OP_TYPE_ARRAY ? 3 : count); i++)
            plain &= is_plain(zeroing, words[i]);
    }
    if (plain)
        zeroing->plain_type[words[1]] = words[1];
    else if (opcode == OP_TYPE_POINTER && is_plain(zeroing, words[3]))
        zeroing->plain_type[words[1]] = words[3];
}

static uint32_t null_constant(Editor *editor, uint32_t type) {
    EMIT(&editor->declarations, OP_CONSTANT_NULL, type, editor->next_id);
    return editor->next_id++;
}

static void copy_with_zeros(Zeroing *zeroing, Words *section, const uint32_t *words) {
    Editor *editor = zeroing->editor;
    uint32_t opcode = words[0] & 0xffff;
    uint32_t count = words[0] >> 16;
    bool shares_outputs = editor->module->model == MODEL_CONTROL || editor->module->model == MODEL_MESH;
    note_type(zeroing, opcode, words, count);
    if (opcode == OP_VARIABLE && count == 4 && plain_type(zeroing, words[1]) &&
        ((words[3] == STORAGE_OUTPUT && !shares_outputs) || words[3] == STORAGE_PRIVATE ||
         words[3] == STORAGE_FUNCTION)) {
        uint32_t zero = null_constant(editor, plain_type(zeroing, words[1]));
        EMIT(section, OP_VARIABLE, words[1], words[2], words[3], zero);
    } else if (opcode == OP_UNDEF && count == 3 && is_plain(zeroing, words[1])) {
        EMIT(&editor->declarations, OP_CONSTANT_NULL, words[1], words[2]);
    } else {
        append(section, words, count);
    }
}

static bool is_chosen_entry(const SpirvModule *module, const uint32_t *words) {
    return (const char *)(words + 3) == module->entry;
}

static bool declares_type(uint32_t opcode) {
    return (opcode >= OP_TYPE_VOID && opcode <= OP_TYPE_FORWARD_POINTER) || opcode == OP_TYPE_ACCELERATION_STRUCTURE;
}

// spirv_read has checked the lengths of the instructions, and the operands of the types.
Editor editor_open(const SpirvModule *module) {
    Editor editor = {.module = module, .version = module->words[1], .next_id = module->words[3]};
    Zeroing zeroing = {&editor, editor.next_id, KEEP(uint32_t, editor.next_id)};
    Words *section = &editor.preamble;
    for (const uint32_t *words = module->words + HEADER_WORDS; words != END_OF(module->words, module->word_count);
         words += words[0] >> 16) {
        uint32_t opcode = words[0] & 0xffff;
        if (opcode == OP_ENTRY_POINT && is_chosen_entry(module, words))
            editor.entry_function = words[2];
        if (opcode == OP_FUNCTION)
            section = &editor.functions;
        else if (section == &editor.preamble && declares_type(opcode))
            section = &editor.declarations;
        copy_with_zeros(&zeroing, section, words);
    }
    return editor;
}

static void append_preamble(const Editor *editor, Words *all) {
    uint32_t old_entry = 0;
    const Words *preamble = &editor->preamble;
    for (const uint32_t *words = preamble->words; words != END_OF(preamble->words, preamble->count);
         words += words[0] >> 16) {
        size_t first = all->count;
        uint32_t opcode = words[0] & 0xffff;
        append(all, words, words[0] >> 16);
        if (opcode == OP_ENTRY_POINT &&
            is_chosen_entry(editor->module, editor->module->words + HEADER_WORDS + (words - preamble->words))) {
            old_entry = words[2];
            append(all, editor->interface.words, editor->interface.count);
            all->words[first] += (uint32_t)editor->interface.count << 16;
            all->words[first + 2] = editor->entry_function;
        } else if ((opcode == OP_EXECUTION_MODE || opcode == OP_EXECUTION_MODE_ID) && words[1] == old_entry) {
            all->words[first + 1] = editor->entry_function;
        }
    }
}

const SpirvModule *editor_close(const Editor *editor, const PipelineShader *shader) {
    Words all = {0};
    append(&all, editor->module->words, HEADER_WORDS);
    all.words[1] = editor->version > VERSION_WITH_STORAGE_BUFFERS ? editor->version : VERSION_WITH_STORAGE_BUFFERS;
    all.words[3] = editor->next_id;
    append(&all, editor->capabilities.words, editor->capabilities.count);
    append_preamble(editor, &all);
    append(&all, editor->annotations.words, editor->annotations.count);
    append(&all, editor->declarations.words, editor->declarations.count);
    append(&all, editor->functions.words, editor->functions.count);
    return spirv_read("the module made for Vulkan", all.words, all.count * sizeof *all.words, shader);
}

// The first instruction of a kind that has `value` as its word number `at`, or null.
static const uint32_t *find(Words section, Opcode opcode, uint32_t at, uint32_t value) {
    for (const uint32_t *words = section.words; words != END_OF(section.words, section.count); words += words[0] >> 16)
        if ((words[0] & 0xffff) == opcode && at < words[0] >> 16 && words[at] == value)
            return words;
    return NULL;
}

void editor_make_block(Editor *editor, uint32_t variable) {
    const uint32_t *declaration = find(editor->declarations, OP_VARIABLE, 2, variable);
    const uint32_t *pointer = declaration ? find(editor->declarations, OP_TYPE_POINTER, 1, declaration[1]) : NULL;
    if (!pointer)
        return;
    const uint32_t decoration[] = {3 << 16 | OP_DECORATE, pointer[3], DECORATION_BLOCK};
    if (!memmem(editor->preamble.words, editor->preamble.count * sizeof(uint32_t), decoration, sizeof decoration))
        append(&editor->annotations, decoration, COUNT_OF(decoration));
}

#define for_each_in(words, section) \
    for (uint32_t *words = (section).words; words != END_OF((section).words, (section).count); words += words[0] >> 16)

void editor_add_mode(Editor *editor, SpirvMode mode) {
    Words old = editor->preamble;
    editor->preamble = (Words){0};
    for_each_in(words, old) {
        append(&editor->preamble, words, words[0] >> 16);
        const uint32_t *next = words + (words[0] >> 16);
        if ((words[0] & 0xffff) == OP_ENTRY_POINT &&
            (next == old.words + old.count || (next[0] & 0xffff) != OP_ENTRY_POINT))
            EMIT(&editor->preamble, OP_EXECUTION_MODE, editor->entry_function, mode);
    }
}

void editor_drop_decoration(Editor *editor, uint32_t decoration) {
    Words old = editor->preamble;
    editor->preamble = (Words){0};
    for_each_in(words, old) {
        uint32_t opcode = words[0] & 0xffff;
        if (!(opcode == OP_DECORATE && words[2] == decoration) &&
            !(opcode == OP_MEMBER_DECORATE && words[3] == decoration))
            append(&editor->preamble, words, words[0] >> 16);
    }
}

// Marks a variable, and the struct that it holds or is an array of.
static void mark_variable(const Editor *editor, const uint32_t *variable, bool *is_moved) {
    const uint32_t *pointer = find(editor->declarations, OP_TYPE_POINTER, 1, variable[1]);
    const uint32_t *array = pointer ? find(editor->declarations, OP_TYPE_ARRAY, 1, pointer[3]) : NULL;
    const uint32_t *structure =
        pointer ? find(editor->declarations, OP_TYPE_STRUCT, 1, array ? array[2] : pointer[3]) : NULL;
    is_moved[variable[2]] = true;
    if (structure)
        is_moved[structure[1]] = true;
}

// A struct may serve a buffer too, so it keeps its layout.
static void drop_interface_decorations(Editor *editor, const bool *is_moved) {
    Words old = editor->preamble;
    editor->preamble = (Words){0};
    for_each_in(words, old) {
        uint32_t opcode = words[0] & 0xffff;
        bool is_of_interface =
            opcode == OP_DECORATE ||
            (opcode == OP_MEMBER_DECORATE &&
             (words[3] == DECORATION_BUILT_IN || words[3] == DECORATION_LOCATION || words[3] == DECORATION_COMPONENT));
        if (!is_of_interface || !is_moved[words[1]])
            append(&editor->preamble, words, words[0] >> 16);
    }
}

void editor_move_variables(Editor *editor, SpirvStorage from, SpirvStorage to) {
    bool *is_moved = KEEP(bool, editor->next_id);
    Words old = editor->declarations, moved = {0};
    for_each_in(words, old) {
        uint32_t opcode = words[0] & 0xffff;
        if (opcode == OP_TYPE_POINTER && words[2] == from)
            words[2] = to;
        if (opcode == OP_VARIABLE && words[3] == from) {
            mark_variable(editor, words, is_moved);
            words[3] = to;
            editor_emit(&moved, OP_VARIABLE, words + 1, to == STORAGE_PRIVATE ? (words[0] >> 16) - 1 : 3);
        } else {
            append(&moved, words, words[0] >> 16);
        }
    }
    editor->declarations = moved;
    drop_interface_decorations(editor, is_moved);
}

static bool is_in_prologue(uint32_t opcode) {
    return opcode == OP_FUNCTION || opcode == OP_LABEL || opcode == OP_VARIABLE || opcode == OP_LINE ||
           opcode == OP_NO_LINE;
}

OldFunctions editor_take_functions(Editor *editor) {
    Words all = editor->functions;
    editor->functions = (Words){0};
    const uint32_t *start = find(all, OP_FUNCTION, 2, editor->entry_function);
    while (start && start != END_OF(all.words, all.count) && is_in_prologue(start[0] & 0xffff))
        start += start[0] >> 16;
    return (OldFunctions){all, start};
}

void editor_replace(Editor *editor, Opcode opcode, void (*replace)(void *context, const uint32_t *words),
                    void *context) {
    Words old = editor->functions;
    editor->functions = (Words){0};
    for_each_in(words, old) {
        if ((words[0] & 0xffff) == opcode)
            replace(context, words);
        else
            append(&editor->functions, words, words[0] >> 16);
    }
}

uint32_t editor_type(Editor *editor, Opcode opcode, const uint32_t *operands, size_t count) {
    // Two arrays or structs may look alike and differ in their decorations.
    bool is_unique = opcode < OP_TYPE_ARRAY || opcode > OP_TYPE_STRUCT;
    const Words *known = &editor->declarations;
    for (size_t at = 0; is_unique && at < known->count; at += known->words[at] >> 16)
        if (known->words[at] == ((count + 2) << 16 | opcode) &&
            (count == 0 || memcmp(known->words + at + 2, operands, count * sizeof *operands) == 0))
            return known->words[at + 1];
    Words words = {0};
    append(&words, &editor->next_id, 1);
    append(&words, operands, count);
    editor_emit(&editor->declarations, opcode, words.words, words.count);
    return editor->next_id++;
}

uint32_t editor_scalar_type(Editor *editor, Scalar scalar) {
    if (scalar.kind == SCALAR_BOOL)
        return editor_type(editor, OP_TYPE_BOOL, NULL, 0);
    if (scalar.kind == SCALAR_FLOAT)
        return TYPE(editor, OP_TYPE_FLOAT, 8 * scalar.size);
    return TYPE(editor, OP_TYPE_INT, 8 * scalar.size, scalar.kind == SCALAR_INT);
}

uint32_t editor_constant(Editor *editor, uint32_t value) {
    uint32_t type = editor_scalar_type(editor, (Scalar){SCALAR_UINT, 4});
    EMIT(&editor->declarations, OP_CONSTANT, type, editor->next_id, value);
    return editor->next_id++;
}

uint32_t editor_variable(Editor *editor, SpirvStorage storage, uint32_t type) {
    uint32_t pointer = TYPE(editor, OP_TYPE_POINTER, storage, type);
    EMIT(&editor->declarations, OP_VARIABLE, pointer, editor->next_id, storage);
    if (storage == STORAGE_INPUT || storage == STORAGE_OUTPUT || editor->version >= VERSION_LISTING_ALL_VARIABLES)
        append(&editor->interface, &editor->next_id, 1);
    return editor->next_id++;
}

uint32_t editor_compute(Editor *editor, Opcode opcode, uint32_t type, const uint32_t *operands, size_t count) {
    Words words = {0};
    append(&words, (const uint32_t[]){type, editor->next_id}, 2);
    append(&words, operands, count);
    editor_emit(&editor->functions, opcode, words.words, words.count);
    return editor->next_id++;
}
