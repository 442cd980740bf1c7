// smelt-sim run, for a ray-tracing pipeline.
#include "base/keep.h"
#include "host/dispatch.h"
#include "pipeline/results.h"
#include "raster/picture.h"
#include "rays/commands.h"
#include "rays/link.h"
#include "run/runs.h"

#include <stdio.h>

enum { DEFAULT_MAX_ITERATIONS = 100000000 };

typedef struct {
    Program program;
    const Pipeline *pipeline;
    bool far_hits_first;
} Launch;

static bool trace(const void *context, Machine *machine) {
    const Launch *launch = context;
    machine->far_hits_first = launch->far_hits_first;
    return dispatch(machine, &launch->program, launch->pipeline, launch->program.shader->spirv->group_size);
}

// No API promises an order of candidates, so expected results must hold under both extremes.
static bool simulate(const Request *request, const Pipeline *pipeline, RayShaders shaders) {
    LinkSettings settings = {true, pipeline->tracing.depth, pipeline->tracing.callable_depth};
    Launch launch = {program_build(rays_link(request, shaders, pipeline, settings)), pipeline, false};
    const uint8_t *initial = save_state(pipeline);
    if (!runs_perform(request, pipeline, DEFAULT_MAX_ITERATIONS, trace, &launch))
        return false;
    if (!pipeline->expectation_count || !results_hold(pipeline))
        return true;
    pipeline_restore(pipeline, initial);
    launch.far_hits_first = true;
    bool finished = runs_perform(request, pipeline, DEFAULT_MAX_ITERATIONS, trace, &launch);
    if (!finished || !results_hold(pipeline))
        fputs("smelt-sim: error: this goes wrong only when rays meet far candidates before near ones\n", stderr);
    return finished;
}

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
    if (!(request->vulkan ? run_on_vulkan : simulate)(request, pipeline, shaders))
        return false;
    if (shown)
        picture_write(picture_of_target(shown, shown->bytes), request->png_path);
    return true;
}
