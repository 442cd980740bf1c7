// The shaders of a draw, from their files to checked MSL. They are neighbours in one of the two pipelines:
//     vertex, control, evaluation, fragment     (with or without the middle two)
//     task, mesh, fragment
#ifndef SIM_DRAW_CHAIN_H
#define SIM_DRAW_CHAIN_H

#include "host/shader.h"

// By Stage. A stage that is missing has no path.
typedef struct {
    const Request *request;
    const char *paths[STAGE_COUNT];
    const SpirvModule *modules[STAGE_COUNT]; // null for a Metal file
    const Shader *shaders[STAGE_COUNT];
} Chain;

#define for_each_stage(stage, chain)                                   \
    for (Stage stage = STAGE_VERTEX; stage <= STAGE_FRAGMENT; stage++) \
        if ((chain)->paths[stage])

// Gives a shader its stage. A SPIR-V module must be of that stage.
void chain_add(Chain *chain, Stage stage, const char *path, const PipelineShader *wanted);
// Ends the process if a stage is missing between two others, or the stages are of both pipelines.
void chain_require_neighbours(const Chain *chain);
// Fills in the shaders. Modules are linked, and get the options that the pipeline calls for, as an application's would.
void chain_translate(Chain *chain, const Pipeline *pipeline);

Stage chain_first(const Chain *chain);
Stage chain_last(const Chain *chain);
// The last stage that puts out vertices for the rasteriser; STAGE_COUNT if the chain has none.
Stage chain_last_before_raster(const Chain *chain);

// One of smelt's options, as the command line has it.
uint32_t chain_option(const Chain *chain, SmeltOption option);

// What the modules declare about patches; else what the command line says; else a choice that suits them.
typedef struct {
    bool quads;                           // or else triangles
    uint32_t input_points, output_points; // of the control stage
} PatchShape;

PatchShape chain_patch_shape(const Chain *chain);

#endif
