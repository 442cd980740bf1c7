// The job that traces a ray pipeline.
#include "base/keep.h"
#include "vulkan/host.h"

#include <string.h>

static VkRayTracingShaderGroupCreateInfoKHR describe_group(const RayGroup *group) {
    _Static_assert(ABSENT == VK_SHADER_UNUSED_KHR, "a missing shader has the same number on both sides");
    const uint32_t *shaders = group->shaders;
    return (VkRayTracingShaderGroupCreateInfoKHR){
        .sType = VK_STRUCTURE_TYPE_RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR,
        .type = group->table != TABLE_HIT             ? VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR
                : shaders[RAY_INTERSECTION] == ABSENT ? VK_RAY_TRACING_SHADER_GROUP_TYPE_TRIANGLES_HIT_GROUP_KHR
                                                      : VK_RAY_TRACING_SHADER_GROUP_TYPE_PROCEDURAL_HIT_GROUP_KHR,
        .generalShader = group_general_shader(group),
        .closestHitShader = shaders[RAY_CLOSEST_HIT],
        .anyHitShader = shaders[RAY_ANY_HIT],
        .intersectionShader = shaders[RAY_INTERSECTION],
    };
}

static VkPipeline create_pipeline(Vulkan *vulkan, const SpirvModule *const *modules) {
    static const VkShaderStageFlagBits bits[] = {
        VK_SHADER_STAGE_RAYGEN_BIT_KHR,      VK_SHADER_STAGE_INTERSECTION_BIT_KHR, VK_SHADER_STAGE_ANY_HIT_BIT_KHR,
        VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR, VK_SHADER_STAGE_MISS_BIT_KHR,         VK_SHADER_STAGE_CALLABLE_BIT_KHR,
    };
    const Tracing *tracing = &vulkan->pipeline->tracing;
    VkPipelineShaderStageCreateInfo *stages =
        KEEP(VkPipelineShaderStageCreateInfo, tracing->shader_count + tracing->group_count);
    uint32_t stage_count = 0;
    for (size_t i = 0; i < tracing->shader_count; i++)
        stages[stage_count++] = vulkan_shader(vulkan, module_with_ray_workarounds(modules[i]), bits[tracing->stages[i]],
                                              &vulkan->pipeline->shaders[FIRST_RAY_SHADER + i]);
    VkRayTracingShaderGroupCreateInfoKHR *groups = KEEP(VkRayTracingShaderGroupCreateInfoKHR, tracing->group_count);
    for (size_t i = 0; i < tracing->group_count; i++) {
        groups[i] = describe_group(&tracing->groups[i]);
        if (groups[i].intersectionShader == VK_SHADER_UNUSED_KHR)
            continue;
        // Where groups share an intersection shader, lavapipe gives them all the first one's any-hit shader.
        stages[stage_count] = stages[groups[i].intersectionShader];
        groups[i].intersectionShader = stage_count++;
    }
    VkRayTracingPipelineCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR,
        .stageCount = stage_count,
        .pStages = stages,
        .groupCount = (uint32_t)tracing->group_count,
        .pGroups = groups,
        .maxPipelineRayRecursionDepth = MAX_RAY_DEPTH, // so that an audit can see a trace go too deep
        .layout = vulkan_bind(vulkan, VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR, modules, tracing->shader_count),
    };
    VkPipeline pipeline;
    VULKAN_TRY(VULKAN_FUNCTION(vulkan, vkCreateRayTracingPipelinesKHR), vulkan->device, VK_NULL_HANDLE, VK_NULL_HANDLE,
               1, &info, NULL, &pipeline);
    return pipeline;
}

static VkStridedDeviceAddressRegionKHR upload_table(Vulkan *vulkan, VkPipeline pipeline, const ShaderTable *table) {
    enum { HANDLE_SIZE = 32 }; // on every driver
    size_t stride = table_stride(table, HANDLE_SIZE), size = stride * table->count;
    uint8_t *bytes = KEEP(uint8_t, size);
    for (size_t i = 0; i < table->count; i++) {
        const ShaderRecord *record = &table->records[i];
        if (record->group != ABSENT)
            VULKAN_TRY(VULKAN_FUNCTION(vulkan, vkGetRayTracingShaderGroupHandlesKHR), vulkan->device, pipeline,
                       record->group, 1, HANDLE_SIZE, bytes + i * stride);
        if (record->data)
            memcpy(bytes + i * stride + HANDLE_SIZE, vulkan_contents(vulkan, record->data, 0), record->data->size);
    }
    return (VkStridedDeviceAddressRegionKHR){vulkan_address(vulkan, vulkan_scratch(vulkan, bytes, size)), stride, size};
}

void vulkan_trace(Vulkan *vulkan, const void *modules) {
    if (!vulkan_has_extension(vulkan, "VK_KHR_ray_tracing_pipeline"))
        vulkan_give_up("the Vulkan driver lacks ray-tracing pipelines");
    VkPipeline pipeline = create_pipeline(vulkan, (const SpirvModule *const *)modules);
    VkStridedDeviceAddressRegionKHR tables[TABLE_COUNT];
    for (TableKind kind = 0; kind < TABLE_COUNT; kind++)
        tables[kind] = upload_table(vulkan, pipeline, &vulkan->pipeline->tracing.tables[kind]);
    vkCmdBindPipeline(vulkan->commands, VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR, pipeline);
    const uint32_t *size = vulkan->pipeline->group_count;
    VULKAN_FUNCTION(vulkan, vkCmdTraceRaysKHR)(vulkan->commands, &tables[TABLE_GENERATION], &tables[TABLE_MISS],
                                               &tables[TABLE_HIT], &tables[TABLE_CALLABLE], size[0], size[1], size[2]);
}
