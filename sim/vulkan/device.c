// The job's process, and its device.
#include "base/keep.h"
#include "base/text.h"
#include "vulkan/host.h"

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

// Shared between the job's process and its parent.
typedef struct {
    bool has_driver, finished;
    char reason[512];
    uint8_t state[];
} Report;

static Report *report;

#define POSITION_FETCH_FEATURES ((VkStructureType)1000481000)

void vulkan_give_up(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(report->reason, sizeof report->reason, format, arguments);
    va_end(arguments);
    _exit(0);
}

void vulkan_require(VkResult result, const char *call) {
    if (result < 0)
        vulkan_give_up("the Vulkan driver refuses: %s gives error %d", call, result);
}

static VkPhysicalDevice choose_device(void) {
    VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    VkInstance instance;
    VkPhysicalDevice devices[16], chosen = NULL;
    uint32_t count = COUNT_OF(devices);
    if (vkCreateInstance(&info, NULL, &instance) < 0 || vkEnumeratePhysicalDevices(instance, &count, devices) < 0)
        count = 0;
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(devices[i], &properties);
        if (properties.apiVersion >= VK_API_VERSION_1_3 &&
            (!chosen || properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU))
            chosen = devices[i];
    }
    if (!chosen)
        _exit(0);
    report->has_driver = true;
    return chosen;
}

// Enables the extensions that only give shaders more to say.
static void enable_extensions(VkPhysicalDevice physical, VkDeviceCreateInfo *info) {
    uint32_t count = 0;
    vkEnumerateDeviceExtensionProperties(physical, NULL, &count, NULL);
    VkExtensionProperties *extensions = KEEP(VkExtensionProperties, count);
    vkEnumerateDeviceExtensionProperties(physical, NULL, &count, extensions);
    const char **names = KEEP(const char *, count);
    for (uint32_t i = 0; i < count; i++) {
        const char *name = extensions[i].extensionName;
        if (string_starts_with(name, "VK_KHR_shader_") || string_starts_with(name, "VK_EXT_shader_") ||
            string_is_one_of(
                name, "VK_KHR_workgroup_memory_explicit_layout VK_KHR_fragment_shader_barycentric "
                      "VK_KHR_acceleration_structure VK_KHR_deferred_host_operations VK_KHR_ray_query "
                      "VK_KHR_ray_tracing_pipeline VK_KHR_ray_tracing_position_fetch VK_KHR_ray_tracing_maintenance1 "
                      "VK_EXT_mesh_shader VK_EXT_post_depth_coverage VK_EXT_transform_feedback"))
            names[info->enabledExtensionCount++] = name;
    }
    info->ppEnabledExtensionNames = names;
}

bool vulkan_has_extension(const Vulkan *vulkan, const char *name) {
    for (uint32_t i = 0; i < vulkan->extension_count; i++)
        if (string_equals(vulkan->extensions[i], name))
            return true;
    return false;
}

PFN_vkVoidFunction vulkan_function(const Vulkan *vulkan, const char *name) {
    PFN_vkVoidFunction function = vkGetDeviceProcAddr(vulkan->device, name);
    if (!function)
        vulkan_give_up("the Vulkan driver lacks %s", name);
    return function;
}

