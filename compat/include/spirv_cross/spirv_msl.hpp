// SPIRV-Cross's Metal back end, on smelt. docs/migrating.md lists where it differs.
//
// This header works both on smelt's own spirv_glsl.hpp and on SPIRV-Cross's. MoltenVK compares and serializes the
// structs below as bytes, and checks their sizes: they stay plain data, with their members in this order.
#ifndef SPIRV_CROSS_MSL_HPP
#define SPIRV_CROSS_MSL_HPP

#include "spirv_glsl.hpp"

#include <map>
#include <memory>
#include <set>
#include <unordered_map>
#include <unordered_set>

struct SmeltModule;
struct SmeltResult;

namespace SPIRV_CROSS_NAMESPACE {

#ifdef SPIRV_CROSS_SPV_HEADER_NAMESPACE
using namespace SPIRV_CROSS_SPV_HEADER_NAMESPACE;
#else
using namespace spv;
#endif

// ---- Stage inputs and outputs; see SmeltStageRequest in smelt_stage.h

enum MSLShaderVariableFormat : uint32_t {
    MSL_SHADER_VARIABLE_FORMAT_OTHER,
    MSL_SHADER_VARIABLE_FORMAT_UINT8,
    MSL_SHADER_VARIABLE_FORMAT_UINT16,
    MSL_SHADER_VARIABLE_FORMAT_ANY16,
    MSL_SHADER_VARIABLE_FORMAT_ANY32,

