/* The passes of this phase. passes.c has their order and their contracts. */
#ifndef LEGALIZE_PASSES_H
#define LEGALIZE_PASSES_H

#include "ir/build.h"
#include "ir/pass.h"

extern const IrPhase legalize_phase;

void legalize_cooperative_matrices(Shader *shader);
void legalize_barriers(Shader *shader);
void legalize_discard(Shader *shader);
void legalize_pointers(Shader *shader);
void legalize_atomics(Shader *shader);
void legalize_layout(Shader *shader);
void legalize_aliasing(Shader *shader);
void legalize_constants(Shader *shader);
void legalize_doubles(Shader *shader);
void legalize_arithmetic(Shader *shader);
void legalize_math_mode(Shader *shader);
void legalize_swizzle_stores(Shader *shader);
void legalize_globals(Shader *shader);
void legalize_exits(Shader *shader);

#endif
