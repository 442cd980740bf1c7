// How the primitives of a geometry shader get into the table on Vulkan. Each vertex that it emits takes the next free
// record, and its only output is that record's number. Transform feedback captures those numbers, so the driver, and
// not this code, says which vertices make a primitive, and in what order.
#ifndef SIM_REFERENCE_EMITTED_H
#define SIM_REFERENCE_EMITTED_H

#include "draw/scene.h"
#include "reference/wrapper.h"

void emitted_wrap(Wrapper *wrapper, uint32_t stream);

// These go around the draw. The first adds buffers to the pipeline. The second takes them off again, and sorts the
// records into primitives.
void emitted_begin(const Scene *scene);
void emitted_end(const Chain *chain, const Scene *scene);

#endif
