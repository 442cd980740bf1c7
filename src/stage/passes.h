/* The passes of this phase. passes.c has their order and their contracts. */
#ifndef STAGE_PASSES_H
#define STAGE_PASSES_H

#include "ir/build.h"
#include "ir/pass.h"

extern const IrPhase stage_phase;
extern const IrPhase report_phase;

void stage_kind(Shader *shader);
void stage_variables(Shader *shader);
void stage_initializers(Shader *shader);
void stage_usage(Shader *shader);
void stage_inputs(Shader *shader);
void stage_outputs(Shader *shader);
void stage_io(Shader *shader);
void stage_mesh(Shader *shader);
void stage_task(Shader *shader);
void stage_system_values(Shader *shader);
void stage_tessellation(Shader *shader);
void stage_captures(Shader *shader);
void stage_emits(Shader *shader);
void stage_feedback(Shader *shader);
void stage_draw_function(Shader *shader);
void stage_primitives(Shader *shader);
void stage_object(Shader *shader);
void stage_evaluation_kernel(Shader *shader);
void stage_geometry_reflection(Shader *shader);
void stage_reflection(Shader *shader);
void stage_threadgroup_memory(Shader *shader);

void stage_dump(Shader *shader, Text *text);

#endif
