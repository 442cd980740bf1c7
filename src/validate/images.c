// The rules for images: the kind of handle, the coordinates, the texel, and the optional operands.
#include "validate/validator.h"

// Operands of OpTypeImage.
enum { IMAGE_DIM = 1, IMAGE_ARRAYED = 3 };

enum { MOST_COMPONENTS = 4 };

// What an instruction that reads or writes texels does.
typedef enum ImageAction {
    SAMPLES = 1 << 0, // through a sampler, at coordinates that are floats
    COMPARES = 1 << 1,
    PROJECTS = 1 << 2,
    GATHERS = 1 << 3,
    WRITES = 1 << 4,
    IS_SPARSE = 1 << 5, // the result is a struct of a residency code and the texel
} ImageAction;

static const struct {
    uint16_t opcode, actions;
} texel_instructions[] = {
    {SpvOpImageSampleImplicitLod, SAMPLES},
    {SpvOpImageSampleExplicitLod, SAMPLES},
    {SpvOpImageSampleDrefImplicitLod, SAMPLES | COMPARES},
    {SpvOpImageSampleDrefExplicitLod, SAMPLES | COMPARES},
    {SpvOpImageSampleProjImplicitLod, SAMPLES | PROJECTS},
    {SpvOpImageSampleProjExplicitLod, SAMPLES | PROJECTS},
    {SpvOpImageSampleProjDrefImplicitLod, SAMPLES | PROJECTS | COMPARES},
    {SpvOpImageSampleProjDrefExplicitLod, SAMPLES | PROJECTS | COMPARES},
    {SpvOpImageGather, SAMPLES | GATHERS},
    {SpvOpImageDrefGather, SAMPLES | GATHERS | COMPARES},
    {SpvOpImageFetch, 0},
    {SpvOpImageRead, 0},
    {SpvOpImageWrite, WRITES},
    {SpvOpImageSparseSampleImplicitLod, IS_SPARSE | SAMPLES},
    {SpvOpImageSparseSampleExplicitLod, IS_SPARSE | SAMPLES},
    {SpvOpImageSparseSampleDrefImplicitLod, IS_SPARSE | SAMPLES | COMPARES},
    {SpvOpImageSparseSampleDrefExplicitLod, IS_SPARSE | SAMPLES | COMPARES},
    {SpvOpImageSparseGather, IS_SPARSE | SAMPLES | GATHERS},
    {SpvOpImageSparseDrefGather, IS_SPARSE | SAMPLES | GATHERS | COMPARES},
    {SpvOpImageSparseFetch, IS_SPARSE},
    {SpvOpImageSparseRead, IS_SPARSE},
};

// Returns the image type, which is unknown if the check does not know it. Some front ends fetch from a sampled image,
// or ask for its size, without first taking the image out of it.
static const ValueType *check_handle(Validator *v, uint32_t index, bool needs_sampler) {
    const ValueType *handle = validate_operand(v, index);
    bool has_sampler = handle->kind == VALUE_SAMPLED_IMAGE;
    const ValueType *image = has_sampler ? validate_known(v, handle->inner) : handle;
    validate_require(v, image->kind == VALUE_IMAGE && (has_sampler || !needs_sampler), index,
                     needs_sampler ? "a sampled image" : "an image");
    return image->kind == VALUE_IMAGE ? image : &validate_unknown_type;
}

static uint32_t dimension_of(const ValueType *image) {
    return image->kind == VALUE_IMAGE ? image->operands[IMAGE_DIM] : SpvDim1D;
}

static bool is_arrayed(const ValueType *image) {
    return image->kind == VALUE_IMAGE && image->operands[IMAGE_ARRAYED];
}

// The coordinates within one layer. A cube takes a direction.
static uint32_t axis_count(const ValueType *image) {
    switch (dimension_of(image)) {
    case SpvDim1D:
    case SpvDimBuffer: return 1;
    case SpvDim3D:
    case SpvDimCube: return 3;
    default: return 2;
    }
}

// Texels of a cube array are addressed by one number for both the face and the layer. Spare components are allowed.
static void check_coordinates(Validator *v, uint32_t index, const ValueType *image, ImageAction actions) {
    bool has_layer = is_arrayed(image) && dimension_of(image) != SpvDimSubpassData &&
                     (actions & SAMPLES || dimension_of(image) != SpvDimCube);
    uint32_t count = axis_count(image) + has_layer + (actions & PROJECTS ? 1 : 0);
    validate_require_components(v, index, actions & SAMPLES ? VALUE_FLOAT : VALUE_INT, count, MOST_COMPONENTS);
}

static void check_gather_offsets(Validator *v, uint32_t index) {
    const ValueType *offsets = validate_operand(v, index), *offset = offsets->inner;
    bool fits = offsets->kind == VALUE_ARRAY && offsets->count == 4 && offset->scalar->kind == VALUE_INT &&
                validate_components(offset) == 2;
    validate_require(v, fits, index, "an array of four pairs of integers");
}

