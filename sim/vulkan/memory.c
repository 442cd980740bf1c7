// Moves a pipeline's buffers to the device and back.
#include "base/keep.h"
#include "vulkan/host.h"

#include <string.h>

struct VulkanMemory {
    VkBuffer buffer; // for an image, the staging copy
    uint8_t *mapped;
    VkImage image;
};

static VkDeviceMemory allocate(const Vulkan *vulkan, VkMemoryRequirements needs, VkMemoryPropertyFlags flags) {
    VkPhysicalDeviceMemoryProperties kinds;
    vkGetPhysicalDeviceMemoryProperties(vulkan->physical, &kinds);
    VkMemoryAllocateFlagsInfo addressable = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                             .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    VkMemoryAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .pNext = &addressable, .allocationSize = needs.size};
    while (!(needs.memoryTypeBits >> info.memoryTypeIndex & 1) ||
           (kinds.memoryTypes[info.memoryTypeIndex].propertyFlags & flags) != flags)
        if (++info.memoryTypeIndex == kinds.memoryTypeCount)
            vulkan_give_up("the Vulkan driver lacks memory that the host can see");
    VkDeviceMemory memory;
    VULKAN_TRY(vkAllocateMemory, vulkan->device, &info, NULL, &memory);
    return memory;
}

static VulkanMemory create_buffer(const Vulkan *vulkan, size_t size, VkBufferUsageFlags usage) {
    VulkanMemory memory = {0};
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = size,
        .usage = usage | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT,
    };
    VULKAN_TRY(vkCreateBuffer, vulkan->device, &info, NULL, &memory.buffer);
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(vulkan->device, memory.buffer, &needs);
    VkDeviceMemory bytes =
        allocate(vulkan, needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    VULKAN_TRY(vkBindBufferMemory, vulkan->device, memory.buffer, bytes, 0);
    VULKAN_TRY(vkMapMemory, vulkan->device, bytes, 0, VK_WHOLE_SIZE, 0, (void **)&memory.mapped);
    memset(memory.mapped, 0, size);
    return memory;
}

VkDeviceAddress vulkan_address(const Vulkan *vulkan, VkBuffer buffer) {
    VkBufferDeviceAddressInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, .buffer = buffer};
    return vkGetBufferDeviceAddress(vulkan->device, &info);
}

VkBuffer vulkan_scratch(Vulkan *vulkan, const void *bytes, size_t size) {
    VulkanMemory memory = create_buffer(vulkan, size ? size : 1,
                                        VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                                            VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR |
                                            VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR |
                                            VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR);
    if (bytes)
        memcpy(memory.mapped, bytes, size);
    return memory.buffer;
}

static VulkanMemory *memory_of(Vulkan *vulkan, const Buffer *buffer, uint32_t element) {
    if (!vulkan->memory[buffer->index])
        vulkan->memory[buffer->index] = KEEP(VulkanMemory, buffer->array_size);
    VulkanMemory *memory = &vulkan->memory[buffer->index][element];
    if (memory->buffer)
        return memory;

    *memory = create_buffer(vulkan, buffer_constant_size(buffer),
                            VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                                VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT |
                                VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                                VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFORM_FEEDBACK_BUFFER_BIT_EXT |
                                VK_BUFFER_USAGE_TRANSFORM_FEEDBACK_COUNTER_BUFFER_BIT_EXT);
    memcpy(memory->mapped, buffer_element(buffer, element), buffer->size);
    for (size_t i = 0; i < buffer->link_count; i++) {
        const Buffer *target = buffer->links[i].target;
        VkDeviceAddress address = target->holds_structures
                                      ? vulkan_structure_address(vulkan, vulkan_structure(vulkan, target, 0))
                                      : vulkan_address(vulkan, memory_of(vulkan, target, 0)->buffer);
        memcpy(memory->mapped + buffer->links[i].offset, &address, sizeof address);
    }
    return memory;
}

VkBuffer vulkan_buffer(Vulkan *vulkan, const Buffer *buffer, uint32_t element) {
    return memory_of(vulkan, buffer, element)->buffer;
}

