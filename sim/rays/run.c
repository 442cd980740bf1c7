// smelt-sim run, for a ray-tracing pipeline.
#include "base/keep.h"
#include "raster/picture.h"
#include "rays/commands.h"
#include "rays/shaders.h"

static bool run_on_vulkan(const Request *request, const Pipeline *pipeline, RayShaders shaders) {
    const SpirvModule **modules = KEEP(const SpirvModule *, shaders.count);
    for (size_t i = 0; i < shaders.count; i++)
        modules[i] = shaders.items[i].module;
    VulkanSettings settings = {.simd_width = request->simd_width, .timeout_seconds = request->timeout_seconds};
    const char *reason = vulkan_run(pipeline, settings, vulkan_trace, (const void *)modules);
    if (reason)
        stop(EXIT_UNDECIDED, "%s", reason);
    return true;
}

static const Buffer *first_written_texture(const Pipeline *pipeline) {
    for (size_t i = 0; i < pipeline->resource_count; i++) {
        const Resource *resource = &pipeline->resources[i];
        if (resource->kind == RESOURCE_TEXTURE && resource->writable && resource->shape == SHAPE_2D)
            return resource->buffer;
    }
    stop(EXIT_USAGE, "--png needs an RWTexture2D in the pipeline");
}

bool rays_run(const Request *request, Pipeline *pipeline) {
    const Buffer *shown = request->png_path ? first_written_texture(pipeline) : NULL;
    RayShaders shaders = ray_shaders_of_pipeline(request, pipeline);
    if (!request->vulkan)
        stop(EXIT_UNDECIDED, "the simulator runs ray-tracing pipelines only with --vulkan");
    if (!run_on_vulkan(request, pipeline, shaders))
        return false;
    if (shown)
        picture_write(picture_of_target(shown, shown->bytes), request->png_path);
    return true;
}
