/* Accesses at integer coordinates, and sizes.
 *
 *     imageLoad(cubes, p)   ->   cubes.read(uint2(p.xy), uint(p.z) % 6u, uint(p.z) / 6u) */
#include "feature/image/image.h"

enum { CUBE_FACES = 6 };

static IrInst *uints(IrBuilder *b, IrInst *value, uint32_t first, uint32_t count) {
    return ir_convert_components(b, IR_UINT, ir_components(b, value, first, count));
}

static IrInst *pair(IrBuilder *b, IrInst *x, IrInst *y) {
    return ir_construct(b, ir_basic(b->shader, IR_UINT, 2), IR_ARGS(x, y));
}

static void add_subpass_texel(IrBuilder *b, ImageCall *call, IrTexture shape) {
    image_add(call, "$", uints(b, ir_load_builtin(b, SpvBuiltInFragCoord, IR_FLOAT, 4), 0, 2), NULL);
    SpvBuiltIn layer = b->shader->options->multiview ? SpvBuiltInViewIndex : SpvBuiltInLayer;
    if (shape.arrayed)
        image_add(call, "$", ir_load_builtin(b, layer, IR_UINT, 1), NULL);
}

/* A texel buffer that is no native one fills a 2D texture row by row. */
static IrInst *wrap_into_rows(IrBuilder *b, IrInst *texture, IrInst *index) {
    uint32_t known_width = b->shader->options->texel_buffer_texture_width;
    IrInst *width = known_width ? ir_uint(b->shader, known_width) : image_ask(b, texture, "get_width", NULL);
    return ir_metal(b, ir_basic(b->shader, IR_UINT, 2), METAL_HELPER("texel_position"), IR_ARGS(index, width));
}

void image_add_texel(IrBuilder *b, ImageCall *call, IrInst *coordinates, IrInst *offset) {
    Shader *shader = b->shader;
    IrImage image = call->operands[0]->type->image;
    IrTexture shape = image.metal;
    if (image.dim == SpvDimSubpassData) {
        add_subpass_texel(b, call, shape);
        return;
    }
    uint32_t axes = image_axes(image.dim, false);
    IrInst *position = ir_components(b, coordinates, 0, axes);
    if (offset && !image_is_zero(offset)) {
        offset = ir_convert_components(b, IR_INT, ir_components(b, offset, 0, axes));
        position = ir_binary(b, offset->type, ir_convert_components(b, IR_INT, position), IR_ADD, offset);
    }
    position = ir_convert_components(b, IR_UINT, position);
    if (axes == 1 && shape.dim == SpvDim2D)
        position = image.dim == SpvDimBuffer ? wrap_into_rows(b, call->operands[0], position)
                                             : pair(b, position, ir_uint(shader, 0));
    image_add(call, "$", position, NULL);

    bool has_slice = image.arrayed || image.dim == SpvDimCube;
    IrInst *slice = has_slice ? uints(b, coordinates, axes, 1) : ir_uint(shader, 0);
    if (shape.dim == SpvDimCube && shape.arrayed) {
        image_add(call, "$", ir_binary(b, slice->type, slice, IR_MOD, ir_uint(shader, CUBE_FACES)), NULL);
        image_add(call, "$", ir_binary(b, slice->type, slice, IR_DIV, ir_uint(shader, CUBE_FACES)), NULL);
    } else if (shape.dim == SpvDimCube || shape.arrayed) {
        image_add(call, "$", slice, NULL);
    }
}

static bool has_levels(IrImage image) {
    return image.metal.dim != SpvDim1D && image.dim != SpvDimBuffer && !image.multisampled;
}

static void add_sample_or_level(IrBuilder *b, ImageCall *call, const ImageOperands *with) {
    IrImage image = call->operands[0]->type->image;
    if (image.multisampled)
        image_add(call, "$", with->sample ? uints(b, with->sample, 0, 1) : ir_uint(b->shader, 0), NULL);
    else if (with->lod && !image_is_zero(with->lod) && has_levels(image))
        image_add(call, "$", uints(b, with->lod, 0, 1), NULL);
}

