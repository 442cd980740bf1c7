#include "diff/invent.h"

#include <string.h>

// An image gets a depth format if it is compared, or if its type says so for certain.
static const TexelFormat *choose_format(const SpirvType *image, bool compared) {
    const TexelFormat *declared = texel_format_from_spirv(image->format);
    if (declared)
        return declared;
    if (image->scalar.kind == SCALAR_FLOAT && !image->storage && (compared || (image->depth && !image->subpass)))
        return texel_format_named("d32f");
    // Atomics need a single channel.
    bool single = image->storage && image->scalar.kind != SCALAR_FLOAT;
    return texel_format_from_scalars((Scalar){image->scalar.kind, 4}, single ? 1 : 4);
}

// No two axes have the same size, so that a swap shows.
static Extent choose_extent(const SpirvType *image, uint32_t length) {
    uint32_t side = length > 4096 ? 128 : 16;
    Extent extent = {.size = {2 * side, side, 1}, .layers = image->arrayed ? 4 : 1, .levels = 1, .samples = 1};
    if (image->shape == SHAPE_BUFFER || image->shape == SHAPE_1D) {
        extent.size[0] = image->shape == SHAPE_BUFFER ? length : 4 * side;
        extent.size[1] = 1;
    } else if (image->shape == SHAPE_3D) {
        extent = (Extent){.size = {side, side / 2, 4}, .layers = 1, .levels = 1, .samples = 1};
    } else if (image->shape == SHAPE_CUBE) {
        extent.size[0] = extent.size[1] = side / 2;
        extent.layers = image->arrayed ? 12 : 6;
    }
    if (image->multisampled)
        extent.samples = 4;
    else if (!image->storage && !image->subpass && extent.size[1] > 1) // Metal's 1D textures have no mipmaps
        extent.levels = 4;
    return extent;
}

Buffer *invent_texture(Pipeline *pipeline, const char *name, const SpirvType *image, bool compared, uint32_t count,
                       const Temper *temper, Random *random) {
    const TexelFormat *format = choose_format(image, compared);
    Extent extent = choose_extent(image, count > 1 ? 256 : temper->length);
    size_t texels = extent_level_start(&extent, extent.levels), size = texel_size(format);
    Buffer *buffer = pipeline_add_buffer(pipeline, name, (Scalar){SCALAR_HEX, 1}, texels * size, count);
    buffer->texel = format;
    buffer->extent = extent;

    Scalar channel = {texel_is_integer(format) ? SCALAR_UINT : SCALAR_FLOAT, 4};
    bool positive = temper->positive || !image->storage;
    for (size_t i = 0; i < texels * count; i++) {
        Texel texel = {0};
        for (uint32_t c = 0; c < texel_channels(format); c++)
            texel.u[c] = (uint32_t)invent_scalar(random, channel, temper->data, positive);
        texel_store(format, buffer->bytes + i * size, texel);
        if (image->multisampled && i % texels) // the Vulkan host can only fill these with one value
            memcpy(buffer->bytes + i * size, buffer->bytes + (i - 1) * size, size);
    }
    return buffer;
}
