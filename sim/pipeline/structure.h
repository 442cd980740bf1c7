// Acceleration structures, as the geometry that they hold. Each host builds or searches them in its own way.
#ifndef SIM_PIPELINE_STRUCTURE_H
#define SIM_PIPELINE_STRUCTURE_H

#include "pipeline/pipeline.h"

typedef struct {
    float x, y, z;
} Corner;

// Triangles have three corners each. Boxes have two: the least and the greatest.
typedef struct {
    bool has_boxes, opaque;
    Corner *corners;
    uint32_t count; // of triangles or boxes
} Geometry;

// A bottom-level structure. Its geometries are all triangles or all boxes.
typedef struct {
    const char *name;
    Geometry *geometries;
    size_t geometry_count;
} Model;

// Vulkan, D3D12 and Metal give these the same bits.
typedef enum {
    INSTANCE_NEVER_CULLED = 1,
    INSTANCE_FLIPS_FACING = 2,
    INSTANCE_OPAQUE = 4,
    INSTANCE_NOT_OPAQUE = 8,
} InstanceFlag;

typedef struct {
    const Model *model;
    float transform[3][4]; // by rows, from the model's space to the world
    uint32_t id, mask, flags, table_offset;
} Instance;

// A top-level structure, which is what shaders see.
typedef struct {
    Instance *instances;
    size_t instance_count;
} Structure;

// Adds a buffer with an element for each structure. An element is the 64-bit handle by which shaders know it.
Buffer *pipeline_add_structures(Pipeline *pipeline, const char *name, const Structure *structures, uint32_t count);

uint64_t structure_handle(const Buffer *buffer, uint32_t element);
// Null if the bits are no handle.
const Structure *structure_of_handle(uint64_t handle);
// The handles last as long as the kept memory, so whoever frees that must call this.
void structure_forget_handles(void);

#endif
