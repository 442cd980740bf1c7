#include "audit/definitions.h"

#include "base/keep.h"

static bool declares_type(uint32_t opcode) {
    enum { UNTYPED_POINTER = 4417, COOPERATIVE_MATRIX = 4456, RAY_QUERY = 4472, ACCELERATION_STRUCTURE = 5341 };
    return (opcode >= OP_TYPE_VOID && opcode <= OP_TYPE_FUNCTION) || opcode == UNTYPED_POINTER ||
           opcode == COOPERATIVE_MATRIX || opcode == RAY_QUERY || opcode == ACCELERATION_STRUCTURE;
}

// Names and decorations come before the types. After those, an instruction that starts with a type has a result.
Definitions definitions_of(const SpirvModule *module) {
    Definitions definitions = {KEEP(const uint32_t *, module->words[3]), module->words[3]};
    for_each_instruction_of (words, module) {
        uint32_t result = 0;
        if (declares_type(opcode_of(words)))
            result = operand(words, 1);
        else if (declares_type(opcode_of(definition(&definitions, operand(words, 1)))))
            result = operand(words, 2);
        if (result && result < definitions.bound && !definitions.instructions[result])
            definitions.instructions[result] = words;
    }
    return definitions;
}

const uint32_t *definition(const Definitions *definitions, uint32_t id) {
    static const uint32_t nothing[1] = {0};
    return id < definitions->bound && definitions->instructions[id] ? definitions->instructions[id] : nothing;
}

uint32_t type_of(const Definitions *definitions, uint32_t id) {
    return operand(definition(definitions, id), 1);
}

Scalar scalar_of_type(const Definitions *definitions, uint32_t type) {
    const uint32_t *words = definition(definitions, type);
    if (opcode_of(words) == OP_TYPE_VECTOR)
        words = definition(definitions, operand(words, 2));
    switch (opcode_of(words)) {
    case OP_TYPE_BOOL: return (Scalar){SCALAR_BOOL, 4};
    case OP_TYPE_INT: return (Scalar){operand(words, 3) ? SCALAR_INT : SCALAR_UINT, operand(words, 2) / 8};
    case OP_TYPE_FLOAT: return (Scalar){SCALAR_FLOAT, operand(words, 2) / 8};
    default: return (Scalar){SCALAR_HEX, 0};
    }
}

uint32_t width_of_type(const Definitions *definitions, uint32_t type) {
    const uint32_t *words = definition(definitions, type);
    return opcode_of(words) == OP_TYPE_VECTOR ? operand(words, 3) : 1;
}

Words words_of_header(const SpirvModule *module) {
    Words all = {0};
    for (size_t i = 0; i < SPIRV_HEADER_WORDS; i++)
        *KEEP_PUSH(all.words, all.count) = module->words[i];
    return all;
}

void words_copy(Words *all, const uint32_t *instruction) {
    editor_emit(all, (Opcode)opcode_of(instruction), instruction + 1, length_of(instruction) - 1);
}

const SpirvModule *words_read(Words all, const PipelineShader *shader) {
    return spirv_read("the module made for Vulkan", all.words, all.count * sizeof *all.words, shader);
}
