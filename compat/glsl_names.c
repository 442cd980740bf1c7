// GLSL's names of types and image formats, which SPIRV-Cross's reflection JSON uses.
#include "compat.h"

static const struct {
    const char *scalar, *prefix;
} numbers[] = {
    [SPVC_BASETYPE_UNKNOWN] = {"???", "???"},
    [SPVC_BASETYPE_VOID] = {"void", ""},
    [SPVC_BASETYPE_BOOLEAN] = {"bool", "b"},
    [SPVC_BASETYPE_INT8] = {"int8_t", "i8"},
    [SPVC_BASETYPE_UINT8] = {"uint8_t", "u8"},
    [SPVC_BASETYPE_INT16] = {"int16_t", "i16"},
    [SPVC_BASETYPE_UINT16] = {"uint16_t", "u16"},
    [SPVC_BASETYPE_INT32] = {"int", "i"},
    [SPVC_BASETYPE_UINT32] = {"uint", "u"},
    [SPVC_BASETYPE_INT64] = {"int64_t", "i64"},
    [SPVC_BASETYPE_UINT64] = {"uint64_t", "u64"},
    [SPVC_BASETYPE_ATOMIC_COUNTER] = {"atomic_uint", "u"},
    [SPVC_BASETYPE_FP16] = {"float16_t", "f16"},
    [SPVC_BASETYPE_FP32] = {"float", ""},
    [SPVC_BASETYPE_FP64] = {"double", "d"},
    [COMPAT_BASETYPE_BFLOAT] = {"bfloat16_t", "bf16"},
    [COMPAT_BASETYPE_FLOAT_E4M3] = {"floate4m3_t", "fe4m3"},
    [COMPAT_BASETYPE_FLOAT_E5M2] = {"floate5m2_t", "fe5m2"},
};

static const char *image_name(spvc_type type) {
    static const char *const dimensions[] = {"1D", "2D", "3D", "Cube", "2DRect", "Buffer", ""};
    SpvDim dimension = spvc_type_get_image_dimension(type);
    bool is_combined = type->basetype == SPVC_BASETYPE_SAMPLED_IMAGE, is_storage = spvc_type_get_image_is_storage(type);
    const char *kind = dimension == SpvDimSubpassData             ? "subpassInput"
                       : is_storage                               ? "image"
                       : is_combined || dimension == SpvDimBuffer ? "sampler"
                                                                  : "texture";
    spvc_type texel = compat_type(type->compiler, spvc_type_get_image_sampled_type(type));
    bool is_integer = texel && texel->basetype >= SPVC_BASETYPE_INT8 && texel->basetype <= SPVC_BASETYPE_UINT64;
    const char *prefix = is_integer ? numbers[texel->basetype].prefix : "";
    return compat_format(type->compiler->context, "%.*s%s%s%s%s%s", is_integer && texel->base->bit_width == 64 ? 3 : 1,
                         prefix, kind, (unsigned)dimension <= SpvDimSubpassData ? dimensions[dimension] : "",
                         spvc_type_get_image_multisampled(type) ? "MS" : "",
                         spvc_type_get_image_arrayed(type) ? "Array" : "",
                         is_combined && spvc_type_get_image_is_depth(type) ? "Shadow" : "");
}

// An operand of the base type's instruction, as GLSL spells a constant.
static const char *constant_operand(spvc_type type, uint32_t word) {
    spvc_compiler compiler = type->compiler;
    SpvId id = compat_word(smelt_module_definition(compiler->module, type->base->spirv_id), word);
    const uint32_t *constant = compat_definition(compiler, id, SpvOpConstant);
    spvc_type integer = compat_type(compiler, compat_word(constant, 1));
    if (!integer)
        return compat_name_or_id(compiler, id);
    return compat_format(compiler->context, "%u%s", compat_word(constant, 3),
                         integer->basetype == SPVC_BASETYPE_UINT32 ? "u" : "");
}

static const char *component_name(spvc_type type) {
    spvc_type component = compat_type(type->compiler, type->base->inner->spirv_id);
    return component && component->base->kind == SMELT_TYPE_NUMBERS ? numbers[component->basetype].scalar : "???";
}

