// Builds a pipeline's acceleration structures on the device.
#include "base/keep.h"
#include "pipeline/structure.h"
#include "vulkan/host.h"

#include <string.h>

enum { ALLOW_DATA_ACCESS = 0x800 }; // newer than Debian 12's headers

static VkDeviceAddress upload(Vulkan *vulkan, const void *bytes, size_t size) {
    return vulkan_address(vulkan, vulkan_scratch(vulkan, bytes, size));
}

static VkAccelerationStructureKHR build(Vulkan *vulkan, VkAccelerationStructureTypeKHR type,
                                        const VkAccelerationStructureGeometryKHR *geometries, const uint32_t *counts,
                                        size_t geometry_count) {
    VkAccelerationStructureBuildGeometryInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR,
        .type = type,
        .flags = vulkan_has_extension(vulkan, "VK_KHR_ray_tracing_position_fetch") ? ALLOW_DATA_ACCESS : 0,
        .geometryCount = (uint32_t)geometry_count,
        .pGeometries = geometries,
    };
    VkAccelerationStructureBuildSizesInfoKHR sizes = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR};
    VULKAN_FUNCTION(vulkan, vkGetAccelerationStructureBuildSizesKHR)(
        vulkan->device, VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &info, counts, &sizes);
    VkAccelerationStructureCreateInfoKHR creation = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR,
        .buffer = vulkan_scratch(vulkan, NULL, sizes.accelerationStructureSize),
        .size = sizes.accelerationStructureSize,
        .type = type,
    };
    VULKAN_TRY(VULKAN_FUNCTION(vulkan, vkCreateAccelerationStructureKHR), vulkan->device, &creation, NULL,
               &info.dstAccelerationStructure);
    info.scratchData.deviceAddress = upload(vulkan, NULL, sizes.buildScratchSize);

    VkAccelerationStructureBuildRangeInfoKHR *ranges = KEEP(VkAccelerationStructureBuildRangeInfoKHR, geometry_count);
    for (size_t i = 0; i < geometry_count; i++)
        ranges[i].primitiveCount = counts[i];
    const VkAccelerationStructureBuildRangeInfoKHR *range_lists[] = {ranges};
    VULKAN_FUNCTION(vulkan, vkCmdBuildAccelerationStructuresKHR)(vulkan->commands, 1, &info, range_lists);
    vulkan_barrier(vulkan);
    return info.dstAccelerationStructure;
}

static VkAccelerationStructureGeometryKHR describe_geometry(Vulkan *vulkan, const Geometry *geometry) {
    VkAccelerationStructureGeometryKHR described = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
        .geometryType = geometry->has_boxes ? VK_GEOMETRY_TYPE_AABBS_KHR : VK_GEOMETRY_TYPE_TRIANGLES_KHR,
        .flags =
            VK_GEOMETRY_NO_DUPLICATE_ANY_HIT_INVOCATION_BIT_KHR | (geometry->opaque ? VK_GEOMETRY_OPAQUE_BIT_KHR : 0),
    };
    uint32_t corner_count = geometry->count * (geometry->has_boxes ? 2 : 3);
    VkDeviceAddress corners = upload(vulkan, geometry->corners, corner_count * sizeof(Corner));
    if (geometry->has_boxes)
        described.geometry.aabbs = (VkAccelerationStructureGeometryAabbsDataKHR){
            .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_AABBS_DATA_KHR,
            .data.deviceAddress = corners,
            .stride = 2 * sizeof(Corner),
        };
    else
        described.geometry.triangles = (VkAccelerationStructureGeometryTrianglesDataKHR){
            .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
            .vertexFormat = VK_FORMAT_R32G32B32_SFLOAT,
            .vertexData.deviceAddress = corners,
            .vertexStride = sizeof(Corner),
            .maxVertex = corner_count ? corner_count - 1 : 0,
            .indexType = VK_INDEX_TYPE_NONE_KHR,
        };
    return described;
}

VkDeviceAddress vulkan_structure_address(Vulkan *vulkan, VkAccelerationStructureKHR structure) {
    VkAccelerationStructureDeviceAddressInfoKHR built = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR,
        .accelerationStructure = structure,
    };
    return VULKAN_FUNCTION(vulkan, vkGetAccelerationStructureDeviceAddressKHR)(vulkan->device, &built);
}

static VkDeviceAddress build_model(Vulkan *vulkan, const Model *model) {
    VkAccelerationStructureGeometryKHR *geometries = KEEP(VkAccelerationStructureGeometryKHR, model->geometry_count);
    uint32_t *counts = KEEP(uint32_t, model->geometry_count);
    for (size_t i = 0; i < model->geometry_count; i++) {
        geometries[i] = describe_geometry(vulkan, &model->geometries[i]);
        counts[i] = model->geometries[i].count;
    }
    return vulkan_structure_address(vulkan, build(vulkan, VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR, geometries,
                                                  counts, model->geometry_count));
}

VkAccelerationStructureKHR vulkan_structure(Vulkan *vulkan, const Buffer *buffer, uint32_t element) {
    const Structure *structure = structure_of_handle(structure_handle(buffer, element));
    uint32_t count = (uint32_t)structure->instance_count;
    VkAccelerationStructureInstanceKHR *instances = KEEP(VkAccelerationStructureInstanceKHR, count);
    for (uint32_t i = 0; i < count; i++) {
        const Instance *instance = &structure->instances[i];
        instances[i] = (VkAccelerationStructureInstanceKHR){
            .instanceCustomIndex = instance->id & 0xffffff,
            .mask = instance->mask & 0xff,
            .instanceShaderBindingTableRecordOffset = instance->table_offset & 0xffffff,
            .flags = instance->flags & 0xff,
            .accelerationStructureReference = build_model(vulkan, instance->model),
        };
        memcpy(instances[i].transform.matrix, instance->transform, sizeof instance->transform);
    }
    VkAccelerationStructureGeometryKHR geometry = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
        .geometryType = VK_GEOMETRY_TYPE_INSTANCES_KHR,
        .geometry.instances = {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
                               .data.deviceAddress = upload(vulkan, instances, count * sizeof *instances)},
    };
    return build(vulkan, VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR, &geometry, &count, 1);
}
