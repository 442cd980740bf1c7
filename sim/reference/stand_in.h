// The modules that Vulkan runs in place of the stages that a chain lacks.
#ifndef SIM_REFERENCE_STAND_IN_H
#define SIM_REFERENCE_STAND_IN_H

#include "draw/table.h"

// Hands each of the table's vertices to a control, geometry or fragment module with these inputs.
const SpirvModule *stand_in_vertex(const Table *table, Leaves inputs);
// Hands each of the table's patches to the chain's evaluation module.
const SpirvModule *stand_in_control(const Table *table, const Chain *chain);

// These do nothing. Vulkan runs a control or task shader only in a pipeline that has the next stage too.
const SpirvModule *stand_in_evaluation(const Chain *chain);
const SpirvModule *stand_in_mesh(void);

#endif
