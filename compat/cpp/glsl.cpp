// CompilerGLSL, as the base of the other back ends.
#include "spirv_glsl.hpp"

namespace SPIRV_CROSS_NAMESPACE {

std::string CompilerGLSL::compile() {
    SPIRV_CROSS_THROW("this library is smelt, which writes only MSL; for GLSL too, use smelt's overlay on SPIRV-Cross");
}

std::string CompilerGLSL::get_partial_source() {
    return "";
}

void CompilerGLSL::add_header_line(const std::string &line) {
    header_lines.push_back(line);
}

void CompilerGLSL::mask_stage_output_by_location(uint32_t location, uint32_t component) {
    masked_output_locations.push_back({location, component});
}

void CompilerGLSL::mask_stage_output_by_builtin(BuiltIn builtin) {
    masked_output_builtins.push_back(builtin);
}

bool CompilerGLSL::variable_is_depth_or_compare(VariableID id) const {
    // An image that claims to hold depth but has a color format is a color texture.
    const SPIRType::ImageType &image = get_type_from_variable(id).image;
    return (image.depth && image.format == ImageFormatUnknown) || comparison_ids.count(id);
}

std::string CompilerGLSL::constant_value_macro_name(uint32_t constant_id) const {
    return "SPIRV_CROSS_CONSTANT_ID_" + std::to_string(constant_id);
}

} // namespace SPIRV_CROSS_NAMESPACE
