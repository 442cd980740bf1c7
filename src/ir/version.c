/* The one Metal version of a compilation. */
#include "ir/shader.h"

static uint32_t version_number(const Shader *shader, uint32_t macos, uint32_t ios) {
    uint32_t tenths = shader->options->ios ? ios : macos;
    return tenths / 10 * 10000 + tenths % 10 * 100;
}

bool ir_has_version(Shader *shader, uint32_t macos, uint32_t ios) {
    uint32_t asked = version_number(shader, macos, ios);
    if (asked > shader->info.msl_version && asked < shader->lowest_denied_version)
        shader->lowest_denied_version = asked;
    return asked <= shader->info.msl_version;
}

bool ir_prefer_version(Shader *shader, uint32_t macos, uint32_t ios) {
    uint32_t wanted = version_number(shader, macos, ios);
    if (wanted > shader->info.msl_version && !shader->options->msl_version &&
        wanted != version_number(shader, IR_NEVER, IR_NEVER))
        shader->info.msl_version = wanted;
    return wanted <= shader->info.msl_version;
}

void ir_require(Shader *shader, uint32_t macos, uint32_t ios, const char *feature, ...) {
    if (ir_prefer_version(shader, macos, ios))
        return;
    Text subject = {.arena = &shader->arena};
    va_list arguments;
    va_start(arguments, feature);
    text_format_with(&subject, feature, arguments);
    va_end(arguments);
    const char *platform = shader->options->ios ? "iOS" : "macOS";
    uint32_t needed = version_number(shader, macos, ios);
    if (needed == version_number(shader, IR_NEVER, IR_NEVER))
        ir_unsupported(shader, "%s does not exist on %s, in any MSL version", text_string(&subject), platform);
    ir_unsupported(shader, "%s needs MSL %u.%u on %s; pass --msl-version %u or higher, or leave the version to smelt",
                   text_string(&subject), needed / 10000, needed / 100 % 100, platform, needed);
}

uint32_t ir_coherence_qualifier(Shader *shader) {
    return ir_has_version(shader, 32, 32) ? IR_COHERENT : IR_VOLATILE;
}
