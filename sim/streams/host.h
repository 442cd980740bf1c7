// The host of docs/geometry.md. It takes every function, slot and size from reflection. Each step that returns a bool
// gives false after a fault.
#ifndef SIM_STREAMS_HOST_H
#define SIM_STREAMS_HOST_H

#include "geometry/geometry.h"

// The parameters of a draw, in the device's memory. The fields that only some forms need are left as garbage.
SmeltDraw *host_draw(const Drawing *drawing);

// All that follows a vertex or evaluation kernel: the geometry kernel, transform feedback, and the draw function.
bool assemble_in_kernels(Render *render, SmeltDraw *draw, const Stream *vertices);
// Runs the evaluation stage as a kernel, and all that follows it.
bool subdivide_patches(Render *render, Patches *patches);
// Runs the vertex and the geometry stage in the mesh form.
bool emit_as_meshes(Render *render);

// ---- What those three share

// Runs one of a stage's kernels with at least so many threads. A `width` of 0 leaves that of a threadgroup open.
bool host_dispatch(Render *render, const Shader *shader, const MslEntry *kernel, void **arguments, uint64_t threads,
                   uint32_t width);
// Binds memory where the stage has an auxiliary buffer of that kind, for the functions beside its entry point.
void host_set_slot(Slots *slots, const Shader *shader, SmeltAuxKind kind, void *bytes);

#endif
