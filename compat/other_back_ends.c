// The functions that only SPIRV-Cross's GLSL and HLSL back ends use. They exist so that programs with several back
// ends link and load.
#include "compat.h"

#include <string.h>

static spvc_result refuse(spvc_compiler compiler, const char *function) {
    return compat_fail(
        compiler->context, SPVC_ERROR_INVALID_ARGUMENT,
        compat_format(compiler->context, "%s is for GLSL or HLSL output, and smelt writes only MSL", function));
}

// A client may ask this of every back end alike. As in SPIRV-Cross, the name is kept and does not reach the MSL.
spvc_result spvc_compiler_require_extension(spvc_compiler compiler, const char *ext) {
    if (compiler->backend == SPVC_BACKEND_NONE)
        return compat_fail(compiler->context, SPVC_ERROR_INVALID_ARGUMENT, "SPVC_BACKEND_NONE only reflects");
    RequiredExtension **place = &compiler->required_extensions;
    while (*place && strcmp((*place)->name, ext) != 0)
        place = &(*place)->next;
    if (!*place)
        *place = compat_allocate(compiler->context, 1, sizeof **place);
    if (!*place)
        return SPVC_ERROR_OUT_OF_MEMORY;
    (*place)->name = compat_format(compiler->context, "%s", ext);
    return SPVC_SUCCESS;
}

size_t spvc_compiler_get_num_required_extensions(spvc_compiler compiler) {
    size_t count = 0;
    for (const RequiredExtension *extension = compiler->required_extensions; extension; extension = extension->next)
        count++;
    return count;
}

const char *spvc_compiler_get_required_extension(spvc_compiler compiler, size_t index) {
    const RequiredExtension *extension = compiler->required_extensions;
    for (; extension && index; index--)
        extension = extension->next;
    return extension ? extension->name : NULL;
}

spvc_result spvc_compiler_flatten_buffer_block(spvc_compiler compiler, spvc_variable_id id) {
    return refuse(compiler, __func__);
}

spvc_result spvc_compiler_build_dummy_sampler_for_combined_images(spvc_compiler compiler, spvc_variable_id *id) {
    *id = 0;
    return refuse(compiler, __func__);
}

spvc_result spvc_compiler_build_combined_image_samplers(spvc_compiler compiler) {
    return refuse(compiler, __func__);
}

spvc_result spvc_compiler_get_combined_image_samplers(spvc_compiler compiler,
                                                      const spvc_combined_image_sampler **samplers,
                                                      size_t *num_samplers) {
    *samplers = NULL;
    *num_samplers = 0;
    return SPVC_SUCCESS;
}

void spvc_hlsl_resource_binding_init(spvc_hlsl_resource_binding *binding) {
    *binding = (spvc_hlsl_resource_binding){.stage = SpvExecutionModelMax};
}

spvc_result spvc_compiler_hlsl_set_root_constants_layout(spvc_compiler compiler,
                                                         const spvc_hlsl_root_constants *constant_info, size_t count) {
    return refuse(compiler, __func__);
}

spvc_result spvc_compiler_hlsl_add_vertex_attribute_remap(spvc_compiler compiler,
                                                          const spvc_hlsl_vertex_attribute_remap *remap,
                                                          size_t remaps) {
    return refuse(compiler, __func__);
}

spvc_variable_id spvc_compiler_hlsl_remap_num_workgroups_builtin(spvc_compiler compiler) {
    refuse(compiler, __func__);
    return 0;
}

spvc_result spvc_compiler_hlsl_set_resource_binding_flags(spvc_compiler compiler, spvc_hlsl_binding_flags flags) {
    return refuse(compiler, __func__);
}

spvc_result spvc_compiler_hlsl_add_resource_binding(spvc_compiler compiler, const spvc_hlsl_resource_binding *binding) {
    return refuse(compiler, __func__);
}

spvc_bool spvc_compiler_hlsl_is_resource_used(spvc_compiler compiler, SpvExecutionModel model, unsigned set,
                                              unsigned binding) {
    refuse(compiler, __func__);
    return SPVC_FALSE;
}
