// The reference host: runs SPIR-V on a Vulkan driver.
//
// A job runs in a process of its own, so that a driver which crashes or hangs is only a reason to give up, and so
// that no Vulkan object needs to be destroyed.
#ifndef SIM_VULKAN_HOST_H
#define SIM_VULKAN_HOST_H

#include "spirv/module.h"

#include <vulkan/vulkan.h>

typedef struct {
    uint32_t simd_width; // 0 leaves it to the driver
    unsigned timeout_seconds;
    bool lod_per_quad; // lavapipe then gets a varying bias right, and a varying minimum wrong
} VulkanSettings;

typedef struct VulkanMemory VulkanMemory;

typedef struct {
    const Pipeline *pipeline;
    VulkanSettings settings;
    VkPhysicalDevice physical;
    VkDevice device;               // with all core features enabled
    const char *const *extensions; // the enabled ones
    uint32_t extension_count;
    VkQueue queue;
    VkCommandBuffer commands; // being recorded
    VulkanMemory **memory;    // by buffer index, then by array element
} Vulkan;

// Records commands. They are submitted when it returns.
typedef void VulkanJob(Vulkan *vulkan, const void *context);

// Runs a job and updates the pipeline's buffers. Returns null, or why the job could not run.
const char *vulkan_run(const Pipeline *pipeline, VulkanSettings settings, VulkanJob *job, const void *context);

// The job for a compute shader; its context is the SpirvModule.
void vulkan_dispatch(Vulkan *vulkan, const void *module);
// The job for a ray-tracing pipeline; its context is the list of its shaders' modules.
void vulkan_trace(Vulkan *vulkan, const void *modules);

// ---- For jobs

_Noreturn void vulkan_give_up(const char *format, ...) __attribute__((format(printf, 1, 2)));

void vulkan_require(VkResult result, const char *call);
#define VULKAN_TRY(function, ...) vulkan_require(function(__VA_ARGS__), #function)

// A function of an extension. Gives up if the driver lacks it.
PFN_vkVoidFunction vulkan_function(const Vulkan *vulkan, const char *name);
#define VULKAN_FUNCTION(vulkan, name) ((PFN_##name)vulkan_function(vulkan, #name))

bool vulkan_has_extension(const Vulkan *vulkan, const char *name);

// The module itself, if it has none.
const SpirvModule *vulkan_without_raw_chains(const Vulkan *vulkan, const SpirvModule *module,
                                             const PipelineShader *shader);

// The module itself, if it samples no array.
const SpirvModule *module_with_near_layers(const SpirvModule *module, const PipelineShader *shader);

// Gives up if the module needs something that the driver, or this host, lacks.
VkPipelineShaderStageCreateInfo vulkan_shader_stage(Vulkan *vulkan, const SpirvModule *module, Stage stage);
VkPipelineShaderStageCreateInfo vulkan_shader(Vulkan *vulkan, const SpirvModule *module, VkShaderStageFlagBits stage,
                                              const PipelineShader *shader);

const SpirvModule *module_with_ray_workarounds(const SpirvModule *module);

// Binds the descriptors and push constants that the modules use. Call it before rendering begins.
VkPipelineLayout vulkan_bind(Vulkan *vulkan, VkPipelineBindPoint point, const SpirvModule *const *modules,
                             size_t count);

// One element of a pipeline's buffer, uploaded on first use and read back after the job.
// Images stay in VK_IMAGE_LAYOUT_GENERAL, and have every usage that their format allows.
VkBuffer vulkan_buffer(Vulkan *vulkan, const Buffer *buffer, uint32_t element);
VkImageView vulkan_image_view(Vulkan *vulkan, const Buffer *buffer, uint32_t element, Shape shape, bool arrayed);

// Records the commands that build one of a buffer's acceleration structures.
VkDeviceAddress vulkan_structure_address(Vulkan *vulkan, VkAccelerationStructureKHR structure);
VkAccelerationStructureKHR vulkan_structure(Vulkan *vulkan, const Buffer *buffer, uint32_t element);

// Memory for acceleration structures and binding tables, which is not read back. Without `bytes` it is zero.
VkBuffer vulkan_scratch(Vulkan *vulkan, const void *bytes, size_t size);
VkDeviceAddress vulkan_address(const Vulkan *vulkan, VkBuffer buffer);

// Orders all earlier work before all later work.
void vulkan_barrier(const Vulkan *vulkan);

// The buffer's contents with the addresses of its links filled in.
const void *vulkan_contents(Vulkan *vulkan, const Buffer *buffer, uint32_t element);

// Submits the commands, waits for them, and reads all memory back.
void vulkan_finish(Vulkan *vulkan);

#endif
