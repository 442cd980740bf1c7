// The shaders of a draw, from their files to checked MSL. They are neighbours in one of the two pipelines:
//     vertex, control, evaluation, geometry, fragment     (with or without tessellation, or the geometry stage)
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
// Ends the process if the draw of a pipeline file does not suit the shaders. Turns on transform feedback if it has
// that.
void chain_fit_pipeline(const Chain *chain, const char *path, const Drawing *drawing);
// Fills in the shaders. Modules are linked, and get the options that the pipeline calls for, as an application's would.
void chain_translate(Chain *chain, const Pipeline *pipeline);
// Translates the vertex shader anew, for a pipeline with other indices.
void chain_translate_vertices(Chain *chain, const Pipeline *pipeline);

Stage chain_first(const Chain *chain);
Stage chain_last(const Chain *chain);
// The last stage that puts out vertices for the rasteriser; STAGE_COUNT if the chain has none.
Stage chain_last_before_raster(const Chain *chain);

// One of smelt's options, as the command line has it.
uint32_t chain_option(const Chain *chain, SmeltOption option);

// Whether the last stage before the rasteriser has transform feedback, and is translated for it.
bool chain_captures(const Chain *chain);
// Whether Metal leaves it to the shaders to make primitives of vertices: for a geometry shader, or for feedback.
bool chain_assembles(const Chain *chain);

typedef struct {
    uint32_t input_vertices, invocations, max_vertices;
    uint32_t corners; // of each primitive that it emits
} EmitShape;

// What the geometry module declares.
EmitShape chain_emit_shape(const Chain *chain);

// What the modules declare about patches; else what the command line says; else a choice that suits them.
typedef struct {
    bool quads;                           // or else triangles
    uint32_t input_points, output_points; // of the control stage
} PatchShape;

PatchShape chain_patch_shape(const Chain *chain);

#endif
