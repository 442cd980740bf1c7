// Descriptors, heaps and root arguments, laid out as docs/d3d12.md says. Nothing here reads smelt's reflection,
// so a shader and its reflection cannot agree on a wrong layout unnoticed.
#include "base/keep.h"
#include "host/bind.h"
#include "pipeline/structure.h"
#include "runtime/memory.h"
#include "runtime/texture.h"

#include <string.h>

// Counters need not start at their texture's first texel, and a shader that assumes so should be caught.
enum { COUNTER_TEXEL = 3, ADDRESS_SIZE = 8, MAX_TABLE_LENGTH = 1 << 20 };

SmeltRegisterClass d3d_class(const Resource *resource, bool sampler) {
    if (sampler)
        return SMELT_REGISTER_S;
    return resource->kind == RESOURCE_CONSTANTS ? SMELT_REGISTER_B
           : resource->writable                 ? SMELT_REGISTER_U
                                                : SMELT_REGISTER_T;
}

static uint64_t counter_texture(Device *device, const Buffer *counter, uint32_t element) {
    uint8_t *word = device_buffer(device, counter, element);
    Extent extent = {.size = {COUNTER_TEXEL + 1, 1, 1}, .layers = 1, .levels = 1, .samples = 1};
    return texture_handle((Texture){texel_format_named("r32ui"), extent, word, sizeof(uint32_t),
                                    COUNTER_TEXEL * sizeof(uint32_t), false});
}

