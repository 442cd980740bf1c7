// The flags with which Apple's compiler must see a shader.
#ifndef SMELT_CLI_METAL_FLAGS_H
#define SMELT_CLI_METAL_FLAGS_H

#include "job.h"

// `library_version` is the highest MSL version among the shaders that share the function's library.
void add_metal_flags(Strings *arguments, const Function *function, uint32_t library_version);

#endif
