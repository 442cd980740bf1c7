// The flags that make requests about resource binding.
#include "base/guard.h"
#include "base/text.h"
#include "options/flags.h"
#include "options/options.h"
#include "spirv/grammar.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

#define REGISTER_CLASSES "tubs"

enum { LARGEST_FILE = 1 << 24 };

static uint32_t number_or(FlagCall *call, int index, const char *word) {
    return strcmp(call->values[index], word) == 0 ? SMELT_NONE : flag_number(call, index);
}

static bool apply_discrete_set(FlagCall *call) {
    uint32_t set = flag_number(call, 0);
    return !call->failed && smelt_options_add_discrete_set(call->options, set, call->error);
}

static bool apply_device_set(FlagCall *call) {
    uint32_t set = flag_number(call, 0);
    return !call->failed && smelt_options_set_device_set(call->options, set, true, call->error);
}

static bool apply_dynamic_buffer(FlagCall *call) {
    uint32_t set = flag_number(call, 0), binding = flag_number(call, 1), index = 0;
    for (uint32_t i = 0; i < call->options->binding.all.count; i++)
        index += call->options->binding.all.items[i]->dynamic;
    return !call->failed && smelt_options_set(call->options, SMELT_OPTION_ARGUMENT_BUFFERS, true) &&
           smelt_options_add_dynamic_buffer(call->options, set, binding, index, call->error);
}

static bool apply_inline_block(FlagCall *call) {
    uint32_t set = flag_number(call, 0), binding = flag_number(call, 1);
    return !call->failed && smelt_options_set(call->options, SMELT_OPTION_ARGUMENT_BUFFERS, true) &&
           smelt_options_add_inline_block(call->options, set, binding, call->error);
}

static bool apply_map_binding(FlagCall *call) {
    SmeltBinding binding = {
        .struct_size = sizeof binding, .buffer = SMELT_NONE, .texture = SMELT_NONE, .sampler = SMELT_NONE};
    binding.set = number_or(call, 0, "push");
    binding.binding = strcmp(call->values[1], "self") == 0 ? SMELT_ARGUMENT_BUFFER_BINDING : flag_number(call, 1);
    const FlagSetting settings[] = {
        {"buffer", NULL, &binding.buffer},
        {"texture", NULL, &binding.texture},
        {"sampler", NULL, &binding.sampler},
        {"count", NULL, &binding.count},
    };
    flag_settings(call, 2, settings, COUNT_OF(settings));
    bool has_texture = binding.texture != SMELT_NONE, has_sampler = binding.sampler != SMELT_NONE;
    binding.content = has_texture && has_sampler     ? SMELT_CONTENT_COMBINED
                      : has_texture                  ? SMELT_CONTENT_TEXTURE
                      : has_sampler                  ? SMELT_CONTENT_SAMPLER
                      : binding.buffer != SMELT_NONE ? SMELT_CONTENT_BUFFER
                                                     : SMELT_CONTENT_UNKNOWN;
    return !call->failed && smelt_options_map_binding(call->options, &binding, call->error);
}

