// Short sequences of calls to SPIRV-Cross's C API. Each expects what SPIRV-Cross 0.68 answers, unless it says
// otherwise.
#include "check.h"
#include "spirv_cross_c.h"

#define OK(call) check_that((call) == SPVC_SUCCESS, spvc_context_get_last_error_string(context), #call, __LINE__)
#define SET(NAME, value) OK(spvc_compiler_options_set_uint(options, SPVC_COMPILER_OPTION_MSL_##NAME, value))

static spvc_context context;
static spvc_compiler compiler;
static spvc_compiler_options options;

static void start_with(const char *shader, spvc_backend backend) {
    size_t count;
    uint32_t *words = test_words(shader, &count);
    spvc_parsed_ir module;
    OK(spvc_context_parse_spirv(context, words, count, &module));
    free(words);
    OK(spvc_context_create_compiler(context, backend, module, SPVC_CAPTURE_MODE_COPY, &compiler));
    OK(spvc_compiler_create_compiler_options(compiler, &options));
}

static void start(void) {
    start_with("api/modules/three_sets.frag", SPVC_BACKEND_MSL);
}

static void start_with_argument_buffers(void) {
    start();
    SET(VERSION, 20000);
    SET(ARGUMENT_BUFFERS, 1);
}

static SpvId id(const char *name) {
    SpvId found = 1, bound = spvc_compiler_get_current_id_bound(compiler);
    while (found < bound && strcmp(spvc_compiler_get_name(compiler, found), name) != 0)
        found++;
    check_that(found < bound, name, __FILE__, __LINE__);
    return found;
}

static void map(unsigned set, unsigned binding, unsigned slot) {
    spvc_msl_resource_binding mapping = {SpvExecutionModelFragment, set, binding, slot, slot, slot};
    OK(spvc_compiler_msl_add_resource_binding(compiler, &mapping));
}

static void rebind(const char *name, unsigned binding) {
    spvc_compiler_set_decoration(compiler, id(name), SpvDecorationBinding, binding);
}

static const char *compile(void) {
    const char *text;
    OK(spvc_compiler_install_compiler_options(compiler, options));
    OK(spvc_compiler_compile(compiler, &text));
    return text;
}

// Compiles, and finds each of the slots, which are written as in "ua=buffer(0) picture=texture(1)".
#define CHECK_SLOTS(slots) check_slots(compile(), slots, __LINE__)

static void check_slots(const char *msl, const char *slots, int line) {
    char name[32], slot[32], parameter[80];
    for (int length; sscanf(slots, " %31[^=]=%31s%n", name, slot, &length) == 2; slots += length) {
        snprintf(parameter, sizeof parameter, " %s [[%s]]", name, slot);
        check_has(msl, parameter, __FILE__, line);
    }
}

static spvc_bool is_used(unsigned set, unsigned binding) {
    return spvc_compiler_msl_is_resource_used(compiler, SpvExecutionModelFragment, set, binding);
}

static void unmapped_resources_take_the_next_slots(void) {
    start();
    map(1, 0, 5);
    map(2, 2, 3);
    CHECK_SLOTS("ua=buffer(0) ub=buffer(5) pc=buffer(1) picture=texture(0) filtering=sampler(0) gloom=texture(3) "
                "gloomSmplr=sampler(3) depths=texture(1) comparing=sampler(1)");

    start();
    spvc_compiler_unset_decoration(compiler, id("picture"), SpvDecorationBinding);
    spvc_compiler_unset_decoration(compiler, id("picture"), SpvDecorationDescriptorSet);
    CHECK_SLOTS("ua=buffer(0) ub=buffer(1) pc=buffer(2) picture=texture(0) gloom=texture(1) depths=texture(2)");

    start_with_argument_buffers();
    OK(spvc_compiler_msl_add_discrete_descriptor_set(compiler, 1));
    CHECK_SLOTS("spvDescriptorSet0=buffer(0) spvDescriptorSet2=buffer(2) ub=buffer(3) pc=buffer(4)");
}

