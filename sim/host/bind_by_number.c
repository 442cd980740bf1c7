// Binds a Metal file, which has no reflection. Slot n takes the resource with binding n. An argument buffer at
// buffer(s) stands for set s, and its id n for binding n. The elements of an array follow in the next numbers.
#include "base/keep.h"
#include "base/text.h"
#include "host/bind.h"
#include "pipeline/structure.h"
#include "runtime/memory.h"
#include "runtime/texture.h"

#include <string.h>

typedef struct {
    Device *device;
    const Shader *shader;
} Binder;

typedef struct {
    const Resource *resource; // or null
    uint32_t element;
} Match;

static ResourceKind kind_of(const MslType *type) {
    while (type->kind == MSL_ARRAY)
        type = type->element;
    switch (slot_kind(type)) {
    case SLOT_BUFFER: return type->kind == MSL_LIBRARY ? RESOURCE_STRUCTURE : RESOURCE_STORAGE;
    case SLOT_TEXTURE: return RESOURCE_TEXTURE;
    default: return RESOURCE_SAMPLER;
    }
}

// Searches one set, or all if that is ABSENT.
static Match find(const Pipeline *pipeline, uint32_t only_set, uint32_t number, ResourceKind kind) {
    for (uint32_t element = 0; element <= number; element++) {
        for (uint32_t set = 0; set < pipeline->set_count; set++) {
            const Resource *resource = pipeline_find_resource(pipeline, set, number - element, kind, NULL, false);
            if (resource && (only_set == ABSENT || set == only_set) && element < descriptor_array_length(resource))
                return (Match){resource, element};
        }
    }
    return (Match){0};
}

static uint64_t handle(const Binder *binder, Match match, SlotKind kind, const MslType *type) {
    if (!match.resource)
        return 0;
    if (kind == SLOT_SAMPLER)
        return sampler_handle(match.resource->sampler);
    if (match.resource->kind == RESOURCE_STRUCTURE)
        return structure_handle(match.resource->buffer, match.element);
    if (kind == SLOT_BUFFER)
        return (uintptr_t)device_buffer(binder->device, match.resource->buffer, match.element);
    while (type->kind == MSL_ARRAY)
        type = type->element;
    uint32_t row_length = smelt_options_get(binder->shader->options, SMELT_OPTION_TEXEL_BUFFER_TEXTURE_WIDTH);
    return device_texture(binder->device, match.resource, match.element,
                          string_equals(type->name, "texture_buffer") ? 0 : row_length);
}

static bool is_argument_buffer(const MslType *type) {
    for (size_t i = 0; type->kind == MSL_STRUCT && i < type->member_count; i++)
        if (msl_attribute(&type->members[i], "id") || slot_kind(type->members[i].type) != SLOT_NONE)
            return true;
    return false;
}

static void *encode_set(const Binder *binder, const MslType *structure, uint32_t set) {
    uint8_t *bytes = memory_allocate(keep_format("the argument buffer of set %u", set), structure->size);
    EncodedMember *members;
    size_t count = encoded_members(structure, &members);
    for (const EncodedMember *member = members; count--; member++) {
        SlotKind kind = slot_kind(member->type);
        for (uint32_t i = 0; kind != SLOT_NONE && i < member->count; i++) {
            uint64_t value = handle(binder, find(binder->device->pipeline, set, member->id + i, kind_of(member->type)),
                                    kind, member->type);
            memcpy(bytes + member->offset + i * sizeof value, &value, sizeof value);
        }
    }
    return bytes;
}

// The table that translated shaders read for the lengths of runtime arrays.
static void *buffer_sizes(const Pipeline *pipeline) {
    uint32_t *sizes = memory_allocate("the buffer of sizes", BUFFER_SLOTS * sizeof *sizes);
    for (uint32_t slot = 0; slot < BUFFER_SLOTS; slot++) {
        const Resource *resource = find(pipeline, ABSENT, slot, RESOURCE_STORAGE).resource;
        sizes[slot] = resource ? (uint32_t)resource->buffer->size : 0;
    }
    return sizes;
}

static void *buffer_for(const Binder *binder, const MslType *pointee, uint32_t slot) {
    const Pipeline *pipeline = binder->device->pipeline;
    Match match = find(pipeline, ABSENT, slot, RESOURCE_STORAGE);
    if (is_argument_buffer(pointee))
        return encode_set(binder, pointee, slot);
    if (match.resource)
        return device_buffer(binder->device, match.resource->buffer, match.element);
    if (slot == smelt_options_get(binder->shader->options, SMELT_OPTION_BUFFER_SIZE_BUFFER_INDEX))
        return buffer_sizes(pipeline);
    return pipeline->push_constants ? device_buffer(binder->device, pipeline->push_constants, 0) : NULL;
}

void bind_by_number(Device *device, const Shader *shader, Slots *slots) {
    Binder binder = {device, shader};
    for (size_t i = 0; i < shader->entry->parameter_count; i++) {
        const MslType *type = shader->entry->parameters[i].type;
        uint32_t first;
        SlotKind kind = parameter_slot(shader->entry, i, &first);
        if (kind == SLOT_BUFFER && kind_of(type) == RESOURCE_STRUCTURE) {
            for (uint32_t slot = first; slot < first + type->size / sizeof(uint64_t) && slot < BUFFER_SLOTS; slot++) {
                uint64_t value = handle(&binder, find(device->pipeline, ABSENT, slot, RESOURCE_STRUCTURE), kind, type);
                memcpy((void *)&slots->buffers[slot], &value, sizeof value);
            }
        } else if (kind == SLOT_BUFFER && first < BUFFER_SLOTS) {
            slots->buffers[first] = buffer_for(&binder, type->element, first);
        }
        if (kind != SLOT_TEXTURE && kind != SLOT_SAMPLER)
            continue;
        uint64_t *handles = kind == SLOT_TEXTURE ? slots->textures : slots->samplers;
        uint32_t limit = kind == SLOT_TEXTURE ? TEXTURE_SLOTS : SAMPLER_SLOTS;
        for (uint32_t slot = first; slot < first + type->size / sizeof *handles && slot < limit; slot++)
            handles[slot] = handle(&binder, find(device->pipeline, ABSENT, slot, kind_of(type)), kind, type);
    }
}
