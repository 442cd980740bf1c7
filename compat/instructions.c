// Checked access to the module's instructions, and the queries that only list some of them.
#include "compat.h"

enum { HEADER_BOUND = 3, HEADER_LENGTH = 5 };

SpvOp compat_opcode(const uint32_t *instruction) {
    return instruction ? (SpvOp)(*instruction & SpvOpCodeMask) : SpvOpNop;
}

uint32_t compat_length(const uint32_t *instruction) {
    return instruction ? *instruction >> SpvWordCountShift : 0;
}

uint32_t compat_word(const uint32_t *instruction, uint32_t index) {
    return instruction && index < compat_length(instruction) ? instruction[index] : 0;
}

static const uint32_t *next_instruction(spvc_compiler compiler, const uint32_t *instruction) {
    size_t count;
    const uint32_t *words = smelt_module_words(compiler->module, &count);
    const uint32_t *next = instruction ? instruction + compat_length(instruction) : words + HEADER_LENGTH;
    return next < words + count ? next : NULL;
}

const uint32_t *compat_next_global(spvc_compiler compiler, const uint32_t *instruction) {
    const uint32_t *next = next_instruction(compiler, instruction);
    return compat_opcode(next) == SpvOpFunction ? NULL : next;
}

const uint32_t *compat_definition(spvc_compiler compiler, SpvId id, SpvOp opcode) {
    const uint32_t *definition = smelt_module_definition(compiler->module, id);
    return compat_opcode(definition) == opcode ? definition : NULL;
}

unsigned spvc_compiler_get_current_id_bound(spvc_compiler compiler) {
    size_t count;
    return smelt_module_words(compiler->module, &count)[HEADER_BOUND];
}

spvc_result spvc_compiler_get_declared_capabilities(spvc_compiler compiler, const SpvCapability **capabilities,
                                                    size_t *num_capabilities) {
    size_t count = 0;
    while (smelt_module_capability_at(compiler->module, count) != SMELT_NONE)
        count++;
    SpvCapability *list = compat_allocate(compiler->context, count, sizeof *list);
    if (!list)
        return SPVC_ERROR_OUT_OF_MEMORY;
    *capabilities = list;
    *num_capabilities = count;
    for (size_t i = 0; i < count; i++)
        list[i] = (SpvCapability)smelt_module_capability_at(compiler->module, i);
    return SPVC_SUCCESS;
}

spvc_result spvc_compiler_get_declared_extensions(spvc_compiler compiler, const char ***extensions,
                                                  size_t *num_extensions) {
    size_t count = 0;
    while (smelt_module_extension_at(compiler->module, count))
        count++;
    const char **list = (const char **)compat_allocate(compiler->context, count, sizeof(char *));
    if (!list)
        return SPVC_ERROR_OUT_OF_MEMORY;
    *extensions = list;
    *num_extensions = count;
    for (size_t i = 0; i < count; i++)
        list[i] = smelt_module_extension_at(compiler->module, i);
    return SPVC_SUCCESS;
}

spvc_bool spvc_compiler_get_binary_offset_for_decoration(spvc_compiler compiler, spvc_variable_id id,
                                                         SpvDecoration decoration, unsigned *word_offset) {
    size_t count;
    const uint32_t *words = smelt_module_words(compiler->module, &count);
    compat_for_each_global (at, compiler) {
        bool decorates = compat_opcode(at) == SpvOpDecorate || compat_opcode(at) == SpvOpDecorateId;
        if (decorates && compat_length(at) > 3 && at[1] == id && at[2] == (uint32_t)decoration) {
            *word_offset = (unsigned)(&at[3] - words);
            return SPVC_TRUE;
        }
    }
    return SPVC_FALSE;
}
