#include "pipeline/texel.h"

#include <math.h>
#include <string.h>
#include <strings.h>
#include <vulkan/vulkan_core.h>

static const TexelFormat formats[] = {
    {"rgba32f", 1, VK_FORMAT_R32G32B32A32_SFLOAT, TEXEL_FLOAT, {32, 32, 32, 32}},
    {"rgba16f", 2, VK_FORMAT_R16G16B16A16_SFLOAT, TEXEL_FLOAT, {16, 16, 16, 16}},
    {"r32f", 3, VK_FORMAT_R32_SFLOAT, TEXEL_FLOAT, {32}},
    {"rgba8", 4, VK_FORMAT_R8G8B8A8_UNORM, TEXEL_UNORM, {8, 8, 8, 8}},
    {"rgba8_snorm", 5, VK_FORMAT_R8G8B8A8_SNORM, TEXEL_SNORM, {8, 8, 8, 8}},
    {"rg32f", 6, VK_FORMAT_R32G32_SFLOAT, TEXEL_FLOAT, {32, 32}},
    {"rg16f", 7, VK_FORMAT_R16G16_SFLOAT, TEXEL_FLOAT, {16, 16}},
    {"r11f_g11f_b10f", 8, VK_FORMAT_B10G11R11_UFLOAT_PACK32, TEXEL_FLOAT, {11, 11, 10}},
    {"r16f", 9, VK_FORMAT_R16_SFLOAT, TEXEL_FLOAT, {16}},
    {"rgba16", 10, VK_FORMAT_R16G16B16A16_UNORM, TEXEL_UNORM, {16, 16, 16, 16}},
    {"rgb10_a2", 11, VK_FORMAT_A2B10G10R10_UNORM_PACK32, TEXEL_UNORM, {10, 10, 10, 2}},
    {"rg16", 12, VK_FORMAT_R16G16_UNORM, TEXEL_UNORM, {16, 16}},
    {"rg8", 13, VK_FORMAT_R8G8_UNORM, TEXEL_UNORM, {8, 8}},
    {"r16", 14, VK_FORMAT_R16_UNORM, TEXEL_UNORM, {16}},
    {"r8", 15, VK_FORMAT_R8_UNORM, TEXEL_UNORM, {8}},
    {"rgba16_snorm", 16, VK_FORMAT_R16G16B16A16_SNORM, TEXEL_SNORM, {16, 16, 16, 16}},
    {"rg16_snorm", 17, VK_FORMAT_R16G16_SNORM, TEXEL_SNORM, {16, 16}},
    {"rg8_snorm", 18, VK_FORMAT_R8G8_SNORM, TEXEL_SNORM, {8, 8}},
    {"r16_snorm", 19, VK_FORMAT_R16_SNORM, TEXEL_SNORM, {16}},
    {"r8_snorm", 20, VK_FORMAT_R8_SNORM, TEXEL_SNORM, {8}},
    {"rgba32i", 21, VK_FORMAT_R32G32B32A32_SINT, TEXEL_SINT, {32, 32, 32, 32}},
    {"rgba16i", 22, VK_FORMAT_R16G16B16A16_SINT, TEXEL_SINT, {16, 16, 16, 16}},
    {"rgba8i", 23, VK_FORMAT_R8G8B8A8_SINT, TEXEL_SINT, {8, 8, 8, 8}},
    {"r32i", 24, VK_FORMAT_R32_SINT, TEXEL_SINT, {32}},
    {"rg32i", 25, VK_FORMAT_R32G32_SINT, TEXEL_SINT, {32, 32}},
    {"rg16i", 26, VK_FORMAT_R16G16_SINT, TEXEL_SINT, {16, 16}},
    {"rg8i", 27, VK_FORMAT_R8G8_SINT, TEXEL_SINT, {8, 8}},
    {"r16i", 28, VK_FORMAT_R16_SINT, TEXEL_SINT, {16}},
    {"r8i", 29, VK_FORMAT_R8_SINT, TEXEL_SINT, {8}},
    {"rgba32ui", 30, VK_FORMAT_R32G32B32A32_UINT, TEXEL_UINT, {32, 32, 32, 32}},
    {"rgba16ui", 31, VK_FORMAT_R16G16B16A16_UINT, TEXEL_UINT, {16, 16, 16, 16}},
    {"rgba8ui", 32, VK_FORMAT_R8G8B8A8_UINT, TEXEL_UINT, {8, 8, 8, 8}},
    {"r32ui", 33, VK_FORMAT_R32_UINT, TEXEL_UINT, {32}},
    {"rgb10_a2ui", 34, VK_FORMAT_A2B10G10R10_UINT_PACK32, TEXEL_UINT, {10, 10, 10, 2}},
    {"rg32ui", 35, VK_FORMAT_R32G32_UINT, TEXEL_UINT, {32, 32}},
    {"rg16ui", 36, VK_FORMAT_R16G16_UINT, TEXEL_UINT, {16, 16}},
    {"rg8ui", 37, VK_FORMAT_R8G8_UINT, TEXEL_UINT, {8, 8}},
    {"r16ui", 38, VK_FORMAT_R16_UINT, TEXEL_UINT, {16}},
    {"r8ui", 39, VK_FORMAT_R8_UINT, TEXEL_UINT, {8}},
    {"r64ui", 40, VK_FORMAT_R64_UINT, TEXEL_UINT, {32, 32}}, // as its low and its high half
    {"rgb32f", 0, VK_FORMAT_R32G32B32_SFLOAT, TEXEL_FLOAT, {32, 32, 32}},
    {"rgb32i", 0, VK_FORMAT_R32G32B32_SINT, TEXEL_SINT, {32, 32, 32}},
    {"rgb32ui", 0, VK_FORMAT_R32G32B32_UINT, TEXEL_UINT, {32, 32, 32}},
    {"d32f", 0, VK_FORMAT_D32_SFLOAT, TEXEL_FLOAT, {32}},
    {"s8", 0, VK_FORMAT_S8_UINT, TEXEL_UINT, {8}},
    {0},
};

