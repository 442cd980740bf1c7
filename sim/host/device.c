#include "host/device.h"

#include "base/keep.h"
#include "host/bind.h"
#include "runtime/memory.h"
#include "runtime/texture.h"

#include <string.h>

static Device latest;

Device device_create(const Pipeline *pipeline, unsigned generation) {
    memory_release();
    for (unsigned i = 0; i < generation; i++)
        memory_allocate("unused memory", 0);
    latest = (Device){.pipeline = pipeline, .copies = KEEP(uint8_t **, pipeline->buffer_count)};
    return latest;
}

static size_t size_on_device(const Pipeline *pipeline, const Buffer *buffer) {
    bool constants = buffer == pipeline->push_constants;
    for (size_t i = 0; i < pipeline->resource_count; i++)
        constants |= pipeline->resources[i].buffer == buffer && pipeline->resources[i].kind == RESOURCE_CONSTANTS;
    return constants ? buffer_constant_size(buffer) : buffer->size;
}

// What no resource binds may be reached through a pointer.
static bool is_writable(const Pipeline *pipeline, const Buffer *buffer) {
    bool bound = buffer == pipeline->push_constants;
    for (size_t i = 0; i < pipeline->resource_count; i++) {
        if (pipeline->resources[i].buffer == buffer && pipeline->resources[i].writable)
            return true;
        bound |= pipeline->resources[i].buffer == buffer;
    }
    return !bound;
}

void *device_buffer(Device *device, const Buffer *buffer, uint32_t element) {
    element %= buffer->array_size;
    if (!device->copies[buffer->index])
        device->copies[buffer->index] = KEEP(uint8_t *, buffer->array_size);
    uint8_t **copy = &device->copies[buffer->index][element];
    if (*copy)
        return *copy;

    const char *name = buffer->array_size > 1 ? keep_format("buffer '%s[%u]'", buffer->name, element)
                                              : keep_format("buffer '%s'", buffer->name);
    *copy = memory_allocate(name, size_on_device(device->pipeline, buffer));
    if (is_writable(device->pipeline, buffer))
        memory_watch(*copy, buffer);
    memcpy(*copy, buffer_element(buffer, element), buffer->size);
    for (size_t i = 0; i < buffer->link_count; i++) {
        Buffer *target = buffer->links[i].target;
        const Resource structure = {.name = target->name, .kind = RESOURCE_STRUCTURE, .buffer = target};
        uint64_t address = target->holds_structures ? d3d_descriptor(device, &structure, 0, false).address
                                                    : (uintptr_t)device_buffer(device, target, 0);
        memcpy(*copy + buffer->links[i].offset, &address, sizeof address);
    }
    return *copy;
}

uint64_t device_texture(Device *device, const Resource *resource, uint32_t element, uint32_t row_length) {
    const Buffer *buffer = resource->buffer;
    Texture texture = {.format = buffer->texel,
                       .extent = buffer->extent,
                       .bytes = device_buffer(device, buffer, element),
                       .size = buffer->size};
    if (resource->shape == SHAPE_BUFFER) {
        uint32_t count = (uint32_t)(buffer->size / texel_size(buffer->texel));
        texture.extent = (Extent){.size = {count, 1, 1}, .layers = 1, .levels = 1, .samples = 1};
        if (row_length && count > row_length) {
            texture.extent.size[0] = row_length;
            texture.extent.size[1] = (count + row_length - 1) / row_length;
        }
    }
    return texture_handle(texture);
}

void device_download(const Device *device) {
    for (size_t i = 0; i < device->pipeline->buffer_count; i++) {
        const Buffer *buffer = device->pipeline->buffers[i];
        for (uint32_t element = 0; device->copies[i] && element < buffer->array_size; element++)
            if (device->copies[i][element])
                buffer_update(buffer, element, device->copies[i][element]);
    }
}

// Either array may be null.
static void read_histories(uint8_t *taints, Origin *origins) {
    size_t start = 0;
    for (size_t i = 0; i < latest.pipeline->buffer_count; i++) {
        const Buffer *buffer = latest.pipeline->buffers[i];
        for (uint32_t element = 0; element < buffer->array_size; element++, start += buffer->size) {
            const uint8_t *copy = latest.copies[i] ? latest.copies[i][element] : NULL;
            const History *history = copy ? memory_history(copy) : NULL;
            for (size_t at = 0; history && taints && at < buffer->size; at++)
                taints[start + at] = history_taint(history, at);
            for (size_t at = 0; history && origins && at < buffer->size; at++)
                origins[start + at] = history_origin(history, at);
        }
    }
}

const uint8_t *device_taints(void) {
    uint8_t *taints = KEEP(uint8_t, pipeline_state_size(latest.pipeline));
    read_histories(taints, NULL);
    return taints;
}

const Origin *device_origins(void) {
    Origin *origins = KEEP(Origin, pipeline_state_size(latest.pipeline));
    read_histories(NULL, origins);
    return origins;
}
