// Looks up the instructions of a SPIR-V module. Whatever is missing reads as zero, so no lookup can fail.
#ifndef SIM_AUDIT_DEFINITIONS_H
#define SIM_AUDIT_DEFINITIONS_H

#include "spirv/editor.h"

enum { SPIRV_HEADER_WORDS = 5 };

typedef struct {
    const uint32_t **instructions; // by the id of the result
    uint32_t bound;
} Definitions;

Definitions definitions_of(const SpirvModule *module);

#define for_each_instruction(words, first, count) \
    for (const uint32_t *words = (first); words != END_OF(first, count); words += length_of(words))

#define for_each_instruction_of(instruction, module) \
    for_each_instruction (instruction, (module)->words + SPIRV_HEADER_WORDS, (module)->word_count - SPIRV_HEADER_WORDS)

static inline uint32_t opcode_of(const uint32_t *words) {
    return words[0] & 0xffff;
}

static inline uint32_t length_of(const uint32_t *words) {
    return words[0] >> 16;
}

static inline uint32_t operand(const uint32_t *words, uint32_t at) {
    return at < length_of(words) ? words[at] : 0;
}

const uint32_t *definition(const Definitions *definitions, uint32_t id);
// The type of a value.
uint32_t type_of(const Definitions *definitions, uint32_t id);
// That of a scalar or vector type. For any other type the size is zero.
Scalar scalar_of_type(const Definitions *definitions, uint32_t type);
// How many components a vector type has; 1 for any other.
uint32_t width_of_type(const Definitions *definitions, uint32_t type);

// For a rewrite that goes instruction by instruction, and adds no declarations.
Words words_of_header(const SpirvModule *module);
void words_copy(Words *all, const uint32_t *instruction);
const SpirvModule *words_read(Words all, const PipelineShader *shader);

#endif