static void buffers_follow_the_highest_argument_buffer(void) {
    start_with_argument_buffers();
    map(0, SPVC_MSL_ARGUMENT_BUFFER_BINDING, 9);
    CHECK_SLOTS("spvDescriptorSet0=buffer(9) spvDescriptorSet1=buffer(1) spvDescriptorSet2=buffer(2) pc=buffer(10)");
    CHECK(is_used(0, SPVC_MSL_ARGUMENT_BUFFER_BINDING));

    start_with_argument_buffers();
    map(0, SPVC_MSL_ARGUMENT_BUFFER_BINDING, 2);
    CHECK_SLOTS("spvDescriptorSet0=buffer(2) spvDescriptorSet1=buffer(1) spvDescriptorSet2=buffer(3) pc=buffer(4)");

    start_with_argument_buffers();
    map(2, SPVC_MSL_ARGUMENT_BUFFER_BINDING, 6);
    OK(spvc_compiler_msl_add_discrete_descriptor_set(compiler, 1));
    CHECK_SLOTS("spvDescriptorSet0=buffer(0) spvDescriptorSet2=buffer(6) ub=buffer(7) pc=buffer(8)");
}

static void decoration_binding_takes_push_constants_and_leaves_sentinels(void) {
    start();
    SET(ENABLE_DECORATION_BINDING, 1);
    rebind("ua", 3);
    rebind("ub", 0x80000000);
    rebind("pc", 7);
    CHECK_SLOTS("ua=buffer(3) ub=buffer(0) pc=buffer(7)");
}

static void header_lines_can_use_the_standard_library(void) {
    start();
    OK(spvc_compiler_add_header_line(compiler, "// mine"));
    const char *msl = compile(), *line = strstr(msl, "// mine");
    CHECK(line && line > strstr(msl, "#include <metal_stdlib>") && line < strstr(msl, "using namespace metal"));
}

static void push_constants_are_mapped_whatever_their_binding(void) {
    start();
    rebind("pc", 1);
    map(SPVC_MSL_PUSH_CONSTANT_DESC_SET, SPVC_MSL_PUSH_CONSTANT_BINDING, 6);
    map(0, 0, 0);
    map(1, 0, 2);
    CHECK_SLOTS("ua=buffer(0) ub=buffer(2) pc=buffer(6)");
    CHECK(is_used(SPVC_MSL_PUSH_CONSTANT_DESC_SET, SPVC_MSL_PUSH_CONSTANT_BINDING));
    CHECK(spvc_compiler_msl_get_automatic_resource_binding(compiler, id("pc")) == 6);
}

static void slots_from_decorations_are_not_reported(void) {
    start();
    SET(ENABLE_DECORATION_BINDING, 1);
    rebind("ub", 4);
    map(2, 0, 9);
    // SPIRV-Cross puts `pc` on buffer(0) beside `ua`, which Metal refuses.
    CHECK_SLOTS("ua=buffer(0) ub=buffer(4) pc=buffer(1) picture=texture(9) gloom=texture(2) gloomSmplr=sampler(2)");
    CHECK(spvc_compiler_msl_get_automatic_resource_binding(compiler, id("ub")) == ~0u);
    CHECK(spvc_compiler_msl_get_automatic_resource_binding_secondary(compiler, id("gloom")) == ~0u);
    CHECK(spvc_compiler_msl_get_automatic_resource_binding(compiler, id("picture")) == 9);
}

static void kinds_of_resources_can_share_a_binding(void) {
    static const char *const names[] = {"ua", "picture", "filtering"};
    start();
    SET(ENABLE_DECORATION_BINDING, 1);
    for (size_t i = 0; i < 3; i++) {
        spvc_compiler_set_decoration(compiler, id(names[i]), SpvDecorationDescriptorSet, 0);
        rebind(names[i], 1);
    }
    rebind("ub", 4);
    CHECK_SLOTS("ua=buffer(1) ub=buffer(4) pc=buffer(0) picture=texture(1) filtering=sampler(1)");
}

