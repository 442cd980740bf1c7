// The binding tables and dispatch arguments of a ray-tracing pipeline: steps 2 and 3 in docs/ray-pipelines.md.
#include "base/keep.h"
#include "host/bind.h"
#include "runtime/memory.h"

#include <string.h>

_Static_assert(sizeof(SmeltRayHandle) == 32 && sizeof(SmeltRayDispatch) == 152 &&
                   offsetof(SmeltRayDispatch, width) == 88 && offsetof(SmeltRayDispatch, top_level) == 104,
               "these have the layout of Apple's converter");

static SmeltRayTable create_table(Device *device, const SmeltResult *reflection, TableKind kind) {
    static const char *const names[] = {"the ray generation record", "the miss table", "the hit table",
                                        "the callable table"};
    static const SmeltRayGroupKind group_kinds[] = {SMELT_RAY_GROUP_GENERATION, SMELT_RAY_GROUP_MISS,
                                                    SMELT_RAY_GROUP_HIT, SMELT_RAY_GROUP_CALLABLE};
    const ShaderTable *table = &device->pipeline->tracing.tables[kind];
    size_t stride = table_stride(table, sizeof(SmeltRayHandle));
    uint8_t *bytes = memory_allocate(names[kind], stride * table->count);
    for (size_t i = 0; i < table->count; i++) {
        const ShaderRecord *record = &table->records[i];
        if (record->group == ABSENT)
            continue;
        const SmeltRayGroupInfo *group = smelt_result_ray_group_at(reflection, record->group);
        if (!group || group->kind != group_kinds[kind])
            stop(EXIT_FAILED, "reflection has no group %u for %s", record->group, names[kind]);
        memcpy(bytes + i * stride, &group->handle, sizeof group->handle);
        if (record->data)
            memcpy(bytes + i * stride + sizeof group->handle, device_buffer(device, record->data, 0),
                   record->data->size);
    }
    return (SmeltRayTable){(uintptr_t)bytes, stride * table->count, stride};
}

static uint32_t dispatch_slot(const SmeltResult *reflection) {
    const SmeltAuxBuffer *aux;
    for (size_t i = 0; (aux = smelt_result_aux_buffer_at(reflection, i)); i++)
        if (aux->kind == SMELT_AUX_RAY_DISPATCH && aux->slot->index < BUFFER_SLOTS)
            return aux->slot->index;
    stop(EXIT_FAILED, "reflection has no slot for the dispatch arguments");
}

// What a kernel of the D3D12 layouts would find in a slot of its own, this one finds in the dispatch arguments.
static void move_address(Slots *slots, uint32_t slot, uint64_t *address) {
    if (slots->buffers[slot])
        *address = (uintptr_t)slots->buffers[slot];
    slots->buffers[slot] = NULL;
}

void bind_rays(Device *device, const Shader *shader, Slots *slots) {
    const SmeltResult *reflection = shader->reflection;
    void **bound = &slots->buffers[dispatch_slot(reflection)];
    if (!*bound)
        *bound = memory_allocate("the dispatch arguments", sizeof(SmeltRayDispatch));
    SmeltRayDispatch *dispatch = *bound;
    SmeltRayTable generation = create_table(device, reflection, TABLE_GENERATION);
    dispatch->ray_generation_address = generation.address;
    dispatch->ray_generation_size = generation.size;
    dispatch->miss = create_table(device, reflection, TABLE_MISS);
    dispatch->hit = create_table(device, reflection, TABLE_HIT);
    dispatch->callable = create_table(device, reflection, TABLE_CALLABLE);
    dispatch->width = device->pipeline->group_count[0];
    dispatch->height = device->pipeline->group_count[1];
    dispatch->depth = device->pipeline->group_count[2];
    if (smelt_options_get(shader->options, SMELT_OPTION_D3D_LAYOUT) == SMELT_D3D_LAYOUT_NONE)
        return;
    move_address(slots, SMELT_D3D_TOP_LEVEL_SLOT, &dispatch->top_level);
    move_address(slots, SMELT_D3D_RESOURCE_HEAP_SLOT, &dispatch->resource_heap);
    move_address(slots, SMELT_D3D_SAMPLER_HEAP_SLOT, &dispatch->sampler_heap);
}
