// CompilerMSL's requests about stage variables and resources. Both libraries number their enumerations alike.
#include "msl_state.hpp"

namespace SPIRV_CROSS_NAMESPACE {

static SmeltStageRequest convert(const MSLShaderInterfaceVariable &variable) {
    SmeltStageRequest request = {};
    request.size = sizeof request;
    request.location = variable.location;
    request.component = variable.component;
    request.components = variable.vecsize;
    request.format = SmeltStageFormat(variable.format);
    request.rate = SmeltRate(variable.rate);
    request.is_builtin = variable.builtin != BuiltInMax;
    request.builtin = variable.builtin;
    return request;
}

void CompilerMSL::add_msl_shader_input(const MSLShaderInterfaceVariable &input) {
    SmeltStageRequest request = convert(input);
    state->requests.emplace_back(
        [=](SmeltOptions *to, SmeltError *error) { return smelt_options_add_stage_input(to, &request, error); });
}

// Only outputs that go to a buffer take requests. MoltenVK leaves those of one stage in place for the later ones.
void CompilerMSL::add_msl_shader_output(const MSLShaderInterfaceVariable &output) {
    SmeltStageRequest request = convert(output);
    state->requests.emplace_back([this, request](SmeltOptions *to, SmeltError *error) {
        ExecutionModel model = get_execution_model();
        bool is_captured = msl_options.capture_output_to_buffer || model == ExecutionModelTessellationControl ||
                           (model == ExecutionModelVertex && msl_options.vertex_for_tessellation);
        return !is_captured || smelt_options_add_stage_output(to, &request, error);
    });
}

void CompilerMSL::set_fragment_output_components(uint32_t location, uint32_t components) {
    // Clients describe every attachment that their API allows, and no shader for Metal can write the later ones.
    enum { METAL_COLOR_ATTACHMENTS = 8 };
    state->requests.emplace_back([=](SmeltOptions *to, SmeltError *error) {
        return location >= METAL_COLOR_ATTACHMENTS ||
               smelt_options_set_color_components(to, location, components, error);
    });
}

static SmeltBindingContent content_of(SPIRType::BaseType type) {
    switch (type) {
    case SPIRType::Unknown: return SMELT_CONTENT_UNKNOWN;
    case SPIRType::Image: return SMELT_CONTENT_TEXTURE;
    case SPIRType::Sampler: return SMELT_CONTENT_SAMPLER;
    case SPIRType::SampledImage: return SMELT_CONTENT_COMBINED;
    default: return SMELT_CONTENT_BUFFER;
    }
}

void CompilerMSL::add_msl_resource_binding(const MSLResourceBinding &binding) {
    SmeltBinding mapping = {};
    mapping.struct_size = sizeof mapping;
    mapping.stage = smelt_stage_of_model(binding.stage);
    mapping.set = binding.desc_set;
    mapping.binding = binding.binding;
    mapping.buffer = binding.msl_buffer;
    mapping.texture = binding.msl_texture;
    mapping.sampler = binding.msl_sampler;
    mapping.count = binding.count;
    mapping.content = content_of(binding.basetype);
    // A stage that Metal lacks matches no shader, where to libsmelt it would mean every stage.
    if (mapping.stage == SMELT_STAGE_ANY)
        return;
    state->mapped_bindings.emplace(binding.stage, binding.desc_set, binding.binding);
    state->requests.emplace_back(
        [=](SmeltOptions *to, SmeltError *error) { return smelt_options_map_binding(to, &mapping, error); });
}

void CompilerMSL::add_dynamic_buffer(uint32_t set, uint32_t binding, uint32_t index) {
    state->requests.emplace_back([=](SmeltOptions *to, SmeltError *error) {
        return smelt_options_add_dynamic_buffer(to, set, binding, index, error);
    });
}

void CompilerMSL::add_inline_uniform_block(uint32_t set, uint32_t binding) {
    state->requests.emplace_back(
        [=](SmeltOptions *to, SmeltError *error) { return smelt_options_add_inline_block(to, set, binding, error); });
}

void CompilerMSL::add_discrete_descriptor_set(uint32_t set) {
    state->requests.emplace_back(
        [=](SmeltOptions *to, SmeltError *error) { return smelt_options_add_discrete_set(to, set, error); });
}

void CompilerMSL::set_argument_buffer_device_address_space(uint32_t set, bool device) {
    state->requests.emplace_back(
        [=](SmeltOptions *to, SmeltError *error) { return smelt_options_set_device_set(to, set, device, error); });
}

static SmeltSampler convert(const MSLConstexprSampler &from) {
    SmeltSampler to = {};
    to.struct_size = sizeof to;
    to.pixel_coordinates = from.coord == MSL_SAMPLER_COORD_PIXEL;
    to.min_filter = from.min_filter;
    to.mag_filter = from.mag_filter;
    to.mip_filter = from.mip_filter;
    to.address[0] = from.s_address;
    to.address[1] = from.t_address;
    to.address[2] = from.r_address;
    to.border_color = from.border_color;
    to.compare = from.compare_enable;
    to.compare_function = from.compare_func;
    to.clamp_lod = from.lod_clamp_enable;
    to.min_lod = from.lod_clamp_min;
    to.max_lod = from.lod_clamp_max;
    to.max_anisotropy = from.anisotropy_enable ? uint32_t(from.max_anisotropy) : 0;

    to.ycbcr = from.ycbcr_conversion_enable;
    to.planes = from.planes ? from.planes : 1;
    to.chroma_resolution = from.resolution;
    to.chroma_filter = from.chroma_filter;
    to.chroma_location[0] = from.x_chroma_offset;
    to.chroma_location[1] = from.y_chroma_offset;
    std::copy(from.swizzle, from.swizzle + 4, to.swizzle);
    to.ycbcr_model = from.ycbcr_model;
    to.ycbcr_range = from.ycbcr_range;
    to.bits_per_component = from.bpc;
    return to;
}

void CompilerMSL::remap_constexpr_sampler(VariableID id, const MSLConstexprSampler &sampler) {
    SmeltSampler converted = convert(sampler);
    state->requests.emplace_back([=](SmeltOptions *to, SmeltError *error) {
        return smelt_options_set_constexpr_sampler_by_id(to, id, &converted, error);
    });
}

void CompilerMSL::remap_constexpr_sampler_by_binding(uint32_t set, uint32_t binding,
                                                     const MSLConstexprSampler &sampler) {
    SmeltSampler converted = convert(sampler);
    state->requests.emplace_back([=](SmeltOptions *to, SmeltError *error) {
        return smelt_options_set_constexpr_sampler(to, set, binding, &converted, error);
    });
}

void CompilerMSL::set_combined_sampler_suffix(const char *suffix) {
    state->sampler_suffix = suffix;
}

const char *CompilerMSL::get_combined_sampler_suffix() const {
    return state->sampler_suffix.c_str();
}

} // namespace SPIRV_CROSS_NAMESPACE
