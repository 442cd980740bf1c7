// Making a CompilerMSL, and compiling with it.
#include "msl_state.hpp"

namespace SPIRV_CROSS_NAMESPACE {

CompilerMSL::CompilerMSL(std::vector<uint32_t> spirv) : CompilerGLSL(std::move(spirv)), state(new State) {
}

CompilerMSL::CompilerMSL(const uint32_t *words, size_t word_count) : CompilerGLSL(words, word_count), state(new State) {
}

CompilerMSL::CompilerMSL(const ParsedIR &parsed) : CompilerGLSL(parsed), state(new State) {
}

CompilerMSL::CompilerMSL(ParsedIR &&parsed) : CompilerGLSL(std::move(parsed)), state(new State) {
}

CompilerMSL::~CompilerMSL() = default;

void apply_constant(SmeltModule *module, const SPIRConstant &constant, const SPIRType &type) {
    uint64_t in_module;
    if (!smelt_module_constant(module, constant.self, &in_module))
        return;
    uint64_t wanted = type.basetype == SPIRType::Boolean ? constant.scalar() != 0
                      : type.width == 64                 ? constant.scalar_u64()
                                                         : constant.scalar() & ((uint64_t(1) << type.width) - 1);
    if (wanted != in_module)
        must(smelt_module_set_constant, module, constant.self, wanted);
    // Clients freeze a specialization constant by clearing its flag.
    if (!constant.specialization &&
        smelt_module_decoration(module, constant.self, SMELT_NONE, DecorationSpecId, nullptr))
        must(smelt_module_unset_decoration, module, constant.self, SMELT_NONE, DecorationSpecId);
}

// From MSL 3.2, the source can choose the math mode that is otherwise an option of Metal's compiler.
static std::string math_pragmas(uint32_t allowed) {
    const uint32_t relaxed = SMELT_FAST_MATH_NO_SIGNED_ZERO | SMELT_FAST_MATH_RECIPROCAL | SMELT_FAST_MATH_REASSOCIATE;
    const uint32_t fast = relaxed | SMELT_FAST_MATH_NO_NAN | SMELT_FAST_MATH_NO_INFINITY;
    std::string mode = (allowed & fast) == fast ? "fast" : (allowed & relaxed) == relaxed ? "relaxed" : "safe";
    std::string contraction = allowed & SMELT_FAST_MATH_CONTRACT ? "fast" : "off";
    return "#pragma METAL fp math_mode(" + mode + ")\n#pragma METAL fp contract(" + contraction + ")\n\n";
}

std::string CompilerMSL::compile() {
    state->result.reset();
    state->options.reset(must(smelt_options_create, nullptr));
    SmeltOptions *chosen = state->options.get();
    apply_options(chosen, options, msl_options);
    for (const auto &request : state->requests)
        must(request, chosen);
    for (const std::string &line : header_lines)
        must(smelt_options_add_header_line, chosen, line.c_str());
    for (const auto &masked : masked_output_locations)
        must(smelt_options_mask_output_location, chosen, masked.location, masked.component);
    for (uint32_t builtin : masked_output_builtins)
        must(smelt_options_mask_output_builtin, chosen, builtin);
    must(smelt_options_set_combined_sampler_suffix, chosen, state->sampler_suffix.c_str());

    const SmeltModule *module = edited_module();
    const SPIREntryPoint &entry_point = get_entry_point();
    if (entry_point.model == spv::ExecutionModelGeometry)
        SPIRV_CROSS_THROW("a geometry shader becomes several functions, which this API cannot describe; use smelt.h");
    must(smelt_options_set_entry_point, chosen, entry_point.name.c_str(), smelt_stage_of_model(entry_point.model));
    state->result.reset(must(smelt_compile, module, chosen));
    note_what_the_msl_uses();

    const SmeltResult *result = state->result.get();
    std::string msl(smelt_result_msl(result), smelt_result_msl_length(result));
    if (msl_options.use_fast_math_pragmas && msl_options.supports_msl_version(3, 2))
        msl.replace(0, msl.find("#include"), math_pragmas(smelt_result_info(result)->fast_math_mask));
    return msl;
}

// The base classes answer some questions about the MSL, from members that a back end fills in.
void CompilerMSL::note_what_the_msl_uses() {
    const SmeltResult *result = state->result.get();
    const SmeltShaderInfo *info = smelt_result_info(result);
    SPIREntryPoint &entry_point = get_entry_point();
    entry_point.name = info->entry_point;
    // This mode is all that Godot looks at to choose Metal's math mode.
    if (!info->fast_math)
        entry_point.flags.set(ExecutionModeSignedZeroInfNanPreserve);

    comparison_ids.clear();
    for (size_t i = 0; i < smelt_result_resource_count(result); i++)
        if (smelt_result_resource_at(result, i)->use & SMELT_USE_COMPARE)
            comparison_ids.insert(smelt_result_resource_at(result, i)->spirv_id);

    update_active_builtins();
    state->writes_point_size = active_output_builtins.get(BuiltInPointSize);
    // The translation may need more built-ins than the module, such as FragCoord to read an input attachment. For
    // tessellation control, these are the ones with which SPIRV-Cross's kernel finds its patch.
    if (info->stage == SMELT_STAGE_TESS_CONTROL && msl_options.multi_patch_workgroup) {
        active_input_builtins.set(BuiltInGlobalInvocationId);
    } else if (info->stage == SMELT_STAGE_TESS_CONTROL) {
        active_input_builtins.set(BuiltInInvocationId);
        active_input_builtins.set(BuiltInPrimitiveId);
    } else {
        for (size_t i = 0; i < smelt_result_input_count(result); i++)
            if (smelt_result_input_at(result, i)->builtin != SMELT_NONE)
                active_input_builtins.set(smelt_result_input_at(result, i)->builtin);
        for (size_t i = 0; i < smelt_result_output_count(result); i++)
            if (smelt_result_output_at(result, i)->builtin != SMELT_NONE)
                active_output_builtins.set(smelt_result_output_at(result, i)->builtin);
    }
}

} // namespace SPIRV_CROSS_NAMESPACE
