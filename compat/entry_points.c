// Entry points and their execution modes.
#include "compat.h"

#include <stdlib.h>
#include <string.h>

const SmeltEntryPoint *compat_entry_point(spvc_compiler compiler) {
    return smelt_module_entry_point_at(compiler->module, compiler->entry_point);
}

static spvc_result find_entry_point(spvc_compiler compiler, const char *name, SpvExecutionModel model, size_t *index) {
    const SmeltEntryPoint *entry_point;
    for (size_t i = 0; (entry_point = smelt_module_entry_point_at(compiler->module, i)) != NULL; i++) {
        if (entry_point->execution_model == (uint32_t)model && strcmp(entry_point->name, name) == 0) {
            *index = i;
            return SPVC_SUCCESS;
        }
    }
    return compat_fail(compiler->context, SPVC_ERROR_INVALID_ARGUMENT,
                       compat_format(compiler->context, "the module has no entry point '%s' in that stage", name));
}

spvc_result spvc_compiler_get_entry_points(spvc_compiler compiler, const spvc_entry_point **entry_points,
                                           size_t *num_entry_points) {
    size_t count = smelt_module_entry_point_count(compiler->module);
    spvc_entry_point *list = compat_allocate(compiler->context, count, sizeof *list);
    if (!list)
        return SPVC_ERROR_OUT_OF_MEMORY;
    for (size_t i = 0; i < count; i++) {
        const SmeltEntryPoint *entry_point = smelt_module_entry_point_at(compiler->module, i);
        list[i] = (spvc_entry_point){(SpvExecutionModel)entry_point->execution_model, entry_point->name};
    }
    *entry_points = list;
    *num_entry_points = count;
    return SPVC_SUCCESS;
}

spvc_result spvc_compiler_set_entry_point(spvc_compiler compiler, const char *name, SpvExecutionModel model) {
    compiler->reflection = NULL;
    return find_entry_point(compiler, name, model, &compiler->entry_point);
}

spvc_result spvc_compiler_rename_entry_point(spvc_compiler compiler, const char *old_name, const char *new_name,
                                             SpvExecutionModel model) {
    size_t index = 0;
    spvc_result found = find_entry_point(compiler, old_name, model, &index);
    if (found != SPVC_SUCCESS)
        return found;
    SmeltError error;
    return compat_outcome(compiler, smelt_module_rename_entry_point(compiler->module, index, new_name, &error), &error);
}

const char *spvc_compiler_get_cleansed_entry_point_name(spvc_compiler compiler, const char *name,
                                                        SpvExecutionModel model) {
    size_t index = 0;
    if (find_entry_point(compiler, name, model, &index) != SPVC_SUCCESS)
        return NULL;
    const SmeltShaderInfo *compiled = compiler->result ? smelt_result_info(compiler->result) : NULL;
    if (compiled && compiled->stage == smelt_stage_of_model(model) && strcmp(compiled->spirv_entry_point, name) == 0)
        return compiled->entry_point;
    return smelt_module_entry_point_at(compiler->module, index)->name;
}

SpvExecutionModel spvc_compiler_get_execution_model(spvc_compiler compiler) {
    return (SpvExecutionModel)compat_entry_point(compiler)->execution_model;
}

spvc_result spvc_compiler_get_execution_modes(spvc_compiler compiler, const SpvExecutionMode **modes,
                                              size_t *num_modes) {
    size_t count = 0;
    while (smelt_module_execution_mode_at(compiler->module, compiler->entry_point, count) != SMELT_NONE)
        count++;
    SpvExecutionMode *list = compat_allocate(compiler->context, count, sizeof *list);
    if (!list)
        return SPVC_ERROR_OUT_OF_MEMORY;
    for (size_t i = 0; i < count; i++)
        list[i] = (SpvExecutionMode)smelt_module_execution_mode_at(compiler->module, compiler->entry_point, i);
    qsort(list, count, sizeof *list, compat_compare_words);
    *modes = list;
    *num_modes = count;
    return SPVC_SUCCESS;
}

static unsigned local_size(spvc_compiler compiler, unsigned axis) {
    uint32_t operands[3] = {0};
    uint64_t size = 0;
    compat_workgroup_size_ids(compiler, operands);
    if (smelt_module_constant(compiler->module, operands[axis], &size))
        return (unsigned)size;
    return smelt_module_execution_mode(compiler->module, compiler->entry_point, SpvExecutionModeLocalSize, operands)
               ? operands[axis]
               : 0;
}

unsigned spvc_compiler_get_execution_mode_argument_by_index(spvc_compiler compiler, SpvExecutionMode mode,
                                                            unsigned index) {
    uint32_t operands[3] = {0};
    if (index >= 3)
        return 0;
    if (mode == SpvExecutionModeLocalSize)
        return local_size(compiler, index);
    smelt_module_execution_mode(compiler->module, compiler->entry_point, mode, operands);
    return operands[index];
}

unsigned spvc_compiler_get_execution_mode_argument(spvc_compiler compiler, SpvExecutionMode mode) {
    return spvc_compiler_get_execution_mode_argument_by_index(compiler, mode, 0);
}

void spvc_compiler_set_execution_mode_with_arguments(spvc_compiler compiler, SpvExecutionMode mode, unsigned arg0,
                                                     unsigned arg1, unsigned arg2) {
    const uint32_t operands[3] = {arg0, arg1, arg2};
    SmeltError error;
    bool set = smelt_module_set_execution_mode(compiler->module, compiler->entry_point, mode, operands, &error);
    compat_outcome(compiler, set, &error);
}

void spvc_compiler_set_execution_mode(spvc_compiler compiler, SpvExecutionMode mode) {
    spvc_compiler_set_execution_mode_with_arguments(compiler, mode, 0, 0, 0);
}

void spvc_compiler_unset_execution_mode(spvc_compiler compiler, SpvExecutionMode mode) {
    SmeltError error;
    bool unset = smelt_module_unset_execution_mode(compiler->module, compiler->entry_point, mode, &error);
    compat_outcome(compiler, unset, &error);
}