void image_fence(IrBuilder *b, IrInst *texture) {
    if (texture->type->image.metal.is_fenced)
        ir_metal(b, NULL, METAL("smelt_fence($*)", .helper = "fence", .effects = IR_WRITES_DEVICE), IR_ARGS(texture));
}

IrInst *image_read(IrBuilder *b, const IrInst *inst, ImageResidency *residency) {
    Shader *shader = b->shader;
    IrInst *image = ir_checked_operand(shader, inst, 0), *coordinates = ir_number_operand(shader, inst, 1);
    if (image->type->kind == IR_TYPE_VECTOR)
        return image;
    if (image_is_in_memory(image)) {
        const IrType *color = residency->wanted ? ir_part_type(shader, inst->type, 1) : inst->type;
        return image_load(b, image, coordinates, color->scalar);
    }
    ImageOperands with = image_operands(shader, inst, 2);
    ImageCall call = {.operands = {image_texture_operand(shader, inst)}, .count = 1};
    image_add_texel(b, &call, coordinates, with.offset);
    add_sample_or_level(b, &call, &with);
    image_fence(b, image);
    uint32_t effects = image->type->image.sampled == 1 ? IR_PURE : IR_READS_DEVICE;
    return image_swizzled(b, image, image_look_up(b, &call, "read", effects, residency));
}

void image_write(IrBuilder *b, const IrInst *inst) {
    Shader *shader = b->shader;
    IrInst *image = ir_checked_operand(shader, inst, 0), *coordinates = ir_number_operand(shader, inst, 1);
    IrInst *color = ir_number_operand(shader, inst, 2);
    if (image_is_in_memory(image)) {
        image_store(b, image, coordinates, color);
        return;
    }
    ImageOperands with = image_operands(shader, inst, 3);
    ImageCall call = {.operands = {image_texture_operand(shader, inst)}, .count = 1};
    ir_expect(shader, inst, image->type->image.sampled != 1 && image->type->image.dim != SpvDimSubpassData,
              "an image that is no storage image");
    if (with.lod && !image_is_zero(with.lod))
        ir_require(shader, 23, 12, "writing to a level other than 0");
    color = ir_convert(b, ir_vector(shader, image->type->element, color->type->count), color);
    image_add(&call, "$", image_four_channels(b, color), NULL);
    image_add_texel(b, &call, coordinates, with.offset);
    add_sample_or_level(b, &call, &with);
    image_call(b, &call, "write", NULL, IR_WRITES_DEVICE);
}

IrInst *image_size(IrBuilder *b, IrInst *image, IrInst *level) {
    static const char *const methods[] = {"get_width", "get_height", "get_depth"};
    Shader *shader = b->shader;
    IrImage declared = image->type->image;
    IrTexture shape = declared.metal;
    level = level && has_levels(declared) ? uints(b, level, 0, 1) : NULL;
    IrInst *sizes[4] = {0};
    uint32_t count = image_axes(declared.dim, false);
    for (uint32_t i = 0; i < count; i++)
        sizes[i] = image_ask(b, image, methods[i], level);
    const IrType *number = ir_basic(shader, IR_UINT, 1);
    if (declared.dim == SpvDimBuffer && shape.dim == SpvDim2D)
        return ir_binary(b, number, sizes[0], IR_MUL, image_ask(b, image, "get_height", NULL));
    if (declared.arrayed && shape.arrayed) {
        IrInst *layers = image_ask(b, image, "get_array_size", NULL);
        bool counts_faces = declared.dim == SpvDimCube && shape.dim == SpvDim2D;
        sizes[count++] = counts_faces ? ir_binary(b, number, layers, IR_DIV, ir_uint(shader, CUBE_FACES)) : layers;
    }
    return ir_construct(b, ir_vector(shader, number, count), count, sizes);
}
