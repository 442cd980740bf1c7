/* Sampling through a Y'CbCr conversion, in Vulkan's steps: gather the planes as (Cr, Y', Cb, A), swizzle, expand the
 * range, and convert the color model. Chroma is reconstructed implicitly, by filtering its own plane. */
#include "feature/image/image.h"

enum { SAMPLER_OPERAND = 1, POSITION_OPERAND = 2 };

static IrInst *float_constants(IrBuilder *b, uint32_t count, const float *values) {
    IrInst *parts[4];
    for (uint32_t i = 0; i < count; i++)
        parts[i] = ir_float(b->shader, ir_basic(b->shader, IR_FLOAT, 1), values[i]);
    return ir_construct(b, ir_basic(b->shader, IR_FLOAT, count), count, parts);
}

/* Vulkan allows a conversion only with clamp-to-edge addressing, which is Metal's default. */
static IrInst *chroma_sampler(IrBuilder *b, bool is_linear) {
    Shader *shader = b->shader;
    IrInst **variable = &image_globals(shader)->chroma_samplers[is_linear];
    if (!*variable) {
        *variable =
            ir_add_global(shader, ir_pointer(shader, ir_sampler(shader), IR_THREAD, IR_CONST), "chroma_sampler");
        (*variable)->variable->home = IR_HOME_PROGRAM;
        (*variable)->variable->sampler_arguments = is_linear ? "filter::linear" : "filter::nearest";
    }
    return ir_load(b, *variable);
}

static ImageCall chroma_call(IrBuilder *b, const ImageCall *luma, const SmeltSampler *conversion) {
    ImageCall call = *luma;
    if (conversion->chroma_resolution == SMELT_CHROMA_444)
        return call;
    bool is_linear = conversion->chroma_filter == SMELT_FILTER_LINEAR;
    if (conversion->chroma_filter != conversion->mag_filter)
        call.operands[SAMPLER_OPERAND] = chroma_sampler(b, is_linear);
    /* Metal takes a chroma sample to lie midway between its two luma samples; a cosited one lies on the first. */
    bool cosited_x = conversion->chroma_location[0] == SMELT_CHROMA_COSITED_EVEN;
    bool cosited_y = conversion->chroma_location[1] == SMELT_CHROMA_COSITED_EVEN &&
                     conversion->chroma_resolution == SMELT_CHROMA_420;
    if (is_linear && (cosited_x || cosited_y)) {
        IrInst *shift = float_constants(b, 2, (float[]){cosited_x ? 0.5F : 0, cosited_y ? 0.5F : 0});
        call.operands[POSITION_OPERAND] =
            ir_metal(b, shift->type, METAL("$0 + $1 / float2($2.get_width(), $2.get_height())", .is_loose = true),
                     IR_ARGS(luma->operands[POSITION_OPERAND], shift, luma->operands[0]));
    }
    return call;
}

static IrInst *sample_plane(IrBuilder *b, ImageCall call, ResourcePart plane, uint32_t effects) {
    const IrType *type = call.operands[0]->type;
    IrImage image = type->image;
    image.combined = image.metal.conversion = 0;
    if (plane != RESOURCE_MAIN)
        call.operands[0] = resource_companion(b, call.operands[0], plane, ir_image(b->shader, type->element, image));
    return ir_convert_components(b, IR_FLOAT, image_look_up(b, &call, "sample", effects, NULL));
}

static IrInst *sample_planes(IrBuilder *b, const ImageCall *call, const SmeltSampler *conversion, uint32_t effects) {
    IrInst *first = sample_plane(b, *call, RESOURCE_MAIN, effects);
    if (conversion->planes < 2)
        return first;
    ImageCall chroma = chroma_call(b, call, conversion);
    IrInst *second = sample_plane(b, chroma, RESOURCE_PLANE_1, effects);
    IrInst *parts[3];
    parts[0] = conversion->planes == 2 ? ir_extract(b, second, 1)
                                       : ir_extract(b, sample_plane(b, chroma, RESOURCE_PLANE_2, effects), 0);
    parts[1] = ir_extract(b, first, 0);
    parts[2] = ir_extract(b, second, 0);
    IrInst *one = ir_float(b->shader, first->type->scalar, 1);
    return ir_construct(b, first->type, IR_ARGS(parts[0], parts[1], parts[2], one));
}

static IrInst *swizzle(IrBuilder *b, IrInst *color, const uint32_t *sources) {
    IrInst *parts[4];
    for (uint32_t i = 0; i < 4; i++) {
        if (sources[i] == SMELT_SWIZZLE_ZERO || sources[i] == SMELT_SWIZZLE_ONE)
            parts[i] = ir_float(b->shader, color->type->scalar, sources[i] == SMELT_SWIZZLE_ONE);
        else
            parts[i] =
                ir_extract(b, color, sources[i] == SMELT_SWIZZLE_IDENTITY ? i : (sources[i] - SMELT_SWIZZLE_R) % 4);
    }
    return ir_construct(b, color->type, 4, parts);
}

static IrInst *expand_range(IrBuilder *b, IrInst *color, const SmeltSampler *conversion) {
    uint32_t bits = conversion->bits_per_component ? conversion->bits_per_component : 8;
    if (bits < 8 || bits > 16)
        ir_unsupported(b->shader, "a Y'CbCr conversion has 8 to 16 bits in each component, not %u", bits);
    float step = (float)(1U << (bits - 8)) / (float)((1U << bits) - 1); /* one code of an 8-bit signal */
    bool is_narrow = conversion->ycbcr_range == SMELT_YCBCR_NARROW_RANGE;
    IrInst *zero = float_constants(b, 4, (float[]){128 * step, is_narrow ? 16 * step : 0, 128 * step, 0});
    color = ir_binary(b, color->type, color, IR_SUB, zero);
    if (!is_narrow)
        return color;
    return ir_binary(b, color->type, color, IR_DIV,
                     float_constants(b, 4, (float[]){224 * step, 219 * step, 224 * step, 1}));
}

IrInst *image_sample_ycbcr(IrBuilder *b, const ImageCall *call, uint32_t effects) {
    /* The shares of red and blue in the luma. */
    static const float weights[][2] = {[SMELT_YCBCR_BT709] = {0.2126F, 0.0722F},
                                       [SMELT_YCBCR_BT601] = {0.299F, 0.114F},
                                       [SMELT_YCBCR_BT2020] = {0.2627F, 0.0593F}};
    const SmeltSampler *conversion = resource_conversion(b->shader, call->operands[0]->type);
    IrInst *color = swizzle(b, sample_planes(b, call, conversion, effects), conversion->swizzle);
    if (conversion->ycbcr_model == SMELT_YCBCR_RGB)
        return color;
    color = expand_range(b, color, conversion);
    if (conversion->ycbcr_model == SMELT_YCBCR_IDENTITY || conversion->ycbcr_model >= COUNT_OF(weights))
        return color;
    return ir_metal(b, color->type, METAL_HELPER("ycbcr_to_rgb"),
                    IR_ARGS(color, float_constants(b, 2, weights[conversion->ycbcr_model])));
}
