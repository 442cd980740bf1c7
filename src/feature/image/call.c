/* Reading an image instruction's operands, and building calls of a texture's methods. */
#include "feature/image/image.h"

ImageOperands image_operands(Shader *shader, const IrInst *inst, uint32_t mask_index) {
    ImageOperands found = {0};
    uint32_t mask = mask_index < inst->operand_count ? ir_literal(shader, inst, mask_index) : 0;
    uint32_t next = mask_index + 1;
    if (mask & SpvImageOperandsBiasMask)
        found.bias = ir_number_operand(shader, inst, next++);
    if (mask & SpvImageOperandsLodMask)
        found.lod = ir_number_operand(shader, inst, next++);
    if (mask & SpvImageOperandsGradMask) {
        found.gradients[0] = ir_number_operand(shader, inst, next++);
        found.gradients[1] = ir_number_operand(shader, inst, next++);
    }
    if (mask & SpvImageOperandsConstOffsetMask)
        found.offset = ir_number_operand(shader, inst, next++);
    if (mask & SpvImageOperandsOffsetMask)
        found.offset = ir_number_operand(shader, inst, next++);
    if (mask & SpvImageOperandsConstOffsetsMask)
        found.offsets = ir_checked_operand(shader, inst, next++);
    if (mask & SpvImageOperandsSampleMask)
        found.sample = ir_number_operand(shader, inst, next++);
    if (mask & SpvImageOperandsMinLodMask)
        found.min_lod = ir_number_operand(shader, inst, next++);
    next += (mask & SpvImageOperandsMakeTexelAvailableMask) != 0;
    next += (mask & SpvImageOperandsMakeTexelVisibleMask) != 0;
    if (mask & SpvImageOperandsOffsetsMask)
        found.offsets = ir_checked_operand(shader, inst, next);
    if (found.offsets) {
        const IrType *type = found.offsets->type;
        bool fits = type->kind == IR_TYPE_ARRAY && type->count == 4 && type->element->kind == IR_TYPE_VECTOR;
        ir_expect(shader, inst, fits, "offsets that are not four vectors");
    }
    return found;
}

IrInst *image_texture_operand(Shader *shader, const IrInst *inst) {
    IrInst *texture = ir_checked_operand(shader, inst, 0);
    ir_expect(shader, inst, texture->type->kind == IR_TYPE_IMAGE, "an operand that is no image of a fitting kind");
    if (!texture->type->name)
        ir_unsupported(shader, "the image of this %s comes from no descriptor; take it from a variable",
                       ir_op_name(inst->op));
    return texture;
}

bool image_is_zero(const IrInst *value) {
    if (value->op != IR_COMPOSITE)
        return value->op == IR_ZERO || (value->op == IR_CONSTANT && value->bits == 0);
    for (uint32_t i = 0; i < value->operand_count; i++) {
        if (!image_is_zero(ir_operand(value, i)))
            return false;
    }
    return true;
}

/* The longest call, a comparison with gradients, a clamp and an offset, has nine operands. */
void image_add(ImageCall *call, const char *pattern, IrInst *first, IrInst *second) {
    char *end = call->arguments + strlen(call->arguments);
    if (end != call->arguments) {
        *end++ = ',';
        *end++ = ' ';
    }
    for (; *pattern; pattern++) {
        *end++ = *pattern;
        if (*pattern != '$')
            continue;
        if (pattern[1] == '&')
            *end++ = *++pattern;
        *end++ = (char)('0' + call->count);
        call->operands[call->count++] = first;
        first = second;
    }
    *end = 0;
}

IrInst *image_call(IrBuilder *b, const ImageCall *call, const char *method, const IrType *type, uint32_t effects) {
    const char *pattern = arena_format(&b->shader->arena, "$0.%s(%s)", method, call->arguments);
    return ir_metal(b, type, METAL(pattern, .effects = (uint8_t)effects), call->count, call->operands);
}

IrInst *image_ask(IrBuilder *b, IrInst *texture, const char *method, IrInst *level) {
    ImageCall call = {.operands = {texture}, .count = 1};
    if (level && !image_is_zero(level))
        image_add(&call, "$", level, NULL);
    return image_call(b, &call, method, ir_basic(b->shader, IR_UINT, 1), IR_PURE);
}

IrInst *image_four_channels(IrBuilder *b, IrInst *color) {
    Shader *shader = b->shader;
    const IrType *channel = color->type->scalar;
    uint32_t count = color->type->count;
    if (count == 4)
        return color;
    IrInst *parts[4];
    for (uint32_t i = 0; i < 3; i++)
        parts[i] = i < count ? ir_extract(b, color, i) : ir_constant(shader, channel, 0);
    parts[3] = channel->kind == IR_TYPE_FLOAT ? ir_float(shader, channel, 1) : ir_constant(shader, channel, 1);
    return ir_construct(b, ir_vector(shader, channel, 4), 4, parts);
}

IrInst *image_look_up(IrBuilder *b, const ImageCall *call, const char *method, uint32_t effects,
                      ImageResidency *residency) {
    Shader *shader = b->shader;
    const IrType *texture = call->operands[0]->type;
    bool is_scalar = texture->image.metal.is_depth && !call->gathers;
    const IrType *type = ir_vector(shader, texture->element, is_scalar ? 1 : 4);
    SpvDim dim = texture->image.metal.dim;
    /* Metal has no sparse textures of one dimension, so their texels are all resident. */
    if (!residency || !residency->wanted || dim == SpvDim1D || dim == SpvDimBuffer)
        return image_four_channels(b, image_call(b, call, method, type, effects));

    ir_require(shader, 23, 22, "sparse residency");
    const char *twin = arena_format(&shader->arena, "sparse_%s", method);
    IrInst *sparse = image_call(b, call, twin, ir_named(shader, "sparse_color<$0>", type), effects);
    IrInst *resident = ir_metal(b, ir_basic(shader, IR_BOOL, 1), METAL("$0.resident()"), IR_ARGS(sparse));
    residency->resident =
        residency->resident ? ir_binary(b, resident->type, residency->resident, IR_LOGICAL_AND, resident) : resident;
    return image_four_channels(b, ir_metal(b, type, METAL("$0.value()"), IR_ARGS(sparse)));
}

IrInst *image_swizzle_word(IrBuilder *b, IrInst *texture) {
    const SmeltOptions *options = b->shader->options;
    IrImage image = texture->type->image;
    if (!options->swizzle_texture_samples || options->d3d_layout || image.sampled == 2 || image.dim == SpvDimBuffer)
        return NULL;
    return resource_companion(b, texture, RESOURCE_SWIZZLE, ir_basic(b->shader, IR_UINT, 1));
}

IrInst *image_swizzled(IrBuilder *b, IrInst *texture, IrInst *color) {
    IrInst *word = image_swizzle_word(b, texture);
    return word ? ir_metal(b, color->type, METAL_HELPER("swizzle"), IR_ARGS(color, word)) : color;
}
