// The shaders of a ray-tracing pipeline, as the command line's files hold them.
#ifndef SIM_RAYS_SHADERS_H
#define SIM_RAYS_SHADERS_H

#include "host/request.h"

typedef struct {
    const char *path;
    const SpirvModule *file;   // with all its entry points, for smelt
    const SpirvModule *module; // with this one alone, for Vulkan
} RayShader;

typedef struct {
    RayShader *items;
    size_t count;
} RayShaders;

// Every entry point of the files from number `first` on, in order. One of another stage is a mistake.
RayShaders ray_shaders_of_files(const Request *request, size_t first);
// Those that a pipeline file lists, in its order.
RayShaders ray_shaders_of_pipeline(const Request *request, const Pipeline *pipeline);

#endif
