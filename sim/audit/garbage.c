// Fills a module's unset variables with garbage. A result that changes with it is undefined in the source, whatever the
// MSL makes of it.
#include "audit/auditor.h"
#include "base/keep.h"

enum { MAX_OPERANDS = 0xfff0, MAX_NESTING = 32, SCOPE_WORKGROUP = 2, SEMANTICS_WORKGROUP_ACQUIRE_RELEASE = 0x108 };

typedef struct {
    Auditor auditor;
    const PipelineShader *shader;
    uint32_t *garbage; // by type: its constant, once there is one
} Filler;

// How many parts a composite type has, or 0. `known` is the reader's view of it, if there is one.
static uint32_t part_count(const Definitions *definitions, const uint32_t *type, const SpirvType *known) {
    const uint32_t *length = definition(definitions, operand(type, 3));
    switch (opcode_of(type)) {
    case OP_TYPE_VECTOR:
    case OP_TYPE_MATRIX: return operand(type, 3);
    case OP_TYPE_STRUCT: return length_of(type) - 2;
    case OP_TYPE_ARRAY: return known ? known->count : opcode_of(length) == OP_CONSTANT ? operand(length, 3) : 0;
    default: return 0;
    }
}

// As clang fills variables: floats with ones, and integers with the byte 0xaa.
static uint32_t scalar_garbage(Filler *filler, uint32_t type, Scalar scalar) {
    Editor *editor = &filler->auditor.editor;
    if (scalar.kind == SCALAR_BOOL) {
        EMIT(&editor->declarations, OP_CONSTANT_TRUE, type, editor->next_id);
        return editor->next_id++;
    }
    uint64_t bits = scalar.kind == SCALAR_FLOAT ? UINT64_MAX : UINT64_C(0xaaaaaaaaaaaaaaaa);
    uint64_t unused = scalar.size < 4 ? UINT64_MAX << 8 * scalar.size : 0;
    return auditor_splat(&filler->auditor, type, scalar.kind == SCALAR_INT ? bits | unused : bits & ~unused);
}

// Returns 0 for a type that can hold no garbage.
static uint32_t garbage_of(Filler *filler, uint32_t id, const SpirvType *known, int depth) {
    const Definitions *definitions = &filler->auditor.definitions;
    const uint32_t *type = definition(definitions, id);
    if (length_of(type) == 0 || depth > MAX_NESTING)
        return 0;
    if (filler->garbage[id])
        return filler->garbage[id];
    if (opcode_of(type) >= OP_TYPE_BOOL && opcode_of(type) <= OP_TYPE_FLOAT)
        return filler->garbage[id] = scalar_garbage(filler, id, scalar_of_type(definitions, id));

    uint32_t count = part_count(definitions, type, known);
    if (count == 0 || count > MAX_OPERANDS)
        return 0;
    bool is_struct = opcode_of(type) == OP_TYPE_STRUCT;
    uint32_t *operands = KEEP(uint32_t, 2 + count);
    for (uint32_t i = 0; i < count; i++) {
        const SpirvType *part = !known ? NULL : is_struct ? known->members[i].type : known->element;
        operands[2 + i] = garbage_of(filler, operand(type, is_struct ? 2 + i : 2), part, depth + 1);
        if (!operands[2 + i])
            return 0;
    }
    operands[0] = id;
    operands[1] = filler->garbage[id] = filler->auditor.editor.next_id++;
    editor_emit(&filler->auditor.editor.declarations, OP_CONSTANT_COMPOSITE, operands, 2 + count);
    return operands[1];
}

// The length of an array may be computed from specialization constants. The reader does that for global variables.
static const SpirvType *describe_type(const Filler *filler, uint32_t type) {
    Editor editor = editor_open(filler->auditor.editor.module);
    editor_variable(&editor, STORAGE_PRIVATE, type);
    const SpirvModule *module = editor_close(&editor, filler->shader);
    return module->variables[module->variable_count - 1]->type;
}

// The constant for a variable that has no initializer in the original module, or 0.
static uint32_t garbage_for(Filler *filler, uint32_t variable, const SpirvType *known) {
    const Definitions *definitions = &filler->auditor.definitions;
    const uint32_t *words = definition(definitions, variable);
    if (length_of(words) != 4)
        return 0;
    uint32_t type = operand(definition(definitions, words[1]), 3);
    uint32_t opcode = opcode_of(definition(definitions, type));
    uint32_t garbage = garbage_of(filler, type, known, 0);
    if (garbage || known || (opcode != OP_TYPE_ARRAY && opcode != OP_TYPE_STRUCT))
        return garbage;
    return garbage_of(filler, type, describe_type(filler, type), 0);
}

// Outputs that several invocations share are left alone. All threads store the same into threadgroup memory.
static void fill_globals(Filler *filler) {
    Editor *editor = &filler->auditor.editor;
    const SpirvModule *module = editor->module;
    bool owns_outputs = module->model == MODEL_VERTEX || module->model == MODEL_FRAGMENT;
    bool shares = false;
    for (size_t i = 0; i < module->variable_count; i++) {
        const SpirvVariable *variable = module->variables[i];
        uint32_t storage = variable->storage;
        bool is_output = storage == STORAGE_OUTPUT && owns_outputs && variable->decorations.location != ABSENT;
        bool is_passed_on = storage == STORAGE_RAY_PAYLOAD || storage == STORAGE_CALLABLE_DATA ||
                            (storage == STORAGE_HIT_ATTRIBUTE && spirv_ray_stage(module->model) == RAY_INTERSECTION);
        if (!(variable->used || variable->in_interface) ||
            (storage != STORAGE_PRIVATE && storage != STORAGE_WORKGROUP && !is_output && !is_passed_on))
            continue;
        uint32_t garbage = garbage_for(filler, variable->id, variable->type);
        if (garbage)
            EMIT(&editor->functions, OP_STORE, variable->id, garbage);
        shares |= garbage && storage == STORAGE_WORKGROUP;
    }
    uint32_t scope = editor_constant(editor, SCOPE_WORKGROUP);
    uint32_t semantics = editor_constant(editor, SEMANTICS_WORKGROUP_ACQUIRE_RELEASE);
    if (shares)
        EMIT(&editor->functions, OP_CONTROL_BARRIER, scope, scope, semantics);
}

const SpirvModule *module_with_garbage(const SpirvModule *module, const PipelineShader *shader) {
    Filler filler = {{.editor = editor_open(module), .definitions = definitions_of(module)},
                     shader,
                     KEEP(uint32_t, module->words[3])};
    Editor *editor = &filler.auditor.editor;
    OldFunctions old = editor_take_functions(editor);
    for_each_instruction (words, old.all.words, old.all.count) {
        if (words == old.start)
            fill_globals(&filler);
        uint32_t garbage = opcode_of(words) == OP_VARIABLE ? garbage_for(&filler, operand(words, 2), NULL) : 0;
        if (garbage)
            EMIT(&editor->functions, OP_VARIABLE, words[1], words[2], words[3], garbage);
        else
            words_copy(&editor->functions, words);
    }
    return editor_close(editor, shader);
}