// The optional operands follow a mask at `index`, in the order of its bits.
static void check_options(Validator *v, uint32_t index, const ValueType *image, ImageAction actions) {
    uint32_t mask = index < v->inst.operand_count ? v->inst.operands[index++] : 0, axes = axis_count(image);
    if (mask & SpvImageOperandsBiasMask)
        validate_require_components(v, index++, VALUE_FLOAT, 1, 1);
    if (mask & SpvImageOperandsLodMask)
        validate_require_components(v, index++, actions & SAMPLES ? VALUE_FLOAT : VALUE_INT, 1, 1);
    for (int gradient = 0; mask & SpvImageOperandsGradMask && gradient < 2; gradient++)
        validate_require_components(v, index++, VALUE_FLOAT, axes, axes);
    if (mask & SpvImageOperandsConstOffsetMask)
        validate_require_components(v, index++, VALUE_INT, axes, axes);
    if (mask & SpvImageOperandsOffsetMask)
        validate_require_components(v, index++, VALUE_INT, axes, axes);
    if (mask & SpvImageOperandsConstOffsetsMask)
        check_gather_offsets(v, index++);
    if (mask & SpvImageOperandsSampleMask)
        validate_require_components(v, index++, VALUE_INT, 1, 1);
    if (mask & SpvImageOperandsMinLodMask)
        validate_require_components(v, index++, VALUE_FLOAT, 1, 1);
    if (mask & SpvImageOperandsMakeTexelAvailableMask)
        validate_require_components(v, index++, VALUE_INT, 1, 1);
    if (mask & SpvImageOperandsMakeTexelVisibleMask)
        validate_require_components(v, index++, VALUE_INT, 1, 1);
    if (mask & SpvImageOperandsOffsetsMask)
        check_gather_offsets(v, index);
}

// The width of a texel's components may differ from the image's, as where halves are read from an image of floats.
static void check_texel(Validator *v, const ValueType *image, ImageAction actions) {
    enum { WRITTEN_TEXEL = 2 };
    uint32_t index = actions & WRITES ? WRITTEN_TEXEL : VALIDATE_RESULT;
    const ValueType *texel = validate_operand(v, index);
    if (actions & IS_SPARSE) {
        validate_require(
            v, texel->kind == VALUE_STRUCT && texel->count == 2 && validate_part(v, texel, 0)->kind == VALUE_INT, index,
            "a struct of a residency code and a texel");
        texel = validate_part(v, texel, 1);
    }
    uint32_t count = validate_components(texel);
    bool is_one_depth = actions & COMPARES && !(actions & GATHERS);
    validate_require(v, is_one_depth ? count == 1 : count >= (actions & GATHERS ? MOST_COMPONENTS : 1), index,
                     is_one_depth        ? "one number"
                     : actions & GATHERS ? "a vector of four"
                                         : "a scalar or a vector");
    ValueKind kinds = image->inner->kind & VALUE_NUMBER ? image->inner->kind : VALUE_NUMBER;
    validate_require(v, texel->scalar->kind & kinds, index,
                     kinds == VALUE_FLOAT ? "floats, as the image is" : "integers, as the image is");
}

static void check_texel_access(Validator *v, ImageAction actions) {
    const ValueType *image = check_handle(v, 0, actions & SAMPLES);
    check_coordinates(v, 1, image, actions);
    check_texel(v, image, actions);
    if (actions & (COMPARES | GATHERS)) // the depth to compare with, or else the channel to gather
        validate_require_components(v, 2, actions & COMPARES ? VALUE_FLOAT : VALUE_INT, 1, 1);
    check_options(v, actions & (COMPARES | GATHERS | WRITES) ? 3 : 2, image, actions);
}

static void check_size_query(Validator *v) {
    const ValueType *image = check_handle(v, 0, false);
    uint32_t count = (dimension_of(image) == SpvDimCube ? 2 : axis_count(image)) + is_arrayed(image);
    validate_require_components(v, VALIDATE_RESULT, VALUE_INT, count, count);
    validate_require_components(v, 1, VALUE_INT, 1, 1);
}

static void check_texel_pointer(Validator *v) {
    const ValueType *image = validate_target(v, 0);
    validate_require(v, image->kind == VALUE_IMAGE, 0, "a pointer to an image");
    check_coordinates(v, 1, image, 0);
    validate_require_components(v, 2, VALUE_INT, 1, 1);
    validate_require(v, validate_match(validate_target(v, VALIDATE_RESULT)->scalar, image->inner), VALIDATE_RESULT,
                     "a pointer to the image's component");
}

void validate_image(Validator *v) {
    const ValueType *type;
    switch (v->inst.opcode) {
    case SpvOpSampledImage:
        type = check_handle(v, VALIDATE_RESULT, true);
        validate_require_type(v, 0, type);
        validate_require(v, validate_operand(v, 1)->kind == VALUE_SAMPLER, 1, "a sampler");
        break;
    case SpvOpImage: validate_require_type(v, VALIDATE_RESULT, check_handle(v, 0, true)); break;
    case SpvOpImageQuerySize:
    case SpvOpImageQuerySizeLod: check_size_query(v); break;
    case SpvOpImageQueryLevels:
    case SpvOpImageQuerySamples:
        check_handle(v, 0, false);
        validate_require_components(v, VALIDATE_RESULT, VALUE_INT, 1, 1);
        break;
    case SpvOpImageQueryLod:
        validate_require_components(v, 1, VALUE_FLOAT, axis_count(check_handle(v, 0, true)), MOST_COMPONENTS);
        validate_require_components(v, VALIDATE_RESULT, VALUE_FLOAT, 2, 2);
        break;
    case SpvOpImageTexelPointer: check_texel_pointer(v); break;
    default:
        for (size_t i = 0; i < COUNT_OF(texel_instructions); i++)
            if (texel_instructions[i].opcode == v->inst.opcode)
                check_texel_access(v, texel_instructions[i].actions);
    }
}
