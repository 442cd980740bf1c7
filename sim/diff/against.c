#include "diff/against.h"

#include "audit/definitions.h"
#include "base/keep.h"
#include "base/text.h"
#include "host/bytecode.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { OP_DECORATE_STRING = 5632, USER_SEMANTIC = 5635 };

// ---- Resources

// A register, in the numbering of a module from bytecode.
typedef struct {
    uint32_t space, binding;
} Register;

// vkd3d tells registers only by the names that it gives: cb2_0, t3, u1, u1_counter, s0.
static bool register_from_name(const char *name, Register *found) {
    static const char *const prefixes[] = {
        [SMELT_REGISTER_T] = "t", [SMELT_REGISTER_U] = "u", [SMELT_REGISTER_B] = "cb", [SMELT_REGISTER_S] = "s"};
    for (uint32_t digit = 0; digit < COUNT_OF(prefixes); digit++) {
        if (!string_starts_with(name, prefixes[digit]) || !isdigit((unsigned char)name[strlen(prefixes[digit])]))
            continue;
        char *rest = NULL;
        uint32_t number = (uint32_t)strtoul(name + strlen(prefixes[digit]), &rest, 10);
        bool is_counter = string_equals(rest, "_counter");
        *found = (Register){0, number * BINDINGS_PER_REGISTER + (is_counter ? COUNTER_DIGIT : digit)};
        return !*rest || is_counter || (digit == SMELT_REGISTER_B && *rest == '_');
    }
    return false;
}

static bool register_of(const SpirvModule *module, const SpirvVariable *variable, Register *found) {
    *found = (Register){variable->decorations.set, variable->decorations.binding};
    return spirv_is_from_bytecode(module) || register_from_name(variable->decorations.name, found);
}

static const char *name_of(const SpirvVariable *variable) {
    return variable->decorations.name[0] ? variable->decorations.name : variable->type->decorations.name;
}

// Where either form does not tell its register, names decide; and without names, bindings.
static bool is_same_resource(const SpirvModule *a, const SpirvVariable *in_a, const SpirvModule *b,
                             const SpirvVariable *in_b) {
    Register first = {0}, second = {0};
    bool both_tell = register_of(a, in_a, &first) && register_of(b, in_b, &second);
    if (!both_tell && *name_of(in_a) && *name_of(in_b))
        return string_equals(name_of(in_a), name_of(in_b));
    if (!both_tell)
        return in_a->decorations.set == in_b->decorations.set && in_a->decorations.binding == in_b->decorations.binding;
    return first.space == second.space && first.binding == second.binding;
}

// ---- Varyings

static const char *semantic_of(const SpirvModule *module, const SpirvVariable *variable) {
    for_each_instruction_of (words, module) {
        if (opcode_of(words) != OP_DECORATE_STRING || operand(words, 1) != variable->id ||
            operand(words, 2) != USER_SEMANTIC)
            continue;
        const char *text =
            keep_format("%.*s", (int)((length_of(words) - 3) * sizeof *words), (const char *)(words + 3));
        // TEXCOORD is TEXCOORD0.
        return *text && isdigit((unsigned char)text[strlen(text) - 1]) ? text : keep_format("%s0", text);
    }
    return NULL;
}

static bool is_same_varying(const SpirvModule *a, const SpirvVariable *in_a, const SpirvModule *b,
                            const SpirvVariable *in_b) {
    if (in_a->storage != in_b->storage || in_a->decorations.location == ABSENT)
        return false;
    const char *first = semantic_of(a, in_a);
    const char *second = semantic_of(b, in_b);
    return first && second && strcasecmp(first, second) == 0;
}

// ---- Moving

static const SpirvVariable *counterpart(const SpirvModule *subject, const SpirvModule *other,
                                        const SpirvVariable *variable) {
    for (size_t i = 0; i < subject->variable_count; i++) {
        const SpirvVariable *candidate = subject->variables[i];
        if (variable->decorations.binding == ABSENT
                ? is_same_varying(subject, candidate, other, variable)
                : candidate->decorations.binding != ABSENT && is_same_resource(subject, candidate, other, variable))
            return candidate;
    }
    return NULL;
}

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
        const SpirvVariable *match = counterpart(subject, other, variable);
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

const SpirvModule *against_read(const Request *request, const SpirvModule *subject) {
    const char *path = request->against_path;
    const PipelineShader any = {.present = true};
    size_t size = 0;
    const char *bytes = keep_shader_file(request, path, &size);
    const SpirvModule *other = spirv_read(path, bytes, size, &any);
    if (other->model != subject->model)
        stop(EXIT_USAGE, "%s and %s are of different stages", request->paths[0], path);
    if (other->model != MODEL_COMPUTE && other->model != MODEL_VERTEX && other->model != MODEL_GEOMETRY &&
        other->model != MODEL_FRAGMENT)
        stop(EXIT_UNDECIDED,
             "the simulator lacks --against for this stage: it takes compute, vertex, geometry and pixel shaders");

    const SpirvDecorations **moves = plan_moves(subject, other);
    Words all = words_of_header(other);
    for_each_instruction_of (words, other) {
        const SpirvDecorations *to = opcode_of(words) == OP_DECORATE ? moves[words[1]] : NULL;
        if (!to || !redecorate(&all, words, to))
            words_copy(&all, words);
    }
    return words_read(all, &any);
}
