// Gives each variable of the shaders the pipeline's resource at its set and binding.
#include "base/keep.h"
#include "vulkan/host.h"

enum { MAX_SETS = 8, MAX_PUSH_CONSTANT_SIZE = 256 };

typedef struct {
    uint32_t set;
    VkDescriptorSetLayoutBinding layout;
    const Resource *resource; // null for a lone sampler
    const Sampler *sampler;
} Binding;

typedef struct {
    Binding *items;
    size_t count;
} Bindings;

static VkDescriptorType descriptor_type(const SpirvDescriptor *descriptor) {
    const SpirvType *type = descriptor->type;
    switch (descriptor->kind) {
    case RESOURCE_CONSTANTS: return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    case RESOURCE_STORAGE: return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    case RESOURCE_SAMPLER: return VK_DESCRIPTOR_TYPE_SAMPLER;
    case RESOURCE_STRUCTURE: return VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR;
    case RESOURCE_TEXTURE: break;
    }
    if (type->shape == SHAPE_BUFFER)
        return type->storage ? VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER : VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
    if (type->subpass)
        return VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT;
    if (type->storage)
        return VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
    return descriptor->combined ? VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER : VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
}

static bool fits_combined(VkDescriptorType type) {
    return type == VK_DESCRIPTOR_TYPE_SAMPLER || type == VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE ||
           type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
}

static Binding *binding_at(Bindings *bindings, uint32_t set, uint32_t number, VkDescriptorType type) {
    for (size_t i = 0; i < bindings->count; i++) {
        Binding *binding = &bindings->items[i];
        if (binding->set != set || binding->layout.binding != number)
            continue;
        if (binding->layout.descriptorType == type)
            return binding;
        if (!fits_combined(type) || !fits_combined(binding->layout.descriptorType))
            vulkan_give_up("Vulkan cannot bind resources of different kinds at set %u, binding %u", set, number);
        binding->layout.descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
        return binding;
    }
    if (set >= MAX_SETS)
        vulkan_give_up("the Vulkan host has only %d descriptor sets", MAX_SETS);
    Binding *binding = KEEP_PUSH(bindings->items, bindings->count);
    *binding = (Binding){.set = set, .layout = {number, type, 1, VK_SHADER_STAGE_ALL, NULL}};
    return binding;
}

static const Resource *require_resource(const Pipeline *pipeline, const SpirvVariable *variable, ResourceKind kind,
                                        bool writable) {
    const SpirvDecorations *at = &variable->decorations;
    const Resource *resource = pipeline_find_resource(pipeline, at->set, at->binding, kind, at->name, writable);
    if (!resource)
        vulkan_give_up("the pipeline has no %s for '%s' at set %u, binding %u", resource_kind_name(kind), at->name,
                       at->set, at->binding);
    return resource;
}

static void add_variable(Bindings *bindings, const Pipeline *pipeline, const SpirvVariable *variable) {
    SpirvDescriptor descriptor;
    if (!variable->used || !spirv_descriptor(variable, &descriptor))
        return;
    Binding *binding =
        binding_at(bindings, variable->decorations.set, variable->decorations.binding, descriptor_type(&descriptor));
    const Resource *resource = require_resource(pipeline, variable, descriptor.kind, descriptor.writable);
    if (descriptor.kind == RESOURCE_TEXTURE && resource->shape != descriptor.type->shape)
        vulkan_give_up("'%s' is another kind of texture in the pipeline than in the shader", resource->name);
    if (resource->swizzle || resource->planes[0])
        vulkan_give_up("the Vulkan host lacks swizzles and planes, which '%s' has", resource->name);
    if (descriptor.kind != RESOURCE_SAMPLER)
        binding->resource = resource;
    if (descriptor.kind == RESOURCE_SAMPLER || (descriptor.combined && resource->shape != SHAPE_BUFFER))
        binding->sampler = require_resource(pipeline, variable, RESOURCE_SAMPLER, false)->sampler;
    uint32_t count = descriptor.count ? descriptor.count : descriptor_array_length(resource);
    if (count > binding->layout.descriptorCount)
        binding->layout.descriptorCount = count;
}

static VkSampler create_sampler(const Vulkan *vulkan, const Sampler *sampler) {
    VkSamplerAddressMode address = (VkSamplerAddressMode)sampler->address;
    VkSamplerCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = (VkFilter)sampler->mag_filter,
        .minFilter = (VkFilter)sampler->min_filter,
        .mipmapMode = (VkSamplerMipmapMode)sampler->mip_filter,
        .addressModeU = address,
        .addressModeV = address,
        .addressModeW = address,
        .mipLodBias = sampler->lod_bias,
        .compareEnable = sampler->compares,
        .compareOp = (VkCompareOp)sampler->comparison,
        .minLod = sampler->min_lod,
        .maxLod = sampler->max_lod,
        .borderColor = (VkBorderColor)(2 * sampler->border), // the float one of each pair
    };
    VkSampler handle;
    VULKAN_TRY(vkCreateSampler, vulkan->device, &info, NULL, &handle);
    return handle;
}

