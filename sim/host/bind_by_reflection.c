// Binds what smelt's reflection lists: it makes the auxiliary buffers, then fills the slots of each resource.
#include "base/keep.h"
#include "host/bind.h"
#include "pipeline/structure.h"
#include "runtime/memory.h"
#include "runtime/texture.h"

#include <string.h>

// Dynamic buffers are bound this far before their start, so that a shader which drops the offset is caught.
enum { DYNAMIC_OFFSET = 256, LEAST_AUX_SIZE = 16 };

typedef struct {
    uint8_t *bytes;
    size_t size;
} Container;

typedef struct {
    Device *device;
    const Shader *shader;
    Slots *slots;
    Container *containers; // by the number of the auxiliary buffer
} Binder;

// What goes into one element of a shader's resource.
typedef struct {
    const Resource *resource; // or null
    uint32_t element;
} Source;

static ResourceKind kind_in_pipeline(const SmeltResource *wanted) {
    switch (wanted->kind) {
    case SMELT_RESOURCE_PUSH_CONSTANTS:
    case SMELT_RESOURCE_UNIFORM_BUFFER: return RESOURCE_CONSTANTS;
    case SMELT_RESOURCE_STORAGE_BUFFER: return RESOURCE_STORAGE;
    case SMELT_RESOURCE_SAMPLER: return RESOURCE_SAMPLER;
    case SMELT_RESOURCE_ACCELERATION_STRUCTURE: return RESOURCE_STRUCTURE;
    default: return RESOURCE_TEXTURE;
    }
}

static const Resource *find_whole(const Pipeline *pipeline, const SmeltResource *wanted, ResourceKind kind) {
    if (wanted->kind != SMELT_RESOURCE_PUSH_CONSTANTS)
        return pipeline_find_resource(pipeline, wanted->set, wanted->binding, kind, wanted->name,
                                      wanted->use & (SMELT_USE_WRITE | SMELT_USE_ATOMIC));
    Resource *constants = KEEP(Resource, 1);
    *constants = (Resource){.name = wanted->name, .buffer = pipeline->push_constants};
    return constants->buffer ? constants : NULL;
}

// A resource with a HeapIndex is that element of the array at its binding; if it has none, of each unsized array.
static bool is_in_heap(const Resource *resource, const SmeltResource *wanted, ResourceKind kind) {
    bool placed = resource->binding == ABSENT ? wanted->count == 0
                                              : resource->set == wanted->set && resource->binding == wanted->binding;
    bool fits = kind == RESOURCE_SAMPLER ? resource->sampler != NULL : resource->kind == kind;
    return resource->heap_index != ABSENT && wanted->is_array && placed && fits;
}

static Source find_source(const Pipeline *pipeline, const SmeltResource *wanted, ResourceKind kind, uint32_t element) {
    const Resource *whole = find_whole(pipeline, wanted, kind);
    for (size_t i = 0; !whole && i < pipeline->resource_count; i++)
        if (pipeline->resources[i].heap_index == element && is_in_heap(&pipeline->resources[i], wanted, kind))
            return (Source){&pipeline->resources[i], 0};
    return (Source){whole, element};
}

static uint32_t element_count(const Pipeline *pipeline, const SmeltResource *wanted) {
    if (wanted->count)
        return wanted->count;
    ResourceKind kind = kind_in_pipeline(wanted);
    const Resource *whole = find_whole(pipeline, wanted, kind);
    uint32_t count = whole ? descriptor_array_length(whole) : 0;
    for (size_t i = 0; !whole && i < pipeline->resource_count; i++)
        if (is_in_heap(&pipeline->resources[i], wanted, kind) && pipeline->resources[i].heap_index >= count)
            count = pipeline->resources[i].heap_index + 1;
    return count;
}

