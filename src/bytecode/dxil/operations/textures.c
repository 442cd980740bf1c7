// Samples, gathers, texels and sizes. An operation has arguments for every shape, and a texture uses the first few.
#include "bytecode/dxil/translator.h"

static const DxShapeInfo *shape_of(Translator *t, DxHandle handle) {
    const DxShapeInfo *info = dx_shape_info(handle.resource->shape);
    dx_require_shape(t->w, handle, info != NULL, t->inst->callee->name);
    return info;
}

// Where the status of a load goes, if the shader looks at it.
static DxValue *wanted_status(const Translator *t, DxValue *is_mapped) {
    return dxil_uses_part(t, DXIL_STATUS_PART) ? is_mapped : NULL;
}

// ---- Texels

DxTexel dxil_texel(Translator *t, DxHandle handle, uint32_t first) {
    return (DxTexel){.coordinates = dxil_vector(t, first, shape_of(t, handle)->coordinates, DX_UINT)};
}

// Apart from its atomics, DXIL takes a texel of 64 bits for two of 32.
void dxil_load_texel(Translator *t, DxHandle handle, DxTexel texel) {
    DxValue is_mapped = {0};
    bool is_buffer = shape_of(t, handle)->dim == SpvDimBuffer; // which is never sparse in Metal
    DxValue value = dx_load_texel(t->w, handle, texel, is_buffer ? NULL : wanted_status(t, &is_mapped));
    if (dx_bit_width(value.type.scalar) == 64)
        value = dx_bitcast(t->w, DX_UINT, dx_extract(t->w, value, 0));
    dxil_define_components(t, value, 0, is_mapped);
}

void dxil_store_texel(Translator *t, DxHandle handle, DxTexel texel, uint32_t first_value) {
    DxScalar scalar = handle.resource->texel;
    bool is_wide = dx_bit_width(scalar) == 64;
    DxValue value = dxil_vector(t, first_value, is_wide ? 2 : 4, is_wide ? DX_UINT : scalar);
    if (is_wide)
        value = dx_swizzle(t->w, dx_bitcast(t->w, scalar, value), DX_WORDS(0, 0, 0, 0));
    dx_store_texel(t->w, handle, texel, value);
}

static void load(Translator *t) {
    enum { LEVEL_OR_SAMPLE = 1, COORDINATES = 2, OFFSET = 5 };
    DxHandle handle = dxil_handle(t, 0);
    DxTexel texel = dxil_texel(t, handle, COORDINATES);
    texel.level_or_sample = dxil_optional(t, LEVEL_OR_SAMPLE, DX_UINT);
    texel.offset = dxil_vector(t, OFFSET, shape_of(t, handle)->axes, DX_UINT);
    dxil_load_texel(t, handle, texel);
}

static void store(Translator *t, DxilOp op) {
    enum { COORDINATES = 1, VALUES = 4, SAMPLE = 9 };
    DxHandle handle = dxil_handle(t, 0);
    DxTexel texel = dxil_texel(t, handle, COORDINATES);
    if (op == DXIL_TEXTURE_STORE_SAMPLE)
        texel.level_or_sample = dxil_uint(t, SAMPLE);
    dxil_store_texel(t, handle, texel, VALUES);
}

// ---- Samples

enum { SAMPLE_COORDINATES = 2, SAMPLE_OFFSET = 6 };

// Which argument holds each operand of a sample, or 0.
static const struct Form {
    DxilOp op;
    uint8_t reference, bias, level, gradients, lowest_level, channel;
} forms[] = {
    {DXIL_SAMPLE, .lowest_level = 9},
    {DXIL_SAMPLE_BIAS, .bias = 9, .lowest_level = 10},
    {DXIL_SAMPLE_LEVEL, .level = 9},
    {DXIL_SAMPLE_GRAD, .gradients = 9, .lowest_level = 15},
    {DXIL_SAMPLE_CMP, .reference = 9, .lowest_level = 10},
    {DXIL_SAMPLE_CMP_LEVEL_ZERO, .reference = 9},
    {DXIL_SAMPLE_CMP_LEVEL, .reference = 9, .level = 10},
    {DXIL_SAMPLE_CMP_GRAD, .reference = 9, .gradients = 10, .lowest_level = 16},
    {DXIL_SAMPLE_CMP_BIAS, .reference = 9, .bias = 10, .lowest_level = 11},
    {DXIL_GATHER, .channel = 8},
    {DXIL_GATHER_CMP, .channel = 8, .reference = 9},
};

static DxValue float_at(Translator *t, uint32_t argument) {
    return argument ? dxil_scalar(t, argument, DX_FLOAT) : (DxValue){0};
}

