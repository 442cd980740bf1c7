/* Sampling, depth comparison and gathers.
 *
 *     textureProjLod(t, p, lod)   ->   t.sample(tSmplr, p.xy / p.z, level(lod)) */
#include "feature/image/image.h"

/* An instruction's operands, on their way from SPIR-V's image to Metal's texture. */
typedef struct Sample {
    IrBuilder *b;
    IrInst *texture;
    IrInst *looked_up; /* the texture whose method is called: the same, or its descriptor as a depth texture */
    IrImage image;
    IrTexture shape;
    IrInst *position, *layer, *reference;
    ImageOperands with;
} Sample;

static IrInst *floats(IrBuilder *b, IrInst *value, uint32_t first, uint32_t count) {
    return value ? ir_convert_components(b, IR_FLOAT, ir_components(b, value, first, count)) : NULL;
}

static IrInst *float_metal(IrBuilder *b, uint32_t width, MetalOp op, uint32_t count, IrInst *const *operands) {
    return ir_metal(b, ir_basic(b->shader, IR_FLOAT, width), op, count, operands);
}

static Sample read_coordinates(IrBuilder *b, const IrInst *inst) {
    Shader *shader = b->shader;
    Sample sample = {.b = b, .texture = image_texture_operand(shader, inst)};
    sample.looked_up = sample.texture;
    sample.image = sample.texture->type->image;
    sample.shape = sample.image.metal;
    bool can_sample = sample.image.combined && !sample.image.multisampled && sample.image.dim < SpvDimBuffer &&
                      sample.image.sampled != 2;
    ir_expect(shader, inst, can_sample, "an image that cannot be sampled");
    sample.position = floats(b, ir_number_operand(shader, inst, 1), 0, image_axes(sample.image.dim, true));
    return sample;
}

static IrInst *read_offset(const Sample *sample, IrInst *offset) {
    if (!offset || image_is_zero(offset) || sample->image.dim == SpvDimCube)
        return NULL;
    return ir_convert_components(sample->b, IR_INT,
                                 ir_components(sample->b, offset, 0, image_axes(sample->image.dim, true)));
}

static void read_options(Sample *sample, const IrInst *inst, uint32_t mask_index) {
    IrBuilder *b = sample->b;
    ImageOperands *with = &sample->with;
    *with = image_operands(b->shader, inst, mask_index);
    int sources = (with->bias != NULL) + (with->lod != NULL) + (with->gradients[0] != NULL);
    ir_expect(b->shader, inst, sources <= 1 && !(with->lod && with->min_lod), "two levels of detail");
    with->bias = with->bias && !image_is_zero(with->bias) ? floats(b, with->bias, 0, 1) : NULL;
    with->lod = floats(b, with->lod, 0, 1);
    with->min_lod = floats(b, with->min_lod, 0, 1);
    for (uint32_t i = 0; i < 2; i++)
        with->gradients[i] = floats(b, with->gradients[i], 0, sample->position->type->count);
    with->offset = read_offset(sample, with->offset);
}

/* A layer is usually an integer that the source had to make a float. */
static IrInst *nearest_layer(IrBuilder *b, IrInst *coordinate) {
    const IrType *uint = ir_basic(b->shader, IR_UINT, 1), *sint = ir_basic(b->shader, IR_INT, 1);
    bool was_integer = (coordinate->op == SpvOpConvertUToF || coordinate->op == SpvOpConvertSToF) &&
                       ir_operand(coordinate, 0)->type->bits == 32;
    if (!was_integer)
        return ir_metal(b, uint, METAL_HELPER("layer"), IR_ARGS(coordinate));
    if (coordinate->op == SpvOpConvertUToF)
        return ir_convert(b, uint, ir_operand(coordinate, 0));
    return ir_metal(b, uint, METAL("uint(max($0, 0))"), IR_ARGS(ir_convert(b, sint, ir_operand(coordinate, 0))));
}

static void read_layer(Sample *sample, IrInst *coordinates) {
    IrBuilder *b = sample->b;
    if (sample->image.arrayed)
        sample->layer = nearest_layer(b, floats(b, coordinates, sample->position->type->count, 1));
    else if (sample->shape.arrayed)
        sample->layer = ir_uint(b->shader, 0);
}

