/* The one pass of this phase. passes.c has its contract. */
#ifndef MSL_PASSES_H
#define MSL_PASSES_H

#include "ir/build.h"
#include "ir/pass.h"

extern const IrPhase msl_phase;

void msl_print(Shader *shader);

#endif
