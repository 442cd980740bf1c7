/* Links the shaders of a ray-tracing pipeline into one compute module. linker.h tells how. */
#ifndef RAYS_LINK_H
#define RAYS_LINK_H

#include "spirv/module.h"
#include "spirv/ray_pipeline.h"

/* `modules` has the index of each shader's module. The words, and all that `about` points to, lie in the arena. */
SpirvWords rays_link(Arena *arena, const SmeltRayPipeline *pipeline, const SpirvModule *const *modules,
                     SpirvRayPipeline *about);

#endif
