// Render targets as PNG files.
#ifndef SIM_RASTER_PICTURE_H
#define SIM_RASTER_PICTURE_H

#include "pipeline/pipeline.h"

// Eight bits of red, green, blue and alpha for each pixel.
typedef struct {
    uint32_t width, height;
    uint8_t *pixels;
} Picture;

// Values are clamped to 0..1, or to 0..255 for integers. A single channel shows as grey.
Picture picture_of_target(const Buffer *target, const uint8_t *bytes);
// Two pictures of one size and their difference, side by side, opaque, and enlarged if they are small.
Picture picture_of_comparison(Picture left, Picture right);
// Ends the process if the file cannot be written.
void picture_write(Picture picture, const char *path);

#endif
