// The Metal side of a ray-tracing pipeline: one kernel, which smelt links from all shaders.
#ifndef SIM_RAYS_LINK_H
#define SIM_RAYS_LINK_H

#include "host/shader.h"
#include "rays/shaders.h"

// What smelt is told, and what it is left to choose.
typedef struct {
    bool states_groups;
    uint32_t depth, callable_depth; // or 0
} LinkSettings;

// The kernel takes the constants of the pipeline's compute shader. Reports a failure and exits.
Shader *rays_link(const Request *request, RayShaders shaders, const Pipeline *pipeline, LinkSettings settings);

#endif
