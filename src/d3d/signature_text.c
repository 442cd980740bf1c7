/* Root signatures in HLSL's grammar. Every item is a keyword with arguments in any order, so one reader takes them. */
#include "base/list.h"
#include "base/text.h"
#include "d3d/root_signature.h"
#include "d3d/scanner.h"

#include <float.h>

/* A set of named values. Each list ends with a null name. */
typedef struct Choice {
    const char *name;
    uint32_t value;
} Choice;

// clang-format off
static const Choice root_flags[] = {
    {"ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT", 0x1}, {"DENY_VERTEX_SHADER_ROOT_ACCESS", 0x2},
    {"DENY_HULL_SHADER_ROOT_ACCESS", 0x4}, {"DENY_DOMAIN_SHADER_ROOT_ACCESS", 0x8},
    {"DENY_GEOMETRY_SHADER_ROOT_ACCESS", 0x10}, {"DENY_PIXEL_SHADER_ROOT_ACCESS", 0x20}, {"ALLOW_STREAM_OUTPUT", 0x40},
    {"LOCAL_ROOT_SIGNATURE", 0x80}, {"DENY_AMPLIFICATION_SHADER_ROOT_ACCESS", 0x100},
    {"DENY_MESH_SHADER_ROOT_ACCESS", 0x200}, {"CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED", 0x400},
    {"SAMPLER_HEAP_DIRECTLY_INDEXED", 0x800}, {0}};
static const Choice descriptor_flags[] = {
    {"DESCRIPTORS_VOLATILE", 0x1}, {"DATA_VOLATILE", 0x2}, {"DATA_STATIC_WHILE_SET_AT_EXECUTE", 0x4},
    {"DATA_STATIC", 0x8}, {"DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS", 0x10000}, {0}};
static const Choice sampler_flags[] = {{"UINT_BORDER_COLOR", 0x1}, {"NON_NORMALIZED_COORDINATES", 0x2}, {0}};
static const Choice visibilities[] = {
    {"ALL", 0}, {"VERTEX", 1}, {"HULL", 2}, {"DOMAIN", 3}, {"GEOMETRY", 4}, {"PIXEL", 5}, {"AMPLIFICATION", 6},
    {"MESH", 7}, {0}};
static const Choice filters[] = {
    {"MIN_MAG_MIP_POINT", 0}, {"MIN_MAG_POINT_MIP_LINEAR", 0x1}, {"MIN_POINT_MAG_LINEAR_MIP_POINT", 0x4},
    {"MIN_POINT_MAG_MIP_LINEAR", 0x5}, {"MIN_LINEAR_MAG_MIP_POINT", 0x10}, {"MIN_LINEAR_MAG_POINT_MIP_LINEAR", 0x11},
    {"MIN_MAG_LINEAR_MIP_POINT", 0x14}, {"MIN_MAG_MIP_LINEAR", 0x15}, {"MIN_MAG_ANISOTROPIC_MIP_POINT", 0x54},
    {"ANISOTROPIC", 0x55}, {0}};
static const Choice reductions[] = {
    {"FILTER_COMPARISON_", 0x80}, {"FILTER_MINIMUM_", 0x100}, {"FILTER_MAXIMUM_", 0x180}, {"FILTER_", 0}, {0}};
static const Choice addresses[] = {{"WRAP", 1}, {"MIRROR", 2}, {"CLAMP", 3}, {"BORDER", 4}, {"MIRROR_ONCE", 5}, {0}};
static const Choice comparisons[] = {
    {"NEVER", 1}, {"LESS", 2}, {"EQUAL", 3}, {"LESS_EQUAL", 4}, {"GREATER", 5}, {"NOT_EQUAL", 6}, {"GREATER_EQUAL", 7},
    {"ALWAYS", 8}, {"NONE", 0}, {0}};
static const Choice borders[] = {
    {"TRANSPARENT_BLACK", 0}, {"OPAQUE_BLACK", 1}, {"OPAQUE_WHITE", 2}, {"OPAQUE_BLACK_UINT", 3},
    {"OPAQUE_WHITE_UINT", 4}, {0}};
static const Choice range_types[] = {
    {"SRV", SMELT_REGISTER_T}, {"UAV", SMELT_REGISTER_U}, {"CBV", SMELT_REGISTER_B}, {"Sampler", SMELT_REGISTER_S}, {0}};
// clang-format on

static uint32_t read_choice(Scanner *scanner, const char *prefix, const Choice *choices) {
    Scanner rest = *scanner;
    if (scanner_accept_prefix(&rest, prefix))
        for (const Choice *choice = choices; choice->name; choice++)
            if (scanner_is(&rest, choice->name)) {
                scanner_advance(scanner);
                return choice->value;
            }
    scanner_reject(scanner, arena_format(scanner->arena, "a name such as %s%s", prefix, choices->name));
}

