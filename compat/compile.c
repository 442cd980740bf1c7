// Options, and compiling with them.
#include "compat.h"

#include <string.h>

#define NUMBER(option) ((unsigned)(option) & SPVC_COMPILER_OPTION_ENUM_BITS)
#define SAME(NAME) [NUMBER(SPVC_COMPILER_OPTION_##NAME)] = SMELT_OPTION_##NAME
#define METAL(NAME) [NUMBER(SPVC_COMPILER_OPTION_MSL_##NAME)] = SMELT_OPTION_##NAME

// By option number; 0 for the options of other back ends.
static const SmeltOption smelt_options[COMPAT_OPTION_COUNT] = {
    [NUMBER(SPVC_COMPILER_OPTION_MSL_PLATFORM)] = SMELT_OPTION_IOS,
    SAME(FORCE_TEMPORARY),
    SAME(FLATTEN_MULTIDIMENSIONAL_ARRAYS),
    SAME(FIXUP_DEPTH_CONVENTION),
    SAME(FLIP_VERTEX_Y),
    SAME(EMIT_LINE_DIRECTIVES),
    SAME(ENABLE_STORAGE_IMAGE_QUALIFIER_DEDUCTION),
    SAME(FORCE_ZERO_INITIALIZED_VARIABLES),
    SAME(RELAX_NAN_CHECKS),
    SAME(MSL_VERSION),
    METAL(TEXEL_BUFFER_TEXTURE_WIDTH),
    METAL(SWIZZLE_BUFFER_INDEX),
    METAL(INDIRECT_PARAMS_BUFFER_INDEX),
    METAL(SHADER_OUTPUT_BUFFER_INDEX),
    METAL(SHADER_PATCH_OUTPUT_BUFFER_INDEX),
    METAL(SHADER_TESS_FACTOR_OUTPUT_BUFFER_INDEX),
    METAL(SHADER_INPUT_WORKGROUP_INDEX),
    METAL(ENABLE_POINT_SIZE_BUILTIN),
    METAL(DISABLE_RASTERIZATION),
    METAL(CAPTURE_OUTPUT_TO_BUFFER),
    METAL(SWIZZLE_TEXTURE_SAMPLES),
    METAL(PAD_FRAGMENT_OUTPUT_COMPONENTS),
    METAL(TESS_DOMAIN_ORIGIN_LOWER_LEFT),
    METAL(ARGUMENT_BUFFERS),
    METAL(TEXTURE_BUFFER_NATIVE),
    METAL(BUFFER_SIZE_BUFFER_INDEX),
    METAL(MULTIVIEW),
    METAL(VIEW_MASK_BUFFER_INDEX),
    METAL(DEVICE_INDEX),
    METAL(VIEW_INDEX_FROM_DEVICE_INDEX),
    METAL(DISPATCH_BASE),
    METAL(DYNAMIC_OFFSETS_BUFFER_INDEX),
    METAL(TEXTURE_1D_AS_2D),
    METAL(ENABLE_BASE_INDEX_ZERO),
    METAL(FRAMEBUFFER_FETCH_SUBPASS),
    METAL(INVARIANT_FP_MATH),
    METAL(EMULATE_CUBEMAP_ARRAY),
    METAL(ENABLE_DECORATION_BINDING),
    METAL(FORCE_ACTIVE_ARGUMENT_BUFFER_RESOURCES),
    METAL(FORCE_NATIVE_ARRAYS),
    METAL(ENABLE_FRAG_OUTPUT_MASK),
    METAL(ENABLE_FRAG_DEPTH_BUILTIN),
    METAL(ENABLE_FRAG_STENCIL_REF_BUILTIN),
    METAL(ENABLE_CLIP_DISTANCE_USER_VARYING),
    METAL(MULTI_PATCH_WORKGROUP),
    METAL(SHADER_INPUT_BUFFER_INDEX),
    METAL(SHADER_INDEX_BUFFER_INDEX),
    METAL(VERTEX_FOR_TESSELLATION),
    METAL(VERTEX_INDEX_TYPE),
    METAL(MULTIVIEW_LAYERED_RENDERING),
    METAL(ARRAYED_SUBPASS_INPUT),
    METAL(R32UI_LINEAR_TEXTURE_ALIGNMENT),
    METAL(R32UI_ALIGNMENT_CONSTANT_ID),
    METAL(IOS_USE_SIMDGROUP_FUNCTIONS),
    METAL(EMULATE_SUBGROUPS),
    METAL(FIXED_SUBGROUP_SIZE),
    METAL(FORCE_SAMPLE_RATE_SHADING),
    METAL(IOS_SUPPORT_BASE_VERTEX_INSTANCE),
    METAL(RAW_BUFFER_TESE_INPUT),
    METAL(SHADER_PATCH_INPUT_BUFFER_INDEX),
    METAL(MANUAL_HELPER_INVOCATION_UPDATES),
    METAL(CHECK_DISCARDED_FRAG_STORES),
    METAL(ARGUMENT_BUFFERS_TIER),
    METAL(SAMPLE_DREF_LOD_ARRAY_AS_GRAD),
    METAL(READWRITE_TEXTURE_FENCES),
    METAL(REPLACE_RECURSIVE_INPUTS),
    METAL(AGX_MANUAL_CUBE_GRAD_FIXUP),
    METAL(FORCE_FRAGMENT_WITH_SIDE_EFFECTS_EXECUTION),
    METAL(AUTO_DISABLE_RASTERIZATION),
    METAL(ENABLE_POINT_SIZE_DEFAULT),
};