    // Older names.
    MSL_VERTEX_FORMAT_OTHER = 0,
    MSL_VERTEX_FORMAT_UINT8,
    MSL_VERTEX_FORMAT_UINT16,
    MSL_SHADER_INPUT_FORMAT_OTHER = 0,
    MSL_SHADER_INPUT_FORMAT_UINT8,
    MSL_SHADER_INPUT_FORMAT_UINT16,
    MSL_SHADER_INPUT_FORMAT_ANY16,
    MSL_SHADER_INPUT_FORMAT_ANY32,
};

enum MSLShaderVariableRate : uint32_t {
    MSL_SHADER_VARIABLE_RATE_PER_VERTEX,
    MSL_SHADER_VARIABLE_RATE_PER_PRIMITIVE,
    MSL_SHADER_VARIABLE_RATE_PER_PATCH,
};

struct MSLShaderInterfaceVariable {
    uint32_t location = 0, component = 0;
    MSLShaderVariableFormat format = MSL_SHADER_VARIABLE_FORMAT_OTHER;
    BuiltIn builtin = BuiltInMax;
    uint32_t vecsize = 0;
    MSLShaderVariableRate rate = MSL_SHADER_VARIABLE_RATE_PER_VERTEX;
};

// ---- Resources; see SmeltBinding in smelt_binding.h

static const uint32_t kPushConstDescSet = ResourceBindingPushConstantDescriptorSet;
static const uint32_t kPushConstBinding = ResourceBindingPushConstantBinding;
static const uint32_t kSwizzleBufferBinding = UINT32_MAX - 1;
static const uint32_t kBufferSizeBufferBinding = UINT32_MAX - 2;
static const uint32_t kArgumentBufferBinding = UINT32_MAX - 3;
static const uint32_t kMaxArgumentBuffers = 8;

struct MSLResourceBinding {
    ExecutionModel stage = ExecutionModelMax;
    SPIRType::BaseType basetype = SPIRType::Unknown; // only padded argument buffers need it
    uint32_t desc_set = 0, binding = 0, count = 0;
    uint32_t msl_buffer = 0, msl_texture = 0, msl_sampler = 0;
};

// ---- Samplers that are built into the MSL; see SmeltSampler in smelt_binding.h

enum MSLSamplerCoord : uint32_t { MSL_SAMPLER_COORD_NORMALIZED, MSL_SAMPLER_COORD_PIXEL };
enum MSLSamplerFilter : uint32_t { MSL_SAMPLER_FILTER_NEAREST, MSL_SAMPLER_FILTER_LINEAR };
enum MSLSamplerMipFilter : uint32_t {
    MSL_SAMPLER_MIP_FILTER_NONE,
    MSL_SAMPLER_MIP_FILTER_NEAREST,
    MSL_SAMPLER_MIP_FILTER_LINEAR,
};
enum MSLSamplerAddress : uint32_t {
    MSL_SAMPLER_ADDRESS_CLAMP_TO_ZERO,
    MSL_SAMPLER_ADDRESS_CLAMP_TO_EDGE,
    MSL_SAMPLER_ADDRESS_CLAMP_TO_BORDER,
    MSL_SAMPLER_ADDRESS_REPEAT,
    MSL_SAMPLER_ADDRESS_MIRRORED_REPEAT,
};
enum MSLSamplerCompareFunc : uint32_t {
    MSL_SAMPLER_COMPARE_FUNC_NEVER,
    MSL_SAMPLER_COMPARE_FUNC_LESS,
    MSL_SAMPLER_COMPARE_FUNC_LESS_EQUAL,
    MSL_SAMPLER_COMPARE_FUNC_GREATER,
    MSL_SAMPLER_COMPARE_FUNC_GREATER_EQUAL,
    MSL_SAMPLER_COMPARE_FUNC_EQUAL,
    MSL_SAMPLER_COMPARE_FUNC_NOT_EQUAL,
    MSL_SAMPLER_COMPARE_FUNC_ALWAYS,
};
enum MSLSamplerBorderColor : uint32_t {
    MSL_SAMPLER_BORDER_COLOR_TRANSPARENT_BLACK,
    MSL_SAMPLER_BORDER_COLOR_OPAQUE_BLACK,
    MSL_SAMPLER_BORDER_COLOR_OPAQUE_WHITE,
};
enum MSLFormatResolution : uint32_t { MSL_FORMAT_RESOLUTION_444, MSL_FORMAT_RESOLUTION_422, MSL_FORMAT_RESOLUTION_420 };
enum MSLChromaLocation : uint32_t { MSL_CHROMA_LOCATION_COSITED_EVEN, MSL_CHROMA_LOCATION_MIDPOINT };
enum MSLComponentSwizzle : uint32_t {
    MSL_COMPONENT_SWIZZLE_IDENTITY,
    MSL_COMPONENT_SWIZZLE_ZERO,
    MSL_COMPONENT_SWIZZLE_ONE,
    MSL_COMPONENT_SWIZZLE_R,
    MSL_COMPONENT_SWIZZLE_G,
    MSL_COMPONENT_SWIZZLE_B,
    MSL_COMPONENT_SWIZZLE_A,
};
enum MSLSamplerYCbCrModelConversion : uint32_t {
    MSL_SAMPLER_YCBCR_MODEL_CONVERSION_RGB_IDENTITY,
    MSL_SAMPLER_YCBCR_MODEL_CONVERSION_YCBCR_IDENTITY,
    MSL_SAMPLER_YCBCR_MODEL_CONVERSION_YCBCR_BT_709,
    MSL_SAMPLER_YCBCR_MODEL_CONVERSION_YCBCR_BT_601,
    MSL_SAMPLER_YCBCR_MODEL_CONVERSION_YCBCR_BT_2020,
};
enum MSLSamplerYCbCrRange : uint32_t { MSL_SAMPLER_YCBCR_RANGE_ITU_FULL, MSL_SAMPLER_YCBCR_RANGE_ITU_NARROW };

// `{}` is the first name of an enumeration.
struct MSLConstexprSampler {
    MSLSamplerCoord coord{};
    MSLSamplerFilter min_filter{}, mag_filter{};
    MSLSamplerMipFilter mip_filter{};
    MSLSamplerAddress s_address = MSL_SAMPLER_ADDRESS_CLAMP_TO_EDGE;
    MSLSamplerAddress t_address = MSL_SAMPLER_ADDRESS_CLAMP_TO_EDGE;
    MSLSamplerAddress r_address = MSL_SAMPLER_ADDRESS_CLAMP_TO_EDGE;
    MSLSamplerCompareFunc compare_func{};
    MSLSamplerBorderColor border_color{};
    float lod_clamp_min = 0, lod_clamp_max = 1000;
    int max_anisotropy = 1;

