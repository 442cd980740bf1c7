#include "raster/picture.h"

#include "base/keep.h"

#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

enum { CHANNELS = 4, FULL = 255, SMALLEST_PANEL = 256, GAP = 4, DIFFERENCE_GAIN = 8 };

static Picture new_picture(uint32_t width, uint32_t height) {
    return (Picture){width, height, KEEP(uint8_t, (size_t)width *height *CHANNELS)};
}

static uint8_t *pixel_at(Picture picture, uint32_t x, uint32_t y) {
    return picture.pixels + ((size_t)y * picture.width + x) * CHANNELS;
}

static uint8_t channel_value(const TexelFormat *format, Texel texel, unsigned channel) {
    float value = format->kind == TEXEL_UINT   ? (float)texel.u[channel]
                  : format->kind == TEXEL_SINT ? (float)texel.i[channel]
                                               : texel.f[channel] * (float)FULL;
    return (uint8_t)lroundf(fminf(fmaxf(value, 0), FULL));
}

Picture picture_of_target(const Buffer *target, const uint8_t *bytes) {
    const TexelFormat *format = target->texel;
    Picture picture = new_picture(target->extent.size[0], target->extent.size[1]);
    for (size_t i = 0; i < (size_t)picture.width * picture.height; i++) {
        Texel texel = texel_load(format, bytes + i * texel_size(format));
        uint8_t *pixel = picture.pixels + i * CHANNELS;
        for (unsigned channel = 0; channel < 3; channel++)
            pixel[channel] = channel_value(format, texel, texel_channels(format) == 1 ? 0 : channel);
        pixel[3] = texel_channels(format) == CHANNELS ? channel_value(format, texel, 3) : FULL;
    }
    return picture;
}

Picture picture_of_comparison(Picture left, Picture right) {
    uint32_t longest = left.width > left.height ? left.width : left.height;
    uint32_t zoom = (SMALLEST_PANEL + longest - 1) / longest;
    uint32_t step = left.width * zoom + GAP;
    Picture picture = new_picture(3 * step - GAP, left.height * zoom);
    memset(picture.pixels, FULL, (size_t)picture.width * picture.height * CHANNELS);
    for (uint32_t y = 0; y < picture.height; y++)
        for (uint32_t x = 0; x < left.width * zoom; x++) {
            const uint8_t *a = pixel_at(left, x / zoom, y / zoom);
            const uint8_t *b = pixel_at(right, x / zoom, y / zoom);
            memcpy(pixel_at(picture, x, y), a, 3);
            memcpy(pixel_at(picture, x + step, y), b, 3);
            for (unsigned channel = 0; channel < 3; channel++) {
                int difference = DIFFERENCE_GAIN * (abs(a[channel] - b[channel]) + abs(a[3] - b[3]));
                pixel_at(picture, x + 2 * step, y)[channel] = (uint8_t)(difference < FULL ? difference : FULL);
            }
        }
    return picture;
}

void picture_write(Picture picture, const char *path) {
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = picture.width, .height = picture.height, .format = PNG_FORMAT_RGBA};
    if (!png_image_write_to_file(&image, path, 0, picture.pixels, 0, NULL))
        stop(EXIT_USAGE, "cannot write %s: %s", path, image.message);
}
