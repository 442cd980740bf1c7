// Parser. A Compiler indexes its module itself, so parsing is making one and keeping what it found.
#include "spirv_parser.hpp"

#include "spirv_cross.hpp"

namespace SPIRV_CROSS_NAMESPACE {

Parser::Parser(std::vector<uint32_t> spirv) {
    ir.spirv = std::move(spirv);
}

Parser::Parser(const uint32_t *words, size_t word_count) {
    ir.spirv.assign(words, words + word_count);
}

void Parser::parse() {
    ir.sources = Compiler(ir).get_ir().sources;
}

} // namespace SPIRV_CROSS_NAMESPACE