static void open_device(Vulkan *vulkan) {
    vulkan->physical = choose_device();
    VkPhysicalDeviceTransformFeedbackFeaturesEXT feedback = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_TRANSFORM_FEEDBACK_FEATURES_EXT};
    VkPhysicalDeviceMeshShaderFeaturesEXT meshes = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MESH_SHADER_FEATURES_EXT,
                                                    .pNext = &feedback};
    VkPhysicalDeviceRayQueryFeaturesKHR rays = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_QUERY_FEATURES_KHR,
                                                .pNext = &meshes};
    // VkPhysicalDeviceRayTracingPositionFetchFeaturesKHR has this form, but is newer than Debian 12's headers.
    VkPhysicalDeviceRayQueryFeaturesKHR positions = {.sType = POSITION_FETCH_FEATURES, .pNext = &rays};
    VkPhysicalDeviceRayTracingPipelineFeaturesKHR tracing = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_FEATURES_KHR, .pNext = &positions};
    VkPhysicalDeviceAccelerationStructureFeaturesKHR structures = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR, .pNext = &tracing};
    VkPhysicalDeviceShaderAtomicFloatFeaturesEXT atomics = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_FLOAT_FEATURES_EXT, .pNext = &structures};
    VkPhysicalDeviceVulkan13Features v13 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                            .pNext = &atomics};
    VkPhysicalDeviceVulkan12Features v12 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                            .pNext = &v13};
    VkPhysicalDeviceVulkan11Features v11 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
                                            .pNext = &v12};
    VkPhysicalDeviceFeatures2 features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &v11};
    vkGetPhysicalDeviceFeatures2(vulkan->physical, &features);

    // The first queue family of every known driver can do everything.
    float priority = 1;
    VkDeviceQueueCreateInfo queue = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .pNext = &features,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue};
    enable_extensions(vulkan->physical, &info);
    vulkan->extensions = info.ppEnabledExtensionNames;
    vulkan->extension_count = info.enabledExtensionCount;
    VULKAN_TRY(vkCreateDevice, vulkan->physical, &info, NULL, &vulkan->device);
    vkGetDeviceQueue(vulkan->device, 0, 0, &vulkan->queue);
}

static void begin_commands(Vulkan *vulkan) {
    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
    VkCommandBufferAllocateInfo buffer = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                          .commandBufferCount = 1};
    VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    VULKAN_TRY(vkCreateCommandPool, vulkan->device, &pool, NULL, &buffer.commandPool);
    VULKAN_TRY(vkAllocateCommandBuffers, vulkan->device, &buffer, &vulkan->commands);
    VULKAN_TRY(vkBeginCommandBuffer, vulkan->commands, &begin);
}

// Makes lavapipe repeatable and exact. Other drivers ignore these.
static void configure_lavapipe(VulkanSettings settings) {
    uint32_t simd_width = settings.simd_width;
    setenv("LP_NUM_THREADS", "0", false);
    setenv("GALLIVM_PERF", keep_format("no_rho_approx,no_aos_sampling%s", settings.lod_per_quad ? "" : ",no_quad_lod"),
           false);
    if (simd_width >= 4 && simd_width <= 16) // above this it reports a width that it does not use
        setenv("LP_NATIVE_VECTOR_WIDTH", keep_format("%u", 32 * simd_width), true);
}

static _Noreturn void run_job(Vulkan *vulkan, VulkanJob *job, const void *context) {
    signal(SIGSEGV, SIG_DFL);
    alarm(vulkan->settings.timeout_seconds);
    configure_lavapipe(vulkan->settings);
    open_device(vulkan);
    begin_commands(vulkan);
    job(vulkan, context);
    vulkan_finish(vulkan);
    pipeline_save(vulkan->pipeline, report->state);
    report->finished = true;
    _exit(0);
}

const char *vulkan_run(const Pipeline *pipeline, VulkanSettings settings, VulkanJob *job, const void *context) {
    size_t size = sizeof *report + pipeline_state_size(pipeline);
    report = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    pid_t child = report == MAP_FAILED ? -1 : fork();
    if (child < 0)
        stop(EXIT_USAGE, "cannot start a process for the Vulkan driver");
    if (child == 0) {
        Vulkan vulkan = {
            .pipeline = pipeline, .settings = settings, .memory = KEEP(VulkanMemory *, pipeline->buffer_count)};
        run_job(&vulkan, job, context);
    }

    int status = 0;
    waitpid(child, &status, 0);
    if (!report->has_driver)
        stop(EXIT_USAGE, "there is no Vulkan 1.3 driver: install lavapipe, or name its manifest in VK_ICD_FILENAMES");
    const char *reason = NULL;
    if (report->finished)
        pipeline_restore(pipeline, report->state);
    else if (report->reason[0])
        reason = keep_format("%s", report->reason);
    else if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
        reason =
            keep_format("the Vulkan driver has not finished after %u seconds (--timeout)", settings.timeout_seconds);
    else
        reason = "the Vulkan driver crashes on this module";
    munmap(report, size);
    return reason;
}