static void project(Sample *sample, IrInst *coordinates) {
    IrBuilder *b = sample->b;
    IrInst *q = floats(b, coordinates, sample->position->type->count, 1);
    sample->position = ir_binary(b, sample->position->type, sample->position, IR_DIV, q);
    if (sample->reference)
        sample->reference = ir_binary(b, q->type, sample->reference, IR_DIV, q);
}

/* Only in a fragment shader does Metal find an implicit level by itself. */
static void derive_gradients(Sample *sample) {
    IrBuilder *b = sample->b;
    ImageOperands *with = &sample->with;
    if (with->lod || with->gradients[0] || !ir_has_derivative_groups(b->shader))
        return;
    IrInst *scale = with->bias ? float_metal(b, 1, METAL("exp2($*)"), IR_ARGS(with->bias)) : NULL;
    for (uint32_t i = 0; i < 2; i++) {
        IrInst *gradient = ir_build(b, SpvOpDPdxCoarse + i, sample->position->type, IR_ARGS(sample->position));
        with->gradients[i] = scale ? ir_binary(b, gradient->type, gradient, IR_MUL, scale) : gradient;
    }
    with->bias = NULL;
}

/* ---- From the declared image to Metal's texture */

static IrInst *with_y(IrBuilder *b, IrInst *x, IrInst *y) {
    return ir_construct(b, ir_vector(b->shader, x->type, 2), IR_ARGS(x, y ? y : ir_zero(b->shader, x->type)));
}

static void fit_1d(Sample *sample) {
    IrBuilder *b = sample->b;
    ImageOperands *with = &sample->with;
    if (sample->shape.dim == SpvDim2D) {
        sample->position = with_y(b, sample->position, ir_float(b->shader, sample->position->type, 0.5F));
        with->offset = with->offset ? with_y(b, with->offset, NULL) : NULL;
        for (uint32_t i = 0; i < 2 && with->gradients[i]; i++)
            with->gradients[i] = with_y(b, with->gradients[i], NULL);
        return;
    }
    /* A 1D texture has one level, and takes no offset. */
    if (with->offset)
        sample->position = float_metal(b, 1, METAL("$0 + float($1) / float($2.get_width())", .is_loose = true),
                                       IR_ARGS(sample->position, with->offset, sample->texture));
    *with = (ImageOperands){0};
}

static void project_gradients_on_face(Sample *sample) {
    IrInst **gradients = sample->with.gradients;
    for (uint32_t i = 0; i < 2 && gradients[i]; i++)
        gradients[i] =
            float_metal(sample->b, 2, METAL_HELPER("cube_gradient"), IR_ARGS(sample->position, gradients[i]));
}

static void fit_cube_to_layers(Sample *sample) {
    IrBuilder *b = sample->b;
    project_gradients_on_face(sample);
    if (sample->layer)
        sample->layer = ir_metal(b, sample->layer->type,
                                 METAL("smelt_cube_slice($0, $1, $2.get_array_size())", .helper = "cube_slice"),
                                 IR_ARGS(sample->position, sample->layer, sample->texture));
    sample->position = float_metal(b, 2, METAL_HELPER("cube_position"), IR_ARGS(sample->position));
}

static void fit_to_texture(Sample *sample) {
    if (sample->image.dim == SpvDim1D)
        fit_1d(sample);
    else if (sample->image.dim == SpvDimCube && sample->shape.dim == SpvDim2D)
        fit_cube_to_layers(sample);
}

/* ---- Workarounds and limits that change the level of detail */

/* agx_manual_cube_grad_fixup: the gradients are taken to the major axis's face, where they select a level. */
static void cube_gradients_as_level(Sample *sample) {
    IrBuilder *b = sample->b;
    ImageOperands *with = &sample->with;
    project_gradients_on_face(sample);
    with->lod = float_metal(b, 1, METAL("log2(max(length($0), length($1)) * float($2.get_width()))"),
                            IR_ARGS(with->gradients[0], with->gradients[1], sample->texture));
    if (with->min_lod)
        with->lod = float_metal(b, 1, METAL("max($*)"), IR_ARGS(with->lod, with->min_lod));
    with->gradients[0] = with->gradients[1] = with->min_lod = NULL;
}

