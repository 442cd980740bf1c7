// A draw of object and mesh functions, whichever stages they come from.
#ifndef SIM_GEOMETRY_MESHES_H
#define SIM_GEOMETRY_MESHES_H

#include "draw/render.h"
#include "host/grid.h"
#include "metal/mesh_abi.h"

typedef struct {
    uint8_t *bytes;
    size_t item_size;
    uint32_t length;
} MeshArray;

typedef struct {
    MeshArray arrays[SIM_MESH_ARRAYS];
    uint32_t primitive_count;
} Mesh;

typedef struct {
    Render *render;
    const Shader *task_shader, *mesh_shader; // or null
    Grid tasks, meshes;                      // each has the threadgroups of the pipeline, unless the caller sets others
    uint8_t *payload;
    size_t payload_size;
    uint32_t mesh_grid[3]; // as the latest task has set it
    Mesh mesh;
    unsigned corners;    // of each primitive
    uint64_t mesh_count; // so far
} MeshPass;

// Binds the resources of both. Either may be null.
MeshPass *mesh_pass_create(Render *render, const Shader *task_shader, const Shader *mesh_shader);
// The type of a function's payload, or null.
const MslType *payload_type(const Shader *shader);

// Runs each task, and the meshes that it asks for.
bool run_tasks(MeshPass *pass);
// Runs the meshes on the payload as it is.
bool run_meshes(MeshPass *pass, bool task_doubt);

#endif
