// What is asked of any scene, and scenes from pipeline files.
#include "draw/scene.h"

#include "base/keep.h"

#include <string.h>

enum { COMPARE_LESS = 1, MAX_VERTICES = 1 << 22, MAX_THREADGROUPS = 1 << 16 };

const Buffer *scene_first_target(const Scene *scene) {
    const Drawing *drawing = &scene->pipeline->drawing;
    for (size_t i = 0; i < drawing->target_count; i++)
        if (drawing->targets[i])
            return drawing->targets[i];
    return drawing->depth ? drawing->depth : drawing->stencil;
}

void scene_size(const Scene *scene, uint32_t size[3]) {
    const Buffer *target = scene_first_target(scene);
    for (int axis = 0; axis < 2; axis++)
        size[axis] = target ? target->extent.size[axis] : 0;
    size[2] = target ? target->extent.layers : 0;
}

bool scene_views_are_instances(const Chain *chain, const Drawing *drawing) {
    return drawing->view_count && chain_option(chain, SMELT_OPTION_MULTIVIEW_LAYERED_RENDERING) &&
           !chain_assembles(chain) &&
           (chain_last_before_raster(chain) == STAGE_VERTEX || chain_first(chain) == STAGE_FRAGMENT);
}

void scene_clear_depth(const Buffer *depth) {
    for (size_t offset = 0; depth && offset < depth->size; offset += texel_size(depth->texel))
        texel_store(depth->texel, depth->bytes + offset, (Texel){.f = {1}});
}

// ---- Scenes from files

static void require_geometry(const char *path, const Pipeline *pipeline) {
    const PipelineShader *shaders = pipeline->shaders;
    const Drawing *drawing = &pipeline->drawing;
    if (!(shaders[STAGE_VERTEX].present || shaders[STAGE_MESH].present) ||
        !(shaders[STAGE_FRAGMENT].present || drawing->feedback_counts))
        stop(EXIT_USAGE, "%s needs a Vertex or Mesh shader, and a Pixel shader, to draw", path);
    if (drawing->feedback_counts && drawing->view_count)
        stop(EXIT_USAGE, "%s: transform feedback does not go with multiview", path);
    if (shaders[STAGE_VERTEX].present && drawing->vertex_count == 0)
        stop(EXIT_USAGE, "%s has neither a VertexBuffer nor a VertexCount", path);
    if ((drawing->topology == TOPOLOGY_PATCH_LIST) != shaders[STAGE_CONTROL].present ||
        (shaders[STAGE_CONTROL].present && !drawing->patch_size))
        stop(EXIT_USAGE, "%s: Hull and Domain shaders go with the Topology PatchList and PatchControlPoints", path);

    const uint32_t *groups = pipeline->group_count;
    if ((double)drawing->vertex_count * drawing->instance_count * drawing_views(drawing) > (double)MAX_VERTICES)
        stop(EXIT_UNDECIDED, "the simulator draws at most %d vertices in all instances and views", MAX_VERTICES);
    if (shaders[STAGE_MESH].present && (double)groups[0] * groups[1] * groups[2] > (double)MAX_THREADGROUPS)
        stop(EXIT_UNDECIDED, "the simulator draws at most %d threadgroups", MAX_THREADGROUPS);
}

Scene scene_of_pipeline(const char *path, Pipeline *pipeline) {
    Scene scene = {.pipeline = pipeline, .depth_test = (Comparison)COMPARE_LESS};
    const Drawing *drawing = &pipeline->drawing;
    const Buffer *first = scene_first_target(&scene);
    require_geometry(path, pipeline);
    if (!pipeline->shaders[STAGE_FRAGMENT].present)
        return scene;
    if (!first)
        stop(EXIT_USAGE, "%s has no RenderTarget among its Bindings", path);
    for (size_t i = 0; i <= drawing->target_count; i++) {
        const Buffer *target = i < drawing->target_count ? drawing->targets[i] : drawing->depth;
        if (target && (memcmp(target->extent.size, first->extent.size, sizeof first->extent.size) != 0 ||
                       target->extent.layers != first->extent.layers))
            stop(EXIT_USAGE, "%s: the targets '%s' and '%s' differ in size", path, first->name, target->name);
        if (target && target->extent.samples > 1)
            stop(EXIT_UNDECIDED, "the rasteriser lacks multisampling");
    }
    if (drawing->first_view + drawing->view_count > first->extent.layers)
        stop(EXIT_USAGE, "%s: the target '%s' needs one of its ArraySlices for each view", path, first->name);
    scene_clear_depth(drawing->depth);
    return scene;
}