static DxSample start_sample(Translator *t) {
    DxSample sample = {.texture = dxil_handle(t, 0)};
    sample.sampler = dxil_handle(t, 1);
    return sample;
}

static void sample_texture(Translator *t, const struct Form *form) {
    DxSample sample = start_sample(t);
    const DxShapeInfo *info = shape_of(t, sample.texture);
    sample.coordinates = dxil_vector(t, SAMPLE_COORDINATES, info->coordinates, DX_FLOAT);
    if (info->dim != SpvDimCube)
        sample.offset = dxil_vector(t, SAMPLE_OFFSET, info->axes, DX_INT);
    sample.reference = float_at(t, form->reference);
    sample.bias = float_at(t, form->bias);
    sample.level =
        form->op == DXIL_SAMPLE_CMP_LEVEL_ZERO ? dx_constant(t->w, dx_type(DX_FLOAT, 1), 0) : float_at(t, form->level);
    sample.lowest_level = float_at(t, form->lowest_level);
    if (form->gradients) {
        sample.gradient_x = dxil_vector(t, form->gradients, info->axes, DX_FLOAT);
        sample.gradient_y = dxil_vector(t, form->gradients + 3U, info->axes, DX_FLOAT);
    }
    sample.gathers = form->channel != 0;
    sample.channel = sample.gathers ? dxil_literal(t, form->channel, 4) : 0;
    if (sample.channel && form->reference)
        dx_unsupported(t->w, "Metal compares only a texture's first channel; use GatherCmp or GatherCmpRed");
    if (!sample.gathers && !sample.level.id && !form->gradients)
        dxil_require_quads(t);
    DxValue is_mapped = {0}, value = dx_sample(t->w, &sample, wanted_status(t, &is_mapped));
    dxil_define_components(t, value, 0, is_mapped);
}

static void calculate_level(Translator *t) {
    enum { IS_CLAMPED = 5 };
    DxSample sample = start_sample(t);
    sample.coordinates = dxil_vector(t, SAMPLE_COORDINATES, shape_of(t, sample.texture)->axes, DX_FLOAT);
    dxil_require_quads(t);
    dxil_define_value(t, dx_level_of_detail(t->w, &sample, dxil_literal(t, IS_CLAMPED, 2)));
}

// ---- Queries

// The sizes come first, and the fourth part counts the levels or the samples.
static void get_dimensions(Translator *t) {
    DxWriter *w = t->w;
    DxHandle handle = dxil_handle(t, 0);
    const DxShapeInfo *info = dx_shape_info(handle.resource->shape);
    DxValue parts[DXIL_MOST_PARTS] = {0};
    DxValue size = info ? dx_texture_size(w, handle, dxil_optional(t, 1, DX_UINT)) : dx_buffer_size(w, handle);
    for (uint32_t i = 0; i < size.type.count; i++)
        parts[i] = dx_extract(w, size, i);
    if (info && dxil_uses_part(t, 3))
        parts[3] = info->is_multisampled ? dx_texture_samples(w, handle) : dx_texture_levels(w, handle);
    dxil_define_parts(t, parts);
}

bool dxil_texture_operation(Translator *t, DxilOp op) {
    for (const struct Form *form = forms; form < forms + COUNT_OF(forms); form++) {
        if (form->op == op) {
            sample_texture(t, form);
            return true;
        }
    }
    switch (op) {
    case DXIL_TEXTURE_LOAD: load(t); break;
    case DXIL_TEXTURE_STORE:
    case DXIL_TEXTURE_STORE_SAMPLE: store(t, op); break;
    case DXIL_CALCULATE_LOD: calculate_level(t); break;
    case DXIL_GET_DIMENSIONS: get_dimensions(t); break;
    case DXIL_IS_FULLY_MAPPED: dxil_define_value(t, dxil_operand(t, 0)); break;
    case DXIL_TARGET_SAMPLE_COUNT: dxil_define_value(t, dx_load_system_value(t->w, DX_SV_TARGET_SAMPLES)); break;
    case DXIL_TARGET_SAMPLE_POSITION: {
        DxValue count = dx_load_system_value(t->w, DX_SV_TARGET_SAMPLES);
        dxil_define_components(t, dx_sample_position(t->w, count, dxil_uint(t, 0)), 0, (DxValue){0});
        break;
    }
    case DXIL_TEXTURE_SAMPLE_POSITION: {
        DxValue count = dx_texture_samples(t->w, dxil_handle(t, 0));
        dxil_define_components(t, dx_sample_position(t->w, count, dxil_uint(t, 1)), 0, (DxValue){0});
        break;
    }
    default: return false;
    }
    return true;
}