static void only_a_mapping_that_gave_a_slot_is_used(void) {
    spvc_msl_constexpr_sampler sampler;
    spvc_msl_constexpr_sampler_init(&sampler);
    for (int with_argument_buffers = 0; with_argument_buffers < 2; with_argument_buffers++) {
        with_argument_buffers ? start_with_argument_buffers() : start();
        map(2, 1, 7);
        map(2, 2, 8);
        map(2, 9, 9);
        for (unsigned binding = 1; binding <= 2; binding++)
            OK(spvc_compiler_msl_remap_constexpr_sampler_by_binding(compiler, 2, binding, &sampler));
        OK(spvc_compiler_msl_remap_constexpr_sampler(compiler, id("comparing"), &sampler));
        compile();
        CHECK(!is_used(2, 1) && !is_used(2, 4)); // constexpr samplers, mapped and not
        CHECK(is_used(2, 2));                    // the texture of a combined sampler still needs its slot
        CHECK(!is_used(2, 0) && !is_used(2, 9)); // a resource without a mapping, and the reverse
        CHECK(!is_used(2, SPVC_MSL_ARGUMENT_BUFFER_BINDING));
    }
}

static void requests_that_match_nothing_are_harmless(void) {
    start();
    spvc_msl_resource_binding only_a_buffer = {SpvExecutionModelFragment, 0, 0, 1, 0xdeadbeef, 0xdeadbeef};
    spvc_msl_shader_interface_var position = {~0u, SPVC_MSL_SHADER_VARIABLE_FORMAT_OTHER, SpvBuiltInPosition, 4};
    spvc_msl_shader_interface_var far = {40, SPVC_MSL_SHADER_VARIABLE_FORMAT_OTHER, SpvBuiltInMax, 4};
    OK(spvc_compiler_msl_add_resource_binding(compiler, &only_a_buffer));
    map(1, 0, 2);
    map(SPVC_MSL_PUSH_CONSTANT_DESC_SET, 0, 3);
    map(7, 7, 9999);
    OK(spvc_compiler_msl_add_shader_input(compiler, &position));
    OK(spvc_compiler_msl_add_shader_input(compiler, &far));
    OK(spvc_compiler_msl_add_discrete_descriptor_set(compiler, 40));
    OK(spvc_compiler_msl_set_argument_buffer_device_address_space(compiler, 40, SPVC_TRUE));
    OK(spvc_compiler_msl_set_fragment_output_components(compiler, 9, 4));
    OK(spvc_compiler_msl_set_fragment_output_components(compiler, 0, 0));
    OK(spvc_compiler_require_extension(compiler, "GL_x"));
    CHECK_SLOTS("ua=buffer(1) ub=buffer(2)");
    CHECK(!strstr(compile(), "GL_x"));
    OK(spvc_compiler_msl_set_combined_sampler_suffix(compiler, ""));
}

// A zeroed struct names the built-in Position.
static void a_zeroed_request_applies_to_its_location(void) {
    start();
    OK(spvc_compiler_msl_add_shader_input(compiler, &(spvc_msl_shader_interface_var){.vecsize = 4}));
    CHECK_HAS(compile(), "float4 uv");

    start_with("host/lit.vert", SPVC_BACKEND_MSL);
    for (unsigned location = 0; location < 2; location++)
        OK(spvc_compiler_msl_add_shader_input(compiler,
                                              &(spvc_msl_shader_interface_var){.location = location, .vecsize = 4}));
    const char *msl = compile();
    CHECK(strstr(msl, "float4 position") && strstr(msl, "float4 texCoord"));
}

static void edits_reach_the_msl(void) {
    start();
    spvc_compiler_set_name(compiler, id("ua"), "_mtl_u");
    spvc_compiler_set_name(compiler, id("ub"), "");
    spvc_compiler_set_name(compiler, id("picture"), "s_tex");
    OK(spvc_compiler_rename_entry_point(compiler, "main", "start", SpvExecutionModelFragment));
    spvc_constant_set_scalar_fp32(spvc_compiler_get_constant_handle(compiler, id("gain")), 0, 0, 7.25f);
    spvc_compiler_unset_decoration(compiler, id("gain"), SpvDecorationSpecId);
    spvc_compiler_set_decoration(compiler, id("uv"), SpvDecorationLocation, 6);
    spvc_compiler_set_decoration(compiler, id("uv"), SpvDecorationFlat, 0);
    spvc_compiler_set_execution_mode(compiler, SpvExecutionModeEarlyFragmentTests);
    CHECK_SLOTS("_mtl_u=buffer(0) s_tex=texture(0)");
    const char *msl = compile();
    CHECK(strstr(msl, "7.25") && !strstr(msl, "function_constant(4)") && strstr(msl, "SPIRV_CROSS_CONSTANT_ID_3"));
    CHECK(strstr(msl, "uv [[user(locn6), flat]]") && strstr(msl, "early_fragment_tests"));
    CHECK_HAS(spvc_compiler_get_cleansed_entry_point_name(compiler, "start", SpvExecutionModelFragment), "start");

    start();
    spvc_compiler_unset_decoration(compiler, id("uv"), SpvDecorationLocation);
    CHECK(!strstr(compile(), " uv [["));
}