static const char *cooperative_matrix_name(spvc_type type) {
    enum { SCOPE = 3, ROWS, COLUMNS, USE };
    static const char *const uses[] = {"A", "B", "Accumulator"};
    const uint32_t *definition = smelt_module_definition(type->compiler->module, type->base->spirv_id);
    uint64_t scope = 0, use = 0;
    smelt_module_constant(type->compiler->module, compat_word(definition, SCOPE), &scope);
    smelt_module_constant(type->compiler->module, compat_word(definition, USE), &use);
    return compat_format(type->compiler->context, "coopmat<%s, gl_Scope%s, %s, %s, gl_MatrixUse%s>",
                         component_name(type), scope == SpvScopeWorkgroup ? "Workgroup" : "Subgroup",
                         constant_operand(type, ROWS), constant_operand(type, COLUMNS), use < 3 ? uses[use] : "???");
}

static const char *numbers_name(spvc_type type) {
    spvc_context context = type->compiler->context;
    const char *prefix = numbers[type->basetype].prefix;
    unsigned columns = spvc_type_get_columns(type), rows = spvc_type_get_vector_size(type);
    if (columns > 1 && columns == rows)
        return compat_format(context, "%smat%u", prefix, columns);
    if (columns > 1)
        return compat_format(context, "%smat%ux%u", prefix, columns, rows);
    if (rows > 1)
        return compat_format(context, "%svec%u", prefix, rows);
    return numbers[type->basetype].scalar;
}

static const char *base_name(spvc_type type) {
    enum { RANK_OR_LENGTH = 3 };
    spvc_context context = type->compiler->context;
    switch (type->base->kind) {
    case SMELT_TYPE_STRUCT: return compat_name_or_id(type->compiler, type->base->spirv_id);
    case SMELT_TYPE_IMAGE:
    case SMELT_TYPE_COMBINED_SAMPLER: return image_name(type);
    case SMELT_TYPE_SAMPLER: return "sampler";
    case SMELT_TYPE_ACCELERATION_STRUCTURE: return "accelerationStructureNV";
    case SMELT_TYPE_RAY_QUERY: return "rayQueryEXT";
    case SMELT_TYPE_COOPERATIVE_MATRIX: return cooperative_matrix_name(type);
    case SMELT_TYPE_COOPERATIVE_VECTOR:
        return compat_format(context, "coopvecNV<%s, %s>", component_name(type),
                             constant_operand(type, RANK_OR_LENGTH));
    case SMELT_TYPE_TENSOR:
        return compat_format(context, "tensorARM<%s, %s>", component_name(type),
                             constant_operand(type, RANK_OR_LENGTH));
    default: return numbers_name(type);
    }
}

// A physical pointer to anything but a block is named for its target, as in `float4_stride_16Pointer`.
const char *compat_glsl_type_name(spvc_type type) {
    spvc_compiler compiler = type->compiler;
    const char *name = base_name(type);
    const SmeltType *target = compat_is_physical_pointer(type) ? type->declared->inner : NULL;
    if (!target || spvc_compiler_has_decoration(compiler, target->spirv_id, SpvDecorationBlock))
        return name;
    for (; target->kind == SMELT_TYPE_ARRAY; target = target->inner)
        name = compat_format(compiler->context, "%s%u_stride_%u", name, target->length,
                             spvc_compiler_get_decoration(compiler, target->spirv_id, SpvDecorationArrayStride));
    return compat_format(compiler->context, "%sPointer", name);
}

const char *compat_glsl_format_name(SpvImageFormat format) {
    static const char *const names[] = {
        NULL,        "rgba32f",      "rgba16f",
        "r32f",      "rgba8",        "rgba8_snorm",
        "rg32f",     "rg16f",        "r11f_g11f_b10f",
        "r16f",      "rgba16",       "rgb10_a2",
        "rg16",      "rg8",          "r16",
        "r8",        "rgba16_snorm", "rg16_snorm",
        "rg8_snorm", "r16_snorm",    "r8_snorm",
        "rgba32i",   "rgba16i",      "rgba8i",
        "r32i",      "rg32i",        "rg16i",
        "rg8i",      "r16i",         "r8i",
        "rgba32ui",  "rgba16ui",     "rgba8ui",
        "r32ui",     "rgb10_a2ui",   "rg32ui",
        "rg16ui",    "rg8ui",        "r16ui",
        "r8ui",      "r64ui",        "r64i",
    };
    return (unsigned)format < sizeof names / sizeof *names ? names[format] : NULL;
}