const TexelFormat *texel_format_named(const char *name) {
    for (const TexelFormat *format = formats; format->name; format++)
        if (strcasecmp(format->name, name) == 0)
            return format;
    return NULL;
}

const TexelFormat *texel_format_from_spirv(uint32_t image_format) {
    for (const TexelFormat *format = formats; format->spirv; format++)
        if (format->spirv == image_format)
            return format;
    return NULL;
}

const TexelFormat *texel_format_from_scalars(Scalar scalar, uint32_t channels) {
    TexelKind kind = scalar.kind == SCALAR_FLOAT ? TEXEL_FLOAT : scalar.kind == SCALAR_INT ? TEXEL_SINT : TEXEL_UINT;
    for (const TexelFormat *format = formats; format->name; format++)
        if (format->kind == kind && format->bits[0] == 8 * scalar.size && texel_channels(format) == channels)
            return format;
    return NULL;
}

uint32_t texel_size(const TexelFormat *format) {
    return (uint32_t)(format->bits[0] + format->bits[1] + format->bits[2] + format->bits[3]) / 8;
}

uint32_t texel_channels(const TexelFormat *format) {
    uint32_t count = 0;
    while (count < 4 && format->bits[count])
        count++;
    return count;
}

bool texel_is_integer(const TexelFormat *format) {
    return format->kind == TEXEL_SINT || format->kind == TEXEL_UINT;
}

static float decode_float(uint32_t field, uint32_t bits) {
    if (bits < 16)
        return small_float_decode(field, bits - 5);
    return (float)scalar_to_double((Scalar){SCALAR_FLOAT, bits / 8}, field);
}

static uint32_t encode_float(float value, uint32_t bits) {
    if (bits < 16)
        return small_float_encode(value, bits - 5);
    return (uint32_t)scalar_from_double((Scalar){SCALAR_FLOAT, bits / 8}, value);
}

Texel texel_load(const TexelFormat *format, const void *bytes) {
    uint32_t words[4] = {0};
    memcpy(words, bytes, texel_size(format));
    Texel texel = texel_is_integer(format) ? (Texel){.u = {0, 0, 0, 1}} : (Texel){.f = {0, 0, 0, 1}};
    for (uint32_t c = 0, at = 0; c < texel_channels(format); at += format->bits[c++]) {
        uint32_t bits = format->bits[c], largest = UINT32_MAX >> (32 - bits), sign = largest / 2 + 1;
        uint32_t field = words[at / 32] >> at % 32 & largest;
        int32_t signed_field = (int32_t)((field ^ sign) - sign);
        switch (format->kind) {
        case TEXEL_FLOAT: texel.f[c] = decode_float(field, bits); break;
        case TEXEL_UNORM: texel.f[c] = (float)field / (float)largest; break;
        case TEXEL_SNORM: texel.f[c] = fmaxf((float)signed_field / (float)(sign - 1), -1); break;
        case TEXEL_SINT: texel.i[c] = signed_field; break;
        case TEXEL_UINT: texel.u[c] = field; break;
        }
    }
    return texel;
}

static uint32_t round_within(double value, double low, double high) {
    return isnan(value) ? 0 : (uint32_t)(int64_t)rint(fmin(fmax(value, low), high));
}

void texel_store(const TexelFormat *format, void *bytes, Texel texel) {
    uint32_t words[4] = {0};
    for (uint32_t c = 0, at = 0; c < texel_channels(format); at += format->bits[c++]) {
        uint32_t bits = format->bits[c], largest = UINT32_MAX >> (32 - bits), field = 0;
        double top = largest, signed_top = largest >> 1;
        switch (format->kind) {
        case TEXEL_FLOAT: field = encode_float(texel.f[c], bits); break;
        case TEXEL_UNORM: field = round_within(texel.f[c] * top, 0, top); break;
        case TEXEL_SNORM: field = round_within(texel.f[c] * signed_top, -signed_top, signed_top); break;
        case TEXEL_SINT: field = round_within(texel.i[c], -signed_top - 1, signed_top); break;
        case TEXEL_UINT: field = round_within(texel.u[c], 0, top); break;
        }
        words[at / 32] |= (field & largest) << at % 32;
    }
    memcpy(bytes, words, texel_size(format));
}
