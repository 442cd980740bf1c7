// A client of CompilerMSL, built on both of its forms. test_cpp.py runs it in a folder with the SPIR-V of shaders/, and
// then checks and runs the MSL that it leaves there.
#include "spirv_msl.hpp"

#include "words.hpp"

#include <iostream>

using namespace SPIRV_CROSS_NAMESPACE;

static int failures;
#define CHECK(condition) \
    (void)((condition) || (std::cerr << __FILE__ ":" << __LINE__ << ": " #condition "\n", failures++))

static_assert(sizeof(CompilerMSL::Options) == 156 && sizeof(MSLConstexprSampler) == 100, "MoltenVK checks the sizes");
static_assert(std::is_trivially_copyable<CompilerMSL::Options>::value, "MoltenVK compares options as bytes");

static bool has(const std::string &text, const std::string &part) {
    return text.find(part) != std::string::npos;
}

static std::string compile_to(const char *path, CompilerMSL &compiler) {
    std::string msl = compiler.compile();
    std::ofstream(path) << msl;
    return msl;
}

static CompilerMSL::Options version(uint32_t major, uint32_t minor) {
    CompilerMSL::Options options;
    options.set_msl_version(major, minor);
    return options;
}

static void map(CompilerMSL &compiler, uint32_t set, uint32_t binding, SPIRType::BaseType type, uint32_t slot) {
    MSLResourceBinding mapping;
    mapping.stage = compiler.get_execution_model();
    mapping.basetype = type;
    mapping.desc_set = set;
    mapping.binding = binding;
    mapping.count = 1;
    mapping.msl_buffer = mapping.msl_texture = slot;
    mapping.msl_sampler = slot + 1;
    compiler.add_msl_resource_binding(mapping);
}

static void mappings_give_slots_and_are_reported() {
    CompilerMSL compiler(read_words("lit.frag.spv"));
    ShaderResources resources = compiler.get_shader_resources();
    map(compiler, 0, 1, SPIRType::SampledImage, 4);
    map(compiler, 1, 0, SPIRType::SampledImage, 6);
    map(compiler, 1, 3, SPIRType::SampledImage, 8);
    map(compiler, kPushConstDescSet, kPushConstBinding, SPIRType::Void, 9);
    MSLConstexprSampler sampler;
    sampler.compare_enable = true;
    sampler.compare_func = MSL_SAMPLER_COMPARE_FUNC_GREATER;
    compiler.remap_constexpr_sampler_by_binding(1, 0, sampler);
    CHECK(!compiler.is_msl_resource_binding_used(spv::ExecutionModelFragment, 0, 1));

    std::string msl = compile_to("mapped.metal", compiler);
    CHECK(has(msl, "albedo [[texture(4)]]") && has(msl, "albedoSmplr [[sampler(5)]]") &&
          has(msl, "push [[buffer(9)]]"));
    CHECK(has(msl, "compare_func::greater") && !has(msl, "[[sampler(7)]]"));
    CHECK(compiler.is_msl_resource_binding_used(spv::ExecutionModelFragment, 0, 1));
    CHECK(!compiler.is_msl_resource_binding_used(spv::ExecutionModelFragment, 1, 3));
    CHECK(!compiler.is_msl_resource_binding_used(spv::ExecutionModelVertex, 0, 1));
    CHECK(compiler.get_automatic_msl_resource_binding(resources.uniform_buffers[0].id) == 0);
    CHECK(compiler.get_automatic_msl_resource_binding(resources.stage_inputs[0].id) == UINT32_MAX);
    CHECK(compiler.is_msl_shader_input_used(0) && !compiler.is_msl_shader_input_used(2));
    for (const Resource &image : resources.sampled_images)
        CHECK(compiler.variable_is_depth_or_compare(image.id) == (image.name == "shadows"));
    CHECK(compiler.get_fp_fast_math_flags(true) == UINT32_MAX);
    CHECK(compiler.compile() == msl);
}

static void padding_follows_the_base_types() {
    CompilerMSL compiler(read_words("lit.frag.spv"));
    CompilerMSL::Options options = version(2, 3);
    options.argument_buffers = options.pad_argument_buffer_resources = true;
    compiler.set_msl_options(options);
    compiler.add_discrete_descriptor_set(1);
    map(compiler, 0, 0, SPIRType::Void, 0);
    map(compiler, 0, 7, SPIRType::Image, 1);
    map(compiler, 0, 1, SPIRType::SampledImage, 2);
    std::string msl = compile_to("padded.metal", compiler);
    size_t padding = msl.find("[[id(1)]]"), line = msl.rfind('\n', padding);
    CHECK(padding != std::string::npos && has(msl.substr(line, padding - line), "texture2d"));
}

static void edits_reach_the_msl() {
    CompilerMSL compiler(read_words("points.vert.spv"));
    ShaderResources resources = compiler.get_shader_resources();
    CompilerMSL::Options options = version(2, 1);
    options.enable_decoration_binding = true;
    compiler.set_msl_options(options);
    compiler.set_decoration(resources.uniform_buffers[0].id, spv::DecorationBinding, 5);
    compiler.set_decoration(resources.stage_outputs[0].id, spv::DecorationLocation, 3);
    compiler.set_member_name(resources.uniform_buffers[0].base_type_id, 0, "to_clip");
    compiler.rename_entry_point("main", "draw", spv::ExecutionModelVertex);
    compiler.add_header_line("// from the client");
    CompilerGLSL::Options common = compiler.get_common_options();
    common.vertex.flip_vert_y = true;
    compiler.set_common_options(common);

    std::string msl = compile_to("edited.metal", compiler);
    CHECK(has(msl, "[[buffer(5)]]") && has(msl, "uv [[user(locn3)]]") && has(msl, "uniforms.to_clip"));
    CHECK(has(msl, " draw(") && has(msl, "// from the client") && has(msl, ".y = -"));
    CHECK(compiler.is_position_invariant() && !compiler.get_is_rasterization_disabled());
}

static void a_vertex_kernel_takes_the_next_stages_inputs() {
    CompilerMSL compiler(read_words("points.vert.spv"));
    MSLShaderInterfaceVariable wider, system_value;
    wider.vecsize = 4;
    system_value.builtin = spv::BuiltInInvocationId;
    compiler.add_msl_shader_output(wider);
    compiler.add_msl_shader_output(system_value);
    CHECK(has(compiler.compile(), "float2 uv") && !compiler.needs_output_buffer());

    CompilerMSL::Options options = version(2, 1);
    options.vertex_for_tessellation = options.capture_output_to_buffer = true;
    compiler.set_msl_options(options);
    CHECK(has(compile_to("kernel.metal", compiler), "float4 uv"));
    CHECK(compiler.needs_output_buffer() && compiler.get_is_rasterization_disabled());
}

static void constants_and_the_math_mode() {
    CompilerMSL compiler(read_words("scale.comp.spv"));
    for (const SpecializationConstant &constant : compiler.get_specialization_constants())
        if (constant.constant_id == 1)
            compiler.get_constant(constant.id).m.c[0].r[0].f32 = 7;
    CompilerMSL::Options options = version(3, 2);
    options.use_fast_math_pragmas = true;
    compiler.set_msl_options(options);

    CHECK(has(compile_to("scale.metal", compiler), "math_mode(relaxed)"));
    CHECK(compiler.specialization_constant_is_macro(2) && !compiler.specialization_constant_is_macro(1));
    CHECK(compiler.needs_buffer_size_buffer());
    CHECK(~compiler.get_fp_fast_math_flags(true) == (spv::FPFastMathModeNotNaNMask | spv::FPFastMathModeNotInfMask));
    const SPIREntryPoint &entry_point = compiler.get_entry_point("main", spv::ExecutionModelGLCompute);
    CHECK(entry_point.flags.get(spv::ExecutionModeSignedZeroInfNanPreserve));
}

#ifndef SPIRV_CROSS_EXCEPTIONS_TO_ASSERTIONS
template <typename Action> static std::string error_of(const Action &action) {
    try {
        action();
    } catch (const CompilerError &error) {
        return error.what();
    }
    return "";
}

static void a_failed_compilation_can_still_be_asked() {
    CompilerMSL compiler(read_words("lit.frag.spv"));
    map(compiler, 0, 1, SPIRType::SampledImage, 4);
    compiler.compile();
    map(compiler, 1, 0, SPIRType::SampledImage, 4);
    CHECK(has(error_of([&] { compiler.compile(); }), "albedo"));
    CHECK(!compiler.is_msl_resource_binding_used(spv::ExecutionModelFragment, 0, 1));
    CHECK(!compiler.is_msl_shader_input_used(0) && !compiler.needs_swizzle_buffer() && !compiler.get_smelt_result());

    compiler.set_msl_options(version(0, 5));
    CHECK(has(error_of([&] { compiler.compile(); }), "msl_version cannot be 500"));
    CHECK(!error_of([] { CompilerMSL(std::vector<uint32_t>(8, 1)).compile(); }).empty());
}
#endif

// ---- Four clients change the text, and so rely on its form.

// Filament replaces each argument buffer's struct, up to the first brace, with one that it writes from the module.
static void patch_like_filament() {
    CompilerMSL compiler(read_words("lit.frag.spv"));
    CompilerMSL::Options options = version(2, 0);
    options.argument_buffers = true;
    compiler.set_msl_options(options);
    std::string msl = compiler.compile();
    size_t start = msl.find("struct spvDescriptorSetBuffer0");
    CHECK(start != std::string::npos);
    msl.replace(start, msl.find('}', start) - start,
                "struct spvDescriptorSetBuffer0 {\n"
                "constant Light* light [[id(0)]];\n"
                "texture2d<float> albedo [[id(1)]];\n"
                "sampler albedoSmplr [[id(2)]];\n");
    std::ofstream("filament.metal") << msl;
}

// Dolphin puts a pragma before this exact text.
static void patch_like_dolphin() {
    CompilerMSL compiler(read_words("lit.frag.spv"));
    std::string msl = compiler.compile();
    size_t loop = msl.find("for (uint chan = 0u; chan < 2u; chan++)");
    CHECK(loop != std::string::npos);
    std::ofstream("dolphin.metal") << msl.insert(loop, "_Pragma(\"unroll\") ");
}

// bgfx finds its uniforms and outputs by name, and adds the point size unless the attribute is there.
static void patch_like_bgfx() {
    CompilerMSL compiler(read_words("points.vert.spv"));
    compiler.rename_entry_point("main", "xlatMtlMain", spv::ExecutionModelVertex);
    compiler.set_name(compiler.get_shader_resources().uniform_buffers[0].id, "_mtl_u");
    std::string msl = compile_to("bgfx.metal", compiler);
    CHECK(compiler.get_writes_to_point_size() && has(msl, "[[point_size]]"));
    CHECK(has(msl, "struct xlatMtlMain_out") && has(msl, "_mtl_u [[buffer(0)]]"));
}

// sokol-shdc looks the function up under the module's name plus a zero.
static void patch_like_sokol() {
    CompilerMSL compiler(read_words("points.vert.spv"));
    CHECK(has(compiler.compile(), " main0("));
    CHECK(compiler.get_entry_point("main", spv::ExecutionModelVertex).name == "main0");
    CHECK(compiler.get_entry_points_and_stages().front().name == "main");
}

int main() {
    mappings_give_slots_and_are_reported();
    padding_follows_the_base_types();
    edits_reach_the_msl();
    a_vertex_kernel_takes_the_next_stages_inputs();
    constants_and_the_math_mode();
#ifndef SPIRV_CROSS_EXCEPTIONS_TO_ASSERTIONS
    a_failed_compilation_can_still_be_asked();
#endif
    patch_like_filament();
    patch_like_dolphin();
    patch_like_bgfx();
    patch_like_sokol();
#ifdef HAS_GLSL
    std::ofstream("points.glsl") << CompilerGLSL(read_words("points.vert.spv")).compile();
#endif
    return failures != 0;
}
