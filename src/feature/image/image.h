/* What the image passes share. They turn image instructions into calls of a texture's methods, or into buffer accesses.
 *
 * The `resource` phase has left each image operand with one of three types: a texture; a device pointer, for a raw
 * typed buffer; or a vector, for a subpass input that is fetched from the framebuffer. */
#ifndef FEATURE_IMAGE_IMAGE_H
#define FEATURE_IMAGE_IMAGE_H

#include "ir/operands.h"
#include "resource/requests.h"

/* What is declared once for all images of a shader, when it is first needed. */
typedef struct ImageGlobals {
    IrInst *chroma_samplers[2]; /* by SMELT_FILTER_ */
    IrInst *row_alignment;
} ImageGlobals;

static inline ImageGlobals *image_globals(Shader *shader) {
    if (!shader->images)
        shader->images = arena_new(&shader->arena, ImageGlobals);
    return shader->images;
}

/* How many coordinates place a texel within one layer; a cube is sampled by a direction, and read by face. */
static inline uint32_t image_axes(SpvDim dim, bool is_sampled) {
    if (dim == SpvDim1D || dim == SpvDimBuffer)
        return 1;
    return dim == SpvDim3D || (dim == SpvDimCube && is_sampled) ? 3 : 2;
}

/* ---- call.c */

/* The optional operands of an image instruction; null where absent. */
typedef struct ImageOperands {
    IrInst *bias, *lod, *gradients[2], *offset, *offsets, *sample, *min_lod;
} ImageOperands;

/* `mask_index` is where the mask stands, if the instruction has one. */
ImageOperands image_operands(Shader *shader, const IrInst *inst, uint32_t mask_index);
/* An operand that must be an image with a Metal type. */
IrInst *image_texture_operand(Shader *shader, const IrInst *inst);
bool image_is_zero(const IrInst *value);

/* The arguments of a texture's method. A copy can be extended without changing the original. */
typedef struct ImageCall {
    IrInst *operands[10]; /* the texture first */
    uint32_t count;
    char arguments[128];
    bool gathers; /* so it gives four values even from a depth texture */
} ImageCall;

/* Each "$" in the pattern stands for the next of the values. */
void image_add(ImageCall *call, const char *pattern, IrInst *first, IrInst *second);
IrInst *image_call(IrBuilder *b, const ImageCall *call, const char *method, const IrType *type, uint32_t effects);
/* A uint from a method that takes nothing, or a level that may be null. */
IrInst *image_ask(IrBuilder *b, IrInst *texture, const char *method, IrInst *level);

/* Where a sparse instruction puts whether its texels are resident. */
typedef struct ImageResidency {
    bool wanted;
    IrInst *resident; /* null counts as true */
} ImageResidency;

/* Calls a method that looks texels up, or its sparse twin, and gives four channels. */
IrInst *image_look_up(IrBuilder *b, const ImageCall *call, const char *method, uint32_t effects,
                      ImageResidency *residency);
/* Fills absent channels with (0, 0, 0, 1). */
IrInst *image_four_channels(IrBuilder *b, IrInst *color);
/* The texture's word from the swizzle buffer; null if its texels are not swizzled. */
IrInst *image_swizzle_word(IrBuilder *b, IrInst *texture);
IrInst *image_swizzled(IrBuilder *b, IrInst *texture, IrInst *color);

/* ---- sampling.c; `op` is the instruction's, or that of its twin if it is sparse */

IrInst *image_sample(IrBuilder *b, const IrInst *inst, SpvOp op, ImageResidency *residency);
IrInst *image_query_lod(IrBuilder *b, const IrInst *inst);

/* ---- descriptor_lod.c */

/* Adds the bias and the clamp of D3D12 descriptors to a sample's own, if the options ask for them. */
void image_apply_descriptor_lod(IrBuilder *b, IrInst *texture, ImageOperands *with);
/* The clamped and the unclamped level, likewise. `call` has the sampler and the position. */
IrInst *image_calculate_lod(IrBuilder *b, ImageCall call);

/* ---- ycbcr.c */

/* `call` is the sample of the first plane: its second and third operands are the sampler and the coordinates. */
IrInst *image_sample_ycbcr(IrBuilder *b, const ImageCall *call, uint32_t effects);

/* ---- texels.c */

/* Adds the arguments that name a texel: its position, and its face and layer if the texture has them. */
void image_add_texel(IrBuilder *b, ImageCall *call, IrInst *coordinates, IrInst *offset);
void image_fence(IrBuilder *b, IrInst *texture);
IrInst *image_read(IrBuilder *b, const IrInst *inst, ImageResidency *residency);
void image_write(IrBuilder *b, const IrInst *inst);
IrInst *image_size(IrBuilder *b, IrInst *image, IrInst *level);

/* ---- memory.c: images whose texels are reached through a pointer */

static inline bool image_is_in_memory(const IrInst *image) {
    const IrType *type = image->type;
    if (type->kind == IR_TYPE_POINTER)
        return type->space == IR_DEVICE && ir_is_scalar_or_vector(type->element);
    return type->kind == IR_TYPE_IMAGE && type->image.metal.is_in_buffer;
}

/* Gives a pointer to the texel. If the access is checked, `inside` is where the texel exists; else it is `b`. */
IrInst *image_texel_pointer(IrBuilder *b, IrInst *image, IrInst *coordinates, bool is_atomic, IrBuilder *inside);
/* A value that was computed `inside`, as seen from `b`: zero if the texel does not exist. */
IrInst *image_checked_result(IrBuilder *b, IrBuilder *inside, IrInst *value);
IrInst *image_load(IrBuilder *b, IrInst *image, IrInst *coordinates, const IrType *channel);
void image_store(IrBuilder *b, IrInst *image, IrInst *coordinates, IrInst *color);
IrInst *image_raw_length(IrBuilder *b, IrInst *buffer);

#endif
