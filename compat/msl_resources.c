// Requests about where resources go in the MSL, and what became of them.
#include "compat.h"

unsigned spvc_msl_get_aux_buffer_struct_version(void) {
    return SPVC_MSL_AUX_BUFFER_STRUCT_VERSION;
}

void spvc_msl_resource_binding_init(spvc_msl_resource_binding *binding) {
    *binding = (spvc_msl_resource_binding){.stage = SpvExecutionModelMax};
}

void spvc_msl_resource_binding_init_2(spvc_msl_resource_binding_2 *binding) {
    *binding = (spvc_msl_resource_binding_2){.stage = SpvExecutionModelMax};
}

static bool is_mapped(spvc_compiler compiler, SpvExecutionModel model, unsigned set, unsigned binding) {
    const MappedBinding *mapped = compiler->mapped_bindings;
    while (mapped && (mapped->model != model || mapped->set != set || mapped->binding != binding))
        mapped = mapped->next;
    return mapped != NULL;
}

spvc_result spvc_compiler_msl_add_resource_binding_2(spvc_compiler compiler,
                                                     const spvc_msl_resource_binding_2 *binding) {
    MappedBinding *mapped = compat_allocate(compiler->context, 1, sizeof *mapped);
    if (!mapped)
        return SPVC_ERROR_OUT_OF_MEMORY;
    *mapped = (MappedBinding){compiler->mapped_bindings, binding->stage, binding->desc_set, binding->binding};
    compiler->mapped_bindings = mapped;

    SmeltBinding mapping = {.struct_size = sizeof mapping,
                            .stage = smelt_stage_of_model(binding->stage),
                            .set = binding->desc_set,
                            .binding = binding->binding,
                            .buffer = binding->msl_buffer,
                            .texture = binding->msl_texture,
                            .sampler = binding->msl_sampler,
                            .count = binding->count};
    // A stage that Metal lacks matches no shader, where to libsmelt it would mean every stage.
    return COMPAT_MSL_CALL(compiler, mapping.stage == SMELT_STAGE_ANY ||
                                         smelt_options_map_binding(compiler->options, &mapping, &compiler->error));
}

spvc_result spvc_compiler_msl_add_resource_binding(spvc_compiler compiler, const spvc_msl_resource_binding *binding) {
    spvc_msl_resource_binding_2 counted = {binding->stage,      binding->desc_set,    binding->binding,    0,
                                           binding->msl_buffer, binding->msl_texture, binding->msl_sampler};
    return spvc_compiler_msl_add_resource_binding_2(compiler, &counted);
}

spvc_result spvc_compiler_msl_add_discrete_descriptor_set(spvc_compiler compiler, unsigned desc_set) {
    return COMPAT_MSL_CALL(compiler, smelt_options_add_discrete_set(compiler->options, desc_set, &compiler->error));
}

spvc_result spvc_compiler_msl_set_argument_buffer_device_address_space(spvc_compiler compiler, unsigned desc_set,
                                                                       spvc_bool device_address) {
    return COMPAT_MSL_CALL(compiler,
                           smelt_options_set_device_set(compiler->options, desc_set, device_address, &compiler->error));
}

spvc_result spvc_compiler_msl_add_dynamic_buffer(spvc_compiler compiler, unsigned desc_set, unsigned binding,
                                                 unsigned index) {
    return COMPAT_MSL_CALL(
        compiler, smelt_options_add_dynamic_buffer(compiler->options, desc_set, binding, index, &compiler->error));
}

spvc_result spvc_compiler_msl_add_inline_uniform_block(spvc_compiler compiler, unsigned desc_set, unsigned binding) {
    return COMPAT_MSL_CALL(compiler,
                           smelt_options_add_inline_block(compiler->options, desc_set, binding, &compiler->error));
}