/* sample_dref_lod_array_as_grad: gradients that are 2^lod texels long. */
static void level_as_gradients(Sample *sample) {
    IrBuilder *b = sample->b;
    ImageOperands *with = &sample->with;
    IrInst *step = float_metal(b, 1, METAL("exp2($0) / float($1.get_width())", .is_loose = true),
                               IR_ARGS(with->lod, sample->texture));
    if (sample->shape.dim == SpvDimCube) {
        MetalOp op = b->shader->options->agx_manual_cube_grad_fixup ? METAL_HELPER("cube_step_for_apple")
                                                                    : METAL_HELPER("cube_step");
        with->gradients[0] = with->gradients[1] = float_metal(b, 3, op, IR_ARGS(sample->position, step));
    } else {
        with->gradients[0] = with_y(b, step, NULL);
        with->gradients[1] = sample->image.dim == SpvDim1D
                                 ? with->gradients[0]
                                 : float_metal(b, 2, METAL("float2(0.0, exp2($0) / float($1.get_height()))"),
                                               IR_ARGS(with->lod, sample->texture));
    }
    with->lod = NULL;
}

static void choose_level(Sample *sample) {
    Shader *shader = sample->b->shader;
    ImageOperands *with = &sample->with;
    if (with->gradients[0] && sample->shape.dim == SpvDimCube && shader->options->agx_manual_cube_grad_fixup)
        cube_gradients_as_level(sample);
    if (with->min_lod)
        ir_require(shader, 22, 22, "clamping the level of detail");
    if (!sample->reference)
        return;
    if (with->gradients[0] && image_is_zero(with->gradients[0]) && image_is_zero(with->gradients[1]) &&
        !with->min_lod && !ir_has_version(shader, 23, 12)) {
        with->gradients[0] = with->gradients[1] = NULL;
        with->lod = ir_zero(shader, sample->reference->type);
    } else if (with->lod && sample->shape.arrayed && shader->options->sample_dref_lod_array_as_grad &&
               ir_in_stage(shader, SpvExecutionModelFragment)) {
        level_as_gradients(sample);
    }
    if (with->bias || with->gradients[0] || with->min_lod || (with->lod && !image_is_zero(with->lod)))
        ir_require(shader, 23, 12, "a depth comparison that chooses a level other than 0");
}

/* ---- Calls */

static ImageCall start_call(const Sample *sample) {
    ImageCall call = {.operands = {sample->looked_up}, .count = 1};
    image_add(&call, "$",
              resource_companion(sample->b, sample->texture, RESOURCE_SAMPLER, ir_sampler(sample->b->shader)), NULL);
    image_add(&call, "$", sample->position, NULL);
    if (sample->layer)
        image_add(&call, "$", sample->layer, NULL);
    if (sample->reference)
        image_add(&call, "$", sample->reference, NULL);
    return call;
}

static IrInst *filter(Sample *sample, ImageResidency *residency) {
    static const char *const gradients[] = {
        [SpvDim2D] = "gradient2d($, $)", [SpvDim3D] = "gradient3d($, $)", [SpvDimCube] = "gradientcube($, $)"};
    IrBuilder *b = sample->b;
    const ImageOperands *with = &sample->with;
    choose_level(sample);
    ImageCall call = start_call(sample);
    if (with->bias)
        image_add(&call, "bias($)", with->bias, NULL);
    if (with->lod)
        image_add(&call, "level($)", with->lod, NULL);
    if (with->gradients[0])
        image_add(&call, gradients[sample->shape.dim], with->gradients[0], with->gradients[1]);
    if (with->min_lod)
        image_add(&call, "min_lod_clamp($)", with->min_lod, NULL);
    if (with->offset)
        image_add(&call, "$", with->offset, NULL);
    uint32_t effects = with->lod || with->gradients[0] ? IR_PURE : IR_READS_LANES;
    if (sample->image.metal.conversion && !sample->image.metal.is_depth)
        return image_sample_ycbcr(b, &call, effects);
    const char *method = sample->reference ? "sample_compare" : "sample";
    return image_swizzled(b, sample->texture, image_look_up(b, &call, method, effects, residency));
}

static IrInst *constant_channel(const Sample *sample, bool is_one) {
    const IrType *type = ir_vector(sample->b->shader, sample->looked_up->type->element, 4);
    return type->scalar->kind == IR_TYPE_FLOAT ? ir_float(sample->b->shader, type, is_one)
                                               : ir_constant(sample->b->shader, type, is_one);
}