static bool apply_constexpr_sampler(FlagCall *call) {
    SmeltSampler sampler = {.struct_size = sizeof sampler, .compare_function = SMELT_NONE, .bits_per_component = 8};
    uint32_t set = flag_number(call, 0), binding = flag_number(call, 1), coordinates = 0;
    sampler.address[0] = SMELT_ADDRESS_CLAMP_TO_EDGE;
    const FlagSetting settings[] = {
        {"coord", "normalized|pixel", &coordinates},
        {"filter", "nearest|linear", &sampler.min_filter},
        {"mip", "none|nearest|linear", &sampler.mip_filter},
        {"address", "zero|edge|border|repeat|mirror", &sampler.address[0]},
        {"border", "transparent|black|white", &sampler.border_color},
        {"compare", "never|less|less_equal|greater|greater_equal|equal|not_equal|always", &sampler.compare_function},
        {"anisotropy", NULL, &sampler.max_anisotropy},
        {"planes", NULL, &sampler.planes},
        {"chroma", "444|422|420", &sampler.chroma_resolution},
        {"model", "rgb|identity|bt709|bt601|bt2020", &sampler.ycbcr_model},
        {"range", "full|narrow", &sampler.ycbcr_range},
        {"bits", NULL, &sampler.bits_per_component},
    };
    flag_settings(call, 2, settings, COUNT_OF(settings));
    sampler.pixel_coordinates = coordinates;
    sampler.mag_filter = sampler.chroma_filter = sampler.min_filter;
    sampler.address[1] = sampler.address[2] = sampler.address[0];
    sampler.compare = sampler.compare_function != SMELT_NONE;
    sampler.compare_function = sampler.compare ? sampler.compare_function : SMELT_COMPARE_NEVER;
    sampler.ycbcr = sampler.planes != 0;
    return !call->failed && smelt_options_set_constexpr_sampler(call->options, set, binding, &sampler, call->error);
}

static bool equal_ignoring_case(const char *a, const char *b) {
    for (; *a && tolower((unsigned char)*a) == tolower((unsigned char)*b); a++)
        b++;
    return *a == *b;
}

static bool apply_raw_typed_buffer(FlagCall *call) {
    uint32_t set = flag_number(call, 0), binding = flag_number(call, 1), format = SpvImageFormatUnknown;
    const char *name = strcmp(call->values[2], "declared") == 0 ? "Unknown" : call->values[2];
    while (format <= SpvImageFormatR64i && !equal_ignoring_case(name, spirv_image_format_name(format)))
        format++;
    if (format > SpvImageFormatR64i)
        flag_reject(call, 2);
    return !call->failed && smelt_options_add_raw_typed_buffer(call->options, set, binding, format, call->error);
}

// The class that a value's first letter names.
static SmeltRegisterClass register_class(FlagCall *call, int index) {
    char letter = (char)tolower((unsigned char)*call->values[index]);
    const char *found = letter ? strchr(REGISTER_CLASSES, letter) : NULL;
    if (!found)
        flag_reject(call, index);
    return found ? (SmeltRegisterClass)(found - REGISTER_CLASSES) : SMELT_REGISTER_T;
}

static bool apply_d3d_shift(FlagCall *call) {
    SmeltRegisterClass shifted = register_class(call, 0);
    if (strlen(call->values[0]) != 1)
        flag_reject(call, 0);
    uint32_t shift = flag_number(call, 1), space = number_or(call, 2, "all");
    return !call->failed && smelt_options_set_d3d_shift(call->options, shifted, shift, space, call->error);
}

static bool apply_d3d_register(FlagCall *call) {
    SmeltRegister placement = {.struct_size = sizeof placement, .name = call->values[0]};
    placement.register_class = register_class(call, 1);
    call->values[1] += !call->failed;
    placement.number = flag_number(call, 1);
    placement.space = flag_number(call, 2);
    return !call->failed && smelt_options_set_d3d_register(call->options, &placement, call->error);
}

static bool apply_d3d_heap(FlagCall *call) {
    uint32_t set = flag_number(call, 0), binding = number_or(call, 1, "all");
    return !call->failed && smelt_options_add_d3d_heap(call->options, set, binding, call->error);
}

static bool read_whole(Text *content, FILE *file, SmeltError *error) {
    GUARD(content->arena, error);
    char piece[1024];
    for (size_t size = sizeof piece; size == sizeof piece && content->length < LARGEST_FILE;) {
        size = fread(piece, 1, sizeof piece, file);
        text_append(content, piece, size);
    }
    if (ferror(file) || !feof(file))
        return guard_usage_error(error, "cannot read it: %s", ferror(file) ? strerror(errno) : "it is too large");
    return true;
}

typedef bool FileSetter(SmeltOptions *options, const void *bytes, size_t size, SmeltError *error);

