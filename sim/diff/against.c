#include "diff/against.h"

#include "audit/definitions.h"
#include "base/keep.h"
#include "diff/counterparts.h"
#include "draw/interface.h"
#include "host/bytecode.h"

// ---- Moving

static uint32_t first_free_binding(const SpirvModule *module) {
    uint32_t binding = 0;
    for (size_t i = 0; i < module->variable_count; i++)
        if (module->variables[i]->decorations.set == 0 && module->variables[i]->decorations.binding + 1 > binding)
            binding = module->variables[i]->decorations.binding + 1;
    return binding;
}

// By id, where each variable goes; null if it stays. A resource that the subject lacks gets a binding of its own.
static const SpirvDecorations **plan_moves(const SpirvModule *subject, const SpirvModule *other) {
    const SpirvDecorations **moves = KEEP(const SpirvDecorations *, other->words[3]);
    uint32_t free_register = first_free_binding(subject) / BINDINGS_PER_REGISTER + 1;
    for (size_t i = 0; i < other->variable_count; i++) {
        const SpirvVariable *variable = other->variables[i];
        const SpirvVariable *match = counterpart_in(subject, other, variable);
        if (match) {
            moves[variable->id] = &match->decorations;
        } else if (variable->decorations.binding != ABSENT) {
            SpirvDecorations *own = KEEP(SpirvDecorations, 1);
            own->binding = BINDINGS_PER_REGISTER * free_register++;
            moves[variable->id] = own;
        }
    }
    return moves;
}

// Returns false for a decoration that says nothing of a place.
static bool redecorate(Words *all, const uint32_t *words, const SpirvDecorations *to) {
    switch (operand(words, 2)) {
    case DECORATION_SET: EMIT(all, OP_DECORATE, words[1], DECORATION_SET, to->set); return true;
    case DECORATION_BINDING: EMIT(all, OP_DECORATE, words[1], DECORATION_BINDING, to->binding); return true;
    case DECORATION_COMPONENT: return true;
    case DECORATION_LOCATION:
        EMIT(all, OP_DECORATE, words[1], DECORATION_LOCATION, to->location);
        if (to->component != ABSENT)
            EMIT(all, OP_DECORATE, words[1], DECORATION_COMPONENT, to->component);
        return true;
    default: return false;
    }
}

static const SpirvModule *with_places_of(const SpirvModule *subject, const SpirvModule *other) {
    const SpirvDecorations **moves = plan_moves(subject, other);
    Words all = words_of_header(other);
    for_each_instruction_of (words, other) {
        const SpirvDecorations *to = opcode_of(words) == OP_DECORATE ? moves[words[1]] : NULL;
        if (!to || !redecorate(&all, words, to))
            words_copy(&all, words);
    }
    return words_read(all, &(PipelineShader){0});
}

// ---- The draw's bases

typedef struct {
    Editor *editor;
    uint32_t index, base; // variables
    uint32_t base_built_in;
} Rebaser;

static void load_without_base(void *context, const uint32_t *load) {
    enum { CAPABILITY_DRAW_PARAMETERS = 4427 };
    Rebaser *rebaser = context;
    Editor *editor = rebaser->editor;
    uint32_t type = operand(load, 1);
    if (operand(load, 3) != rebaser->index) {
        words_copy(&editor->functions, load);
        return;
    }
    if (!rebaser->base) {
        rebaser->base = editor_variable(editor, STORAGE_INPUT, type);
        EMIT(&editor->annotations, OP_DECORATE, rebaser->base, DECORATION_BUILT_IN, rebaser->base_built_in);
        EMIT(&editor->capabilities, OP_CAPABILITY, CAPABILITY_DRAW_PARAMETERS);
    }
    uint32_t index = COMPUTE(editor, OP_LOAD, type, rebaser->index);
    uint32_t base = COMPUTE(editor, OP_LOAD, type, rebaser->base);
    EMIT(&editor->functions, OP_I_SUB, type, operand(load, 2), index, base);
}

// SV_VertexID and SV_InstanceID leave out the draw's bases. By default dxc's SPIR-V takes Vulkan's indices for them,
// which is right only in draws that start at zero. Such a module is made right for all.
static const SpirvModule *without_base(const SpirvModule *module, uint32_t index_built_in, uint32_t base_built_in) {
    Leaves inputs = interface_leaves(module, STORAGE_INPUT);
    const Leaf *index = interface_built_in(inputs, index_built_in);
    if (!index || interface_built_in(inputs, base_built_in))
        return module;
    Editor editor = editor_open(module);
    editor_replace(&editor, OP_LOAD, load_without_base, &(Rebaser){&editor, index->variable->id, 0, base_built_in});
    return editor_close(&editor, &(PipelineShader){0});
}

// ---- Outputs

static bool has_component(Leaves outputs, const Leaf *wanted, uint32_t component) {
    for_each_leaf (leaf, outputs)
        if (leaf->built_in == wanted->built_in && leaf->location == wanted->location &&
            wanted->component + component - leaf->component < leaf->length)
            return true;
    return false;
}

// A comparison looks at the subject's outputs, and leaves out those that Vulkan has not written. So it would pass over
// one that either form lacks. GLSL declares the members of gl_PerVertex whether it uses them or not.
static void require_outputs_of(const SpirvModule *module, const char *path, const SpirvModule *twin,
                               const char *twin_path) {
    Leaves outputs = interface_leaves(module, STORAGE_OUTPUT), of_twin = interface_leaves(twin, STORAGE_OUTPUT);
    for_each_leaf (leaf, outputs) {
        bool is_written = leaf->variable->used && (leaf->built_in == ABSENT || leaf->depth == 0);
        for (uint32_t i = 0; is_written && i < leaf->length; i++)
            if (!has_component(of_twin, leaf, i))
                stop(EXIT_FAILED, "the two forms differ: %s lacks component %u of the output '%s' of %s", twin_path, i,
                     leaf->name, path);
    }
}

const SpirvModule *against_read(const Request *request, const SpirvModule *subject) {
    const char *path = request->against_path;
    size_t size = 0;
    const char *bytes = keep_shader_file(request, path, &size);
    const SpirvModule *other = spirv_read(path, bytes, size, &(PipelineShader){0});
    if (other->model != subject->model)
        stop(EXIT_USAGE, "%s and %s are of different stages", request->paths[0], path);
    if (other->model != MODEL_COMPUTE && other->model != MODEL_VERTEX && other->model != MODEL_GEOMETRY &&
        other->model != MODEL_FRAGMENT)
        stop(EXIT_UNDECIDED,
             "the simulator lacks --against for this stage: it takes compute, vertex, geometry and pixel shaders");

    other = with_places_of(subject, other);
    require_outputs_of(other, path, subject, request->paths[0]);
    require_outputs_of(subject, request->paths[0], other, path);
    if (spirv_is_from_bytecode(subject)) {
        other = without_base(other, BUILT_IN_VERTEX_INDEX, BUILT_IN_BASE_VERTEX);
        other = without_base(other, BUILT_IN_INSTANCE_INDEX, BUILT_IN_BASE_INSTANCE);
    }
    return other;
}
