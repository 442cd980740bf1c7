/* Samples and gathers. One description covers all their forms, and its operands choose the instruction. */
#include "bytecode/resources.h"

typedef struct Operands {
    uint32_t words[12];
    uint32_t count, mask_at;
} Operands;

static SpvOp sparse_form(SpvOp op) {
    switch (op) {
    case SpvOpImageFetch: return SpvOpImageSparseFetch;
    case SpvOpImageRead: return SpvOpImageSparseRead;
    case SpvOpImageGather: return SpvOpImageSparseGather;
    case SpvOpImageDrefGather: return SpvOpImageSparseDrefGather;
    default: return op - SpvOpImageSampleImplicitLod + SpvOpImageSparseSampleImplicitLod;
    }
}

DxValue dx_image_op(DxWriter *w, SpvOp op, DxType type, uint32_t count, const uint32_t *operands, DxValue *is_mapped) {
    uint32_t texel = dx_type_id(w, type);
    if (!is_mapped)
        return dx_value(dx_emit(w, op, texel, count, operands), type);
    dx_capability(w, SpvCapabilitySparseResidency, NULL);
    uint32_t code = dx_type_id(w, dx_type(DX_UINT, 1));
    uint32_t pair =
        dx_emit(w, sparse_form(op), dx_declare(w, SpvOpTypeStruct, 0, DX_WORDS(code, texel)), count, operands);
    DxValue status = {.id = dx_emit(w, SpvOpCompositeExtract, code, DX_WORDS(pair, 0))};
    *is_mapped = dx_op(w, SpvOpImageSparseTexelsResident, dx_type(DX_BOOL, 1), 1, &status);
    return dx_value(dx_emit(w, SpvOpCompositeExtract, texel, DX_WORDS(pair, 1)), type);
}

static uint32_t combine(DxWriter *w, const DxSample *sample) {
    const DxResource *texture = sample->texture.resource;
    const DxShapeInfo *info = dx_shape_info(texture->shape);
    bool can_be_sampled =
        info && info->dim != SpvDimBuffer && !info->is_multisampled && texture->register_class == SMELT_REGISTER_T;
    dx_require_shape(w, sample->texture, can_be_sampled, "a sample");
    dx_require_shape(w, sample->sampler, sample->sampler.resource->shape == DX_SAMPLER, "a sample as its sampler");
    uint32_t image = dx_load_handle(w, sample->texture), sampler = dx_load_handle(w, sample->sampler);
    return dx_emit(w, SpvOpSampledImage, dx_declare(w, SpvOpTypeSampledImage, 0, DX_WORDS(texture->type)),
                   DX_WORDS(image, sampler));
}

/* Image operands must be added in the order of their bits. */
static void add(Operands *operands, uint32_t mask, DxValue value) {
    if (!value.id)
        return;
    if (mask && !operands->mask_at)
        operands->mask_at = operands->count++;
    operands->words[operands->mask_at] |= mask;
    operands->words[operands->count++] = value.id;
}

static void add_offset(DxWriter *w, Operands *operands, const DxSample *sample) {
    DxValue offset = sample->offset;
    if (!offset.id || (offset.is_constant && !offset.bits) ||
        dx_shape_info(sample->texture.resource->shape)->dim == SpvDimCube)
        return;
    if (offset.is_constant || offset.is_mixed_constant) {
        add(operands, SpvImageOperandsConstOffsetMask, offset);
        return;
    }
    dx_capability(w, SpvCapabilityImageGatherExtended, NULL);
    /* Only the low six bits of a computed offset count. */
    DxValue width = dx_uint(w, 6);
    add(operands, SpvImageOperandsOffsetMask, dx_extract_bits(w, width, dx_uint(w, 0), offset));
}

static SpvOp choose_op(const DxSample *sample) {
    bool compares = sample->reference.id, is_explicit = sample->level.id || sample->gradient_x.id;
    if (sample->gathers)
        return compares ? SpvOpImageDrefGather : SpvOpImageGather;
    if (compares)
        return is_explicit ? SpvOpImageSampleDrefExplicitLod : SpvOpImageSampleDrefImplicitLod;
    return is_explicit ? SpvOpImageSampleExplicitLod : SpvOpImageSampleImplicitLod;
}

DxValue dx_sample(DxWriter *w, const DxSample *sample, DxValue *is_mapped) {
    Operands operands = {{combine(w, sample), sample->coordinates.id}, .count = 2};
    SpvOp op = choose_op(sample);
    add(&operands, 0, op == SpvOpImageGather ? dx_uint(w, sample->channel) : sample->reference);
    add(&operands, SpvImageOperandsBiasMask, sample->bias);
    add(&operands, SpvImageOperandsLodMask, sample->level);
    add(&operands, SpvImageOperandsGradMask, sample->gradient_x);
    add(&operands, SpvImageOperandsGradMask, sample->gradient_y);
    add_offset(w, &operands, sample);
    if (sample->lowest_level.id && !(sample->lowest_level.is_constant && !sample->lowest_level.bits)) {
        dx_capability(w, SpvCapabilityMinLod, NULL);
        add(&operands, SpvImageOperandsMinLodMask, sample->lowest_level);
    }
    DxType type = dx_type(sample->texture.resource->texel, sample->reference.id && !sample->gathers ? 1 : 4);
    return dx_image_op(w, op, type, operands.count, operands.words, is_mapped);
}

DxValue dx_level_of_detail(DxWriter *w, const DxSample *sample, bool is_clamped) {
    dx_capability(w, SpvCapabilityImageQuery, NULL);
    DxValue combined = {.id = combine(w, sample)};
    return dx_extract(w, dx_op(w, SpvOpImageQueryLod, dx_type(DX_FLOAT, 2), DX_VALUES(combined, sample->coordinates)),
                      !is_clamped);
}