// Gives a setter the contents of the file that a flag names.
static bool apply_file(FlagCall *call, const char *what, FileSetter *set) {
    const char *path = call->values[0];
    FILE *file = fopen(path, "rb");
    if (!file)
        return guard_usage_error(call->error, "cannot read the %s %s: %s", what, path, strerror(errno));
    Arena scratch = {.allocator = call->options->arena.allocator};
    Text content = {.arena = &scratch};
    SmeltError error;
    bool parsed = read_whole(&content, file, &error) && set(call->options, content.bytes, content.length, &error);
    fclose(file);
    arena_free(&scratch);
    if (parsed)
        return true;
    guard_usage_error(call->error, "%s: %s", path, error.message);
    if (call->error)
        call->error->kind = error.kind;
    return false;
}

static bool apply_root_signature(FlagCall *call) {
    return apply_file(call, "root signature", smelt_options_parse_root_signature) &&
           (call->options->d3d_layout ||
            smelt_options_set(call->options, SMELT_OPTION_D3D_LAYOUT, SMELT_D3D_LAYOUT_ROOT));
}

static bool apply_d3d_source(FlagCall *call) {
    return apply_file(call, "source", smelt_options_set_d3d_source);
}

const RequestFlag flag_binding_requests[] = {
    FLAG_REQUEST(BINDING, "--map-binding", "SET|push BINDING|self KEY=N,...", apply_map_binding,
                 "Choose a binding's slots, or its ids in an argument buffer. The keys are buffer, texture, sampler, "
                 "and count for the length of an unsized array. Push constants are push 0, and self is the set's "
                 "argument buffer."),
    FLAG_REQUEST(BINDING, "--msl-discrete-descriptor-set", "SET", apply_discrete_set,
                 "Bind this set's resources one by one, although others use argument buffers."),
    FLAG_REQUEST(BINDING, "--msl-device-argument-buffer", "SET", apply_device_set,
                 "Put this set's argument buffer in device space instead of constant space."),
    FLAG_REQUEST(BINDING, "--msl-dynamic-buffer", "SET BINDING", apply_dynamic_buffer,
                 "Add the next dynamic offset to this buffer's address. Turns argument buffers on."),
    FLAG_REQUEST(BINDING, "--msl-inline-uniform-block", "SET BINDING", apply_inline_block,
                 "Store this block in the argument buffer itself. Turns argument buffers on."),
    FLAG_REQUEST(BINDING, "--constexpr-sampler", "SET BINDING KEY=VALUE,...", apply_constexpr_sampler,
                 "Build a sampler into the MSL. The keys are coord, filter, mip, address, border, compare and "
                 "anisotropy, and for Y'CbCr planes, chroma, model, range and bits."),
    FLAG_REQUEST(BINDING, "--raw-typed-buffer", "SET BINDING FORMAT|declared", apply_raw_typed_buffer,
                 "Bind one typed buffer as a plain buffer, with elements of a SPIR-V image format such as rgba32f."),

    FLAG_REQUEST(D3D, "--d3d-root-signature", "FILE", apply_root_signature,
                 "Bind by this root signature: HLSL text, or a serialized blob."),
    FLAG_REQUEST(D3D, "--d3d-source", "FILE", apply_d3d_source,
                 "Take registers, and the entry point's [RootSignature], from the HLSL that the SPIR-V came from."),
    FLAG_REQUEST(D3D, "--d3d-shift", "b|t|u|s N SPACE|all", apply_d3d_shift,
                 "The front end added N to the registers of this class to get their bindings."),
    FLAG_REQUEST(D3D, "--d3d-register", "NAME REGISTER SPACE", apply_d3d_register,
                 "Give a resource its register, such as b0, where its binding does not tell it."),
    FLAG_REQUEST(D3D, "--d3d-heap", "SET BINDING|all", apply_d3d_heap,
                 "Treat the unsized arrays with this binding as views of a descriptor heap."),
    {.apply = NULL},
};
