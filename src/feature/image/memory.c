/* Images whose texels are reached through a pointer: raw typed buffers, and textures with an atomic buffer.
 *
 * A texture's cache does not see what atomics do to the buffer behind it. So such a texture only tells its size, and
 * plain accesses go through the buffer too. */
#include "feature/image/image.h"

IrInst *image_raw_length(IrBuilder *b, IrInst *buffer) {
    const IrType *element = buffer->type->element, *number = ir_basic(b->shader, IR_UINT, 1);
    IrInst *bytes = resource_companion(b, buffer, RESOURCE_SIZE, number);
    uint32_t stride = element->count * element->bits / 8;
    return stride == 1 ? bytes : ir_binary(b, number, bytes, IR_DIV, ir_uint(b->shader, stride));
}

/* The host may override the alignment of a linear texture's rows, which differs between GPUs. */
static IrInst *row_alignment(Shader *shader) {
    if (image_globals(shader)->row_alignment)
        return image_globals(shader)->row_alignment;
    const SmeltOptions *options = shader->options;
    SmeltConstant *constant = arena_new(&shader->arena, SmeltConstant);
    *constant = (SmeltConstant){.name = "spvLinearTextureAlignment",
                                .constant_id = options->r32ui_alignment_constant_id,
                                .kind = SMELT_CONSTANT_FUNCTION_CONSTANT,
                                .type = SMELT_SCALAR_UINT32,
                                .bits = options->r32ui_linear_texture_alignment};
    list_for_each (SmeltConstant *, other, &shader->constants) {
        if ((*other)->constant_id == constant->constant_id)
            ir_unsupported(shader,
                           "constant id %u is both the shader's and that of the linear texture alignment; use "
                           "--msl-r32ui-linear-texture-align-constant-id",
                           constant->constant_id);
    }
    list_push(&shader->arena, &shader->constants, constant);
    IrBuilder b = ir_at_start(shader, &shader->globals->body);
    IrInst *fallback = ir_uint(shader, options->r32ui_linear_texture_alignment);
    IrInst *alignment = ir_build(&b, IR_SPEC_CONSTANT, fallback->type, IR_ARGS(fallback));
    alignment->constant = constant;
    alignment->name = constant->name;
    return image_globals(shader)->row_alignment = alignment;
}

static IrInst *memory_of(IrBuilder *b, IrInst *image) {
    const IrType *type = image->type;
    if (type->kind == IR_TYPE_POINTER)
        return image;
    uint32_t qualifiers = type->image.metal.is_coherent ? ir_coherence_qualifier(b->shader) : 0;
    return resource_companion(b, image, RESOURCE_ATOMIC_BUFFER,
                              ir_pointer(b->shader, type->element, IR_DEVICE, qualifiers));
}

static IrInst *is_inside(IrBuilder *b, IrInst *image, IrInst *position) {
    uint32_t axes = position->type->count;
    IrInst *size = image->type->kind == IR_TYPE_POINTER ? image_raw_length(b, image) : image_size(b, image, NULL);
    IrInst *below = ir_binary(b, ir_basic(b->shader, IR_BOOL, axes), position, IR_LT, size);
    return axes == 1 ? below : ir_metal(b, below->type->scalar, METAL("all($*)"), IR_ARGS(below));
}

IrInst *image_texel_pointer(IrBuilder *b, IrInst *image, IrInst *coordinates, bool is_atomic, IrBuilder *inside) {
    Shader *shader = b->shader;
    bool is_raw = image->type->kind == IR_TYPE_POINTER;
    uint32_t axes = is_raw ? 1 : image_axes(image->type->image.dim, false);
    IrInst *index = ir_convert_components(b, IR_UINT, ir_components(b, coordinates, 0, axes));
    /* Shaders count on a texture to check its plain accesses. */
    bool is_checked = shader->options->robust_buffer_access || (!is_raw && !is_atomic);
    *inside = is_checked ? ir_at_end(shader, &ir_if(b, is_inside(b, image, index))->regions[0]) : *b;
    if (axes == 2)
        index = ir_metal(inside, index->type->scalar,
                         METAL("smelt_texel_index($0, $1.get_width(), $2)", .helper = "texel_index"),
                         IR_ARGS(index, image, row_alignment(shader)));
    return ir_offset(inside, memory_of(inside, image), index, 0);
}

IrInst *image_checked_result(IrBuilder *b, IrBuilder *inside, IrInst *value) {
    if (inside->region == b->region)
        return value;
    IrBuilder before = ir_before(b->shader, inside->region->owner);
    IrInst *result = ir_local(&before, value->type, "texel", ir_zero(b->shader, value->type));
    ir_store(inside, result, value);
    return ir_load(b, result);
}

/* The stored integer that stands for 1.0. */
static IrInst *normalized_one(Shader *shader, const IrType *element) {
    float one = (float)((1ULL << (element->bits - element->is_signed)) - 1);
    return ir_float(shader, ir_basic(shader, IR_FLOAT, element->count), one);
}

static bool is_normalized(const IrType *element, const IrType *channel) {
    return element->scalar->kind == IR_TYPE_INT && channel->kind == IR_TYPE_FLOAT;
}

IrInst *image_load(IrBuilder *b, IrInst *image, IrInst *coordinates, const IrType *channel) {
    IrBuilder inside;
    IrInst *pointer = image_texel_pointer(b, image, coordinates, false, &inside);
    IrInst *color = image_checked_result(b, &inside, ir_load(&inside, pointer));
    const IrType *element = color->type;
    if (is_normalized(element, channel)) {
        IrInst *one = normalized_one(b->shader, element);
        color = ir_binary(b, one->type, ir_convert(b, one->type, color), IR_DIV, one);
        if (element->is_signed)
            color = ir_metal(b, one->type, METAL("max($*)"), IR_ARGS(color, ir_float(b->shader, one->type, -1)));
    }
    return image_four_channels(b, color);
}

void image_store(IrBuilder *b, IrInst *image, IrInst *coordinates, IrInst *color) {
    IrBuilder inside;
    IrInst *pointer = image_texel_pointer(b, image, coordinates, false, &inside);
    const IrType *element = pointer->type->element;
    color = ir_components(&inside, image_four_channels(&inside, color), 0, element->count);
    if (is_normalized(element, color->type->scalar)) {
        IrInst *one = normalized_one(b->shader, element);
        const char *pattern =
            element->is_signed ? "rint(clamp($0, $T(-1.0), $T(1.0)) * $1)" : "rint(saturate($0) * $1)";
        color = ir_metal(&inside, one->type, METAL(pattern), IR_ARGS(ir_convert(&inside, one->type, color), one));
    }
    ir_store(&inside, pointer, ir_convert(&inside, element, color));
}
