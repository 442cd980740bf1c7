// The base class of SPIRV-Cross's back ends, for the options and requests that they share. It writes no GLSL: a program
// that needs both languages uses smelt's overlay, which docs/migrating.md describes.
#ifndef SPIRV_CROSS_GLSL_HPP
#define SPIRV_CROSS_GLSL_HPP

#include "spirv_cross.hpp"

namespace SPIRV_CROSS_NAMESPACE {

class CompilerGLSL : public Compiler {
  public:
    struct Options {
        // docs/command.md describes these under their flags.
        struct VertexOptions {
            bool fixup_clipspace = false;
            bool flip_vert_y = false;
            bool support_nonzero_base_instance = true; // only for GLSL
        } vertex;
        bool force_temporary = false;
        bool flatten_multidimensional_arrays = false;
        bool emit_line_directives = false;
        bool enable_storage_image_qualifier_deduction = true;
        bool force_zero_initialized_variables = false;
        bool relax_nan_checks = false;

        // The rest are only for GLSL.
        enum Precision { DontCare, Lowp, Mediump, Highp };
        struct FragmentOptions {
            Precision default_float_precision = Mediump;
            Precision default_int_precision = Highp;
        } fragment;
        uint32_t version = 450;
        uint32_t force_recompile_max_debug_iterations = 3;
        uint32_t ovr_multiview_view_count = 0;
        bool es = false;
        bool vulkan_semantics = false;
        bool separate_shader_objects = false;
        bool enable_420pack_extension = true;
        bool emit_push_constant_as_uniform_buffer = false;
        bool emit_uniform_buffer_as_plain_uniforms = false;
        bool force_flattened_io_blocks = false;
        bool enable_row_major_load_workaround = true;
        bool use_entry_point_name = false;
    };

    using Compiler::Compiler;

    // Always fails.
    std::string compile() override;
    // Always "": a compilation that fails has printed nothing yet.
    std::string get_partial_source();

    const Options &get_common_options() const {
        return options;
    }
    void set_common_options(const Options &value) {
        options = value;
    }

    void add_header_line(const std::string &line);
    void mask_stage_output_by_location(uint32_t location, uint32_t component);
    void mask_stage_output_by_builtin(BuiltIn builtin);

    bool variable_is_depth_or_compare(VariableID id) const;
    // The macro that gives its value to the specialization constant with this SpecId.
    std::string constant_value_macro_name(uint32_t constant_id) const;

  protected:
    struct LocationComponentPair {
        uint32_t location, component;
    };

    Options options;
    SmallVector<std::string> header_lines;
    SmallVector<LocationComponentPair> masked_output_locations;
    SmallVector<uint32_t> masked_output_builtins;
};

} // namespace SPIRV_CROSS_NAMESPACE

#endif
