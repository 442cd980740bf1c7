#include "front_end_flags.h"

#include "shifts.h"

#include <string.h>

#ifdef SMELT_NO_BYTECODE
enum { READS_BYTECODE = false };
#else
enum { READS_BYTECODE = true };
#endif

static const struct {
    const char *dxc_profile, *slang_name;
} stages[] = {
    [SMELT_STAGE_VERTEX] = {"vs", "vertex"},
    [SMELT_STAGE_TESS_CONTROL] = {"hs", "hull"},
    [SMELT_STAGE_TESS_EVALUATION] = {"ds", "domain"},
    [SMELT_STAGE_FRAGMENT] = {"ps", "fragment"},
    [SMELT_STAGE_COMPUTE] = {"cs", "compute"},
    [SMELT_STAGE_TASK] = {"as", "amplification"},
    [SMELT_STAGE_MESH] = {"ms", "mesh"},
    [SMELT_STAGE_GEOMETRY] = {"gs", "geometry"},
};

static bool binds_like_d3d(const SourceRequest *request) {
    return smelt_options_get(request->command->options, SMELT_OPTION_D3D_LAYOUT) != SMELT_D3D_LAYOUT_NONE;
}

static bool wants_d3d_position(const SourceRequest *request) {
    return binds_like_d3d(request) && request->stage == SMELT_STAGE_FRAGMENT;
}

// DXIL has none of the `vk` namespace. A D3D layout loses nothing by that where it only gives bindings.
static bool needs_vulkan(const char *source) {
    for (const char *at = source; (at = strstr(at, "vk::")) != NULL; at++)
        if (!starts_with(at, "vk::binding") && !starts_with(at, "vk::counter_binding"))
            return true;
    return false;
}

// Under a D3D layout dxc writes DXIL, which has the true registers, unless something asks for SPIR-V.
static bool wants_dxil(const SourceRequest *request) {
    const Command *command = request->command;
    for (size_t i = 0; i < command->front_end_flags.count; i++) {
        const char *flag = command->front_end_flags.items[i];
        if (starts_with(flag, "-spirv") || starts_with(flag, "-fvk-") || starts_with(flag, "-fspv-"))
            return false;
    }
    return READS_BYTECODE && binds_like_d3d(request) && !command->shifts.count && !command->d3d_source &&
           request->text && !needs_vulkan(request->text);
}

static const char *entry_point(const SourceRequest *request) {
    return request->entry_point ? request->entry_point : "main";
}

static void add_pair(Strings *arguments, const char *flags, const char *value) {
    if (value) {
        strings_add_words(arguments, flags);
        strings_add(arguments, "%s", value);
    }
}

static void add_glslang_flags(Strings *arguments, const SourceRequest *request) {
    bool needs_spirv_1_4 =
        request->stage == SMELT_STAGE_TASK || request->stage == SMELT_STAGE_MESH || request->ray_stage;
    add_pair(arguments, "-V --quiet --target-env", needs_spirv_1_4 ? "vulkan1.3" : "vulkan1.1");
    add_pair(arguments, "-S", request->ray_stage ? request->ray_stage : smelt_stage_name(request->stage));
    add_pair(arguments, "-e", entry_point(request));
    if (request->language == LANGUAGE_HLSL) {
        strings_add_words(arguments, "-D --auto-map-bindings --auto-map-locations --hlsl-iomap -fhlsl_functionality1");
        add_shifts(arguments, FRONT_END_GLSLANG, request);
        if (wants_d3d_position(request))
            strings_add_words(arguments, "--hlsl-dx-position-w");
    } else {
        strings_add_words(arguments, "--source-entrypoint main");
    }
    add_pair(arguments, "--depfile", request->depfile);
    add_pair(arguments, "-o", request->output);
}