static void write_descriptor(Vulkan *vulkan, VkDescriptorSet set, const Binding *binding, uint32_t index) {
    VkDescriptorBufferInfo plain = {0};
    VkDescriptorImageInfo image = {.imageLayout = VK_IMAGE_LAYOUT_GENERAL};
    VkBufferView typed = VK_NULL_HANDLE;
    VkDescriptorType type = binding->layout.descriptorType;
    const Resource *resource = binding->resource;
    if (binding->sampler)
        image.sampler = create_sampler(vulkan, binding->sampler);
    VkAccelerationStructureKHR structure = VK_NULL_HANDLE;
    VkWriteDescriptorSetAccelerationStructureKHR structure_write = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR,
        .accelerationStructureCount = 1,
        .pAccelerationStructures = &structure,
    };
    if (resource && resource->kind == RESOURCE_STRUCTURE) {
        structure = vulkan_structure(vulkan, resource->buffer, index);
    } else if (resource) {
        const Buffer *buffer = resource->buffer;
        uint32_t element = index % buffer->array_size;
        plain.buffer = vulkan_buffer(vulkan, buffer, element);
        plain.range = type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER ? buffer_constant_size(buffer) : buffer->size;
        if (type == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER || type == VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER) {
            VkBufferViewCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                           .buffer = plain.buffer,
                                           .format = (VkFormat)buffer->texel->vulkan,
                                           .range = buffer->size};
            VULKAN_TRY(vkCreateBufferView, vulkan->device, &info, NULL, &typed);
        } else if (type != VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER && type != VK_DESCRIPTOR_TYPE_STORAGE_BUFFER) {
            image.imageView = vulkan_image_view(vulkan, buffer, element, resource->shape, resource->arrayed);
        }
    }
    VkWriteDescriptorSet write = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .pNext = structure ? &structure_write : NULL,
        .dstSet = set,
        .dstBinding = binding->layout.binding,
        .dstArrayElement = index,
        .descriptorCount = 1,
        .descriptorType = type,
        .pImageInfo = &image,
        .pBufferInfo = &plain,
        .pTexelBufferView = &typed,
    };
    vkUpdateDescriptorSets(vulkan->device, 1, &write, 0, NULL);
}

static VkDescriptorSet create_set(Vulkan *vulkan, const Bindings *bindings, uint32_t number,
                                  VkDescriptorSetLayout *layout) {
    VkDescriptorSetLayoutBinding *members = KEEP(VkDescriptorSetLayoutBinding, bindings->count);
    VkDescriptorPoolSize *sizes = KEEP(VkDescriptorPoolSize, bindings->count);
    uint32_t count = 0;
    for (const Binding *binding = bindings->items; binding != bindings->items + bindings->count; binding++) {
        if (binding->set != number)
            continue;
        members[count] = binding->layout;
        sizes[count++] = (VkDescriptorPoolSize){binding->layout.descriptorType, binding->layout.descriptorCount};
    }
    VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = count, .pBindings = members};
    VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = 1,
                                       .poolSizeCount = count,
                                       .pPoolSizes = sizes};
    VkDescriptorSetAllocateInfo allocation = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, .descriptorSetCount = 1, .pSetLayouts = layout};
    VkDescriptorSet set;
    VULKAN_TRY(vkCreateDescriptorSetLayout, vulkan->device, &info, NULL, layout);
    VULKAN_TRY(vkCreateDescriptorPool, vulkan->device, &pool, NULL, &allocation.descriptorPool);
    VULKAN_TRY(vkAllocateDescriptorSets, vulkan->device, &allocation, &set);

    for (const Binding *binding = bindings->items; binding != bindings->items + bindings->count; binding++)
        for (uint32_t index = 0; binding->set == number && index < binding->layout.descriptorCount; index++)
            write_descriptor(vulkan, set, binding, index);
    return set;
}

VkPipelineLayout vulkan_bind(Vulkan *vulkan, VkPipelineBindPoint point, const SpirvModule *const *modules,
                             size_t count) {
    Bindings bindings = {0};
    for (size_t m = 0; m < count; m++)
        for (size_t v = 0; v < modules[m]->variable_count; v++)
            add_variable(&bindings, vulkan->pipeline, modules[m]->variables[v]);

    VkDescriptorSetLayout layouts[MAX_SETS];
    VkDescriptorSet sets[MAX_SETS];
    uint32_t set_count = 0;
    for (size_t i = 0; i < bindings.count; i++)
        for (; set_count <= bindings.items[i].set; set_count++)
            sets[set_count] = create_set(vulkan, &bindings, set_count, &layouts[set_count]);

    const Buffer *constants = vulkan->pipeline->push_constants;
    if (constants && constants->size > MAX_PUSH_CONSTANT_SIZE)
        vulkan_give_up("the Vulkan driver lacks room for %zu bytes of push constants", constants->size);
    VkPushConstantRange range = {VK_SHADER_STAGE_ALL, 0, constants ? (uint32_t)buffer_constant_size(constants) : 0};
    VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                       .setLayoutCount = set_count,
                                       .pSetLayouts = layouts,
                                       .pushConstantRangeCount = constants != NULL,
                                       .pPushConstantRanges = &range};
    VkPipelineLayout layout;
    VULKAN_TRY(vkCreatePipelineLayout, vulkan->device, &info, NULL, &layout);
    if (set_count)
        vkCmdBindDescriptorSets(vulkan->commands, point, layout, 0, set_count, sets, 0, NULL);
    if (constants)
        vkCmdPushConstants(vulkan->commands, layout, range.stageFlags, 0, range.size,
                           vulkan_contents(vulkan, constants, 0));
    return layout;
}
