// SPIRV-Cross's back end that describes a module as JSON.
#ifndef SPIRV_CROSS_REFLECT_HPP
#define SPIRV_CROSS_REFLECT_HPP

#include "spirv_glsl.hpp"

namespace SPIRV_CROSS_NAMESPACE {

class CompilerReflection : public CompilerGLSL {
  public:
    using CompilerGLSL::CompilerGLSL;

    // Fails for anything but "json".
    void set_format(const std::string &format);
    std::string compile() override;
};

} // namespace SPIRV_CROSS_NAMESPACE

#endif
