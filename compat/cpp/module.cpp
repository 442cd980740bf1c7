// Making a Compiler, and what it tells of the module as a whole.
#include "core.hpp"

namespace SPIRV_CROSS_NAMESPACE {

Compiler::Core::Core(const std::vector<uint32_t> &words) {
    spvc_context created;
    if (spvc_context_create(&created) != SPVC_SUCCESS)
        SPIRV_CROSS_THROW("out of memory");
    context.reset(created);
    spvc_context_set_error_callback(
        created, [](void *flag, const char *) { *static_cast<bool *>(flag) = true; }, &failed);

    spvc_parsed_ir parsed;
    if (spvc_context_parse_spirv(created, words.data(), words.size(), &parsed) == SPVC_SUCCESS)
        spvc_context_create_compiler(created, SPVC_BACKEND_JSON, parsed, SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, &handle);
    check();

    for (size_t i = 0; smelt_module_capability_at(handle->module, i) != SMELT_NONE; i++)
        capabilities.push_back(Capability(smelt_module_capability_at(handle->module, i)));
    for (size_t i = 0; smelt_module_extension_at(handle->module, i); i++)
        extensions.emplace_back(smelt_module_extension_at(handle->module, i));
    read_entry_points();
}

void Compiler::Core::check() {
    if (!failed)
        return;
    failed = false;
    SPIRV_CROSS_THROW(spvc_context_get_last_error_string(context.get()));
}

static std::vector<ParsedIR::Source> sources_of(spvc_compiler handle) {
    std::vector<ParsedIR::Source> sources;
    compat_for_each_global (at, handle) {
        if (compat_opcode(at) != SpvOpSource)
            continue;
        ParsedIR::Source source;
        source.lang = SourceLanguage(compat_word(at, 1));
        source.version = compat_word(at, 2);
        source.es = source.lang == SourceLanguageESSL;
        source.hlsl = source.lang == SourceLanguageHLSL;
        source.known = source.es || source.hlsl || source.lang == SourceLanguageGLSL;
        sources.push_back(source);
    }
    return sources;
}

Compiler::Compiler(std::vector<uint32_t> spirv) : core(new Core(spirv)) {
    ir.spirv = std::move(spirv);
    ir.sources = sources_of(core->handle);
}

Compiler::Compiler(const uint32_t *words, size_t word_count)
    : Compiler(std::vector<uint32_t>(words, words + word_count)) {
}

Compiler::Compiler(const ParsedIR &parsed) : Compiler(parsed.spirv) {
}

Compiler::Compiler(ParsedIR &&parsed) : Compiler(std::move(parsed.spirv)) {
}

Compiler::~Compiler() = default;

std::string Compiler::compile() {
    return "";
}

uint32_t Compiler::get_current_id_bound() const {
    return core->call(spvc_compiler_get_current_id_bound);
}

const SmallVector<Capability> &Compiler::get_declared_capabilities() const {
    return core->capabilities;
}

const SmallVector<std::string> &Compiler::get_declared_extensions() const {
    return core->extensions;
}

} // namespace SPIRV_CROSS_NAMESPACE