    uint32_t planes = 0;
    MSLFormatResolution resolution{};
    MSLSamplerFilter chroma_filter{};
    MSLChromaLocation x_chroma_offset{}, y_chroma_offset{};
    MSLComponentSwizzle swizzle[4]{};
    MSLSamplerYCbCrModelConversion ycbcr_model{};
    MSLSamplerYCbCrRange ycbcr_range{};
    uint32_t bpc = 8;

    bool compare_enable = false, lod_clamp_enable = false, anisotropy_enable = false, ycbcr_conversion_enable = false;
};

class CompilerMSL : public CompilerGLSL {
  public:
    // docs/command.md describes these under their flags.
    struct Options {
        enum Platform { iOS, macOS };
        enum class ArgumentBuffersTier { Tier1, Tier2 };
        enum class IndexType { None, UInt16, UInt32 };

        Platform platform = macOS;
        uint32_t msl_version = 10200;
        uint32_t texel_buffer_texture_width = 4096;
        uint32_t r32ui_linear_texture_alignment = 4, r32ui_alignment_constant_id = 65535;

        // The slots of the auxiliary buffers.
        uint32_t swizzle_buffer_index = 30, indirect_params_buffer_index = 29;
        uint32_t shader_output_buffer_index = 28, shader_patch_output_buffer_index = 27;
        uint32_t shader_tess_factor_buffer_index = 26, buffer_size_buffer_index = 25;
        uint32_t view_mask_buffer_index = 24, dynamic_offsets_buffer_index = 23;
        uint32_t shader_input_buffer_index = 22, shader_index_buffer_index = 21;
        uint32_t shader_patch_input_buffer_index = 20, draw_id_buffer_index = 19;
        uint32_t reversed_depth_viewport_buffer_index = 18, shader_input_wg_index = 0;

        // Stages.
        uint32_t device_index = 0;
        uint32_t enable_frag_output_mask = UINT32_MAX, additional_fixed_sample_mask = UINT32_MAX;
        bool enable_point_size_builtin = true, enable_point_size_default = false;
        float default_point_size = 1;
        bool enable_frag_depth_builtin = true, enable_frag_stencil_ref_builtin = true;
        bool disable_rasterization = false, capture_output_to_buffer = false;
        bool swizzle_texture_samples = false, tess_domain_origin_lower_left = false;
        bool multiview = false, multiview_layered_rendering = true, view_index_from_device_index = false;
        bool dispatch_base = false, texture_1D_as_2D = false, emulate_reversed_depth_viewport = false;

        // Resources, and what the device can do.
        bool argument_buffers = false;
        ArgumentBuffersTier argument_buffers_tier = ArgumentBuffersTier::Tier1;
        bool runtime_array_rich_descriptor = false, enable_base_index_zero = false;
        bool pad_fragment_output_components = false, ios_support_base_vertex_instance = false;
        bool use_framebuffer_fetch_subpasses = false, invariant_float_math = false, emulate_cube_array = false;
        bool enable_decoration_binding = false, texture_buffer_native = false;
        bool force_active_argument_buffer_resources = false, pad_argument_buffer_resources = false;
        bool force_native_arrays = false, enable_clip_distance_user_varying = true;
        bool multi_patch_workgroup = false, raw_buffer_tese_input = false, vertex_for_tessellation = false;
        bool arrayed_subpass_input = false, ios_use_simdgroup_functions = false, emulate_subgroups = false;
        uint32_t fixed_subgroup_size = 0;
        IndexType vertex_index_type = IndexType::None;

        // Workarounds, mostly.
        bool force_sample_rate_shading = false, manual_helper_invocation_updates = true;
        bool check_discarded_frag_stores = false, sample_dref_lod_array_as_grad = false;
        bool readwrite_texture_fences = true, replace_recursive_inputs = false, agx_manual_cube_grad_fixup = false;
        bool force_fragment_with_side_effects_execution = false, input_attachment_is_ds_attachment = false;
        bool auto_disable_rasterization = false, use_fast_math_pragmas = false;