static void edits_reach_later_queries(void) {
    start();
    spvc_type block = spvc_compiler_get_type_handle(compiler, id("A"));
    size_t size = 0;
    spvc_compiler_set_member_decoration(compiler, id("A"), 0, SpvDecorationOffset, 32);
    OK(spvc_compiler_get_declared_struct_size(compiler, block, &size));
    CHECK(size == 48);

    unsigned word = 0;
    rebind("ua", 9);
    rebind("pc", 9);
    CHECK(!spvc_compiler_get_binary_offset_for_decoration(compiler, id("pc"), SpvDecorationBinding, &word) && !word);
    CHECK(spvc_compiler_get_binary_offset_for_decoration(compiler, id("ua"), SpvDecorationBinding, &word) && word);
    spvc_compiler_set_name(compiler, id("ua"), "a.b__c");
    CHECK(id("a.b__c"));
}

static void what_is_absent_is_zero(void) {
    start();
    CHECK(!spvc_compiler_get_type_handle(compiler, id("ua")) && !spvc_compiler_get_constant_handle(compiler, id("ua")));
    CHECK(!spvc_compiler_get_cleansed_entry_point_name(compiler, "no", SpvExecutionModelFragment));
    CHECK(spvc_compiler_set_entry_point(compiler, "main", SpvExecutionModelVertex) == SPVC_ERROR_INVALID_ARGUMENT);
    CHECK(!spvc_compiler_get_decoration(compiler, id("ua"), SpvDecorationLocation));
    CHECK(!spvc_compiler_get_member_decoration(compiler, id("A"), 5, SpvDecorationOffset));

    const SpvId no_entry_point[] = {SpvMagicNumber, 0x10000, 0, 1, 0, 0x20011, 1, 0x3000e, 0, 1};
    spvc_parsed_ir module;
    CHECK(spvc_context_parse_spirv(context, no_entry_point, 10, &module) == SPVC_ERROR_INVALID_SPIRV);
}

static void structs_start_as_in_spirv_cross(void) {
    spvc_msl_vertex_attribute attribute;
    spvc_msl_sampler_ycbcr_conversion conversion;
    spvc_msl_constexpr_sampler sampler;
    spvc_msl_resource_binding_2 binding;
    spvc_msl_vertex_attribute_init(&attribute);
    spvc_msl_sampler_ycbcr_conversion_init(&conversion);
    spvc_msl_constexpr_sampler_init(&sampler);
    spvc_msl_resource_binding_init_2(&binding);
    CHECK(attribute.builtin == SpvBuiltInMax && !conversion.planes);
    CHECK(binding.stage == SpvExecutionModelMax && !binding.count);
    CHECK(sampler.r_address == SPVC_MSL_SAMPLER_ADDRESS_CLAMP_TO_EDGE && sampler.lod_clamp_max == 1000.0f);
    CHECK(sampler.max_anisotropy == 1 && !sampler.anisotropy_enable);
}

static void versions_beyond_the_known_ones_compile(void) {
    start();
    SET(VERSION, 10100);
    compile();
    SET(VERSION, 50000);
    compile();
    const spvc_entry_point *entry_points;
    size_t count;
    OK(spvc_compiler_get_entry_points(compiler, &entry_points, &count));
    CHECK(strcmp(entry_points->name, "main") == 0); // the MSL's name is main0
}

static void depth_follows_the_msl(void) {
    start();
    compile();
    CHECK(spvc_compiler_variable_is_depth_or_compare(compiler, id("depths")));
    CHECK(spvc_compiler_variable_is_depth_or_compare(compiler, id("comparing")));
    CHECK(!spvc_compiler_variable_is_depth_or_compare(compiler, id("picture")));

    start_with("api/modules/depth_flag_color_format.spvasm", SPVC_BACKEND_MSL);
    CHECK_HAS(compile(), "texture2d<float>");
    CHECK(!spvc_compiler_variable_is_depth_or_compare(compiler, id("image")));
}

