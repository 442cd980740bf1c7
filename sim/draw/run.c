// smelt-sim run, for a vertex and a fragment shader.
#include "base/keep.h"
#include "draw/chain.h"
#include "draw/draw.h"
#include "draw/picture.h"
#include "draw/reference.h"
#include "draw/render.h"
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
    chain_translate(chain, request, scene->pipeline);
    Stages stages = stages_create(chain->shaders[STAGE_VERTEX], chain->shaders[STAGE_FRAGMENT]);
    stages_validate(&stages, &scene->pipeline->drawing);
    return runs_perform(request, scene->pipeline, DEFAULT_MAX_ITERATIONS, draw_on,
                        &(Render){.stages = &stages, .scene = scene});
}

static bool run_on_vulkan(const Request *request, const Scene *scene, const Chain *chain) {
    for (Stage stage = STAGE_VERTEX; stage <= STAGE_FRAGMENT; stage++)
        if (!chain->modules[stage])
            stop(EXIT_USAGE, "--vulkan needs SPIR-V, and %s is none", chain->paths[stage]);
    const char *reason = reference_draw(request, scene, chain->modules[STAGE_VERTEX], chain->modules[STAGE_FRAGMENT]);
    if (reason)
        stop(EXIT_UNDECIDED, "%s", reason);
    return true;
}

bool draw_run(const Request *request, Pipeline *pipeline) {
    Scene scene = scene_of_pipeline(request->paths[0], pipeline);
    Chain chain = {0};
    chain_add(&chain, STAGE_VERTEX, request->paths[1], &pipeline->shaders[STAGE_VERTEX]);
    chain_add(&chain, STAGE_FRAGMENT, request->paths[2], &pipeline->shaders[STAGE_FRAGMENT]);
    if (!(request->vulkan ? run_on_vulkan(request, &scene, &chain) : simulate(request, &scene, &chain)))
        return false;
    const Buffer *shown = scene_first_target(&scene);
    if (request->png_path)
        picture_write(picture_of_target(shown, shown->bytes), request->png_path);
    return true;
}
