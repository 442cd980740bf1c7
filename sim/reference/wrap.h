// A chain's own modules as Vulkan runs them in a comparison.
#ifndef SIM_REFERENCE_WRAP_H
#define SIM_REFERENCE_WRAP_H

#include "draw/scene.h"

// The module with zero in place of all that is undefined. If it is the last of a chain that draws nothing, it also
// stores its outputs in the scene's table. A mesh module that has no task before it takes its payload from there.
const SpirvModule *wrap_module(const Chain *chain, Stage stage, const Scene *scene);

#endif
