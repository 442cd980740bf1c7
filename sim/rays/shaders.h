// The shaders of a ray-tracing pipeline, as the command line's files hold them.
#ifndef SIM_RAYS_SHADERS_H
#define SIM_RAYS_SHADERS_H

#include "host/request.h"

typedef struct {
    size_t input, entry_point; // its number among the request's paths, and within that file
    const SpirvModule *file;   // with all its entry points, for smelt
    const SpirvModule *module; // with this one alone, for Vulkan
} RayShader;

typedef struct {
    RayShader *items;
    size_t count;
} RayShaders;

// Every entry point of the files from number `first` on, in order. Those of other stages are left out.
RayShaders ray_shaders_of_files(const Request *request, size_t first);
// Those that a pipeline file lists, in its order.
RayShaders ray_shaders_of_pipeline(const Request *request, const Pipeline *pipeline);

// The groups of --ray-group, and then one for each shader that is in none of them.
Tracing ray_groups_of_flags(const Request *request, RayShaders shaders);

#endif