spvc_result spvc_compiler_msl_set_combined_sampler_suffix(spvc_compiler compiler, const char *suffix) {
    spvc_result result = COMPAT_MSL_CALL(
        compiler, smelt_options_set_combined_sampler_suffix(compiler->options, suffix, &compiler->error));
    if (result == SPVC_SUCCESS)
        compiler->sampler_suffix = compat_format(compiler->context, "%s", suffix);
    return result;
}

const char *spvc_compiler_msl_get_combined_sampler_suffix(spvc_compiler compiler) {
    return compat_is_msl(compiler) ? compiler->sampler_suffix : "";
}

void spvc_msl_constexpr_sampler_init(spvc_msl_constexpr_sampler *sampler) {
    *sampler = (spvc_msl_constexpr_sampler){.s_address = SPVC_MSL_SAMPLER_ADDRESS_CLAMP_TO_EDGE,
                                            .t_address = SPVC_MSL_SAMPLER_ADDRESS_CLAMP_TO_EDGE,
                                            .r_address = SPVC_MSL_SAMPLER_ADDRESS_CLAMP_TO_EDGE,
                                            .lod_clamp_max = 1000.0f,
                                            .max_anisotropy = 1};
}

void spvc_msl_sampler_ycbcr_conversion_init(spvc_msl_sampler_ycbcr_conversion *conv) {
    *conv = (spvc_msl_sampler_ycbcr_conversion){.bpc = 8};
}

// Both libraries number these enumerations alike.
static SmeltSampler convert_sampler(const spvc_msl_constexpr_sampler *from,
                                    const spvc_msl_sampler_ycbcr_conversion *conversion) {
    SmeltSampler sampler = {.struct_size = sizeof sampler,
                            .pixel_coordinates = from->coord == SPVC_MSL_SAMPLER_COORD_PIXEL,
                            .min_filter = from->min_filter,
                            .mag_filter = from->mag_filter,
                            .mip_filter = from->mip_filter,
                            .address = {from->s_address, from->t_address, from->r_address},
                            .border_color = from->border_color,
                            .compare = from->compare_enable,
                            .compare_function = from->compare_func,
                            .clamp_lod = from->lod_clamp_enable,
                            .min_lod = from->lod_clamp_min,
                            .max_lod = from->lod_clamp_max,
                            .max_anisotropy = from->anisotropy_enable ? (uint32_t)from->max_anisotropy : 0};
    if (!conversion)
        return sampler;
    sampler.ycbcr = true;
    sampler.planes = conversion->planes ? conversion->planes : 1;
    sampler.chroma_resolution = conversion->resolution;
    sampler.chroma_filter = conversion->chroma_filter;
    sampler.chroma_location[0] = conversion->x_chroma_offset;
    sampler.chroma_location[1] = conversion->y_chroma_offset;
    for (int channel = 0; channel < 4; channel++)
        sampler.swizzle[channel] = conversion->swizzle[channel];
    sampler.ycbcr_model = conversion->ycbcr_model;
    sampler.ycbcr_range = conversion->ycbcr_range;
    sampler.bits_per_component = conversion->bpc;
    return sampler;
}

spvc_result spvc_compiler_msl_remap_constexpr_sampler_ycbcr(spvc_compiler compiler, spvc_variable_id id,
                                                            const spvc_msl_constexpr_sampler *sampler,
                                                            const spvc_msl_sampler_ycbcr_conversion *conv) {
    SmeltSampler converted = convert_sampler(sampler, conv);
    return COMPAT_MSL_CALL(
        compiler, smelt_options_set_constexpr_sampler_by_id(compiler->options, id, &converted, &compiler->error));
}

spvc_result spvc_compiler_msl_remap_constexpr_sampler_by_binding_ycbcr(spvc_compiler compiler, unsigned desc_set,
                                                                       unsigned binding,
                                                                       const spvc_msl_constexpr_sampler *sampler,
                                                                       const spvc_msl_sampler_ycbcr_conversion *conv) {
    SmeltSampler converted = convert_sampler(sampler, conv);
    return COMPAT_MSL_CALL(compiler, smelt_options_set_constexpr_sampler(compiler->options, desc_set, binding,
                                                                         &converted, &compiler->error));
}

