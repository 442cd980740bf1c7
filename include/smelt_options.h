// Options of a compilation, set one by one or from command-line flags.
#include "smelt.h"

#ifndef SMELT_OPTIONS_H
#define SMELT_OPTIONS_H

#ifdef __cplusplus
extern "C" {
#endif

// docs/command.md describes each option beside its flag. New ones join the end of their group.
typedef enum SmeltOption {
    SMELT_OPTION_MSL_VERSION = 1,
    SMELT_OPTION_IOS,
    SMELT_OPTION_IOS_SUPPORT_BASE_VERTEX_INSTANCE,
    SMELT_OPTION_IOS_USE_SIMDGROUP_FUNCTIONS,

    SMELT_OPTION_FORCE_TEMPORARY = 100,
    SMELT_OPTION_FLATTEN_MULTIDIMENSIONAL_ARRAYS,
    SMELT_OPTION_EMIT_LINE_DIRECTIVES,
    SMELT_OPTION_FORCE_ZERO_INITIALIZED_VARIABLES,
    SMELT_OPTION_RELAX_NAN_CHECKS,
    SMELT_OPTION_RELAXED_AS_HALF,
    SMELT_OPTION_ROBUST_BUFFER_ACCESS,
    SMELT_OPTION_BOUND_LOOPS,
    SMELT_OPTION_EMULATE_SUBGROUPS,
    SMELT_OPTION_FIXED_SUBGROUP_SIZE,
    SMELT_OPTION_DISCARD_AS_DEMOTE,
    SMELT_OPTION_DECLARE_MAX_THREADS,
    SMELT_OPTION_DOUBLES_AS_FLOAT,
    SMELT_OPTION_EMULATE_64_BIT_ATOMICS,
    SMELT_OPTION_NO_SIGNED_WRAP,
    SMELT_OPTION_RELAXED_VARYINGS_AS_HALF,

    SMELT_OPTION_ENABLE_DECORATION_BINDING = 200,
    SMELT_OPTION_ARGUMENT_BUFFERS,
    SMELT_OPTION_ARGUMENT_BUFFERS_TIER,
    SMELT_OPTION_FORCE_ACTIVE_ARGUMENT_BUFFER_RESOURCES,
    SMELT_OPTION_PAD_ARGUMENT_BUFFER_RESOURCES,
    SMELT_OPTION_RUNTIME_ARRAY_RICH_DESCRIPTOR,
    SMELT_OPTION_TYPED_BUFFERS_AS_RAW,
    SMELT_OPTION_PLACE_LIKE_SPIRV_CROSS,

    SMELT_OPTION_TEXTURE_BUFFER_NATIVE = 300,
    SMELT_OPTION_TEXEL_BUFFER_TEXTURE_WIDTH,
    SMELT_OPTION_R32UI_LINEAR_TEXTURE_ALIGNMENT,
    SMELT_OPTION_R32UI_ALIGNMENT_CONSTANT_ID,
    SMELT_OPTION_TEXTURE_1D_AS_2D,
    SMELT_OPTION_EMULATE_CUBEMAP_ARRAY,
    SMELT_OPTION_SWIZZLE_TEXTURE_SAMPLES,
    SMELT_OPTION_FRAMEBUFFER_FETCH_SUBPASS,
    SMELT_OPTION_ARRAYED_SUBPASS_INPUT,
    SMELT_OPTION_INPUT_ATTACHMENT_IS_DS_ATTACHMENT,
    SMELT_OPTION_ENABLE_STORAGE_IMAGE_QUALIFIER_DEDUCTION,

    SMELT_OPTION_FIXUP_DEPTH_CONVENTION = 400,
    SMELT_OPTION_FLIP_VERTEX_Y,
    SMELT_OPTION_EMULATE_REVERSED_DEPTH_VIEWPORT,
    SMELT_OPTION_ENABLE_BASE_INDEX_ZERO,
    SMELT_OPTION_ENABLE_POINT_SIZE_BUILTIN,
    SMELT_OPTION_ENABLE_POINT_SIZE_DEFAULT,
    SMELT_OPTION_DEFAULT_POINT_SIZE,
    SMELT_OPTION_ENABLE_CLIP_DISTANCE_USER_VARYING,
    SMELT_OPTION_DISABLE_RASTERIZATION,
    SMELT_OPTION_AUTO_DISABLE_RASTERIZATION,
    SMELT_OPTION_PAD_FRAGMENT_OUTPUT_COMPONENTS,
    SMELT_OPTION_ENABLE_FRAG_OUTPUT_MASK,
    SMELT_OPTION_ENABLE_FRAG_DEPTH_BUILTIN,
    SMELT_OPTION_ENABLE_FRAG_STENCIL_REF_BUILTIN,
    SMELT_OPTION_ADDITIONAL_FIXED_SAMPLE_MASK,
    SMELT_OPTION_FORCE_SAMPLE_RATE_SHADING,
    SMELT_OPTION_MULTIVIEW,
    SMELT_OPTION_MULTIVIEW_LAYERED_RENDERING,
    SMELT_OPTION_VIEW_INDEX_FROM_DEVICE_INDEX,
    SMELT_OPTION_DEVICE_INDEX,
    SMELT_OPTION_DISPATCH_BASE,

    SMELT_OPTION_CAPTURE_OUTPUT_TO_BUFFER = 500,
    SMELT_OPTION_VERTEX_FOR_TESSELLATION,
    SMELT_OPTION_VERTEX_INDEX_TYPE,
    SMELT_OPTION_MULTI_PATCH_WORKGROUP,
    SMELT_OPTION_RAW_BUFFER_TESE_INPUT,
    SMELT_OPTION_TESS_DOMAIN_ORIGIN_LOWER_LEFT,
    SMELT_OPTION_SHADER_INPUT_WORKGROUP_INDEX,
    SMELT_OPTION_PATCH_DOMAIN,
    SMELT_OPTION_PATCH_CONTROL_POINTS,
    SMELT_OPTION_FEEDS_GEOMETRY,
    SMELT_OPTION_GEOMETRY_AS_MESH,
    SMELT_OPTION_TRANSFORM_FEEDBACK,
    SMELT_OPTION_RASTERIZED_STREAM,
    SMELT_OPTION_PRIMITIVE_ID_VARYING,

    SMELT_OPTION_SWIZZLE_BUFFER_INDEX = 600,
    SMELT_OPTION_INDIRECT_PARAMS_BUFFER_INDEX,
    SMELT_OPTION_SHADER_OUTPUT_BUFFER_INDEX,
    SMELT_OPTION_SHADER_PATCH_OUTPUT_BUFFER_INDEX,
    SMELT_OPTION_SHADER_TESS_FACTOR_OUTPUT_BUFFER_INDEX,
    SMELT_OPTION_BUFFER_SIZE_BUFFER_INDEX,
    SMELT_OPTION_VIEW_MASK_BUFFER_INDEX,
    SMELT_OPTION_DYNAMIC_OFFSETS_BUFFER_INDEX,
    SMELT_OPTION_SHADER_INPUT_BUFFER_INDEX,
    SMELT_OPTION_SHADER_INDEX_BUFFER_INDEX,
    SMELT_OPTION_SHADER_PATCH_INPUT_BUFFER_INDEX,
    SMELT_OPTION_DRAW_ID_BUFFER_INDEX,
    SMELT_OPTION_REVERSED_DEPTH_VIEWPORT_BUFFER_INDEX,
    SMELT_OPTION_RAY_DISPATCH_BUFFER_INDEX,
    SMELT_OPTION_LOCK_BUFFER_INDEX,

    SMELT_OPTION_D3D_LAYOUT = 700,
    SMELT_OPTION_D3D_LINK_BY_SEMANTIC,
    SMELT_OPTION_D3D_VERTEX_ATTRIBUTES,
    SMELT_OPTION_D3D_DUAL_SOURCE_BLENDING,
    SMELT_OPTION_D3D_FORCE_TEXTURE_ARRAYS,
    SMELT_OPTION_D3D_SAMPLER_LOD_BIAS,
    SMELT_OPTION_D3D_MIN_LOD_CLAMP,
    SMELT_OPTION_D3D_AUTO_BINDING_SPACE,

    SMELT_OPTION_MANUAL_HELPER_INVOCATION_UPDATES = 800,
    SMELT_OPTION_CHECK_DISCARDED_FRAG_STORES,
    SMELT_OPTION_FORCE_FRAGMENT_WITH_SIDE_EFFECTS_EXECUTION,
    SMELT_OPTION_AGX_MANUAL_CUBE_GRAD_FIXUP,
    SMELT_OPTION_SAMPLE_DREF_LOD_ARRAY_AS_GRAD,
    SMELT_OPTION_READWRITE_TEXTURE_FENCES,
    SMELT_OPTION_REPLACE_RECURSIVE_INPUTS,
    SMELT_OPTION_FORCE_NATIVE_ARRAYS,
    SMELT_OPTION_INVARIANT_FP_MATH,
    SMELT_OPTION_THREADGROUP_BOOL_AS_SHORT,
    SMELT_OPTION_ZERO_LOCAL_ARRAYS,
    SMELT_OPTION_BALLOT_WITH_SIMD_OR,
    SMELT_OPTION_GUARD_LOOP_BREAKS,
    SMELT_OPTION_COHERENT_DEVICE_STORES,
    SMELT_OPTION_AVOID_VOLATILE_COHERENT,
    SMELT_OPTION_SAFE_MATH,
} SmeltOption;

// Values of SMELT_OPTION_VERTEX_INDEX_TYPE.
enum { SMELT_INDEX_TYPE_NONE, SMELT_INDEX_TYPE_UINT16, SMELT_INDEX_TYPE_UINT32 };
// Values of SMELT_OPTION_D3D_LAYOUT.
enum { SMELT_D3D_LAYOUT_NONE, SMELT_D3D_LAYOUT_LINEAR, SMELT_D3D_LAYOUT_ROOT };

// Every option starts at its default. Setters copy what they are given.
SMELT_API SmeltOptions *smelt_options_create(const SmeltAllocator *allocator, SmeltError *error);
SMELT_API void smelt_options_destroy(SmeltOptions *options);

// A switch is on for any value but 0. SMELT_OPTION_DEFAULT_POINT_SIZE takes the bits of a float.
// Returns false, and changes nothing, for an unknown option or a value that it does not take.
SMELT_API bool smelt_options_set(SmeltOptions *options, SmeltOption option, uint32_t value);
// Returns 0 for an unknown option. NULL options give the default.
SMELT_API uint32_t smelt_options_get(const SmeltOptions *options, SmeltOption option);

// Chooses the first entry point with this name (any, if NULL) and stage.
SMELT_API bool smelt_options_set_entry_point(SmeltOptions *options, const char *name, SmeltStage stage,
                                             SmeltError *error);
// The choice so far; the name is NULL if there is none.
SMELT_API const char *smelt_options_entry_point(const SmeltOptions *options, SmeltStage *stage);

// Builds the value of a specialization constant into the MSL. `bits` holds it in the constant's own type.
SMELT_API bool smelt_options_freeze_constant(SmeltOptions *options, uint32_t constant_id, uint64_t bits,
                                             SmeltError *error);

// Adds a line to the top of the MSL, as it is.
SMELT_API bool smelt_options_add_header_line(SmeltOptions *options, const char *line, SmeltError *error);

// Sets what follows a combined sampler's name to name its sampler half: "Smplr" by default.
SMELT_API bool smelt_options_set_combined_sampler_suffix(SmeltOptions *options, const char *suffix, SmeltError *error);

// Keeps the IR after the named pass for smelt_result_dump. Its form may change in any release.
SMELT_API bool smelt_options_set_dump_pass(SmeltOptions *options, const char *pass, SmeltError *error);

// ---- Command-line flags

// Applies the flag at arguments[0], written as `--flag value` or `--flag=value`, and returns how many of the `count`
// arguments it took. Returns 0 if the library has no such flag and -1 if its values are wrong; both set `error`.
SMELT_API int smelt_options_parse_flag(SmeltOptions *options, int count, const char *const *arguments,
                                       SmeltError *error);
// Applies all the arguments, which must be flags and their values.
SMELT_API bool smelt_options_parse(SmeltOptions *options, int count, const char *const *arguments, SmeltError *error);

// A flag that those functions take, for writing help.
typedef struct SmeltFlag {
    const char *name;          // "--msl-version"
    const char *arguments;     // "N", or "" for none
    const char *topic;         // a heading to list it under
    const char *help;          // whole sentences
    const char *option_name;   // of the SmeltOption that it sets, or NULL
    const char *default_value; // of that option, or NULL
} SmeltFlag;

SMELT_API size_t smelt_flag_count(void);
SMELT_API const SmeltFlag *smelt_flag_at(size_t index);

#ifdef __cplusplus
}
#endif

#endif
