// The stages before the rasteriser, dispatched as docs/stages.md, docs/tessellation.md and docs/geometry.md ask of a
// host. Each function returns false after a fault.
#ifndef SIM_GEOMETRY_GEOMETRY_H
#define SIM_GEOMETRY_GEOMETRY_H

#include "draw/render.h"

// Runs all that the chain has. The last stage adds primitives to the render, or else keeps its outputs in the table.
bool geometry_run(Render *render);

// What a stage leaves for the next, for each of its vertices or patches.
typedef struct {
    Record *records;
    bool *doubts;   // whether it met an infinity or a NaN on the way
    uint8_t *bytes; // the same in the stage's own layout, if it wrote a buffer; or null
    size_t stride;
} Stream;

Stream stream_create(size_t count);

// Fills in the vertices instance by instance, in the order of the draw.
bool shade_vertices(Render *render, Stream *vertices);
// The location of the vertex attribute that a port reads.
uint32_t attribute_location(const Shader *shader, const Port *port);

// The patches of all instances, as the evaluation stage gets them.
typedef struct {
    uint32_t count, size; // patches in each instance, and control points in each patch
    bool quads;
    Stream points, constants;
    uint8_t *factors; // as Metal's tessellator takes them; or null
} Patches;

// The bytes of the factors of one patch.
size_t patch_factors_size(const Patches *patches);

bool control_patches(Render *render, const Stream *vertices, Patches *patches);
// Made-up patches come as records alone, and the evaluation shader may want them in buffers.
void patches_create_buffers(Patches *patches, const Shader *evaluation);
bool evaluate_patches(Render *render, const Patches *patches);

// Runs the task stage, the mesh stage, or both.
bool shade_meshes(Render *render);

#endif
