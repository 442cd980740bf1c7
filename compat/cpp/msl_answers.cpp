// What a CompilerMSL tells of its last compilation.
#include "../answers.h"
#include "msl_state.hpp"

namespace SPIRV_CROSS_NAMESPACE {

const SmeltResult *CompilerMSL::get_smelt_result() const {
    return state->result.get();
}

bool CompilerMSL::get_is_rasterization_disabled() const {
    return answer_rasterization_is_disabled(get_smelt_result());
}

bool CompilerMSL::get_writes_to_point_size() const {
    return state->result && state->writes_point_size;
}

bool CompilerMSL::is_msl_shader_input_used(uint32_t location) const {
    return answer_location_is_used(get_smelt_result(), smelt_result_input_at, location);
}

bool CompilerMSL::is_msl_shader_output_used(uint32_t location) const {
    return answer_location_is_used(get_smelt_result(), smelt_result_output_at, location);
}

static uint32_t location_of_builtin(const SmeltResult *result, StageVariableAt *variable_at, uint32_t builtin) {
    const SmeltStageVariable *variable;
    for (size_t i = 0; result && (variable = variable_at(result, i)) != nullptr; i++)
        if (variable->builtin == builtin)
            return variable->slot != SMELT_NONE ? variable->slot : variable->location;
    return SMELT_NONE;
}

uint32_t CompilerMSL::get_automatic_builtin_input_location(BuiltIn builtin) const {
    return location_of_builtin(get_smelt_result(), smelt_result_input_at, builtin);
}

uint32_t CompilerMSL::get_automatic_builtin_output_location(BuiltIn builtin) const {
    return location_of_builtin(get_smelt_result(), smelt_result_output_at, builtin);
}

bool CompilerMSL::needs_swizzle_buffer() const {
    return answer_needs_buffer(get_smelt_result(), SMELT_AUX_SWIZZLES);
}

bool CompilerMSL::needs_buffer_size_buffer() const {
    return answer_needs_buffer(get_smelt_result(), SMELT_AUX_BUFFER_SIZES);
}

// Hosts may ask before compiling, so this follows from the options.
bool CompilerMSL::needs_view_mask_buffer() const {
    return msl_options.multiview && !msl_options.view_index_from_device_index;
}

// The MSL reads a dispatch's base from Metal's grid origin.
bool CompilerMSL::needs_dispatch_base_buffer() const {
    return false;
}

bool CompilerMSL::needs_output_buffer() const {
    return answer_needs_buffer(get_smelt_result(), SMELT_AUX_OUTPUT);
}

bool CompilerMSL::needs_patch_output_buffer() const {
    return answer_needs_buffer(get_smelt_result(), SMELT_AUX_PATCH_OUTPUT);
}

bool CompilerMSL::needs_input_threadgroup_mem() const {
    return answer_needs_threadgroup_inputs(get_smelt_result());
}

bool CompilerMSL::buffer_requires_array_length(VariableID id) const {
    const SmeltResource *resource = answer_resource(get_smelt_result(), id);
    return resource && resource->size;
}

bool CompilerMSL::is_msl_resource_binding_used(ExecutionModel model, uint32_t set, uint32_t binding) const {
    return state->mapped_bindings.count(std::make_tuple(model, set, binding)) &&
           answer_mapping_is_used(get_smelt_result(), model, set, binding);
}

uint32_t CompilerMSL::State::slot_index(ExecutionModel model, uint32_t id,
                                        const SmeltSlot *(*slot_of)(const SmeltResource *)) const {
    const SmeltResource *resource = answer_resource(result.get(), id);
    if (!resource)
        return SMELT_NONE;
    bool is_mapped = mapped_bindings.count(std::make_tuple(model, resource->set, answer_binding_of(resource))) != 0;
    return answer_slot_index(slot_of(resource), is_mapped);
}

uint32_t CompilerMSL::get_automatic_msl_resource_binding(uint32_t id) const {
    return state->slot_index(get_execution_model(), id, [](const SmeltResource *of) { return of->slot; });
}

uint32_t CompilerMSL::get_automatic_msl_resource_binding_secondary(uint32_t id) const {
    return state->slot_index(get_execution_model(), id, answer_secondary_slot);
}

uint32_t CompilerMSL::get_automatic_msl_resource_binding_tertiary(uint32_t id) const {
    return state->slot_index(get_execution_model(), id, [](const SmeltResource *of) { return of->planes[0]; });
}

uint32_t CompilerMSL::get_automatic_msl_resource_binding_quaternary(uint32_t id) const {
    return state->slot_index(get_execution_model(), id, [](const SmeltResource *of) { return of->planes[1]; });
}

bool CompilerMSL::specialization_constant_is_macro(uint32_t constant_id) const {
    const SmeltConstant *constant;
    for (size_t i = 0; state->result && (constant = smelt_result_constant_at(get_smelt_result(), i)) != nullptr; i++)
        if (constant->constant_id == constant_id && constant->kind == SMELT_CONSTANT_MACRO)
            return true;
    return false;
}

// Clients compare with a mask of all ones, so the bits that mean nothing are set.
uint32_t CompilerMSL::get_fp_fast_math_flags(bool) const {
    return state->result ? smelt_result_info(get_smelt_result())->fast_math_mask | ~uint32_t(SMELT_FAST_MATH_ALL)
                         : UINT32_MAX;
}

} // namespace SPIRV_CROSS_NAMESPACE
