// Turns the options of CompilerGLSL and CompilerMSL into libsmelt's.
#include "msl_state.hpp"

#include <cstring>

namespace SPIRV_CROSS_NAMESPACE {

static uint32_t bits_of(float value) {
    uint32_t bits;
    std::memcpy(&bits, &value, sizeof bits);
    return bits;
}

static void set_option(SmeltOptions *options, SmeltOption option, uint32_t value, const char *spelling) {
    if (!smelt_options_set(options, option, value))
        SPIRV_CROSS_THROW(std::string("the option ") + spelling + " cannot be " + std::to_string(value));
}

void apply_options(SmeltOptions *options, const CompilerGLSL::Options &common, const CompilerMSL::Options &metal) {
#define SET(NAME, value) set_option(options, SMELT_OPTION_##NAME, static_cast<uint32_t>(value), #value)
    SET(PLACE_LIKE_SPIRV_CROSS, true);

    SET(FIXUP_DEPTH_CONVENTION, common.vertex.fixup_clipspace);
    SET(FLIP_VERTEX_Y, common.vertex.flip_vert_y);
    SET(FORCE_TEMPORARY, common.force_temporary);
    SET(FLATTEN_MULTIDIMENSIONAL_ARRAYS, common.flatten_multidimensional_arrays);
    SET(EMIT_LINE_DIRECTIVES, common.emit_line_directives);
    SET(ENABLE_STORAGE_IMAGE_QUALIFIER_DEDUCTION, common.enable_storage_image_qualifier_deduction);
    SET(FORCE_ZERO_INITIALIZED_VARIABLES, common.force_zero_initialized_variables);
    SET(RELAX_NAN_CHECKS, common.relax_nan_checks);

    SET(IOS, metal.is_ios());
    SET(DEFAULT_POINT_SIZE, bits_of(metal.default_point_size));
    SET(MSL_VERSION, metal.msl_version);
    SET(TEXEL_BUFFER_TEXTURE_WIDTH, metal.texel_buffer_texture_width);
    SET(R32UI_LINEAR_TEXTURE_ALIGNMENT, metal.r32ui_linear_texture_alignment);
    SET(R32UI_ALIGNMENT_CONSTANT_ID, metal.r32ui_alignment_constant_id);
    SET(SWIZZLE_BUFFER_INDEX, metal.swizzle_buffer_index);
    SET(INDIRECT_PARAMS_BUFFER_INDEX, metal.indirect_params_buffer_index);
    SET(SHADER_OUTPUT_BUFFER_INDEX, metal.shader_output_buffer_index);
    SET(SHADER_PATCH_OUTPUT_BUFFER_INDEX, metal.shader_patch_output_buffer_index);
    SET(SHADER_TESS_FACTOR_OUTPUT_BUFFER_INDEX, metal.shader_tess_factor_buffer_index);
    SET(BUFFER_SIZE_BUFFER_INDEX, metal.buffer_size_buffer_index);
    SET(VIEW_MASK_BUFFER_INDEX, metal.view_mask_buffer_index);
    SET(DYNAMIC_OFFSETS_BUFFER_INDEX, metal.dynamic_offsets_buffer_index);
    SET(SHADER_INPUT_BUFFER_INDEX, metal.shader_input_buffer_index);
    SET(SHADER_INDEX_BUFFER_INDEX, metal.shader_index_buffer_index);
    SET(SHADER_PATCH_INPUT_BUFFER_INDEX, metal.shader_patch_input_buffer_index);
    SET(DRAW_ID_BUFFER_INDEX, metal.draw_id_buffer_index);
    SET(REVERSED_DEPTH_VIEWPORT_BUFFER_INDEX, metal.reversed_depth_viewport_buffer_index);
    SET(SHADER_INPUT_WORKGROUP_INDEX, metal.shader_input_wg_index);
    SET(DEVICE_INDEX, metal.device_index);
    SET(ENABLE_FRAG_OUTPUT_MASK, metal.enable_frag_output_mask);
    SET(ADDITIONAL_FIXED_SAMPLE_MASK, metal.additional_fixed_sample_mask);
    SET(ENABLE_POINT_SIZE_BUILTIN, metal.enable_point_size_builtin);
    SET(ENABLE_POINT_SIZE_DEFAULT, metal.enable_point_size_default);
    SET(ENABLE_FRAG_DEPTH_BUILTIN, metal.enable_frag_depth_builtin);
    SET(ENABLE_FRAG_STENCIL_REF_BUILTIN, metal.enable_frag_stencil_ref_builtin);
    SET(DISABLE_RASTERIZATION, metal.disable_rasterization);
    SET(CAPTURE_OUTPUT_TO_BUFFER, metal.capture_output_to_buffer);
    SET(SWIZZLE_TEXTURE_SAMPLES, metal.swizzle_texture_samples);
    SET(TESS_DOMAIN_ORIGIN_LOWER_LEFT, metal.tess_domain_origin_lower_left);
    SET(MULTIVIEW, metal.multiview);
    SET(MULTIVIEW_LAYERED_RENDERING, metal.multiview_layered_rendering);
    SET(VIEW_INDEX_FROM_DEVICE_INDEX, metal.view_index_from_device_index);
    SET(DISPATCH_BASE, metal.dispatch_base);
    SET(TEXTURE_1D_AS_2D, metal.texture_1D_as_2D);
    SET(EMULATE_REVERSED_DEPTH_VIEWPORT, metal.emulate_reversed_depth_viewport);
    SET(ARGUMENT_BUFFERS, metal.argument_buffers);
    SET(ARGUMENT_BUFFERS_TIER, metal.argument_buffers_tier);
    SET(RUNTIME_ARRAY_RICH_DESCRIPTOR, metal.runtime_array_rich_descriptor);
    SET(ENABLE_BASE_INDEX_ZERO, metal.enable_base_index_zero);
    SET(PAD_FRAGMENT_OUTPUT_COMPONENTS, metal.pad_fragment_output_components);
    SET(IOS_SUPPORT_BASE_VERTEX_INSTANCE, metal.ios_support_base_vertex_instance);
    SET(FRAMEBUFFER_FETCH_SUBPASS, metal.use_framebuffer_fetch_subpasses);
    SET(INVARIANT_FP_MATH, metal.invariant_float_math);
    SET(EMULATE_CUBEMAP_ARRAY, metal.emulate_cube_array);
    SET(ENABLE_DECORATION_BINDING, metal.enable_decoration_binding);
    SET(TEXTURE_BUFFER_NATIVE, metal.texture_buffer_native);
    SET(FORCE_ACTIVE_ARGUMENT_BUFFER_RESOURCES, metal.force_active_argument_buffer_resources);
    SET(PAD_ARGUMENT_BUFFER_RESOURCES, metal.pad_argument_buffer_resources);
    SET(FORCE_NATIVE_ARRAYS, metal.force_native_arrays);
    SET(ENABLE_CLIP_DISTANCE_USER_VARYING, metal.enable_clip_distance_user_varying);
    SET(MULTI_PATCH_WORKGROUP, metal.multi_patch_workgroup);
    SET(RAW_BUFFER_TESE_INPUT, metal.raw_buffer_tese_input);
    SET(VERTEX_FOR_TESSELLATION, metal.vertex_for_tessellation);
    SET(ARRAYED_SUBPASS_INPUT, metal.arrayed_subpass_input);
    SET(IOS_USE_SIMDGROUP_FUNCTIONS, metal.ios_use_simdgroup_functions);
    SET(EMULATE_SUBGROUPS, metal.emulate_subgroups);
    SET(FIXED_SUBGROUP_SIZE, metal.fixed_subgroup_size);
    SET(VERTEX_INDEX_TYPE, metal.vertex_index_type);
    SET(FORCE_SAMPLE_RATE_SHADING, metal.force_sample_rate_shading);
    SET(MANUAL_HELPER_INVOCATION_UPDATES, metal.manual_helper_invocation_updates);
    SET(CHECK_DISCARDED_FRAG_STORES, metal.check_discarded_frag_stores);
    SET(SAMPLE_DREF_LOD_ARRAY_AS_GRAD, metal.sample_dref_lod_array_as_grad);
    SET(READWRITE_TEXTURE_FENCES, metal.readwrite_texture_fences);
    SET(REPLACE_RECURSIVE_INPUTS, metal.replace_recursive_inputs);
    SET(AGX_MANUAL_CUBE_GRAD_FIXUP, metal.agx_manual_cube_grad_fixup);
    SET(FORCE_FRAGMENT_WITH_SIDE_EFFECTS_EXECUTION, metal.force_fragment_with_side_effects_execution);
    SET(INPUT_ATTACHMENT_IS_DS_ATTACHMENT, metal.input_attachment_is_ds_attachment);
    SET(AUTO_DISABLE_RASTERIZATION, metal.auto_disable_rasterization);
#undef SET
}

} // namespace SPIRV_CROSS_NAMESPACE
