#include "diff/dense.h"

#include "audit/definitions.h"
#include "base/keep.h"

enum { CAPABILITY_SPARSE_RESIDENCY = 41, ID_BOUND_WORD = 3 };
enum { PLAIN_READ = 98, CONSTRUCT_COMPOSITE = 80 };
enum { SPARSE_TEXELS_RESIDENT = 316, SPARSE_READ = 320 };

// The sparse form gives a struct of a residency code and the texel.
static void emit_plain(Words *all, const Definitions *definitions, const uint32_t *words) {
    const uint32_t *result = definition(definitions, operand(words, 1));
    uint32_t code = all->words[ID_BOUND_WORD]++;
    uint32_t texel = all->words[ID_BOUND_WORD]++;
    // From sampling to gathering, the sparse forms come in the order of the plain ones.
    uint32_t opcode =
        opcode_of(words) == SPARSE_READ ? PLAIN_READ : opcode_of(words) - OP_FIRST_SPARSE_SAMPLE + OP_FIRST_SAMPLE;
    size_t start = all->count;
    editor_emit(all, (Opcode)opcode, words + 1, length_of(words) - 1);
    all->words[start + 1] = operand(result, 3);
    all->words[start + 2] = texel;
    EMIT(all, OP_UNDEF, operand(result, 2), code);
    EMIT(all, (Opcode)CONSTRUCT_COMPOSITE, words[1], words[2], code, texel);
}

const SpirvModule *module_with_dense_images(const SpirvModule *module, const PipelineShader *shader) {
    if (!spirv_has_capability(module, CAPABILITY_SPARSE_RESIDENCY, CAPABILITY_SPARSE_RESIDENCY))
        return module;
    Definitions definitions = definitions_of(module);
    Words all = words_of_header(module);
    for_each_instruction_of (words, module) {
        uint32_t opcode = length_of(words) > 3 ? opcode_of(words) : 0;
        if ((opcode >= OP_FIRST_SPARSE_SAMPLE && opcode <= OP_LAST_SPARSE_GATHER) || opcode == SPARSE_READ)
            emit_plain(&all, &definitions, words);
        else if (opcode == SPARSE_TEXELS_RESIDENT)
            EMIT(&all, OP_I_EQUAL, words[1], words[2], words[3], words[3]);
        else
            words_copy(&all, words);
    }
    return words_read(all, shader);
}
