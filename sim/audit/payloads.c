#include "audit/payloads.h"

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

static Layout layout_in(const SpirvModule *module, SpirvStorage storage) {
    for (size_t i = 0; i < module->variable_count; i++)
        if (module->variables[i]->used && module->variables[i]->storage == storage)
            return layout_of(module->variables[i]);
    return (Layout){0};
}

Layout layout_received(const SpirvModule *module) {
    bool is_callable = spirv_ray_stage(module->model) == RAY_CALLABLE;
    return layout_in(module, is_callable ? STORAGE_INCOMING_CALLABLE_DATA : STORAGE_INCOMING_RAY_PAYLOAD);
}

Layout layout_of_attributes(const SpirvModule *module) {
    return layout_in(module, STORAGE_HIT_ATTRIBUTE);
}
