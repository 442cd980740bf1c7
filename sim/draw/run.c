// smelt-sim run, for the shaders of a draw.
#include "base/keep.h"
#include "draw/chain.h"
#include "draw/draw.h"
#include "draw/render.h"
#include "raster/picture.h"
#include "reference/reference.h"
#include "run/runs.h"

enum { DEFAULT_MAX_ITERATIONS = 100000000 };

static bool draw_on(const void *context, Machine *machine) {
    Render drawn = *(const Render *)context;
    drawn.machine = *machine;
    bool finished = render(&drawn);
    *machine = drawn.machine;
    return finished;
}

static bool simulate(const Request *request, const Scene *scene, Chain *chain) {
    chain_translate(chain, scene->pipeline);
    Stages stages = stages_create(chain);
    stages_validate(&stages, &scene->pipeline->drawing);
    return runs_perform(request, scene->pipeline, DEFAULT_MAX_ITERATIONS, draw_on,
                        &(Render){.stages = &stages, .scene = scene});
}

static bool run_on_vulkan(const Request *request, const Scene *scene, Chain *chain) {
    for_each_stage(stage, chain) if (!chain->modules[stage])
        stop(EXIT_USAGE, "--vulkan needs SPIR-V, and %s is none", chain->paths[stage]);
    reference_request_feedback(chain, scene, chain->modules);
    const char *reason = reference_draw(request, scene, chain->modules);
    if (reason)
        stop(EXIT_UNDECIDED, "%s", reason);
    return true;
}

// The shaders follow the pipeline file on the command line, in the order in which they run.
static Chain chain_of_pipeline(const Request *request, const Pipeline *pipeline) {
    size_t count = 0;
    for (Stage stage = STAGE_VERTEX; stage <= STAGE_FRAGMENT; stage++)
        count += pipeline->shaders[stage].present;
    if (count != request->path_count - 1)
        stop(EXIT_USAGE, "%s draws with %zu shaders, but %zu follow it", request->paths[0], count,
             request->path_count - 1);
    Chain chain = {.request = request};
    const char **path = request->paths + 1;
    for (Stage stage = STAGE_VERTEX; stage <= STAGE_FRAGMENT; stage++)
        if (pipeline->shaders[stage].present)
            chain_add(&chain, stage, *path++, &pipeline->shaders[stage]);
    chain_require_neighbours(&chain);
    return chain;
}

bool draw_run(const Request *request, Pipeline *pipeline) {
    Scene scene = scene_of_pipeline(request->paths[0], pipeline);
    Chain chain = chain_of_pipeline(request, pipeline);
    chain_fit_pipeline(&chain, request->paths[0], &pipeline->drawing);
    if (request->png_path && !chain.paths[STAGE_FRAGMENT])
        stop(EXIT_USAGE, "--png needs a fragment shader");
    if (!(request->vulkan ? run_on_vulkan(request, &scene, &chain) : simulate(request, &scene, &chain)))
        return false;
    const Buffer *shown = scene_first_target(&scene);
    if (request->png_path)
        picture_write(picture_of_target(shown, shown->bytes), request->png_path);
    return true;
}