static uint32_t read_flags(Scanner *scanner, const Choice *choices) {
    uint32_t flags = 0;
    do {
        Scanner first = *scanner;
        if (!d3d_is_digit(*first.token) && !scanner_is(&first, "+"))
            flags |= read_choice(scanner, "", choices);
        else if (scanner_number(scanner) != 0)
            scanner_reject(&first, "0 or the name of a flag");
    } while (scanner_accept(scanner, "|"));
    return flags;
}

static uint32_t read_filter(Scanner *scanner) {
    const Choice *reduction = reductions;
    for (Scanner rest = *scanner; reduction[1].name && !scanner_accept_prefix(&rest, reduction->name);)
        reduction++;
    return reduction->value | read_choice(scanner, reduction->name, filters);
}

/* The arguments that an item may have beside its register and space. */
enum { VISIBILITY = 1, FLAGS = 2, CONSTANT_COUNT = 4, RANGE = 8, SAMPLER_STATE = 16 };

typedef struct Arguments {
    uint32_t flags, count, offset;
    SmeltStaticSampler common; /* also holds the register, space and visibility of other items */
} Arguments;

static bool accept_key(Scanner *scanner, const char *key) {
    bool found = scanner_accept(scanner, key);
    if (found)
        scanner_expect(scanner, "=");
    return found;
}

static bool read_sampler_state(Scanner *scanner, SmeltStaticSampler *sampler) {
    static const char *const axes[] = {"addressU", "addressV", "addressW"};
    for (size_t i = 0; i < COUNT_OF(axes); i++)
        if (accept_key(scanner, axes[i])) {
            sampler->address[i] = read_choice(scanner, "TEXTURE_ADDRESS_", addresses);
            return true;
        }
    if (accept_key(scanner, "filter"))
        sampler->filter = read_filter(scanner);
    else if (accept_key(scanner, "mipLODBias"))
        sampler->mip_lod_bias = scanner_float(scanner);
    else if (accept_key(scanner, "maxAnisotropy"))
        sampler->max_anisotropy = scanner_number(scanner);
    else if (accept_key(scanner, "comparisonFunc"))
        sampler->comparison = read_choice(scanner, "COMPARISON_", comparisons);
    else if (accept_key(scanner, "borderColor"))
        sampler->border_color = read_choice(scanner, "STATIC_BORDER_COLOR_", borders);
    else if (accept_key(scanner, "minLOD"))
        sampler->min_lod = scanner_float(scanner);
    else if (accept_key(scanner, "maxLOD"))
        sampler->max_lod = scanner_float(scanner);
    else if (accept_key(scanner, "flags")) /* version 1.2; only the host needs them, as it makes the sampler */
        read_flags(scanner, sampler_flags);
    else
        return false;
    return true;
}

static SmeltVisibility read_visibility(Scanner *scanner) {
    return (SmeltVisibility)read_choice(scanner, "SHADER_VISIBILITY_", visibilities);
}

static bool read_named_argument(Scanner *scanner, uint32_t allowed, Arguments *arguments) {
    if (accept_key(scanner, "space"))
        arguments->common.space = scanner_number(scanner);
    else if (allowed & VISIBILITY && accept_key(scanner, "visibility"))
        arguments->common.visibility = read_visibility(scanner);
    else if (allowed & FLAGS && accept_key(scanner, "flags"))
        arguments->flags = read_flags(scanner, descriptor_flags);
    else if (allowed & CONSTANT_COUNT && accept_key(scanner, "num32BitConstants"))
        arguments->count = scanner_number(scanner);
    else if (allowed & RANGE && accept_key(scanner, "numDescriptors"))
        arguments->count = scanner_accept(scanner, "unbounded") ? SMELT_NONE : scanner_number(scanner);
    else if (allowed & RANGE && accept_key(scanner, "offset"))
        arguments->offset =
            scanner_accept(scanner, "DESCRIPTOR_RANGE_OFFSET_APPEND") ? SMELT_NONE : scanner_number(scanner);
    else
        return allowed & SAMPLER_STATE && read_sampler_state(scanner, &arguments->common);
    return true;
}

