#include "pipeline/pipeline.h"

#include "base/keep.h"

#include <string.h>

Pipeline *pipeline_create(void) {
    Pipeline *pipeline = KEEP(Pipeline, 1);
    *pipeline = (Pipeline){.group_count = {1, 1, 1}, .drawing.instance_count = 1};
    return pipeline;
}

Buffer *pipeline_add_buffer(Pipeline *pipeline, const char *name, Scalar scalar, size_t size, uint32_t array_size) {
    Buffer *buffer = KEEP(Buffer, 1);
    *buffer = (Buffer){
        .name = name,
        .index = pipeline->buffer_count,
        .scalar = scalar,
        .stride = scalar.size,
        .array_size = array_size,
        .size = size,
        .bytes = KEEP(uint8_t, array_size *size),
    };
    *KEEP_PUSH(pipeline->buffers, pipeline->buffer_count) = buffer;
    return buffer;
}

Resource *pipeline_add_resource(Pipeline *pipeline, const char *name, ResourceKind kind) {
    Resource *resource = KEEP_PUSH(pipeline->resources, pipeline->resource_count);
    *resource = (Resource){
        .name = name,
        .kind = kind,
        .set = ABSENT,
        .binding = ABSENT,
        .counter_binding = ABSENT,
        .d3d_register = ABSENT,
        .heap_index = ABSENT,
    };
    return resource;
}

Buffer *pipeline_find_buffer(const Pipeline *pipeline, const char *name) {
    for (size_t i = 0; i < pipeline->buffer_count; i++)
        if (strcmp(pipeline->buffers[i]->name, name) == 0)
            return pipeline->buffers[i];
    return NULL;
}

static const Resource *counter_as_resource(const Resource *owner) {
    Resource *counter = KEEP(Resource, 1);
    *counter = *owner;
    counter->name = owner->counter->name;
    counter->buffer = owner->counter;
    counter->binding = owner->counter_binding;
    counter->counter = NULL;
    counter->d3d_register = ABSENT;
    return counter;
}

static bool can_serve_as(const Resource *resource, ResourceKind kind) {
    if (kind == RESOURCE_SAMPLER)
        return resource->sampler;
    if (kind == RESOURCE_TEXTURE || kind == RESOURCE_STRUCTURE || resource->kind == RESOURCE_STRUCTURE)
        return resource->kind == kind;
    return resource->buffer; // any memory can be seen as a buffer
}

const Resource *pipeline_find_resource(const Pipeline *pipeline, uint32_t set, uint32_t binding, ResourceKind kind,
                                       const char *name, bool writable) {
    const Resource *best = NULL;
    int best_score = -1;
    for (size_t i = 0; i < pipeline->resource_count; i++) {
        const Resource *resource = &pipeline->resources[i];
        if (resource->set != set || resource->heap_index != ABSENT)
            continue;
        if (resource->counter && resource->counter_binding == binding && kind == RESOURCE_STORAGE)
            return counter_as_resource(resource);
        if (resource->binding != binding || !can_serve_as(resource, kind))
            continue;
        int score = 4 * (name && strcmp(resource->name, name) == 0) + 2 * (resource->kind == kind) +
                    (resource->writable == writable);
        if (score > best_score) {
            best = resource;
            best_score = score;
        }
    }
    return best;
}

static size_t total_size(const Buffer *buffer) {
    return buffer->array_size * buffer->size;
}

size_t pipeline_state_size(const Pipeline *pipeline) {
    size_t size = 0;
    for (size_t i = 0; i < pipeline->buffer_count; i++)
        size += total_size(pipeline->buffers[i]);
    return size;
}

void pipeline_save(const Pipeline *pipeline, uint8_t *state) {
    for (size_t i = 0; i < pipeline->buffer_count; state += total_size(pipeline->buffers[i++]))
        memcpy(state, pipeline->buffers[i]->bytes, total_size(pipeline->buffers[i]));
}

void pipeline_restore(const Pipeline *pipeline, const uint8_t *state) {
    for (size_t i = 0; i < pipeline->buffer_count; state += total_size(pipeline->buffers[i++]))
        memcpy(pipeline->buffers[i]->bytes, state, total_size(pipeline->buffers[i]));
}

uint8_t *buffer_element(const Buffer *buffer, uint32_t element) {
    return buffer->bytes + element * buffer->size;
}