// Reflection counts an unsized array as one element; the pipeline knows how many there are.
static size_t container_size(const Binder *binder, const SmeltAuxBuffer *aux) {
    size_t size = aux->size ? aux->size : LEAST_AUX_SIZE;
    const SmeltResource *wanted;
    for (size_t i = 0; (wanted = smelt_result_resource_at(binder->shader->reflection, i)); i++) {
        const SmeltSlot *slots[] = {wanted->slot, wanted->sampler, wanted->atomic_buffer,
                                    wanted->size, wanted->swizzle, wanted->hit_group_offsets};
        for (size_t s = 0; wanted->count == 0 && s < COUNT_OF(slots); s++) {
            if (!slots[s] || slots[s]->container != aux)
                continue;
            size_t end = slots[s]->offset + (size_t)slots[s]->stride * element_count(binder->device->pipeline, wanted);
            size = end > size ? end : size;
        }
    }
    return size;
}

// Where an argument encoder, which goes by the MSL and the id, would put a slot.
static size_t encoded_offset(const Binder *binder, const SmeltSlot *slot) {
    const MslEntry *entry = binder->shader->entry;
    for (size_t i = 0; i < entry->parameter_count; i++) {
        uint32_t index;
        if (parameter_slot(entry, i, &index) != SLOT_BUFFER || index != slot->container->slot->index)
            continue;
        EncodedMember *members;
        size_t count = encoded_members(entry->parameters[i].type->element, &members);
        for (const EncodedMember *member = members; count--; member++)
            if (slot->index - member->id < member->count && slot_kind(member->type) != SLOT_NONE)
                return member->offset + (slot->index - member->id) * member->type->size;
    }
    return slot->offset;
}

static size_t offset_in_container(const Binder *binder, const SmeltSlot *slot) {
    if (slot->container->kind != SMELT_AUX_ARGUMENT_BUFFER || slot->kind > SMELT_SLOT_SAMPLER)
        return slot->offset;
    size_t offset = encoded_offset(binder, slot);
    if (offset != slot->offset && !binder->shader->foreign)
        stop(EXIT_FAILED, "reflection puts [[id(%u)]] of set %u at byte %u, but the MSL at byte %zu", slot->index,
             slot->container->set, slot->offset, offset);
    return offset;
}

static void put_bytes(const Binder *binder, const SmeltSlot *slot, uint32_t element, const void *bytes, size_t size) {
    const Container *container = &binder->containers[slot->container->number];
    size_t offset = offset_in_container(binder, slot) + (size_t)element * slot->stride;
    if (offset + size <= container->size)
        memcpy(container->bytes + offset, bytes, size);
    else if (!binder->shader->foreign)
        stop(EXIT_FAILED, "reflection puts a slot at byte %zu of a buffer of %zu bytes", offset, container->size);
}

static void put(const Binder *binder, const SmeltSlot *slot, uint32_t element, uint64_t value) {
    uint32_t index = slot->index + element;
    if (slot->container)
        put_bytes(binder, slot, element, &value, slot->kind == SMELT_SLOT_WORD ? sizeof(uint32_t) : sizeof value);
    else if ((slot->kind == SMELT_SLOT_BUFFER || slot->kind == SMELT_SLOT_ACCELERATION_STRUCTURE) &&
             index < BUFFER_SLOTS)
        memcpy((void *)&binder->slots->buffers[index], &value, sizeof value);
    else if (slot->kind == SMELT_SLOT_TEXTURE && index < TEXTURE_SLOTS)
        binder->slots->textures[index] = value;
    else if (slot->kind == SMELT_SLOT_SAMPLER && index < SAMPLER_SLOTS)
        binder->slots->samplers[index] = value;
}

