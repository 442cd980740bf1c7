/* The passes of this phase. passes.c has their order and their contracts. */
#ifndef TIDY_PASSES_H
#define TIDY_PASSES_H

#include "ir/build.h"
#include "ir/pass.h"

extern const IrPhase tidy_phase;

void tidy_demotion(Shader *shader);
void tidy_variable_uses(Shader *shader);
void tidy_arguments(Shader *shader);
void tidy_loop_steps(Shader *shader);
void tidy_overflow(Shader *shader);
void tidy_conditions(Shader *shader);
void tidy_arrays(Shader *shader);
void tidy_initializers(Shader *shader);
void tidy_workgroup_blocks(Shader *shader);
void tidy_wide_atomics(Shader *shader);
void tidy_float_controls(Shader *shader);
void tidy_doubles_as_float(Shader *shader);
void tidy_relaxed_precision(Shader *shader);
void tidy_bound_loops(Shader *shader);

void tidy_dump(Shader *shader, Text *text);

#endif