/* Metal's offsets go from -8 to 7. Vulkan's and D3D's gathers take more, and values that are not constant. */
static bool fits_metal(IrInst *offset) {
    enum { LOWEST = -8, HIGHEST = 7 };
    for (uint32_t i = 0; offset->op == IR_COMPOSITE && i < offset->operand_count; i++)
        if (ir_signed_value(ir_operand(offset, i)) < LOWEST || ir_signed_value(ir_operand(offset, i)) > HIGHEST)
            return false;
    return offset->op == IR_COMPOSITE;
}

static IrInst *gather_at(const Sample *sample, uint32_t channel, IrInst *offset, ImageResidency *residency) {
    static const char *const components[] = {NULL, "component::y", "component::z", "component::w"};
    if (sample->image.metal.is_depth && channel)
        return constant_channel(sample, channel == 3);
    Sample moved = *sample;
    if (offset && !fits_metal(offset)) {
        /* A gather reads level 0, so the size of a texel is known. */
        MetalOp add = METAL("$0 + float2($1) / float2($2.get_width(), $2.get_height())", .is_loose = true);
        moved.position = float_metal(sample->b, 2, add, IR_ARGS(sample->position, offset, sample->texture));
        offset = NULL;
    }
    ImageCall call = start_call(&moved);
    call.gathers = true;
    if (offset)
        image_add(&call, "$", offset, NULL);
    else if (channel && sample->shape.dim == SpvDim2D)
        image_add(&call, "int2(0)", NULL, NULL);
    if (channel)
        image_add(&call, components[channel], NULL, NULL);
    return image_look_up(sample->b, &call, sample->reference ? "gather_compare" : "gather", IR_PURE, residency);
}

static IrInst *gather_channel(const Sample *sample, uint32_t channel, ImageResidency *residency) {
    IrBuilder *b = sample->b;
    if (!sample->with.offsets)
        return gather_at(sample, channel, sample->with.offset, residency);
    /* Each offset names one texel, which a gather from there has last. */
    IrInst *texels[4];
    for (uint32_t i = 0; i < 4; i++) {
        IrInst *offset = read_offset(sample, ir_extract(b, sample->with.offsets, i));
        texels[i] = ir_extract(b, gather_at(sample, channel, offset, residency), 3);
    }
    return ir_construct(b, ir_vector(b->shader, texels[0]->type, 4), 4, texels);
}

/* Metal needs the channel at compile time, so each that the swizzle may name gets a case. */
static IrInst *gather_swizzled(const Sample *sample, uint32_t channel, IrInst *word) {
    IrBuilder *b = sample->b;
    Shader *shader = b->shader;
    IrInst *zero = constant_channel(sample, false);
    IrInst *result = ir_local(b, zero->type, "gathered", zero);
    IrInst *source = ir_metal(b, word->type, METAL_HELPER("swizzle_source"), IR_ARGS(word, ir_uint(shader, channel)));
    IrInst *choice = ir_switch(b, source, SMELT_SWIZZLE_A - SMELT_SWIZZLE_ONE + 1);
    for (uint32_t swizzle = SMELT_SWIZZLE_ONE; swizzle <= SMELT_SWIZZLE_A; swizzle++) {
        IrRegion *region = &choice->regions[swizzle - SMELT_SWIZZLE_ONE];
        list_push(&shader->arena, &region->label->values, swizzle);
        IrBuilder inside = ir_at_end(shader, region);
        Sample there = *sample;
        there.b = &inside;
        ir_store(&inside, result,
                 swizzle == SMELT_SWIZZLE_ONE ? constant_channel(sample, true)
                                              : gather_channel(&there, swizzle - SMELT_SWIZZLE_R, NULL));
        ir_jump(&inside, IR_BREAK, choice);
    }
    return ir_load(b, result);
}

static IrInst *gather(const Sample *sample, const IrInst *inst, ImageResidency *residency) {
    Shader *shader = sample->b->shader;
    uint32_t channel = sample->reference ? 0 : ir_literal(shader, inst, 2);
    bool is_flat = sample->image.dim != SpvDim1D && sample->image.dim != SpvDim3D;
    ir_expect(shader, inst, channel < 4 && is_flat, "a component or an image that cannot be gathered");
    /* A comparison can have no bias, but glslang gives one to HLSL's GatherCmp. */
    if ((sample->with.bias && !sample->reference) || (sample->with.lod && !image_is_zero(sample->with.lod)))
        ir_unsupported(shader, "Metal gathers only from level 0; fetch the four texels instead");
    IrInst *texels = gather_channel(sample, channel, residency);
    IrInst *word = image_swizzle_word(sample->b, sample->texture);
    return word ? gather_swizzled(sample, channel, word) : texels;
}

