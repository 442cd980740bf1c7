// Makes up geometry for ray queries and ray-tracing pipelines.
#ifndef SIM_RAYS_INVENT_H
#define SIM_RAYS_INVENT_H

#include "diff/invent.h"

// For a pipeline, each instance has hit records of its own: enough for any offset and stride, of which 4 bits count.
enum { INVENTED_INSTANCES = 5, TRACED_GEOMETRIES = 3, RAY_OFFSETS = 16 };
enum { RECORDS_PER_INSTANCE = RAY_OFFSETS * TRACED_GEOMETRIES };

bool traced_instance_has_boxes(const Tracing *tracing, uint32_t instance);

// Adds `count` acceleration structures under one name.
Buffer *invent_structures(Pipeline *pipeline, const char *name, uint32_t count, Random *random);

#endif
