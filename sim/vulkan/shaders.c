// Shader stages, and the job that dispatches a compute shader.
#include "base/keep.h"
#include "vulkan/host.h"

// Ranges of SPIR-V capabilities that this host cannot serve, whatever the driver.
static const struct {
    uint32_t first, last;
    const char *feature;
} lacking[] = {
    {4, 8, "OpenCL kernels"},         {5055, 5055, "clocks that agree"},    {5116, 5118, "bfloat16"},
    {5128, 5128, "descriptor heaps"}, {6022, 6022, "cooperative matrices"},
};

// Capabilities that only some drivers have.
static const struct {
    uint32_t capability;
    const char *extension, *feature;
} optional[] = {
    {4472, "VK_KHR_ray_query", "ray queries"},
    {5013, "VK_EXT_shader_stencil_export", "the export of stencil values"},
    {5016, "VK_EXT_shader_image_atomic_int64", "64-bit images"},
    {5283, "VK_EXT_mesh_shader", "mesh shaders"},
};

static void require_support(const Vulkan *vulkan, const SpirvModule *module) {
    for (size_t i = 0; i < COUNT_OF(lacking); i++)
        if (spirv_has_capability(module, lacking[i].first, lacking[i].last))
            vulkan_give_up("the Vulkan host lacks %s", lacking[i].feature);
    for (size_t i = 0; i < COUNT_OF(optional); i++)
        if (spirv_has_capability(module, optional[i].capability, optional[i].capability) &&
            !vulkan_has_extension(vulkan, optional[i].extension))
            vulkan_give_up("the Vulkan driver lacks %s", optional[i].feature);

    VkPhysicalDeviceVulkan11Properties v11 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES};
    VkPhysicalDeviceProperties2 properties = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &v11};
    vkGetPhysicalDeviceProperties2(vulkan->physical, &properties);
    uint32_t wanted = vulkan->settings.simd_width;
    if (wanted && wanted != v11.subgroupSize && spirv_uses_subgroups(module))
        vulkan_give_up("the Vulkan driver lacks subgroups of %u lanes; its own have %u (--simd-width)", wanted,
                       v11.subgroupSize);

    VkPhysicalDeviceVulkan12Features v12 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    VkPhysicalDeviceFeatures2 features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &v12};
    vkGetPhysicalDeviceFeatures2(vulkan->physical, &features);
    if (!v12.runtimeDescriptorArray && spirv_has_capability(module, 5301, 5312))
        vulkan_give_up("the Vulkan driver lacks descriptor indexing");
    if (!(v11.subgroupSupportedOperations & VK_SUBGROUP_FEATURE_CLUSTERED_BIT) && spirv_has_capability(module, 67, 67))
        vulkan_give_up("the Vulkan driver lacks clustered subgroup operations");
}

static const VkSpecializationInfo *specialization(const PipelineShader *shader) {
    VkSpecializationMapEntry *entries = KEEP(VkSpecializationMapEntry, shader->constant_count);
    uint64_t *values = KEEP(uint64_t, shader->constant_count);
    for (uint32_t i = 0; i < shader->constant_count; i++) {
        const SpecializationConstant *constant = &shader->constants[i];
        entries[i] = (VkSpecializationMapEntry){constant->id, i * (uint32_t)sizeof *values, constant->scalar.size};
        values[i] = constant->bits;
    }
    VkSpecializationInfo *info = KEEP(VkSpecializationInfo, 1);
    *info = (VkSpecializationInfo){(uint32_t)shader->constant_count, entries, shader->constant_count * sizeof *values,
                                   values};
    return info;
}

VkPipelineShaderStageCreateInfo vulkan_shader_stage(Vulkan *vulkan, const SpirvModule *module, Stage stage) {
    static const VkShaderStageFlagBits bits[] = {
        [STAGE_COMPUTE] = VK_SHADER_STAGE_COMPUTE_BIT,
        [STAGE_VERTEX] = VK_SHADER_STAGE_VERTEX_BIT,
        [STAGE_CONTROL] = VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT,
        [STAGE_EVALUATION] = VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT,
        [STAGE_GEOMETRY] = VK_SHADER_STAGE_GEOMETRY_BIT,
        [STAGE_TASK] = VK_SHADER_STAGE_TASK_BIT_EXT,
        [STAGE_MESH] = VK_SHADER_STAGE_MESH_BIT_EXT,
        [STAGE_FRAGMENT] = VK_SHADER_STAGE_FRAGMENT_BIT,
    };
    return vulkan_shader(vulkan, module, bits[stage], &vulkan->pipeline->shaders[stage]);
}

VkPipelineShaderStageCreateInfo vulkan_shader(Vulkan *vulkan, const SpirvModule *module, VkShaderStageFlagBits stage,
                                              const PipelineShader *shader) {
    require_support(vulkan, module);
    module = module_with_near_layers(vulkan_without_raw_chains(vulkan, module, shader), shader);
    VkShaderModuleCreateInfo code = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = module->word_count * sizeof(uint32_t),
                                     .pCode = module->words};
    VkPipelineShaderStageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                            .stage = stage,
                                            .pName = module->entry,
                                            .pSpecializationInfo = specialization(shader)};
    VULKAN_TRY(vkCreateShaderModule, vulkan->device, &code, NULL, &info.module);
    return info;
}

void vulkan_dispatch(Vulkan *vulkan, const void *module) {
    const SpirvModule *shader = module;
    VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO};
    info.stage = vulkan_shader_stage(vulkan, shader, STAGE_COMPUTE);
    info.layout = vulkan_bind(vulkan, VK_PIPELINE_BIND_POINT_COMPUTE, &shader, 1);
    VkPipeline pipeline;
    VULKAN_TRY(vkCreateComputePipelines, vulkan->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline);
    vkCmdBindPipeline(vulkan->commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    const uint32_t *groups = vulkan->pipeline->group_count;
    vkCmdDispatch(vulkan->commands, groups[0], groups[1], groups[2]);
}