const void *vulkan_contents(Vulkan *vulkan, const Buffer *buffer, uint32_t element) {
    return memory_of(vulkan, buffer, element)->mapped;
}

static VkImageSubresourceRange whole_image(const Buffer *buffer) {
    VkImageAspectFlags aspect = buffer->texel->vulkan == VK_FORMAT_D32_SFLOAT ? VK_IMAGE_ASPECT_DEPTH_BIT
                                : buffer->texel->vulkan == VK_FORMAT_S8_UINT  ? VK_IMAGE_ASPECT_STENCIL_BIT
                                                                              : VK_IMAGE_ASPECT_COLOR_BIT;
    return (VkImageSubresourceRange){aspect, 0, buffer->extent.levels, 0, buffer->extent.layers};
}

// Orders all earlier work before all later work, and gives a new image its layout.
static void barrier(const Vulkan *vulkan, const VkImageMemoryBarrier *new_image) {
    VkMemoryBarrier memory = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                              .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                              .dstAccessMask =
                                  VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(vulkan->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &memory, 0, NULL,
                         new_image != NULL, new_image);
}

void vulkan_barrier(const Vulkan *vulkan) {
    barrier(vulkan, NULL);
}

static void copy_levels(const Vulkan *vulkan, const Buffer *buffer, const VulkanMemory *memory, bool to_image) {
    const Extent *extent = &buffer->extent;
    for (uint32_t level = 0; level < extent->levels; level++) {
        VkBufferImageCopy region = {
            .bufferOffset = extent_level_start(extent, level) * texel_size(buffer->texel),
            .imageSubresource = {whole_image(buffer).aspectMask, level, 0, extent->layers},
            .imageExtent = {extent_level_size(extent, level, 0), extent_level_size(extent, level, 1),
                            extent_level_size(extent, level, 2)},
        };
        if (to_image)
            vkCmdCopyBufferToImage(vulkan->commands, memory->buffer, memory->image, VK_IMAGE_LAYOUT_GENERAL, 1,
                                   &region);
        else
            vkCmdCopyImageToBuffer(vulkan->commands, memory->image, VK_IMAGE_LAYOUT_GENERAL, memory->buffer, 1,
                                   &region);
    }
}

// Nothing can be copied to a multisampled image, so all of it takes the value of its first texel.
static void clear_image(const Vulkan *vulkan, const Buffer *buffer, const VulkanMemory *memory) {
    Texel texel = texel_load(buffer->texel, memory->mapped);
    VkImageSubresourceRange range = whole_image(buffer);
    VkClearColorValue color = {.uint32 = {texel.u[0], texel.u[1], texel.u[2], texel.u[3]}};
    VkClearDepthStencilValue depth = {.depth = texel.f[0]};
    if (range.aspectMask == VK_IMAGE_ASPECT_DEPTH_BIT)
        vkCmdClearDepthStencilImage(vulkan->commands, memory->image, VK_IMAGE_LAYOUT_GENERAL, &depth, 1, &range);
    else
        vkCmdClearColorImage(vulkan->commands, memory->image, VK_IMAGE_LAYOUT_GENERAL, &color, 1, &range);
}

static VkImageUsageFlags possible_usage(const Vulkan *vulkan, const TexelFormat *format) {
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(vulkan->physical, (VkFormat)format->vulkan, &properties);
    VkFormatFeatureFlags can = properties.optimalTilingFeatures;
    if (!(can & (VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT | VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT)))
        vulkan_give_up("the Vulkan driver lacks textures of format %s", format->name);
    VkImageUsageFlags usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    if (can & VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT)
        usage |= VK_IMAGE_USAGE_SAMPLED_BIT;
    if (can & VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT)
        usage |= VK_IMAGE_USAGE_STORAGE_BIT;
    if (can & VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT)
        usage |= VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT;
    if (can & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT)
        usage |= VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    return usage;
}

