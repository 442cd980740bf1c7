/* The plain types that hold the texels of a typed buffer, where it is bound as a buffer instead of a texture. */
#include "resource/resources.h"

typedef enum Encoding { AS_FLOAT, NORMALIZED, AS_INTEGER } Encoding;

/* Formats with one, two and four channels of a type. */
static const struct Formats {
    uint8_t formats[3];
    uint8_t scalar, encoding;
} format_rows[] = {
    {{SpvImageFormatR32f, SpvImageFormatRg32f, SpvImageFormatRgba32f}, IR_FLOAT, AS_FLOAT},
    {{SpvImageFormatR16f, SpvImageFormatRg16f, SpvImageFormatRgba16f}, IR_HALF, AS_FLOAT},
    {{SpvImageFormatR16, SpvImageFormatRg16, SpvImageFormatRgba16}, IR_USHORT, NORMALIZED},
    {{SpvImageFormatR8, SpvImageFormatRg8, SpvImageFormatRgba8}, IR_UCHAR, NORMALIZED},
    {{SpvImageFormatR16Snorm, SpvImageFormatRg16Snorm, SpvImageFormatRgba16Snorm}, IR_SHORT, NORMALIZED},
    {{SpvImageFormatR8Snorm, SpvImageFormatRg8Snorm, SpvImageFormatRgba8Snorm}, IR_CHAR, NORMALIZED},
    {{SpvImageFormatR32i, SpvImageFormatRg32i, SpvImageFormatRgba32i}, IR_INT, AS_INTEGER},
    {{SpvImageFormatR16i, SpvImageFormatRg16i, SpvImageFormatRgba16i}, IR_SHORT, AS_INTEGER},
    {{SpvImageFormatR8i, SpvImageFormatRg8i, SpvImageFormatRgba8i}, IR_CHAR, AS_INTEGER},
    {{SpvImageFormatR32ui, SpvImageFormatRg32ui, SpvImageFormatRgba32ui}, IR_UINT, AS_INTEGER},
    {{SpvImageFormatR16ui, SpvImageFormatRg16ui, SpvImageFormatRgba16ui}, IR_USHORT, AS_INTEGER},
    {{SpvImageFormatR8ui, SpvImageFormatRg8ui, SpvImageFormatRgba8ui}, IR_UCHAR, AS_INTEGER},
};

const IrType *resource_texel_type(Shader *shader, const IrInst *variable, const IrType *texel, SpvImageFormat format) {
    for (const struct Formats *row = format_rows; row < format_rows + COUNT_OF(format_rows); row++) {
        for (uint32_t i = 0; i < COUNT_OF(row->formats); i++) {
            if (row->formats[i] != format)
                continue;
            if ((row->encoding == AS_INTEGER) != (texel->kind == IR_TYPE_INT))
                ir_unsupported(shader, "%s has texels of type %s, so its format cannot be %s",
                               ir_describe(shader, variable), texel->name, spirv_image_format_name(format));
            const IrType *scalar = ir_basic(shader, row->scalar, 1);
            return ir_vector(shader, scalar->bits == 32 && texel->bits == 32 ? texel : scalar, 1U << i);
        }
    }
    if (format != SpvImageFormatUnknown)
        ir_warn(shader, "%s stays a texture, as the format %s has no plain element type", ir_describe(shader, variable),
                spirv_image_format_name(format));
    return NULL;
}
