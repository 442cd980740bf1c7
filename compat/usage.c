// What the current entry point uses, by SPIRV-Cross's rules: variables, built-ins and buffer members.
#include "compat.h"

spvc_result spvc_compiler_get_active_interface_variables(spvc_compiler compiler, spvc_set *set) {
    struct spvc_set_s *created = compat_allocate(compiler->context, 1, sizeof *created);
    if (!created || !compat_reflection(compiler))
        return SPVC_ERROR_OUT_OF_MEMORY;
    created->reflection = compat_reflection(compiler);
    created->has_next_stage = spvc_compiler_get_execution_model(compiler) != SpvExecutionModelFragment;
    *set = created;
    return SPVC_SUCCESS;
}

bool compat_set_contains(spvc_set set, spvc_variable_id id) {
    const SmeltVariable *variable = smelt_reflection_find_variable(set->reflection, id);
    // SPIRV-Cross does not count a shader record as part of the interface.
    if (!variable || variable->kind == SMELT_VARIABLE_SHADER_RECORD)
        return false;
    // The next stage may read an output that this one never writes.
    bool is_output = variable->storage_class == SpvStorageClassOutput && variable->in_interface;
    return variable->used || (is_output && set->has_next_stage);
}

spvc_result spvc_compiler_set_enabled_interface_variables(spvc_compiler compiler, spvc_set set) {
    // As in SPIRV-Cross, the MSL back end always works from the active variables, whatever the caller enables.
    (void)compiler;
    (void)set;
    return SPVC_SUCCESS;
}

void spvc_compiler_update_active_builtins(spvc_compiler compiler) {
    compiler->built_ins_of_module = compat_reflection(compiler);
    compiler->built_ins_of_result = NULL;
}

// A member of a block is active if the code selects it, or if the block has an initializer.
bool compat_activates(spvc_compiler compiler, const SmeltVariable *variable, uint32_t built_in) {
    enum { INITIALIZER = 4 };
    if (variable->kind != SMELT_VARIABLE_BUILTIN || !variable->used)
        return false;
    if (variable->builtin == built_in || !variable->type)
        return variable->builtin == built_in;
    const SmeltType *block = variable->type->without_arrays;
    bool initialized = compat_word(compat_definition(compiler, variable->spirv_id, SpvOpVariable), INITIALIZER);
    for (uint32_t i = 0; i < block->member_count; i++) {
        uint32_t index = initialized ? i : smelt_variable_used_member_at(variable, i);
        if (index != SMELT_NONE && smelt_type_member_at(block, index)->builtin == built_in)
            return true;
    }
    return false;
}

// SPIRV-Cross's kernel for tessellation control finds its patch through other built-ins than smelt's does.
static bool locates_the_patch(spvc_compiler compiler, uint32_t built_in) {
    if (smelt_options_get(compiler->options, SMELT_OPTION_MULTI_PATCH_WORKGROUP))
        return built_in == SpvBuiltInGlobalInvocationId;
    return built_in == SpvBuiltInInvocationId || built_in == SpvBuiltInPrimitiveId;
}

// Compiling activates the built-ins that only the translation needs, such as FragCoord to read an input attachment.
static bool is_added_by_compiling(spvc_compiler compiler, uint32_t built_in, SpvStorageClass storage) {
    const SmeltResult *result = compiler->built_ins_of_result;
    if (smelt_result_info(result)->stage == SMELT_STAGE_TESS_CONTROL)
        return storage == SpvStorageClassInput && locates_the_patch(compiler, built_in);
    const SmeltStageVariable *(*variable_at)(const SmeltResult *, size_t) =
        storage == SpvStorageClassInput ? smelt_result_input_at : smelt_result_output_at;
    const SmeltStageVariable *variable;
    for (size_t i = 0; (variable = variable_at(result, i)) != NULL; i++)
        if (variable->builtin == built_in)
            return true;
    return false;
}

spvc_bool spvc_compiler_has_active_builtin(spvc_compiler compiler, SpvBuiltIn builtin, SpvStorageClass storage) {
    if (builtin == SpvBuiltInMax || (storage != SpvStorageClassInput && storage != SpvStorageClassOutput))
        return SPVC_FALSE;
    bool compiled = compiler->built_ins_of_result != NULL;
    if (compiled && is_added_by_compiling(compiler, builtin, storage))
        return SPVC_TRUE;
    const SmeltReflection *reflection = compiled ? compat_reflection(compiler) : compiler->built_ins_of_module;
    const SmeltVariable *variable;
    for (size_t i = 0; reflection && (variable = smelt_reflection_variable_at(reflection, i)) != NULL; i++)
        if (variable->storage_class == (uint32_t)storage && compat_activates(compiler, variable, builtin))
            return SPVC_TRUE;
    return SPVC_FALSE;
}

// A range takes in the padding up to the next member.
static spvc_buffer_range range_of_member(spvc_compiler compiler, spvc_type block, unsigned member) {
    SpvId id = block->base->spirv_id;
    unsigned offset = spvc_compiler_get_member_decoration(compiler, id, member, SpvDecorationOffset);
    unsigned next = spvc_compiler_get_member_decoration(compiler, id, member + 1, SpvDecorationOffset);
    spvc_buffer_range range = {member, offset, next > offset ? next - offset : 0};
    if (next <= offset)
        spvc_compiler_get_declared_struct_member_size(compiler, block, member, &range.range);
    return range;
}

spvc_result spvc_compiler_get_active_buffer_ranges(spvc_compiler compiler, spvc_variable_id id,
                                                   const spvc_buffer_range **ranges, size_t *num_ranges) {
    spvc_type block = compat_variable_type(compiler, id);
    if (!block)
        return compat_fail(compiler->context, SPVC_ERROR_INVALID_ARGUMENT, "the id is not a variable");
    const SmeltVariable *variable = smelt_reflection_find_variable(compat_reflection(compiler), id);
    size_t count = 0;
    while (smelt_variable_used_member_at(variable, count) != SMELT_NONE)
        count++;
    spvc_buffer_range *list = compat_allocate(compiler->context, count, sizeof *list);
    if (!list)
        return SPVC_ERROR_OUT_OF_MEMORY;
    for (size_t i = 0; i < count; i++)
        list[i] = range_of_member(compiler, block, smelt_variable_used_member_at(variable, i));
    *ranges = list;
    *num_ranges = count;
    return SPVC_SUCCESS;
}
