/* The passes of this phase. passes.c has their order and their contracts. */
#ifndef BIND_PASSES_H
#define BIND_PASSES_H

#include "ir/build.h"
#include "ir/pass.h"

extern const IrPhase bind_phase;

void bind_companions(Shader *shader);
void bind_slots(Shader *shader);
void bind_counters(Shader *shader);
void bind_uses(Shader *shader);

#endif