static unsigned accepted_bits(spvc_backend backend) {
    switch (backend) {
    case SPVC_BACKEND_MSL: return SPVC_COMPILER_OPTION_COMMON_BIT | SPVC_COMPILER_OPTION_MSL_BIT;
    case SPVC_BACKEND_GLSL: return SPVC_COMPILER_OPTION_COMMON_BIT | SPVC_COMPILER_OPTION_GLSL_BIT;
    case SPVC_BACKEND_HLSL: return SPVC_COMPILER_OPTION_COMMON_BIT | SPVC_COMPILER_OPTION_HLSL_BIT;
    default: return 0;
    }
}

spvc_result spvc_compiler_create_compiler_options(spvc_compiler compiler, spvc_compiler_options *options) {
    spvc_compiler_options created = compat_allocate(compiler->context, 1, sizeof *created);
    if (!created)
        return SPVC_ERROR_OUT_OF_MEMORY;
    created->context = compiler->context;
    created->backend = compiler->backend;
    if (compiler->installed)
        *created = *compiler->installed;
    *options = created;
    return SPVC_SUCCESS;
}

spvc_result spvc_compiler_options_set_uint(spvc_compiler_options options, spvc_compiler_option option, unsigned value) {
    unsigned bits = (unsigned)option & ~(unsigned)SPVC_COMPILER_OPTION_ENUM_BITS, number = NUMBER(option);
    if (bits & ~accepted_bits(options->backend))
        return compat_fail(options->context, SPVC_ERROR_INVALID_ARGUMENT, "the option is for another back end");
    bool applies_to_metal = bits & accepted_bits(SPVC_BACKEND_MSL);
    if (!bits || number >= COMPAT_OPTION_COUNT || applies_to_metal != (smelt_options[number] != 0))
        return compat_fail(options->context, SPVC_ERROR_INVALID_ARGUMENT, "unknown option");
    options->is_set[number] = true;
    options->values[number] = option == SPVC_COMPILER_OPTION_MSL_PLATFORM ? value == SPVC_MSL_PLATFORM_IOS : value;
    return SPVC_SUCCESS;
}

spvc_result spvc_compiler_options_set_bool(spvc_compiler_options options, spvc_compiler_option option,
                                           spvc_bool value) {
    return spvc_compiler_options_set_uint(options, option, value != SPVC_FALSE);
}

// The one default in which SPIRV-Cross's library differs from its command, and so from libsmelt.
void compat_reset_option(SmeltOptions *options, SmeltOption option) {
    bool differs = option == SMELT_OPTION_IOS_SUPPORT_BASE_VERTEX_INSTANCE;
    smelt_options_set(options, option, differs ? 0 : smelt_options_get(NULL, option));
}

