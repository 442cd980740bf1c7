// What a Compiler's current entry point declares and uses.
#include "core.hpp"

namespace SPIRV_CROSS_NAMESPACE {

static Resource convert(const spvc_reflected_resource &resource) {
    return {resource.id, resource.type_id, resource.base_type_id, resource.name};
}

// With no set of variables, all of them.
static ShaderResources convert(spvc_resources from, const std::unordered_set<VariableID> *variables) {
    ShaderResources to;
    auto add = [&](spvc_resource_type type, SmallVector<Resource> &list) {
        const spvc_reflected_resource *items;
        size_t count;
        spvc_resources_get_resource_list_for_type(from, type, &items, &count);
        for (size_t i = 0; i < count; i++)
            if (!variables || variables->count(items[i].id))
                list.push_back(convert(items[i]));
    };
    add(SPVC_RESOURCE_TYPE_STAGE_INPUT, to.stage_inputs);
    add(SPVC_RESOURCE_TYPE_STAGE_OUTPUT, to.stage_outputs);
    add(SPVC_RESOURCE_TYPE_SUBPASS_INPUT, to.subpass_inputs);
    add(SPVC_RESOURCE_TYPE_UNIFORM_BUFFER, to.uniform_buffers);
    add(SPVC_RESOURCE_TYPE_STORAGE_BUFFER, to.storage_buffers);
    add(SPVC_RESOURCE_TYPE_PUSH_CONSTANT, to.push_constant_buffers);
    add(SPVC_RESOURCE_TYPE_SHADER_RECORD_BUFFER, to.shader_record_buffers);
    add(SPVC_RESOURCE_TYPE_SAMPLED_IMAGE, to.sampled_images);
    add(SPVC_RESOURCE_TYPE_SEPARATE_IMAGE, to.separate_images);
    add(SPVC_RESOURCE_TYPE_SEPARATE_SAMPLERS, to.separate_samplers);
    add(SPVC_RESOURCE_TYPE_STORAGE_IMAGE, to.storage_images);
    add(SPVC_RESOURCE_TYPE_ACCELERATION_STRUCTURE, to.acceleration_structures);
    add(SPVC_RESOURCE_TYPE_TENSOR, to.tensors);
    add(SPVC_RESOURCE_TYPE_ATOMIC_COUNTER, to.atomic_counters);
    add(SPVC_RESOURCE_TYPE_GL_PLAIN_UNIFORM, to.gl_plain_uniforms);

    auto add_built_ins = [&](spvc_builtin_resource_type type, SmallVector<BuiltInResource> &list) {
        const spvc_reflected_builtin_resource *items;
        size_t count;
        spvc_resources_get_builtin_resource_list_for_type(from, type, &items, &count);
        for (size_t i = 0; i < count; i++)
            if (!variables || variables->count(items[i].resource.id))
                list.push_back({BuiltIn(items[i].builtin), items[i].value_type_id, convert(items[i].resource)});
    };
    add_built_ins(SPVC_BUILTIN_RESOURCE_TYPE_STAGE_INPUT, to.builtin_inputs);
    add_built_ins(SPVC_BUILTIN_RESOURCE_TYPE_STAGE_OUTPUT, to.builtin_outputs);
    return to;
}

ShaderResources Compiler::get_shader_resources() const {
    spvc_resources resources;
    core->call(spvc_compiler_create_shader_resources, &resources);
    return convert(resources, nullptr);
}

ShaderResources Compiler::get_shader_resources(const std::unordered_set<VariableID> &variables) const {
    spvc_resources resources;
    core->call(spvc_compiler_create_shader_resources, &resources);
    return convert(resources, &variables);
}

std::unordered_set<VariableID> Compiler::get_active_interface_variables() const {
    spvc_set active;
    core->call(spvc_compiler_get_active_interface_variables, &active);
    std::unordered_set<VariableID> ids;
    const SmeltVariable *variable;
    for (size_t i = 0; (variable = smelt_reflection_variable_at(active->reflection, i)) != nullptr; i++)
        if (variable->kind != SMELT_VARIABLE_OTHER && compat_set_contains(active, variable->spirv_id))
            ids.insert(variable->spirv_id);
    return ids;
}

SmallVector<BufferRange> Compiler::get_active_buffer_ranges(VariableID id) const {
    const spvc_buffer_range *ranges;
    size_t count;
    core->call(spvc_compiler_get_active_buffer_ranges, id, &ranges, &count);
    SmallVector<BufferRange> list;
    for (size_t i = 0; i < count; i++)
        list.push_back({ranges[i].index, ranges[i].offset, ranges[i].range});
    return list;
}

void Compiler::update_active_builtins() {
    active_input_builtins.reset();
    active_output_builtins.reset();
    position_invariant = false;

    // `id` and `member` are what has the decoration BuiltIn: the variable, or a member of its block.
    auto note = [this](const SmeltVariable *variable, uint32_t builtin, uint32_t id, uint32_t member) {
        if (builtin == SMELT_NONE || !compat_activates(core->handle, variable, builtin))
            return;
        (variable->storage_class == StorageClassInput ? active_input_builtins : active_output_builtins).set(builtin);
        position_invariant |= builtin == BuiltInPosition && has_member_decoration(id, member, DecorationInvariant);
    };
    const SmeltReflection *reflection = core->reflection();
    const SmeltVariable *variable;
    for (size_t i = 0; (variable = smelt_reflection_variable_at(reflection, i)) != nullptr; i++) {
        if (variable->kind != SMELT_VARIABLE_BUILTIN || !variable->type)
            continue;
        note(variable, variable->builtin, variable->spirv_id, SMELT_NONE);
        const SmeltType *block = variable->type->without_arrays;
        for (uint32_t member = 0; member < block->member_count; member++)
            note(variable, smelt_type_member_at(block, member)->builtin, block->spirv_id, member);
    }
}

bool Compiler::has_active_builtin(BuiltIn builtin, StorageClass storage) const {
    return (storage == StorageClassInput && active_input_builtins.get(builtin)) ||
           (storage == StorageClassOutput && active_output_builtins.get(builtin));
}

} // namespace SPIRV_CROSS_NAMESPACE
