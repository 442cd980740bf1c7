// Makes up geometry for ray queries.
#ifndef SIM_RAYS_INVENT_H
#define SIM_RAYS_INVENT_H

#include "diff/invent.h"

// Adds `count` acceleration structures under one name.
Buffer *invent_structures(Pipeline *pipeline, const char *name, uint32_t count, Random *random);

#endif
