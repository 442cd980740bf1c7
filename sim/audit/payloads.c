#include "audit/payloads.h"

#include "base/keep.h"

enum { MAX_NESTING = 32, MAX_SIZE = 1 << 16 };

bool is_trace(const uint32_t *words) {
    return opcode_of(words) == OP_TRACE_RAY || opcode_of(words) == OP_TRACE_NV;
}

bool is_callable_call(const uint32_t *words) {
    return opcode_of(words) == OP_EXECUTE_CALLABLE || opcode_of(words) == OP_EXECUTE_CALLABLE_NV;
}

// A float may be read as an integer. The bits of a bool are the driver's secret.
static void add_scalars(Layout *layout, const SpirvType *type, int depth) {
    if (type->kind == SPIRV_SCALAR || type->kind == SPIRV_POINTER) {
        uint32_t size = type->kind == SPIRV_POINTER ? sizeof(uint64_t) : type->scalar.size;
        layout->hash = layout->hash * 31 + size + (type->scalar.kind == SCALAR_BOOL);
        layout->size += size;
        return;
    }
    for (uint32_t i = 0; i < type->count && layout->size < MAX_SIZE && depth < MAX_NESTING; i++)
        add_scalars(layout, type->kind == SPIRV_STRUCT ? type->members[i].type : type->element, depth + 1);
}

static Layout layout_of(const SpirvVariable *variable) {
    Layout layout = {0};
    add_scalars(&layout, variable->type, 0);
    return layout;
}

// The NV forms name their variable by its location.
Layout layout_passed(const SpirvModule *module, const Definitions *definitions, const uint32_t *words) {
    uint32_t last = words[length_of(words) - 1];
    bool by_location = opcode_of(words) == OP_TRACE_NV || opcode_of(words) == OP_EXECUTE_CALLABLE_NV;
    SpirvStorage storage = is_trace(words) ? STORAGE_RAY_PAYLOAD : STORAGE_CALLABLE_DATA;
    for (size_t i = 0; i < module->variable_count; i++) {
        const SpirvVariable *variable = module->variables[i];
        if (by_location ? variable->storage == storage &&
                              variable->decorations.location == operand(definition(definitions, last), 3)
                        : variable->id == last)
            return layout_of(variable);
    }
    return (Layout){0};
}

static const SpirvVariable *variable_in(const SpirvModule *module, SpirvStorage storage) {
    for (size_t i = 0; i < module->variable_count; i++)
        if (module->variables[i]->used && module->variables[i]->storage == storage)
            return module->variables[i];
    return NULL;
}

Layout layout_received(const SpirvModule *module) {
    bool is_callable = spirv_ray_stage(module->model) == RAY_CALLABLE;
    const SpirvVariable *variable =
        variable_in(module, is_callable ? STORAGE_INCOMING_CALLABLE_DATA : STORAGE_INCOMING_RAY_PAYLOAD);
    return variable ? layout_of(variable) : (Layout){0};
}

// `is_whole` marks the ids that stand for all of a vector, or point to it.
static bool uses_past_y(const Definitions *definitions, const uint32_t *words, const bool *is_whole) {
    bool uses = false;
    for (uint32_t at = 1; at < length_of(words); at++) {
        bool is_number = opcode_of(words) == OP_EXT_INST && at == 4;
        uses |= !is_number && words[at] < definitions->bound && is_whole[words[at]];
    }
    if (!uses || opcode_of(words) == OP_LOAD)
        return false;
    if (opcode_of(words) == OP_ACCESS_CHAIN) {
        const uint32_t *index = definition(definitions, operand(words, 4));
        return opcode_of(index) != OP_CONSTANT || operand(index, 3) > 1;
    }
    uint32_t first = opcode_of(words) == OP_VECTOR_SHUFFLE ? 5 : 4, highest = 0;
    for (uint32_t at = first; at < length_of(words); at++)
        highest |= words[at];
    return highest > 1 || (opcode_of(words) != OP_VECTOR_SHUFFLE && opcode_of(words) != OP_COMPOSITE_EXTRACT);
}

bool reads_past_barycentrics(const SpirvModule *module) {
    const SpirvVariable *variable = variable_in(module, STORAGE_HIT_ATTRIBUTE);
    if (!variable || layout_of(variable).size <= 2 * sizeof(float))
        return false;
    if (variable->type->kind != SPIRV_VECTOR)
        return true;
    Definitions definitions = definitions_of(module);
    bool *is_whole = KEEP(bool, definitions.bound), in_functions = false;
    is_whole[variable->id] = true;
    for_each_instruction_of (words, module) {
        in_functions |= opcode_of(words) == OP_FUNCTION;
        if (in_functions && opcode_of(words) != OP_LINE && uses_past_y(&definitions, words, is_whole))
            return true;
        if (opcode_of(words) == OP_LOAD && operand(words, 3) == variable->id && words[2] < definitions.bound)
            is_whole[words[2]] = true;
    }
    return false;
}