static spvc_bool has_input(SpvBuiltIn builtin) {
    return spvc_compiler_has_active_builtin(compiler, builtin, SpvStorageClassInput);
}

static void compiling_activates_the_built_ins_that_it_adds(void) {
    start_with("api/modules/input_attachment.frag", SPVC_BACKEND_MSL);
    spvc_compiler_update_active_builtins(compiler);
    CHECK(!has_input(SpvBuiltInFragCoord));
    compile();
    CHECK(has_input(SpvBuiltInFragCoord) && !has_input(SpvBuiltInSampleId));
    CHECK(!spvc_compiler_has_active_builtin(compiler, SpvBuiltInFragCoord, SpvStorageClassOutput));

    // SPIRV-Cross refuses this shader, and answers so for those that it takes.
    start_with("host/patch.tesc", SPVC_BACKEND_MSL);
    spvc_compiler_set_execution_mode(compiler, SpvExecutionModeTriangles);
    compile();
    CHECK(has_input(SpvBuiltInPrimitiveId) && !has_input(SpvBuiltInGlobalInvocationId));
    SET(MULTI_PATCH_WORKGROUP, 1);
    compile();
    CHECK(has_input(SpvBuiltInGlobalInvocationId) && !has_input(SpvBuiltInWorkgroupId));
}

static void unusual_types_have_names_and_numbers(void) {
    start_with("api/modules/unusual_types.comp", SPVC_BACKEND_JSON);
    static const char *const parts[] = {
        "\"bfloat16_t\"",
        "\"bf16vec4\"",
        "\"floate4m3_t\"",
        "\"fe5m2vec2\"",
        "\"coopmat<float, gl_ScopeSubgroup, 8u, 8u, gl_MatrixUseAccumulator>\"",
        "\"coopvecNV<float, 4u>\"",
        "\"tensors\" : [\n        {\n            \"type\" : \"tensorARM<float, 2u>\",\n            \"name\" : \"grid\"",
    };
    const char *json = compile();
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        CHECK_HAS(json, parts[i]);

    const unsigned basetypes[] = {SPVC_BASETYPE_UINT32, 27, 28, 26, 26};
    spvc_type block = spvc_compiler_get_type_handle(compiler, id("Weights"));
    for (unsigned i = 0; i < 5; i++)
        CHECK(spvc_type_get_basetype(spvc_compiler_get_type_handle(compiler, spvc_type_get_member_type(block, i))) ==
              basetypes[i]);
}

static void glsl_keeps_its_list_of_extensions(void) {
    start_with("host/lit.vert", SPVC_BACKEND_GLSL);
    OK(spvc_compiler_require_extension(compiler, "GL_a"));
    OK(spvc_compiler_require_extension(compiler, "GL_b"));
    OK(spvc_compiler_require_extension(compiler, "GL_a"));
    CHECK(spvc_compiler_get_num_required_extensions(compiler) == 2);
    CHECK_HAS(spvc_compiler_get_required_extension(compiler, 1), "GL_b");
    CHECK(!spvc_compiler_get_required_extension(compiler, 2));
}

int main(void) {
    CHECK(spvc_context_create(&context) == SPVC_SUCCESS);
    unmapped_resources_take_the_next_slots();
    buffers_follow_the_highest_argument_buffer();
    decoration_binding_takes_push_constants_and_leaves_sentinels();
    header_lines_can_use_the_standard_library();
    push_constants_are_mapped_whatever_their_binding();
    slots_from_decorations_are_not_reported();
    kinds_of_resources_can_share_a_binding();
    only_a_mapping_that_gave_a_slot_is_used();
    requests_that_match_nothing_are_harmless();
    a_zeroed_request_applies_to_its_location();
    edits_reach_the_msl();
    edits_reach_later_queries();
    what_is_absent_is_zero();
    structs_start_as_in_spirv_cross();
    versions_beyond_the_known_ones_compile();
    depth_follows_the_msl();
    compiling_activates_the_built_ins_that_it_adds();
    unusual_types_have_names_and_numbers();
    glsl_keeps_its_list_of_extensions();
    spvc_context_destroy(context);
    return 0;
}