static void cast_to_depth(Sample *sample) {
    Shader *shader = sample->b->shader;
    sample->image.metal.is_depth = true;
    const IrType *type = ir_image(shader, ir_basic(shader, IR_FLOAT, 1), sample->image);
    sample->looked_up = resource_companion(sample->b, sample->texture, RESOURCE_AS_DEPTH, type);
}

IrInst *image_sample(IrBuilder *b, const IrInst *inst, SpvOp op, ImageResidency *residency) {
    bool gathers = op == SpvOpImageGather || op == SpvOpImageDrefGather;
    bool projects = op >= SpvOpImageSampleProjImplicitLod && op <= SpvOpImageSampleProjDrefExplicitLod;
    bool compares = op == SpvOpImageSampleDrefImplicitLod || op == SpvOpImageSampleDrefExplicitLod ||
                    op == SpvOpImageSampleProjDrefImplicitLod || op == SpvOpImageSampleProjDrefExplicitLod ||
                    op == SpvOpImageDrefGather;
    Sample sample = read_coordinates(b, inst);
    if (compares && sample.image.metal.is_cast_to_depth)
        cast_to_depth(&sample);
    ir_expect(b->shader, inst, !compares || sample.image.metal.is_depth, "an image that is no depth texture");
    if (compares)
        sample.reference = ir_operand_as(b, inst, 2, IR_FLOAT, 1);
    read_options(&sample, inst, compares || gathers ? 3 : 2);
    read_layer(&sample, ir_operand(inst, 1));
    if (projects)
        project(&sample, ir_operand(inst, 1));
    if (!gathers) {
        derive_gradients(&sample);
        image_apply_descriptor_lod(b, sample.texture, &sample.with);
    }
    fit_to_texture(&sample);
    return gathers ? gather(&sample, inst, residency) : filter(&sample, residency);
}

/* Outside a fragment shader the level follows from the derivatives, but nothing tells what the sampler makes of it. */
static IrInst *query_lod_by_derivatives(Sample *sample) {
    IrBuilder *b = sample->b;
    ir_warn(b->shader, "outside a fragment shader, a query of the level of detail ignores the sampler's bias, clamps, "
                       "mip filter and anisotropy");
    derive_gradients(sample);
    if (sample->image.dim == SpvDimCube)
        project_gradients_on_face(sample);
    IrInst **gradients = sample->with.gradients;
    IrInst *size = floats(b, image_size(b, sample->texture, NULL), 0, gradients[0]->type->count);
    const char *pattern =
        size->type->count == 1 ? "log2(max(abs($0), abs($1)) * $2)" : "log2(max(length($0 * $2), length($1 * $2)))";
    IrInst *level = float_metal(b, 1, METAL(pattern), IR_ARGS(gradients[0], gradients[1], size));
    return float_metal(b, 2, METAL("float2(clamp($0, 0.0, float($1 - 1u)), $0)"),
                       IR_ARGS(level, image_ask(b, sample->texture, "get_num_mip_levels", NULL)));
}

IrInst *image_query_lod(IrBuilder *b, const IrInst *inst) {
    Shader *shader = b->shader;
    const IrType *both = ir_basic(shader, IR_FLOAT, 2);
    Sample sample = read_coordinates(b, inst);
    if (ir_has_derivative_groups(shader))
        return query_lod_by_derivatives(&sample);
    fit_to_texture(&sample);
    if (!ir_in_stage(shader, SpvExecutionModelFragment))
        ir_unsupported(shader, "a level of detail is known only in a fragment shader, or with derivative groups");
    if (sample.shape.dim == SpvDim1D)
        return ir_metal(b, both,
                        METAL("float2(0.0, log2(max(abs(dfdx($1)), abs(dfdy($1))) * float($0.get_width())))",
                              .effects = IR_READS_LANES),
                        IR_ARGS(sample.texture, sample.position));
    ir_require(shader, 22, 23, "querying the level of detail");
    return image_calculate_lod(b, start_call(&sample));
}