        static constexpr uint32_t make_msl_version(uint32_t major, uint32_t minor = 0, uint32_t patch = 0) {
            return (major * 100 + minor) * 100 + patch;
        }
        void set_msl_version(uint32_t major, uint32_t minor = 0, uint32_t patch = 0) {
            msl_version = make_msl_version(major, minor, patch);
        }
        bool supports_msl_version(uint32_t major, uint32_t minor = 0, uint32_t patch = 0) const {
            return make_msl_version(major, minor, patch) <= msl_version;
        }
        bool is_ios() const {
            return platform == iOS;
        }
        bool is_macos() const {
            return !is_ios();
        }
    };

    explicit CompilerMSL(std::vector<uint32_t> spirv);
    CompilerMSL(const uint32_t *words, size_t word_count);
    explicit CompilerMSL(const ParsedIR &parsed);
    explicit CompilerMSL(ParsedIR &&parsed);
    ~CompilerMSL() override;

    // ---- Requests. They never fail: compile() reports one that is wrong.

    const Options &get_msl_options() const {
        return msl_options;
    }
    void set_msl_options(const Options &value) {
        msl_options = value;
    }

    void add_msl_shader_input(const MSLShaderInterfaceVariable &input);
    void add_msl_shader_output(const MSLShaderInterfaceVariable &output);
    void set_fragment_output_components(uint32_t location, uint32_t components);

    void add_msl_resource_binding(const MSLResourceBinding &binding);
    void add_dynamic_buffer(uint32_t set, uint32_t binding, uint32_t index);
    void add_inline_uniform_block(uint32_t set, uint32_t binding);
    void add_discrete_descriptor_set(uint32_t set);
    void set_argument_buffer_device_address_space(uint32_t set, bool device);
    void remap_constexpr_sampler(VariableID id, const MSLConstexprSampler &sampler);
    void remap_constexpr_sampler_by_binding(uint32_t set, uint32_t binding, const MSLConstexprSampler &sampler);
    void set_combined_sampler_suffix(const char *suffix);
    const char *get_combined_sampler_suffix() const;

    std::string compile() override;

    // ---- Answers about the last compile(). Before it, or after one that failed, they are false or ~0.

    bool get_is_rasterization_disabled() const;
    bool get_writes_to_point_size() const;
    bool is_msl_shader_input_used(uint32_t location) const;
    bool is_msl_shader_output_used(uint32_t location) const;
    uint32_t get_automatic_builtin_input_location(BuiltIn builtin) const;
    uint32_t get_automatic_builtin_output_location(BuiltIn builtin) const;

    bool needs_swizzle_buffer() const;
    bool needs_buffer_size_buffer() const;
    bool needs_view_mask_buffer() const;
    bool needs_dispatch_base_buffer() const;
    bool needs_output_buffer() const;
    bool needs_patch_output_buffer() const;
    bool needs_input_threadgroup_mem() const;
    bool buffer_requires_array_length(VariableID id) const;

    bool is_msl_resource_binding_used(ExecutionModel model, uint32_t set, uint32_t binding) const;
    // A resource's slot; that of its sampler or atomic buffer; and those of a Y'CbCr image's second and third plane.
    uint32_t get_automatic_msl_resource_binding(uint32_t id) const;
    uint32_t get_automatic_msl_resource_binding_secondary(uint32_t id) const;
    uint32_t get_automatic_msl_resource_binding_tertiary(uint32_t id) const;
    uint32_t get_automatic_msl_resource_binding_quaternary(uint32_t id) const;

    bool specialization_constant_is_macro(uint32_t constant_id) const;
    // The FPFastMathMode bits that the shader allows. Single operations always count, whatever the argument says.
    uint32_t get_fp_fast_math_flags(bool with_operations) const;

    // Not in SPIRV-Cross: the way to smelt's warnings and reflection, through smelt.h. It may be null.
    const SmeltResult *get_smelt_result() const;

  private:
    // The module with the client's edits. Each of the two forms of this class has its own definition.
    SmeltModule *edited_module();
    void note_what_the_msl_uses();

    Options msl_options;
    struct State;
    std::unique_ptr<State> state;
};

} // namespace SPIRV_CROSS_NAMESPACE

#endif