static void put_contents(const Binder *binder, const SmeltResource *wanted, const SmeltSlot *slot, uint32_t element,
                         Source source) {
    const Buffer *buffer = source.resource->buffer;
    uint32_t row_length = smelt_options_get(binder->shader->options, SMELT_OPTION_TEXEL_BUFFER_TEXTURE_WIDTH);
    switch (slot->kind) {
    case SMELT_SLOT_BUFFER:
        put(binder, slot, element,
            (uintptr_t)device_buffer(binder->device, buffer, source.element) -
                (wanted->dynamic_offset ? DYNAMIC_OFFSET : 0));
        break;
    case SMELT_SLOT_TEXTURE: {
        row_length = wanted->image->type == SMELT_TEXTURE_BUFFER ? 0 : row_length;
        uint64_t handle = device_texture(binder->device, source.resource, source.element, row_length);
        if (slot->container && wanted->image->depth && !binder->shader->foreign)
            texture_declare_as_depth(handle);
        put(binder, slot, element, handle);
        break;
    }
    case SMELT_SLOT_SAMPLER: put(binder, slot, element, sampler_handle(source.resource->sampler)); break;
    case SMELT_SLOT_ACCELERATION_STRUCTURE: put(binder, slot, element, structure_handle(buffer, source.element)); break;
    case SMELT_SLOT_INLINE:
        put_bytes(binder, slot, element, device_buffer(binder->device, buffer, source.element),
                  buffer->size < wanted->layout->size ? buffer->size : wanted->layout->size);
        break;
    case SMELT_SLOT_DESCRIPTOR: {
        bool sampler = slot == wanted->sampler || wanted->kind == SMELT_RESOURCE_SAMPLER;
        SmeltDescriptor descriptor = d3d_descriptor(binder->device, source.resource, source.element, sampler);
        if (!wanted->counter_of)
            put_bytes(binder, slot, element, &descriptor, sizeof descriptor);
        break;
    }
    default: break;
    }
}

// A slot for which the pipeline has nothing stays empty, and a shader that uses it is reported.
static void bind_element(const Binder *binder, const SmeltResource *wanted, uint32_t element) {
    const Pipeline *pipeline = binder->device->pipeline;
    Source sampler = find_source(pipeline, wanted, RESOURCE_SAMPLER, element);
    if (wanted->sampler && sampler.resource)
        put_contents(binder, wanted, wanted->sampler, element, sampler);

    Source source = find_source(pipeline, wanted, kind_in_pipeline(wanted), element);
    if (!source.resource)
        return;
    if (wanted->slot)
        put_contents(binder, wanted, wanted->slot, element, source);
    if (wanted->atomic_buffer)
        put_contents(binder, wanted, wanted->atomic_buffer, element, source);
    for (size_t i = 0; i < COUNT_OF(wanted->planes); i++) {
        Resource plane = *source.resource;
        plane.buffer = plane.planes[i];
        if (wanted->planes[i] && plane.buffer)
            put_contents(binder, wanted, wanted->planes[i], element, (Source){&plane, source.element});
    }
    if (wanted->swizzle)
        put(binder, wanted->swizzle, element, source.resource->swizzle);
    if (wanted->size && wanted->size->kind == SMELT_SLOT_WORD)
        put(binder, wanted->size, element, source.resource->buffer->size);
    if (wanted->dynamic_offset)
        put(binder, wanted->dynamic_offset, element, DYNAMIC_OFFSET);
    if (wanted->hit_group_offsets && wanted->hit_group_offsets->kind == SMELT_SLOT_BUFFER)
        put(binder, wanted->hit_group_offsets, element, (uintptr_t)hit_group_offsets(source.resource, source.element));
}

// The buffers that hold no resources stay zero.
static void create_aux_buffer(const Binder *binder, const SmeltAuxBuffer *aux) {
    Container *container = &binder->containers[aux->number];
    container->size = container_size(binder, aux);
    container->bytes = memory_allocate(keep_format("auxiliary buffer %u", aux->number), container->size);
    if (aux->kind == SMELT_AUX_VIEW_MASK)
        container->bytes[sizeof(uint32_t)] = 1; // view 0, and a count of one
}

void bind_by_reflection(Device *device, const Shader *shader, Slots *slots) {
    size_t aux_count = smelt_result_aux_buffer_count(shader->reflection);
    Binder binder = {device, shader, slots, KEEP(Container, aux_count)};
    for (size_t i = 0; i < aux_count; i++)
        create_aux_buffer(&binder, smelt_result_aux_buffer_at(shader->reflection, i));
    for (size_t i = 0; i < aux_count; i++) {
        const SmeltAuxBuffer *aux = smelt_result_aux_buffer_at(shader->reflection, i);
        put(&binder, aux->slot, 0, (uintptr_t)binder.containers[aux->number].bytes);
    }

    const SmeltResource *wanted;
    for (size_t i = 0; (wanted = smelt_result_resource_at(shader->reflection, i)); i++)
        for (uint32_t element = 0, count = element_count(device->pipeline, wanted); element < count; element++)
            bind_element(&binder, wanted, element);
}