static void add_dxc_flags(Strings *arguments, const SourceRequest *request) {
    bool is_dxil = wants_dxil(request);
    uint32_t space = smelt_options_get(request->command->options, SMELT_OPTION_D3D_AUTO_BINDING_SPACE);
    if (!is_dxil) {
        strings_add_words(arguments, "-spirv -fspv-target-env=vulkan1.3 -fvk-use-dx-layout -fspv-reflect");
    } else if (space || request->ray_stage) { // without it, a library leaves registers open
        strings_add(arguments, "-auto-binding-space");
        strings_add(arguments, "%u", (unsigned)space);
    }
    if (is_dxil && strstr(request->text, "vk::"))
        strings_add(arguments, "-Wno-ignored-attributes");
    strings_add(arguments, "-T");
    strings_add(arguments, "%s_6_6", request->ray_stage ? "lib" : stages[request->stage].dxc_profile);
    add_pair(arguments, "-E", request->ray_stage ? NULL : entry_point(request));
    add_shifts(arguments, FRONT_END_DXC, request);
    if (wants_d3d_position(request) && !is_dxil)
        strings_add_words(arguments, "-fvk-use-dx-position-w");
    add_pair(arguments, "-MD -MF", request->depfile);
    add_pair(arguments, "-Fo", request->output);
}

static void add_slang_flags(Strings *arguments, const SourceRequest *request) {
    strings_add_words(arguments, "-target spirv -fvk-use-entrypoint-name -fspv-reflect");
    if (request->language == LANGUAGE_HLSL || binds_like_d3d(request)) {
        strings_add_words(arguments, "-fvk-use-dx-layout");
        add_shifts(arguments, FRONT_END_SLANG, request);
    }
    if (wants_d3d_position(request))
        strings_add_words(arguments, "-fvk-use-dx-position-w");
    // With no entry point named, slangc compiles those marked [shader("...")], and smelt picks by stage.
    bool names_entry_point = request->entry_point && !request->ray_stage; // a pipeline needs the other shaders too
    if (names_entry_point || (request->language != LANGUAGE_SLANG && request->stage != SMELT_STAGE_ANY)) {
        add_pair(arguments, "-entry", entry_point(request));
        add_pair(arguments, "-stage", stages[request->stage].slang_name);
    }
    add_pair(arguments, "-depfile", request->depfile);
    add_pair(arguments, "-o", request->output);
}

// Only dxc writes the result to the output; the others print it.
static void add_preprocessor_flags(Strings *arguments, FrontEnd front_end, const SourceRequest *request) {
    SmeltStage stage = request->stage == SMELT_STAGE_ANY ? SMELT_STAGE_COMPUTE : request->stage;
    if (front_end == FRONT_END_DXC) {
        strings_add_words(arguments, "-spirv -fspv-target-env=vulkan1.3 -T");
        strings_add(arguments, "%s_6_6", stages[stage].dxc_profile);
        add_pair(arguments, "-P -Fi", request->output);
    } else {
        strings_add_words(arguments, "-E");
        add_pair(arguments, "-D -S", front_end == FRONT_END_GLSLANG ? smelt_stage_name(stage) : NULL);
    }
    strings_add(arguments, "-I%s", request->preprocess_from);
}

static void add_compiler_flags(Strings *arguments, FrontEnd front_end, const SourceRequest *request) {
    switch (front_end) {
    case FRONT_END_GLSLANG: add_glslang_flags(arguments, request); break;
    case FRONT_END_DXC: add_dxc_flags(arguments, request); break;
    case FRONT_END_SLANG: add_slang_flags(arguments, request); break;
    case FRONT_END_ASSEMBLER: add_pair(arguments, "--preserve-numeric-ids -o", request->output); break;
    }
}

void add_front_end_arguments(Strings *arguments, FrontEnd front_end, const SourceRequest *request) {
    // The source goes first, as slangc wants it before its entry point.
    strings_add(arguments, "%s%s", request->source[0] == '-' ? "./" : "", request->source);
    if (request->preprocess_from)
        add_preprocessor_flags(arguments, front_end, request);
    else
        add_compiler_flags(arguments, front_end, request);
    const Strings *extra = &request->command->front_end_flags;
    for (size_t i = 0; i < extra->count; i++) {
        bool for_preprocessor = starts_with(extra->items[i], "-D") || starts_with(extra->items[i], "-I");
        if (front_end != FRONT_END_ASSEMBLER || !for_preprocessor)
            strings_add(arguments, "%s", extra->items[i]);
    }
}
