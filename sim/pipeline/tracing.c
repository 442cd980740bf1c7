#include "base/keep.h"
#include "pipeline/pipeline.h"

const char *ray_stage_name(RayStage stage) {
    static const char *const names[] = {"ray generation", "intersection", "any-hit", "closest-hit", "miss", "callable"};
    return names[stage];
}

RayGroup *tracing_add_group(Tracing *tracing, uint32_t shader) {
    static const TableKind tables[] = {TABLE_GENERATION, TABLE_HIT, TABLE_HIT, TABLE_HIT, TABLE_MISS, TABLE_CALLABLE};
    RayGroup *group = KEEP_PUSH(tracing->groups, tracing->group_count);
    group->table = shader == ABSENT ? TABLE_HIT : tables[tracing->stages[shader]];
    for (RayStage stage = 0; stage < RAY_STAGE_COUNT; stage++)
        group->shaders[stage] = shader != ABSENT && tracing->stages[shader] == stage ? shader : ABSENT;
    return group;
}

uint32_t group_general_shader(const RayGroup *group) {
    return group->shaders[group->table == TABLE_MISS       ? RAY_MISS
                          : group->table == TABLE_CALLABLE ? RAY_CALLABLE
                                                           : RAY_GENERATION];
}

size_t table_stride(const ShaderTable *table, size_t handle_size) {
    enum { RECORD_ALIGNMENT = 32 }; // D3D12's, and the largest that a Vulkan driver may ask for
    size_t longest = 0;
    for (size_t i = 0; i < table->count; i++)
        if (table->records[i].data && table->records[i].data->size > longest)
            longest = table->records[i].data->size;
    return (handle_size + longest + RECORD_ALIGNMENT - 1) / RECORD_ALIGNMENT * RECORD_ALIGNMENT;
}
