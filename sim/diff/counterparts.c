#include "diff/counterparts.h"

#include "audit/definitions.h"
#include "base/keep.h"
#include "base/text.h"
#include "host/bind.h"
#include "host/bytecode.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { OP_DECORATE_STRING = 5632, USER_SEMANTIC = 5635 };

// A variable, with the module that declares it.
typedef struct {
    const SpirvModule *module;
    const SpirvVariable *variable;
} Declared;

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

static bool tells_register(Declared it, Register *found) {
    *found = (Register){it.variable->decorations.set, it.variable->decorations.binding};
    return spirv_is_from_bytecode(it.module) || register_from_name(it.variable->decorations.name, found);
}

// By default, dxc makes a set of the space and a binding of the register's number.
static Register register_by_default(Declared it) {
    Register found = {it.variable->decorations.set, it.variable->decorations.binding};
    SpirvDescriptor descriptor;
    if (spirv_is_from_bytecode(it.module) || !spirv_descriptor(it.variable, &descriptor))
        return found;
    Resource resource = {.kind = descriptor.kind, .writable = descriptor.writable};
    found.binding = found.binding * BINDINGS_PER_REGISTER + d3d_class(&resource, descriptor.kind == RESOURCE_SAMPLER);
    return found;
}

static bool is_same_register(Register a, Register b) {
    return a.space == b.space && a.binding == b.binding;
}

static const char *name_of(const SpirvVariable *variable) {
    return variable->decorations.name[0] ? variable->decorations.name : variable->type->decorations.name;
}

// Where either form does not tell its register, names decide.
static bool is_same_resource(Declared a, Declared b) {
    Register first, second;
    if (tells_register(a, &first) && tells_register(b, &second))
        return is_same_register(first, second);
    return *name_of(a.variable) && string_equals(name_of(a.variable), name_of(b.variable));
}

static bool has_same_binding(Declared a, Declared b) {
    Register unused;
    return !(tells_register(a, &unused) && tells_register(b, &unused)) &&
           is_same_register(register_by_default(a), register_by_default(b));
}

// ---- Varyings

// Unless it is asked for reflection, dxc tells a semantic only in a name such as in.var.TEXCOORD1.
static const char *spelled_semantic(Declared it) {
    for_each_instruction_of (words, it.module)
        if (opcode_of(words) == OP_DECORATE_STRING && operand(words, 1) == it.variable->id &&
            operand(words, 2) == USER_SEMANTIC)
            return keep_format("%.*s", (int)((length_of(words) - 3) * sizeof *words), (const char *)(words + 3));
    const char *prefix = it.variable->storage == STORAGE_INPUT ? "in.var." : "out.var.";
    const char *name = it.variable->decorations.name;
    return string_starts_with(name, prefix) ? name + strlen(prefix) : "";
}

// TEXCOORD is TEXCOORD0.
static const char *semantic_of(Declared it) {
    const char *text = spelled_semantic(it);
    return !*text || isdigit((unsigned char)text[strlen(text) - 1]) ? text : keep_format("%s0", text);
}

static bool is_same_varying(Declared a, Declared b) {
    return a.variable->storage == b.variable->storage && a.variable->decorations.location != ABSENT &&
           *semantic_of(a) && strcasecmp(semantic_of(a), semantic_of(b)) == 0;
}

// ---- Both

static bool is_resource(const SpirvVariable *variable) {
    return variable->decorations.binding != ABSENT;
}

static const SpirvVariable *find(const SpirvModule *module, bool (*matches)(Declared, Declared), Declared wanted) {
    for (size_t i = 0; i < module->variable_count; i++)
        if (is_resource(module->variables[i]) == is_resource(wanted.variable) &&
            matches((Declared){module, module->variables[i]}, wanted))
            return module->variables[i];
    return NULL;
}

const SpirvVariable *counterpart_in(const SpirvModule *subject, const SpirvModule *other,
                                    const SpirvVariable *variable) {
    Declared wanted = {other, variable};
    if (!is_resource(variable))
        return find(subject, is_same_varying, wanted);
    const SpirvVariable *found = find(subject, is_same_resource, wanted);
    if (found)
        return found;
    // A container may be stripped, or have been renamed on its way. Bindings pair up what names have left over.
    found = find(subject, has_same_binding, wanted);
    return found && !find(other, is_same_resource, (Declared){subject, found}) ? found : NULL;
}
