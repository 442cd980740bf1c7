// The groups and binding tables of a ray-tracing pipeline. Each host lays the tables out in its own way.
#ifndef SIM_PIPELINE_TRACING_H
#define SIM_PIPELINE_TRACING_H

#include <stddef.h>
#include <stdint.h>

enum { MAX_RAY_SHADERS = 1024, MAX_RAY_DEPTH = 31 };

// In the order of SPIR-V's execution models.
typedef enum {
    RAY_GENERATION,
    RAY_INTERSECTION,
    RAY_ANY_HIT,
    RAY_CLOSEST_HIT,
    RAY_MISS,
    RAY_CALLABLE,
    RAY_STAGE_COUNT,
} RayStage;

typedef enum { TABLE_GENERATION, TABLE_MISS, TABLE_HIT, TABLE_CALLABLE, TABLE_COUNT } TableKind;

typedef struct {
    TableKind table;                   // in which it can stand
    uint32_t shaders[RAY_STAGE_COUNT]; // their numbers, or ABSENT
} RayGroup;

typedef struct {
    uint32_t group;            // ABSENT for a null record, which runs nothing
    const struct Buffer *data; // follows the group's handle; or null
} ShaderRecord;

typedef struct {
    ShaderRecord *records;
    size_t count;
} ShaderTable;

typedef struct {
    RayStage *stages; // of each shader
    size_t shader_count;
    RayGroup *groups;
    size_t group_count;
    uint32_t depth, callable_depth; // how deeply traces may nest, and calls of callable shaders
    ShaderTable tables[TABLE_COUNT];
} Tracing;

const char *ray_stage_name(RayStage stage);
// Adds a group with just this shader; for ABSENT, an empty hit group.
RayGroup *tracing_add_group(Tracing *tracing, uint32_t shader);
// The ray generation, miss or callable shader; ABSENT for a hit group.
uint32_t group_general_shader(const RayGroup *group);
// The distance between a table's records, which have a handle of that size before their data.
size_t table_stride(const ShaderTable *table, size_t handle_size);

#endif
