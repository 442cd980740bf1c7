// Makes up binding tables.
#ifndef SIM_RAYS_TABLES_H
#define SIM_RAYS_TABLES_H

#include "diff/invent.h"

// Fills the tables of a pipeline that has its groups, for the scenes of invent_structures. `modules` has its shaders.
// Returns null, or why it cannot be done.
const char *invent_tables(Pipeline *pipeline, const SpirvModule *const *modules, const Temper *temper, Random *random);

#endif
