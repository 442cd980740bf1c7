// Requests about stage inputs and outputs in the MSL, and what became of them.
#include "compat.h"

void spvc_msl_vertex_attribute_init(spvc_msl_vertex_attribute *attr) {
    *attr = (spvc_msl_vertex_attribute){.builtin = SpvBuiltInMax};
}

void spvc_msl_shader_interface_var_init(spvc_msl_shader_interface_var *var) {
    *var = (spvc_msl_shader_interface_var){.builtin = SpvBuiltInMax};
}

void spvc_msl_shader_input_init(spvc_msl_shader_input *input) {
    spvc_msl_shader_interface_var_init(input);
}

void spvc_msl_shader_interface_var_init_2(spvc_msl_shader_interface_var_2 *var) {
    *var = (spvc_msl_shader_interface_var_2){.builtin = SpvBuiltInMax};
}

// Both libraries number formats and rates alike.
static SmeltStageRequest convert_variable(const spvc_msl_shader_interface_var_2 *variable) {
    return (SmeltStageRequest){.size = sizeof(SmeltStageRequest),
                               .location = variable->location,
                               .components = variable->vecsize,
                               .format = (SmeltStageFormat)variable->format,
                               .rate = (SmeltRate)variable->rate,
                               .is_builtin = variable->builtin != SpvBuiltInMax,
                               .builtin = variable->builtin};
}

static bool has_input_at(spvc_compiler compiler, unsigned location) {
    const SmeltReflection *reflection = compat_reflection(compiler);
    const SmeltVariable *variable;
    for (size_t i = 0; reflection && (variable = smelt_reflection_variable_at(reflection, i)) != NULL; i++)
        if (variable->kind == SMELT_VARIABLE_INPUT && variable->in_interface && variable->location == location)
            return true;
    return false;
}

// SPIRV-Cross applies a request for a built-in to the input at its location too. Clients that zero the struct rely on
// that, because 0 is the built-in Position. In tessellation, a request for an empty location would add padding there.
static bool applies_to_location_too(spvc_compiler compiler, const SmeltStageRequest *request) {
    SmeltStage stage = compat_entry_point(compiler)->stage;
    bool would_pad = (stage == SMELT_STAGE_TESS_CONTROL || stage == SMELT_STAGE_TESS_EVALUATION) &&
                     !has_input_at(compiler, request->location);
    return request->is_builtin && request->components <= 4 && !would_pad;
}

spvc_result spvc_compiler_msl_add_shader_input_2(spvc_compiler compiler, const spvc_msl_shader_interface_var_2 *input) {
    SmeltStageRequest request = convert_variable(input);
    spvc_result result =
        COMPAT_MSL_CALL(compiler, smelt_options_add_stage_input(compiler->options, &request, &compiler->error));
    if (result != SPVC_SUCCESS || !applies_to_location_too(compiler, &request))
        return result;
    request.is_builtin = false;
    return COMPAT_MSL_CALL(compiler, smelt_options_add_stage_input(compiler->options, &request, &compiler->error));
}

spvc_result spvc_compiler_msl_add_shader_output_2(spvc_compiler compiler,
                                                  const spvc_msl_shader_interface_var_2 *output) {
    SmeltStageRequest request = convert_variable(output);
    return COMPAT_MSL_CALL(compiler, smelt_options_add_stage_output(compiler->options, &request, &compiler->error));
}

static spvc_msl_shader_interface_var_2 per_vertex(const spvc_msl_shader_interface_var *variable) {
    return (spvc_msl_shader_interface_var_2){variable->location, variable->format, variable->builtin, variable->vecsize,
                                             SPVC_MSL_SHADER_VARIABLE_RATE_PER_VERTEX};
}

spvc_result spvc_compiler_msl_add_shader_input(spvc_compiler compiler, const spvc_msl_shader_interface_var *input) {
    spvc_msl_shader_interface_var_2 variable = per_vertex(input);
    return spvc_compiler_msl_add_shader_input_2(compiler, &variable);
}

spvc_result spvc_compiler_msl_add_shader_output(spvc_compiler compiler, const spvc_msl_shader_interface_var *output) {
    spvc_msl_shader_interface_var_2 variable = per_vertex(output);
    return spvc_compiler_msl_add_shader_output_2(compiler, &variable);
}

spvc_result spvc_compiler_msl_add_vertex_attribute(spvc_compiler compiler, const spvc_msl_vertex_attribute *attrs) {
    spvc_msl_shader_interface_var variable = {attrs->location, attrs->format, attrs->builtin, 0};
    return spvc_compiler_msl_add_shader_input(compiler, &variable);
}

spvc_result spvc_compiler_msl_set_fragment_output_components(spvc_compiler compiler, unsigned location,
                                                             unsigned components) {
    // Clients describe every attachment that their API allows, and no shader for Metal can write the later ones.
    enum { METAL_COLOR_ATTACHMENTS = 8 };
    return COMPAT_MSL_CALL(
        compiler, location >= METAL_COLOR_ATTACHMENTS ||
                      smelt_options_set_color_components(compiler->options, location, components, &compiler->error));
}

spvc_result spvc_compiler_mask_stage_output_by_location(spvc_compiler compiler, unsigned location, unsigned component) {
    return COMPAT_MSL_CALL(
        compiler, smelt_options_mask_output_location(compiler->options, location, component, &compiler->error));
}

spvc_result spvc_compiler_mask_stage_output_by_builtin(spvc_compiler compiler, SpvBuiltIn builtin) {
    return COMPAT_MSL_CALL(compiler, smelt_options_mask_output_builtin(compiler->options, builtin, &compiler->error));
}

spvc_bool spvc_compiler_msl_is_shader_input_used(spvc_compiler compiler, unsigned location) {
    return compat_is_msl(compiler) && answer_location_is_used(compiler->result, smelt_result_input_at, location);
}

spvc_bool spvc_compiler_msl_is_vertex_attribute_used(spvc_compiler compiler, unsigned location) {
    return spvc_compiler_msl_is_shader_input_used(compiler, location);
}

spvc_bool spvc_compiler_msl_is_shader_output_used(spvc_compiler compiler, unsigned location) {
    return compat_is_msl(compiler) && answer_location_is_used(compiler->result, smelt_result_output_at, location);
}

spvc_bool spvc_compiler_msl_is_rasterization_disabled(spvc_compiler compiler) {
    return compat_is_msl(compiler) && answer_rasterization_is_disabled(compiler->result);
}

spvc_bool spvc_compiler_msl_needs_input_threadgroup_mem(spvc_compiler compiler) {
    return compat_is_msl(compiler) && answer_needs_threadgroup_inputs(compiler->result);
}
