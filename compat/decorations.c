// Names and decorations. The setters cannot return an error, so theirs reach only the error callback.
#include "compat.h"

#include <stdlib.h>

// Clients renumber bindings between their queries, so only a change to a kind or a size costs a new reflection.
static void outdate_reflection(spvc_compiler compiler, SpvDecoration changed) {
    bool decides_kind =
        changed == SpvDecorationBlock || changed == SpvDecorationBufferBlock || changed == SpvDecorationBuiltIn;
    bool decides_size = changed == SpvDecorationOffset || changed == SpvDecorationArrayStride ||
                        changed == SpvDecorationMatrixStride || changed == SpvDecorationRowMajor;
    if (decides_kind || decides_size)
        compiler->reflection = NULL;
}

const char *spvc_compiler_get_member_name(spvc_compiler compiler, spvc_type_id id, unsigned member_index) {
    return smelt_module_name(compiler->module, id, member_index);
}

void spvc_compiler_set_member_name(spvc_compiler compiler, spvc_type_id id, unsigned member_index,
                                   const char *argument) {
    SmeltError error;
    compat_outcome(compiler, smelt_module_set_name(compiler->module, id, member_index, argument, &error), &error);
}

spvc_bool spvc_compiler_has_member_decoration(spvc_compiler compiler, spvc_type_id id, unsigned member_index,
                                              SpvDecoration decoration) {
    return smelt_module_decoration(compiler->module, id, member_index, decoration, NULL);
}

unsigned spvc_compiler_get_member_decoration(spvc_compiler compiler, spvc_type_id id, unsigned member_index,
                                             SpvDecoration decoration) {
    uint32_t value = 0;
    smelt_module_decoration(compiler->module, id, member_index, decoration, &value);
    return value;
}

const char *spvc_compiler_get_member_decoration_string(spvc_compiler compiler, spvc_type_id id, unsigned member_index,
                                                       SpvDecoration decoration) {
    return smelt_module_decoration_string(compiler->module, id, member_index, decoration);
}

void spvc_compiler_set_member_decoration(spvc_compiler compiler, spvc_type_id id, unsigned member_index,
                                         SpvDecoration decoration, unsigned argument) {
    outdate_reflection(compiler, decoration);
    SmeltError error;
    bool set = smelt_module_set_decoration(compiler->module, id, member_index, decoration, argument, &error);
    compat_outcome(compiler, set, &error);
}

void spvc_compiler_set_member_decoration_string(spvc_compiler compiler, spvc_type_id id, unsigned member_index,
                                                SpvDecoration decoration, const char *argument) {
    SmeltError error;
    bool set = smelt_module_set_decoration_string(compiler->module, id, member_index, decoration, argument, &error);
    compat_outcome(compiler, set, &error);
}

void spvc_compiler_unset_member_decoration(spvc_compiler compiler, spvc_type_id id, unsigned member_index,
                                           SpvDecoration decoration) {
    outdate_reflection(compiler, decoration);
    SmeltError error;
    bool unset = smelt_module_unset_decoration(compiler->module, id, member_index, decoration, &error);
    compat_outcome(compiler, unset, &error);
}

const char *spvc_compiler_get_name(spvc_compiler compiler, SpvId id) {
    return spvc_compiler_get_member_name(compiler, id, SMELT_NONE);
}

void spvc_compiler_set_name(spvc_compiler compiler, SpvId id, const char *argument) {
    spvc_compiler_set_member_name(compiler, id, SMELT_NONE, argument);
}

spvc_bool spvc_compiler_has_decoration(spvc_compiler compiler, SpvId id, SpvDecoration decoration) {
    return spvc_compiler_has_member_decoration(compiler, id, SMELT_NONE, decoration);
}

unsigned spvc_compiler_get_decoration(spvc_compiler compiler, SpvId id, SpvDecoration decoration) {
    return spvc_compiler_get_member_decoration(compiler, id, SMELT_NONE, decoration);
}