static void create_image(const Vulkan *vulkan, const Buffer *buffer, VulkanMemory *memory, Shape shape) {
    const Extent *extent = &buffer->extent;
    VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .flags = shape == SHAPE_CUBE ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0,
        .imageType = shape == SHAPE_1D   ? VK_IMAGE_TYPE_1D
                     : shape == SHAPE_3D ? VK_IMAGE_TYPE_3D
                                         : VK_IMAGE_TYPE_2D,
        .format = (VkFormat)buffer->texel->vulkan,
        .extent = {extent->size[0], extent->size[1], extent->size[2]},
        .mipLevels = extent->levels,
        .arrayLayers = extent->layers,
        .samples = (VkSampleCountFlagBits)extent->samples,
        .usage = possible_usage(vulkan, buffer->texel),
    };
    VULKAN_TRY(vkCreateImage, vulkan->device, &info, NULL, &memory->image);
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(vulkan->device, memory->image, &needs);
    VULKAN_TRY(vkBindImageMemory, vulkan->device, memory->image, allocate(vulkan, needs, 0), 0);

    barrier(vulkan, &(VkImageMemoryBarrier){.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                            .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                            .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                            .image = memory->image,
                                            .subresourceRange = whole_image(buffer)});
    if (extent->samples > 1)
        clear_image(vulkan, buffer, memory);
    else
        copy_levels(vulkan, buffer, memory, true);
    barrier(vulkan, NULL);
}

VkImageView vulkan_image_view(Vulkan *vulkan, const Buffer *buffer, uint32_t element, Shape shape, bool arrayed) {
    static const VkImageViewType types[][2] = {
        [SHAPE_1D] = {VK_IMAGE_VIEW_TYPE_1D, VK_IMAGE_VIEW_TYPE_1D_ARRAY},
        [SHAPE_2D] = {VK_IMAGE_VIEW_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D_ARRAY},
        [SHAPE_3D] = {VK_IMAGE_VIEW_TYPE_3D, VK_IMAGE_VIEW_TYPE_3D},
        [SHAPE_CUBE] = {VK_IMAGE_VIEW_TYPE_CUBE, VK_IMAGE_VIEW_TYPE_CUBE_ARRAY},
    };
    VulkanMemory *memory = memory_of(vulkan, buffer, element);
    if (!memory->image)
        create_image(vulkan, buffer, memory, shape);
    VkImageViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = memory->image,
        .viewType = types[shape][arrayed],
        .format = (VkFormat)buffer->texel->vulkan,
        .subresourceRange = whole_image(buffer),
    };
    VkImageView view;
    VULKAN_TRY(vkCreateImageView, vulkan->device, &info, NULL, &view);
    return view;
}

static void download_image(const Vulkan *vulkan, const Buffer *buffer, uint32_t element) {
    const VulkanMemory *memory = &vulkan->memory[buffer->index][element];
    if (memory->image && buffer->extent.samples == 1)
        copy_levels(vulkan, buffer, memory, false);
}

static void download_bytes(const Vulkan *vulkan, const Buffer *buffer, uint32_t element) {
    const VulkanMemory *memory = &vulkan->memory[buffer->index][element];
    if (memory->mapped)
        buffer_update(buffer, element, memory->mapped);
}

static void for_each_element(const Vulkan *vulkan, void (*visit)(const Vulkan *, const Buffer *, uint32_t)) {
    for (size_t i = 0; i < vulkan->pipeline->buffer_count; i++)
        for (uint32_t element = 0; vulkan->memory[i] && element < vulkan->pipeline->buffers[i]->array_size; element++)
            visit(vulkan, vulkan->pipeline->buffers[i], element);
}

void vulkan_finish(Vulkan *vulkan) {
    barrier(vulkan, NULL);
    for_each_element(vulkan, download_image);
    barrier(vulkan, NULL);
    VULKAN_TRY(vkEndCommandBuffer, vulkan->commands);
    VkSubmitInfo submit = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &vulkan->commands};
    VULKAN_TRY(vkQueueSubmit, vulkan->queue, 1, &submit, VK_NULL_HANDLE);
    VULKAN_TRY(vkQueueWaitIdle, vulkan->queue);
    for_each_element(vulkan, download_bytes);
}