static Arguments read_arguments(Scanner *scanner, SmeltRegisterClass register_class, uint32_t allowed) {
    enum { ANISOTROPIC = 0x55, WRAP = 1, LESS_EQUAL = 4, OPAQUE_WHITE = 2 };
    Arguments arguments = {
        .count = allowed & RANGE ? 1 : 0,
        .offset = SMELT_NONE,
        .common = {ANISOTROPIC, {WRAP, WRAP, WRAP}, 0, 16, LESS_EQUAL, OPAQUE_WHITE, .max_lod = FLT_MAX},
    };
    const char letter[] = {d3d_class_letter(register_class), '\0'};
    const char *a_register = arena_format(scanner->arena, "a register such as %s0", letter);
    bool has_register = false;
    scanner_expect(scanner, "(");
    do {
        if (read_named_argument(scanner, allowed, &arguments))
            continue;
        Scanner number = *scanner;
        bool has_letter = scanner_accept_prefix(&number, letter);
        if (!number.length) /* glslang's preprocessor turns "b" #n into "b 3" */
            scanner_advance(&number);
        if (has_register || !has_letter || !d3d_is_digit(*number.token))
            scanner_reject(scanner, has_register ? "an argument of this item" : a_register);
        arguments.common.shader_register = scanner_number(&number);
        *scanner = number;
        has_register = true;
    } while (scanner_accept(scanner, ","));
    if (scanner_is(scanner, ")") && !has_register)
        scanner_reject(scanner, a_register);
    if (scanner_is(scanner, ")") && allowed & CONSTANT_COUNT && !arguments.count)
        scanner_reject(scanner, "num32BitConstants above 0");
    scanner_expect(scanner, ")");
    return arguments;
}

static SmeltRootParameter read_table(Scanner *scanner) {
    SmeltRootParameter table = {.kind = SMELT_ROOT_TABLE};
    LIST(SmeltRootRange) ranges = {0};
    scanner_expect(scanner, "(");
    do {
        if (accept_key(scanner, "visibility")) {
            table.visibility = read_visibility(scanner);
            continue;
        }
        SmeltRegisterClass register_class = (SmeltRegisterClass)read_choice(scanner, "", range_types);
        Arguments a = read_arguments(scanner, register_class, FLAGS | RANGE);
        list_push(
            scanner->arena, &ranges,
            (SmeltRootRange){register_class, a.count, a.common.shader_register, a.common.space, a.flags, a.offset});
    } while (scanner_accept(scanner, ","));
    scanner_expect(scanner, ")");
    table.count = ranges.count;
    table.ranges = ranges.items;
    return table;
}

static SmeltRootParameter read_parameter(Scanner *scanner) {
    static const struct {
        const char *keyword;
        SmeltRootKind kind;
        SmeltRegisterClass register_class;
        uint32_t allowed;
    } items[] = {
        {"RootConstants", SMELT_ROOT_CONSTANTS, SMELT_REGISTER_B, VISIBILITY | CONSTANT_COUNT},
        {"CBV", SMELT_ROOT_CBV, SMELT_REGISTER_B, VISIBILITY | FLAGS},
        {"SRV", SMELT_ROOT_SRV, SMELT_REGISTER_T, VISIBILITY | FLAGS},
        {"UAV", SMELT_ROOT_UAV, SMELT_REGISTER_U, VISIBILITY | FLAGS},
    };
    if (scanner_accept(scanner, "DescriptorTable"))
        return read_table(scanner);
    for (size_t i = 0; i < COUNT_OF(items); i++)
        if (scanner_accept(scanner, items[i].keyword)) {
            Arguments a = read_arguments(scanner, items[i].register_class, items[i].allowed);
            return (SmeltRootParameter){
                items[i].kind, a.common.visibility, a.common.shader_register, a.common.space, a.flags, a.count, NULL};
        }
    scanner_reject(scanner, "RootFlags, RootConstants, CBV, SRV, UAV, DescriptorTable or StaticSampler");
}

SmeltRootSignature d3d_parse_text(Arena *arena, const D3dSignatureSource *source) {
    Scanner scanner = scanner_start(arena, source);
    LIST(SmeltRootParameter) parameters = {0};
    LIST(SmeltStaticSampler) samplers = {0};
    uint32_t flags = 0;
    if (source->is_all_of_text && memchr(scanner.text.start, ';', d3d_length(scanner.text)))
        fail(arena->failure, SMELT_ERROR_USAGE,
             "this source holds no root signature, in a [RootSignature] attribute or in a #define");
    while (scanner.length) {
        if (scanner_accept(&scanner, "RootFlags")) {
            scanner_expect(&scanner, "(");
            flags |= read_flags(&scanner, root_flags);
            scanner_expect(&scanner, ")");
        } else if (scanner_accept(&scanner, "StaticSampler")) {
            list_push(arena, &samplers, read_arguments(&scanner, SMELT_REGISTER_S, VISIBILITY | SAMPLER_STATE).common);
        } else {
            list_push(arena, &parameters, read_parameter(&scanner));
        }
        if (scanner.length)
            scanner_expect(&scanner, ",");
    }
    return (SmeltRootSignature){0, flags, parameters.count, samplers.count, parameters.items, samplers.items};
}
