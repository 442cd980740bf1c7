// What a Parser hands to a Compiler.
#ifndef SPIRV_CROSS_PARSED_IR_HPP
#define SPIRV_CROSS_PARSED_IR_HPP

#include "spirv_common.hpp"

namespace SPIRV_CROSS_NAMESPACE {

class ParsedIR {
  public:
    // One OpSource.
    struct Source {
        SourceLanguage lang = SourceLanguageUnknown;
        uint32_t version = 0;
        bool es = false, hlsl = false;
        bool known = false; // it is GLSL, ESSL or HLSL
    };

    std::vector<uint32_t> spirv;
    std::vector<Source> sources;
};

} // namespace SPIRV_CROSS_NAMESPACE

#endif