// The first option from that number on that the client has set, or the count of options.
static unsigned next_set(spvc_compiler_options options, unsigned number) {
    const bool *found = memchr(options->is_set + number, true, COMPAT_OPTION_COUNT - number);
    return found ? (unsigned)(found - options->is_set) : COMPAT_OPTION_COUNT;
}

spvc_result spvc_compiler_install_compiler_options(spvc_compiler compiler, spvc_compiler_options options) {
    if (!compiler->installed)
        compiler->installed = compat_allocate(compiler->context, 1, sizeof *options);
    if (!compiler->installed)
        return SPVC_ERROR_OUT_OF_MEMORY;
    spvc_result result = SPVC_SUCCESS;
    spvc_compiler_options earlier = compiler->installed;
    for (unsigned number = next_set(earlier, 0); number < COMPAT_OPTION_COUNT; number = next_set(earlier, number + 1))
        if (!options->is_set[number])
            compat_reset_option(compiler->options, smelt_options[number]);
    for (unsigned number = next_set(options, 0); number < COMPAT_OPTION_COUNT; number = next_set(options, number + 1)) {
        uint32_t value = options->values[number];
        if (smelt_options[number] && !smelt_options_set(compiler->options, smelt_options[number], value))
            result = compat_fail(compiler->context, SPVC_ERROR_INVALID_ARGUMENT,
                                 compat_format(compiler->context, "option %u cannot be %u", number, (unsigned)value));
    }
    *compiler->installed = *options;
    return result;
}

spvc_result spvc_compiler_add_header_line(spvc_compiler compiler, const char *line) {
    if (compiler->backend == SPVC_BACKEND_NONE)
        return compat_fail(compiler->context, SPVC_ERROR_INVALID_ARGUMENT, "SPVC_BACKEND_NONE only reflects");
    SmeltError error;
    return compat_outcome(compiler, smelt_options_add_header_line(compiler->options, line, &error), &error);
}

static void destroy_result(void *result) {
    smelt_result_destroy(result);
}

static spvc_result compile_msl(spvc_compiler compiler, const char **source) {
    const SmeltEntryPoint *entry_point = compat_entry_point(compiler);
    SmeltError error;
    if (entry_point->stage == SMELT_STAGE_GEOMETRY)
        return compat_fail(compiler->context, SPVC_ERROR_UNSUPPORTED_SPIRV,
                           "a geometry shader becomes several functions, which this API cannot describe; use smelt.h");
    if (!smelt_options_set_entry_point(compiler->options, entry_point->name, entry_point->stage, &error))
        return compat_fail_as(compiler->context, &error);
    SmeltResult *result = smelt_compile(compiler->module, compiler->options, &error);
    if (!result) {
        // SPIRV-Cross gives one code for whatever goes wrong while it compiles.
        spvc_result code = compat_fail_as(compiler->context, &error);
        return code == SPVC_ERROR_OUT_OF_MEMORY ? code : SPVC_ERROR_UNSUPPORTED_SPIRV;
    }
    if (!compat_own(compiler->context, result, destroy_result))
        return SPVC_ERROR_OUT_OF_MEMORY;
    compiler->result = result;
    compiler->built_ins_of_result = result;
    *source = smelt_result_msl(result);
    return SPVC_SUCCESS;
}

spvc_result spvc_compiler_compile(spvc_compiler compiler, const char **source) {
    switch (compiler->backend) {
    case SPVC_BACKEND_MSL: return compile_msl(compiler, source);
    case SPVC_BACKEND_JSON:
        *source = compat_reflection_json(compiler);
        return *source ? SPVC_SUCCESS : SPVC_ERROR_UNSUPPORTED_SPIRV;
    case SPVC_BACKEND_NONE:
        return compat_fail(compiler->context, SPVC_ERROR_UNSUPPORTED_SPIRV, "SPVC_BACKEND_NONE only reflects");
    default:
        return compat_fail(compiler->context, SPVC_ERROR_UNSUPPORTED_SPIRV,
                           "this library is smelt, which writes only MSL; GLSL, HLSL and C++ need SPIRV-Cross itself");
    }
}
