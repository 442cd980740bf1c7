// What both hosts draw: a pipeline from a file, or one that is made up for the shaders at hand.
#ifndef SIM_DRAW_SCENE_H
#define SIM_DRAW_SCENE_H

#include "diff/invent.h"
#include "draw/chain.h"

typedef struct {
    Pipeline *pipeline;
    const Resource *records; // where a stage is missing: a Record for each vertex of each instance
    Comparison depth_test;
} Scene;

// Ends the process if the pipeline is not one to draw.
Scene scene_of_pipeline(const char *path, Pipeline *pipeline);

typedef struct {
    Temper temper;
    uint32_t vertex_count, instance_count; // for a vertex shader
} Recipe;

// The geometry, targets and resources for a vertex module, a fragment module or both.
Scene scene_invent(const Chain *chain, const Recipe *recipe, Random *random);

// The first colour target, or else the depth buffer; null if there is neither.
const Buffer *scene_first_target(const Scene *scene);
// The size in pixels that all targets have; zero if there are none.
void scene_size(const Scene *scene, uint32_t size[2]);

double random_between(Random *random, double low, double high);

#endif
