/* Applies the two parts of a D3D12 descriptor that most Metal GPUs lack: a sampler's LOD bias, and the least level that
 * a texture's view may be sampled from. The host stores each as a float in word 2 of the descriptor.
 *
 *     t.sample(s, p)   ->   t.sample(s, p, bias(sDescriptor.lodBias), min_lod_clamp(tDescriptor.minLod))
 */
#include "feature/image/image.h"

/* Null unless the caller wants it applied. */
static IrInst *descriptor_float(IrBuilder *b, IrInst *texture, ResourcePart part) {
    const SmeltOptions *options = b->shader->options;
    if (!(part == RESOURCE_LOD_BIAS ? options->d3d_sampler_lod_bias : options->d3d_min_lod_clamp))
        return NULL;
    if (!options->d3d_layout)
        fail(b->shader->arena.failure, SMELT_ERROR_USAGE,
             "--d3d-sampler-lod-bias and --d3d-min-lod-clamp read D3D12 descriptors, so they need --d3d-layout");
    return resource_companion(b, texture, part, ir_basic(b->shader, IR_FLOAT, 1));
}

static IrInst *plus(IrBuilder *b, IrInst *value, IrInst *bias) {
    return value && !image_is_zero(value) ? ir_binary(b, bias->type, value, IR_ADD, bias) : bias;
}

static IrInst *at_least(IrBuilder *b, IrInst *value, IrInst *least) {
    return value ? ir_metal(b, least->type, METAL("max($*)"), IR_ARGS(value, least)) : least;
}

/* Gradients that are twice as long select the next level. */
static IrInst *stretched(IrBuilder *b, IrInst *vector, IrInst *bias) {
    return ir_binary(b, vector->type, vector, IR_MUL, ir_metal(b, bias->type, METAL("exp2($*)"), IR_ARGS(bias)));
}

void image_apply_descriptor_lod(IrBuilder *b, IrInst *texture, ImageOperands *with) {
    IrInst *bias = descriptor_float(b, texture, RESOURCE_LOD_BIAS);
    if (bias && with->gradients[0]) {
        for (uint32_t i = 0; i < 2; i++)
            with->gradients[i] = stretched(b, with->gradients[i], bias);
    } else if (bias && with->lod) {
        with->lod = plus(b, with->lod, bias);
    } else if (bias) {
        with->bias = plus(b, with->bias, bias);
    }

    IrInst *least = descriptor_float(b, texture, RESOURCE_MIN_LOD);
    if (least && with->lod)
        with->lod = at_least(b, with->lod, least);
    else if (least)
        with->min_lod = at_least(b, with->min_lod, least);
}

IrInst *image_calculate_lod(IrBuilder *b, ImageCall call) {
    enum { TEXTURE, SAMPLER, POSITION };
    const IrType *number = ir_basic(b->shader, IR_FLOAT, 1);
    IrInst *texture = call.operands[TEXTURE], *bias = descriptor_float(b, texture, RESOURCE_LOD_BIAS);
    /* Stretching a position stretches its derivatives, but a cube's direction still points at the same texel. */
    bool is_cube = texture->type->image.metal.dim == SpvDimCube;
    if (bias && !is_cube)
        call.operands[POSITION] = stretched(b, call.operands[POSITION], bias);
    IrInst *clamped = image_call(b, &call, "calculate_clamped_lod", number, IR_READS_LANES);
    IrInst *unclamped = image_call(b, &call, "calculate_unclamped_lod", number, IR_READS_LANES);
    if (bias && is_cube) {
        unclamped = plus(b, unclamped, bias);
        IrInst *within_levels = ir_metal(b, number, METAL("clamp($0, 0.0, float($1.get_num_mip_levels() - 1u))"),
                                         IR_ARGS(unclamped, texture));
        IrInst *is_biased = ir_binary(b, ir_basic(b->shader, IR_BOOL, 1), bias, IR_NE, ir_zero(b->shader, number));
        clamped = ir_ternary(b, is_biased, within_levels, clamped);
    }
    IrInst *least = descriptor_float(b, texture, RESOURCE_MIN_LOD);
    return ir_construct(b, ir_vector(b->shader, number, 2),
                        IR_ARGS(least ? at_least(b, clamped, least) : clamped, unclamped));
}
