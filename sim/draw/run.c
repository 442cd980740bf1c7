// smelt-sim run, for a vertex and a fragment shader.
#include "base/keep.h"
#include "draw/chain.h"
#include "draw/draw.h"
#include "draw/picture.h"
#include "draw/reference.h"
#include "draw/render.h"

#include <stdio.h>

enum { DEFAULT_SIMD_WIDTH = 32, DEFAULT_MAX_ITERATIONS = 100000000 };

static bool simulate(const Request *request, const Scene *scene, Chain *chain) {
    chain_translate(chain, request, scene->pipeline);
    Stages stages = stages_create(chain->shaders[STAGE_VERTEX], chain->shaders[STAGE_FRAGMENT], UNSET_GARBAGE);
    stages_validate(&stages, &scene->pipeline->drawing);
    Render drawn = {
        .stages = &stages,
        .scene = scene,
        .machine = {.simd_width = request->simd_width ? request->simd_width : DEFAULT_SIMD_WIDTH,
                    .garbage = 0xaa,
                    .max_iterations = request->max_iterations ? request->max_iterations : DEFAULT_MAX_ITERATIONS},
    };
    bool finished = render(&drawn);
    if (!finished)
        fprintf(stderr, "%s\n", program_describe(drawn.at_fault, &drawn.machine.fault, "error: "));
    if (drawn.machine.doubt.kind)
        fprintf(stderr, "%s\n", program_describe(drawn.in_doubt, &drawn.machine.doubt, "warning: "));
    return finished;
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
