// Textures and samplers as the host makes them.
#ifndef SIM_RUNTIME_TEXTURE_H
#define SIM_RUNTIME_TEXTURE_H

#include "pipeline/pipeline.h"

typedef struct {
    const TexelFormat *format;
    Extent extent;
    uint8_t *bytes;
    size_t size;    // the last row of a typed buffer may end early
    size_t skipped; // bytes at the start that have no memory behind them
    bool declared_as_depth;
} Texture;

// The 64 bits that stand for an object in a shader's arguments and in argument buffers.
uint64_t texture_handle(Texture texture);
uint64_t sampler_handle(const Sampler *sampler);

// Notes that the shader has a type such as depth2d for the texture.
void texture_declare_as_depth(uint64_t handle);

#endif
