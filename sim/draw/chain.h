// The shaders of a draw, from their files to checked MSL.
#ifndef SIM_DRAW_CHAIN_H
#define SIM_DRAW_CHAIN_H

#include "host/shader.h"

// By Stage. A stage that is missing has no path.
typedef struct {
    const char *paths[STAGE_COUNT];
    const SpirvModule *modules[STAGE_COUNT]; // null for a Metal file
    const Shader *shaders[STAGE_COUNT];
} Chain;

// Gives a shader its stage. A SPIR-V module must be of that stage.
void chain_add(Chain *chain, Stage stage, const char *path, const PipelineShader *wanted);
// Fills in the shaders. Two modules are linked, as an application would have smelt do.
void chain_translate(Chain *chain, const Request *request, const Pipeline *pipeline);

#endif