void buffer_update(const Buffer *buffer, uint32_t element, const void *contents) {
    memcpy(buffer_element(buffer, element), contents, buffer->size);
    for (size_t i = 0; i < buffer->link_count; i++)
        memset(buffer_element(buffer, element) + buffer->links[i].offset, 0, sizeof(uint64_t));
}

size_t buffer_constant_size(const Buffer *buffer) {
    return buffer->size ? (buffer->size + 15) / 16 * 16 : 16;
}

const char *resource_kind_name(ResourceKind kind) {
    switch (kind) {
    case RESOURCE_SAMPLER: return "sampler";
    case RESOURCE_TEXTURE: return "texture";
    case RESOURCE_STRUCTURE: return "acceleration structure";
    default: return "buffer";
    }
}

const char *stage_name(Stage stage) {
    static const char *const names[] = {"compute",  "vertex", "control", "evaluation",
                                        "geometry", "task",   "mesh",    "fragment"};
    return names[stage];
}

const TopologyInfo topologies[TOPOLOGY_COUNT] = {
    [TOPOLOGY_POINT_LIST] = {0, 1, 1, 1},
    [TOPOLOGY_LINE_LIST] = {1, 2, 2, 2},
    [TOPOLOGY_LINE_STRIP] = {2, 2, 2, 1},
    [TOPOLOGY_TRIANGLE_LIST] = {3, 3, 3, 3},
    [TOPOLOGY_TRIANGLE_STRIP] = {4, 3, 3, 1},
    [TOPOLOGY_TRIANGLE_FAN] = {5, 3, 3, 1},
    [TOPOLOGY_LINE_LIST_ADJACENCY] = {6, 4, 2, 4},
    [TOPOLOGY_LINE_STRIP_ADJACENCY] = {7, 4, 2, 1},
    [TOPOLOGY_TRIANGLE_LIST_ADJACENCY] = {8, 6, 3, 6},
    [TOPOLOGY_TRIANGLE_STRIP_ADJACENCY] = {9, 6, 3, 2},
    [TOPOLOGY_PATCH_LIST] = {10, 0, 0, 0},
};

uint32_t drawing_index(const Drawing *drawing, uint32_t position) {
    const Buffer *indices = drawing->indices;
    return indices ? (uint32_t)scalar_load(indices->scalar, indices->bytes + (size_t)position * indices->scalar.size)
                   : position;
}

uint32_t drawing_highest_index(const Drawing *drawing) {
    uint32_t highest = drawing->indices || !drawing->vertex_count ? 0 : drawing->vertex_count - 1;
    for (uint32_t i = 0; drawing->indices && i < drawing->vertex_count; i++)
        highest = drawing_index(drawing, i) > highest ? drawing_index(drawing, i) : highest;
    return highest;
}

bool drawing_has_target(const Drawing *drawing, const Buffer *buffer) {
    for (size_t i = 0; i < drawing->target_count; i++)
        if (drawing->targets[i] == buffer)
            return true;
    return buffer == drawing->depth || buffer == drawing->stencil;
}

bool drawing_has_feedback(const Drawing *drawing, const Buffer *buffer) {
    for (size_t i = 0; i < MAX_STREAMS; i++)
        if (drawing->feedback[i] == buffer)
            return true;
    return buffer == drawing->feedback_counts;
}

uint32_t drawing_views(const Drawing *drawing) {
    return drawing->view_count ? drawing->view_count : 1;
}

uint32_t descriptor_array_length(const Resource *resource) {
    enum { SAMPLER_ARRAY_LENGTH = 16 };
    return resource->buffer ? resource->buffer->array_size : SAMPLER_ARRAY_LENGTH;
}

uint32_t extent_level_size(const Extent *extent, uint32_t level, int axis) {
    uint32_t size = level < 32 ? extent->size[axis] >> level : 0;
    return size ? size : 1;
}

size_t extent_level_start(const Extent *extent, uint32_t level) {
    size_t start = 0;
    for (uint32_t earlier = 0; earlier < level; earlier++)
        start += (size_t)extent->layers * extent_level_size(extent, earlier, 0) *
                 extent_level_size(extent, earlier, 1) * extent_level_size(extent, earlier, 2);
    return start;
}
