// What a shader costs once it is optimised: a stand-in for a GPU, to compare two texts of one shader.
#ifndef SIM_CHECK_COST_H
#define SIM_CHECK_COST_H

#include "front/module.h"

// The number of LLVM instructions after -O2, or -1 if a tool fails.
long cost_in_instructions(Arena *arena, const MslModule *module);

#endif
