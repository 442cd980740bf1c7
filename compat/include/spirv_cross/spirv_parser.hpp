// Checks a module before a Compiler is made of it.
#ifndef SPIRV_CROSS_PARSER_HPP
#define SPIRV_CROSS_PARSER_HPP

#include "spirv_cross_parsed_ir.hpp"

namespace SPIRV_CROSS_NAMESPACE {

class Parser {
  public:
    Parser(std::vector<uint32_t> spirv);
    Parser(const uint32_t *words, size_t word_count);

    // Fails for words that are no SPIR-V module.
    void parse();

    ParsedIR &get_parsed_ir() {
        return ir;
    }

  private:
    ParsedIR ir;
};

} // namespace SPIRV_CROSS_NAMESPACE

#endif
