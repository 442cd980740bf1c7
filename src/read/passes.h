/* The one pass of this phase. passes.c has its contract. */
#ifndef READ_PASSES_H
#define READ_PASSES_H

#include "ir/build.h"
#include "ir/pass.h"

extern const IrPhase read_phase;

void read_shader(Shader *shader);

#endif