static uint32_t float_bits(float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static SmeltDescriptor sampler_descriptor(const Device *device, Sampler sampler) {
    uint32_t bias = float_bits(sampler.lod_bias);
    if (device->shader_biases_lod)
        sampler.lod_bias = 0;
    return (SmeltDescriptor){.address = sampler_handle(&sampler), .metadata = bias};
}

void *hit_group_offsets(const Resource *resource, uint32_t element) {
    const Structure *structure = structure_of_handle(structure_handle(resource->buffer, element));
    uint32_t *offsets = memory_allocate(keep_format("the hit-group offsets of '%s'", resource->name),
                                        structure->instance_count * sizeof *offsets);
    for (size_t i = 0; i < structure->instance_count; i++)
        offsets[i] = structure->instances[i].table_offset;
    return offsets;
}

static SmeltDescriptor structure_descriptor(const Resource *resource, uint32_t element) {
    uint64_t *header = memory_allocate(keep_format("the header of '%s'", resource->name), 2 * sizeof *header);
    header[0] = structure_handle(resource->buffer, element);
    header[1] = (uintptr_t)hit_group_offsets(resource, element);
    return (SmeltDescriptor){.address = (uintptr_t)header};
}

SmeltDescriptor d3d_descriptor(Device *device, const Resource *resource, uint32_t element, bool sampler) {
    if (sampler)
        return sampler_descriptor(device, *resource->sampler);
    if (resource->kind == RESOURCE_STRUCTURE)
        return structure_descriptor(resource, element);
    if (resource->kind == RESOURCE_TEXTURE && resource->shape != SHAPE_BUFFER)
        return (SmeltDescriptor){.texture = device_texture(device, resource, element, 0),
                                 .metadata = float_bits(resource->min_lod)};

    SmeltDescriptor descriptor = {.address = (uintptr_t)device_buffer(device, resource->buffer, element),
                                  .metadata = resource->buffer->size};
    if (resource->kind == RESOURCE_TEXTURE) {
        descriptor.texture = device_texture(device, resource, element, 0);
        descriptor.metadata |= UINT64_C(1) << 63;
    } else if (resource->counter) {
        descriptor.texture = counter_texture(device, resource->counter, element);
        descriptor.metadata |= (uint64_t)COUNTER_TEXEL << 32;
    }
    return descriptor;
}

static bool has_part(const Resource *resource, bool sampler) {
    return sampler ? resource->sampler != NULL : resource->buffer != NULL;
}

static void *create_heap(Device *device, bool samplers) {
    const Resource *first = device->pipeline->resources, *end = first + device->pipeline->resource_count;
    size_t length = 0;
    for (const Resource *resource = first; resource != end; resource++)
        if (resource->heap_index != ABSENT && has_part(resource, samplers) && resource->heap_index >= length)
            length = (size_t)resource->heap_index + 1;
    SmeltDescriptor *heap = memory_allocate(samplers ? "the sampler heap" : "the resource heap", length * sizeof *heap);
    for (const Resource *resource = first; resource != end; resource++)
        if (resource->heap_index != ABSENT && has_part(resource, samplers))
            heap[resource->heap_index] = d3d_descriptor(device, resource, 0, samplers);
    return heap;
}

void d3d_bind_heaps(Device *device, Slots *slots) {
    slots->buffers[SMELT_D3D_RESOURCE_HEAP_SLOT] = create_heap(device, false);
    slots->buffers[SMELT_D3D_SAMPLER_HEAP_SLOT] = create_heap(device, true);
}

// The resource at a register, or else the array that starts nearest below it.
static const Resource *resource_at(const Pipeline *pipeline, SmeltRegisterClass class, uint32_t number,
                                   uint32_t space) {
    const Resource *best = NULL;
    bool sampler = class == SMELT_REGISTER_S;
    for (size_t i = 0; i < pipeline->resource_count; i++) {
        const Resource *resource = &pipeline->resources[i];
        if (has_part(resource, sampler) && d3d_class(resource, sampler) == class && resource->d3d_space == space &&
            resource->d3d_register <= number && (!best || resource->d3d_register > best->d3d_register))
            best = resource;
    }
    return best;
}

// An unbounded range ends with the pipeline's last resource in it.
static uint32_t range_length(const Pipeline *pipeline, const SmeltRootRange *range) {
    if (range->count != SMELT_NONE)
        return range->count;
    const Resource *last = resource_at(pipeline, range->register_class, ABSENT - 1, range->space);
    if (!last || last->d3d_register < range->first_register)
        return 0;
    return last->d3d_register - range->first_register + descriptor_array_length(last);
}

static void *create_table(Device *device, const SmeltRootParameter *parameter, uint32_t number) {
    const SmeltRootRange *end = parameter->ranges + parameter->count;
    size_t length = 0;
    for (const SmeltRootRange *range = parameter->ranges; range != end; range++)
        if ((size_t)range->offset + range_length(device->pipeline, range) > length)
            length = (size_t)range->offset + range_length(device->pipeline, range);
    if (length > MAX_TABLE_LENGTH)
        stop(EXIT_UNDECIDED, "the simulator lacks room for the %zu descriptors of root parameter %u", length, number);

    SmeltDescriptor *table =
        memory_allocate(keep_format("the table of root parameter %u", number), length * sizeof *table);
    for (const SmeltRootRange *range = parameter->ranges; range != end; range++) {
        for (uint32_t i = 0, count = range_length(device->pipeline, range); i < count; i++) {
            uint32_t at = range->first_register + i;
            const Resource *resource = resource_at(device->pipeline, range->register_class, at, range->space);
            if (resource && resource->d3d_register >= range->first_register)
                table[range->offset + i] = d3d_descriptor(device, resource, at - resource->d3d_register,
                                                          range->register_class == SMELT_REGISTER_S);
        }
    }
    return table;
}

// Anisotropic filtering counts as linear.
static void *create_static_samplers(const Device *device, const SmeltRootSignature *signature) {
    enum { MIP_LINEAR = 0x01, MAG_LINEAR = 0x04, MIN_LINEAR = 0x10 };
    SmeltDescriptor *table =
        memory_allocate("the table of static samplers", signature->static_sampler_count * sizeof *table);
    for (uint32_t i = 0; i < signature->static_sampler_count; i++) {
        const SmeltStaticSampler *fixed = &signature->static_samplers[i];
        AddressMode modes[3];
        for (size_t axis = 0; axis < COUNT_OF(modes); axis++)
            modes[axis] = (AddressMode)((fixed->address[axis] - 1) % (ADDRESS_MIRROR_ONCE + 1));
        Sampler sampler = {
            .min_filter = fixed->filter & MIN_LINEAR ? FILTER_LINEAR : FILTER_NEAREST,
            .mag_filter = fixed->filter & MAG_LINEAR ? FILTER_LINEAR : FILTER_NEAREST,
            .mip_filter = fixed->filter & MIP_LINEAR ? FILTER_LINEAR : FILTER_NEAREST,
            .address_by_axis = modes,
            .border = (BorderColor)(fixed->border_color % (BORDER_OPAQUE_WHITE + 1)),
            .min_lod = fixed->min_lod,
            .max_lod = fixed->max_lod,
            .lod_bias = fixed->mip_lod_bias,
            .comparison = (Comparison)((fixed->comparison - 1) & COMPARE_ALWAYS),
        };
        table[i] = sampler_descriptor(device, sampler);
    }
    return table;
}

// The pipeline's root parameter in that position, else its resource at that register, else its push constants.
static const Buffer *root_buffer(const Pipeline *pipeline, const SmeltRootParameter *parameter, uint32_t number) {
    if (number < pipeline->root_parameter_count && pipeline->root_parameters[number].buffer)
        return pipeline->root_parameters[number].buffer;
    SmeltRegisterClass class = parameter->kind == SMELT_ROOT_SRV   ? SMELT_REGISTER_T
                               : parameter->kind == SMELT_ROOT_UAV ? SMELT_REGISTER_U
                                                                   : SMELT_REGISTER_B;
    const Resource *resource = resource_at(pipeline, class, parameter->shader_register, parameter->space);
    if (resource && resource->d3d_register == parameter->shader_register)
        return resource->buffer;
    return class == SMELT_REGISTER_B ? pipeline->push_constants : NULL;
}

static size_t put_address(uint8_t *arguments, size_t offset, const void *address) {
    offset = (offset + ADDRESS_SIZE - 1) / ADDRESS_SIZE * ADDRESS_SIZE;
    memcpy(arguments + offset, (const void *)&address, ADDRESS_SIZE);
    return offset + ADDRESS_SIZE;
}

void bind_by_root_signature(Device *device, const Shader *shader, Slots *slots) {
    const SmeltRootSignature *signature = smelt_options_root_signature(shader->options);
    if (!signature)
        stop(EXIT_USAGE, "a Metal file in the root layout needs --d3d-root-signature");
    size_t room = ADDRESS_SIZE, offset = 0;
    for (uint32_t i = 0; i < signature->parameter_count; i++)
        room += (size_t)2 * ADDRESS_SIZE + signature->parameters[i].count * sizeof(uint32_t);
    uint8_t *arguments = KEEP(uint8_t, room);

    for (uint32_t i = 0; i < signature->parameter_count; i++) {
        const SmeltRootParameter *parameter = &signature->parameters[i];
        const Buffer *buffer = parameter->kind == SMELT_ROOT_TABLE ? NULL : root_buffer(device->pipeline, parameter, i);
        const void *contents = buffer ? device_buffer(device, buffer, 0) : NULL;
        size_t size = parameter->count * sizeof(uint32_t);
        if (parameter->kind != SMELT_ROOT_CONSTANTS) {
            offset = put_address(arguments, offset,
                                 parameter->kind == SMELT_ROOT_TABLE ? create_table(device, parameter, i) : contents);
            continue;
        }
        if (buffer)
            memcpy(arguments + offset, contents, buffer->size < size ? buffer->size : size);
        offset += size;
    }
    if (signature->static_sampler_count)
        offset = put_address(arguments, offset, create_static_samplers(device, signature));

    size_t size = (offset + ADDRESS_SIZE - 1) / ADDRESS_SIZE * ADDRESS_SIZE;
    slots->buffers[SMELT_D3D_TOP_LEVEL_SLOT] =
        memcpy(memory_allocate("the top-level argument buffer", size), arguments, size);
}
