/* The passes of this phase. passes.c has their order and their contracts. */
#ifndef BIND_PASSES_H
#define BIND_PASSES_H

#include "ir/build.h"

void bind_companions(Shader *shader);
void bind_slots(Shader *shader);
void bind_counters(Shader *shader);
void bind_uses(Shader *shader);

#endif