const char *spvc_compiler_get_decoration_string(spvc_compiler compiler, SpvId id, SpvDecoration decoration) {
    return spvc_compiler_get_member_decoration_string(compiler, id, SMELT_NONE, decoration);
}

void spvc_compiler_set_decoration(spvc_compiler compiler, SpvId id, SpvDecoration decoration, unsigned argument) {
    spvc_compiler_set_member_decoration(compiler, id, SMELT_NONE, decoration, argument);
}

void spvc_compiler_set_decoration_string(spvc_compiler compiler, SpvId id, SpvDecoration decoration,
                                         const char *argument) {
    spvc_compiler_set_member_decoration_string(compiler, id, SMELT_NONE, decoration, argument);
}

void spvc_compiler_unset_decoration(spvc_compiler compiler, SpvId id, SpvDecoration decoration) {
    spvc_compiler_unset_member_decoration(compiler, id, SMELT_NONE, decoration);
}

bool compat_block_has(spvc_compiler compiler, spvc_variable_id id, SpvDecoration decoration) {
    spvc_type type = compat_variable_type(compiler, id);
    unsigned count = type ? spvc_type_get_num_member_types(type) : 0, member = 0;
    while (member < count && spvc_compiler_has_member_decoration(compiler, type->base->spirv_id, member, decoration))
        member++;
    return (count && member == count) || spvc_compiler_has_decoration(compiler, id, decoration);
}

int compat_compare_words(const void *a, const void *b) {
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

static size_t count_decorations(spvc_compiler compiler, SpvId id, uint32_t member) {
    size_t count = 0;
    while (smelt_module_decoration_at(compiler->module, id, member, count) != SMELT_NONE)
        count++;
    return count;
}

spvc_result spvc_compiler_get_buffer_block_decorations(spvc_compiler compiler, spvc_variable_id id,
                                                       const SpvDecoration **decorations, size_t *num_decorations) {
    spvc_type type = compat_variable_type(compiler, id);
    if (!type)
        return compat_fail(compiler->context, SPVC_ERROR_INVALID_ARGUMENT, "the id is not a variable");
    size_t own = count_decorations(compiler, id, SMELT_NONE),
           candidates = count_decorations(compiler, type->base->spirv_id, 0);
    SpvDecoration *list = compat_allocate(compiler->context, own + candidates, sizeof *list);
    if (!list)
        return SPVC_ERROR_OUT_OF_MEMORY;

    size_t count = 0;
    for (; count < own; count++)
        list[count] = (SpvDecoration)smelt_module_decoration_at(compiler->module, id, SMELT_NONE, count);
    for (size_t i = 0; i < candidates; i++) {
        SpvDecoration decoration =
            (SpvDecoration)smelt_module_decoration_at(compiler->module, type->base->spirv_id, 0, i);
        if (!spvc_compiler_has_decoration(compiler, id, decoration) && compat_block_has(compiler, id, decoration))
            list[count++] = decoration;
    }
    qsort(list, count, sizeof *list, compat_compare_words);
    *decorations = list;
    *num_decorations = count;
    return SPVC_SUCCESS;
}

spvc_bool spvc_compiler_buffer_get_hlsl_counter_buffer(spvc_compiler compiler, spvc_variable_id id,
                                                       spvc_variable_id *counter_id) {
    return smelt_module_decoration(compiler->module, id, SMELT_NONE, SpvDecorationCounterBuffer, counter_id);
}

spvc_bool spvc_compiler_buffer_is_hlsl_counter_buffer(spvc_compiler compiler, spvc_variable_id id) {
    spvc_variable_id counter;
    compat_for_each_global (at, compiler)
        if (compat_opcode(at) == SpvOpVariable &&
            spvc_compiler_buffer_get_hlsl_counter_buffer(compiler, compat_word(at, 2), &counter) && counter == id)
            return SPVC_TRUE;
    return SPVC_FALSE;
}