spvc_result spvc_compiler_msl_remap_constexpr_sampler(spvc_compiler compiler, spvc_variable_id id,
                                                      const spvc_msl_constexpr_sampler *sampler) {
    return spvc_compiler_msl_remap_constexpr_sampler_ycbcr(compiler, id, sampler, NULL);
}

spvc_result spvc_compiler_msl_remap_constexpr_sampler_by_binding(spvc_compiler compiler, unsigned desc_set,
                                                                 unsigned binding,
                                                                 const spvc_msl_constexpr_sampler *sampler) {
    return spvc_compiler_msl_remap_constexpr_sampler_by_binding_ycbcr(compiler, desc_set, binding, sampler, NULL);
}

static unsigned reported_index(spvc_compiler compiler, const SmeltResource *resource, const SmeltSlot *slot) {
    SpvExecutionModel model = spvc_compiler_get_execution_model(compiler);
    return answer_slot_index(slot, is_mapped(compiler, model, resource->set, answer_binding_of(resource)));
}

unsigned spvc_compiler_msl_get_automatic_resource_binding(spvc_compiler compiler, spvc_variable_id id) {
    const SmeltResource *resource = compat_is_msl(compiler) ? answer_resource(compiler->result, id) : NULL;
    return resource ? reported_index(compiler, resource, resource->slot) : SMELT_NONE;
}

unsigned spvc_compiler_msl_get_automatic_resource_binding_secondary(spvc_compiler compiler, spvc_variable_id id) {
    const SmeltResource *resource = compat_is_msl(compiler) ? answer_resource(compiler->result, id) : NULL;
    return resource ? reported_index(compiler, resource, answer_secondary_slot(resource)) : SMELT_NONE;
}

spvc_bool spvc_compiler_msl_is_resource_used(spvc_compiler compiler, SpvExecutionModel model, unsigned set,
                                             unsigned binding) {
    return compat_is_msl(compiler) && is_mapped(compiler, model, set, binding) &&
           answer_mapping_is_used(compiler->result, model, set, binding);
}

spvc_bool spvc_compiler_variable_is_depth_or_compare(spvc_compiler compiler, spvc_variable_id id) {
    const SmeltResource *resource = answer_resource(compiler->result, id);
    spvc_type type = compat_variable_type(compiler, id);
    // An image that claims to hold depth but has a color format is a color texture.
    bool is_declared_depth = type && type->base->depth && type->base->format == SpvImageFormatUnknown;
    return is_declared_depth || (resource && resource->use & SMELT_USE_COMPARE);
}

static spvc_bool needs_buffer(spvc_compiler compiler, SmeltAuxKind kind) {
    return compat_is_msl(compiler) && answer_needs_buffer(compiler->result, kind);
}

spvc_bool spvc_compiler_msl_needs_swizzle_buffer(spvc_compiler compiler) {
    return needs_buffer(compiler, SMELT_AUX_SWIZZLES);
}

spvc_bool spvc_compiler_msl_needs_aux_buffer(spvc_compiler compiler) {
    return spvc_compiler_msl_needs_swizzle_buffer(compiler);
}

spvc_bool spvc_compiler_msl_needs_buffer_size_buffer(spvc_compiler compiler) {
    return needs_buffer(compiler, SMELT_AUX_BUFFER_SIZES);
}

spvc_bool spvc_compiler_msl_needs_output_buffer(spvc_compiler compiler) {
    return needs_buffer(compiler, SMELT_AUX_OUTPUT);
}

spvc_bool spvc_compiler_msl_needs_patch_output_buffer(spvc_compiler compiler) {
    return needs_buffer(compiler, SMELT_AUX_PATCH_OUTPUT);
}
