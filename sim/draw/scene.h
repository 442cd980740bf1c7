// What both hosts draw: a pipeline from a file, or one that is made up for the shaders at hand.
#ifndef SIM_DRAW_SCENE_H
#define SIM_DRAW_SCENE_H

#include "draw/table.h"

typedef struct {
    Pipeline *pipeline;
    const Table *table; // null for a whole pipeline
    Comparison depth_test;
} Scene;

// Ends the process if the pipeline is not one to draw.
Scene scene_of_pipeline(const char *path, Pipeline *pipeline);

// Shaders that look things up by vertex or instance get no more vertices than this, and draws that start at zero.
enum { FEW_VERTICES = 6 };

typedef struct {
    Temper temper;
    uint32_t vertex_count, instance_count; // the numbers of patches and threadgroups follow from these
    unsigned variant;                      // chooses the topology and the like, where the shaders assemble primitives
    bool adds_indices;                     // although the command line does not ask a kernel for them
} Recipe;

// The geometry, targets and resources for a chain of modules.
Scene scene_invent(const Chain *chain, const Recipe *recipe, Random *random);

// The first colour target, or else the depth or stencil buffer; null if there is none.
const Buffer *scene_first_target(const Scene *scene);
// The width, height and layers that all targets have; zero if there are none.
void scene_size(const Scene *scene, uint32_t size[3]);

// Sets a depth buffer, if it is not null, to the far plane.
void scene_clear_depth(const Buffer *depth);

// Whether Metal draws all views at once, as instances that go to layers. Otherwise each view has a pass of its own.
bool scene_views_are_instances(const Chain *chain, const Drawing *drawing);

#endif
