#include "reference/reference.h"

#include "base/keep.h"
#include "reference/feedback.h"

typedef struct {
    const Scene *scene;
    const SpirvModule *const *modules; // by Stage
    uint32_t size[3];
    bool origin_lower_left; // of the tessellator's domain
} Job;

static VkFormat attribute_format(const VertexAttribute *attribute) {
    static const VkFormat unsigned_formats[2][4] = {
        {VK_FORMAT_R16_UINT, VK_FORMAT_R16G16_UINT, VK_FORMAT_R16G16B16_UINT, VK_FORMAT_R16G16B16A16_UINT},
        {VK_FORMAT_R32_UINT, VK_FORMAT_R32G32_UINT, VK_FORMAT_R32G32B32_UINT, VK_FORMAT_R32G32B32A32_UINT},
    };
    if (attribute->format)
        return (VkFormat)attribute->format->vulkan;
    Scalar scalar = attribute->scalar;
    if (scalar.size != 2 && scalar.size != 4)
        vulkan_give_up("the Vulkan host lacks vertex attributes of %u bits", 8 * scalar.size);
    // The signed and the float format follow each unsigned one.
    unsigned step = scalar.kind == SCALAR_FLOAT ? 2 : scalar.kind == SCALAR_INT;
    return (VkFormat)(unsigned_formats[scalar.size == 4][attribute->channels - 1] + step);
}

// The vertex buffer is bound twice: for each vertex, and for each instance.
static VkPipelineVertexInputStateCreateInfo vertex_input(const Drawing *drawing) {
    VkVertexInputBindingDescription *bindings = KEEP(VkVertexInputBindingDescription, 2);
    for (uint32_t i = 0; i < 2 && drawing->vertices; i++)
        bindings[i] = (VkVertexInputBindingDescription){i, drawing->vertices->stride, (VkVertexInputRate)i};
    VkVertexInputAttributeDescription *attributes = KEEP(VkVertexInputAttributeDescription, drawing->attribute_count);
    uint32_t count = 0;
    for (uint32_t location = 0; location < drawing->attribute_count; location++) {
        const VertexAttribute *attribute = &drawing->attributes[location];
        if (attribute->channels)
            attributes[count++] = (VkVertexInputAttributeDescription){location, attribute->per_instance,
                                                                      attribute_format(attribute), attribute->offset};
    }
    return (VkPipelineVertexInputStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = count ? 2 : 0,
        .pVertexBindingDescriptions = bindings,
        .vertexAttributeDescriptionCount = count,
        .pVertexAttributeDescriptions = attributes,
    };
}

static bool holds_16_bits(const SpirvType *type) {
    for (uint32_t i = 0; type->kind == SPIRV_STRUCT && i < type->count; i++)
        if (holds_16_bits(type->members[i].type))
            return true;
    return type->kind == SPIRV_ARRAY ? holds_16_bits(type->element) : type->scalar.size == 2;
}

// Outputs before the fragment stage pass, as they are either captured in a buffer or some input's partner.
static void require_wide_interface(const Vulkan *vulkan, const SpirvModule *module) {
    VkPhysicalDeviceVulkan11Features v11 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES};
    VkPhysicalDeviceFeatures2 features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &v11};
    vkGetPhysicalDeviceFeatures2(vulkan->physical, &features);
    for (size_t i = 0; i < module->variable_count && !v11.storageInputOutput16; i++) {
        const SpirvVariable *variable = module->variables[i];
        bool crosses = variable->storage == STORAGE_INPUT ||
                       (variable->storage == STORAGE_OUTPUT && module->model == MODEL_FRAGMENT);
        if (crosses && variable->used && holds_16_bits(variable->type))
            vulkan_give_up("the Vulkan driver lacks inputs and outputs of 16 bits: '%s'", variable->decorations.name);
    }
}

static VkFormat format_of(const Buffer *target) {
    return target ? (VkFormat)target->texel->vulkan : VK_FORMAT_UNDEFINED;
}

// A negative height gives Vulkan the clip space of Metal.
static VkPipelineViewportStateCreateInfo viewport_state(const Drawing *drawing, const uint32_t size[2]) {
    uint32_t count = drawing->viewport_count ? (uint32_t)drawing->viewport_count : 1;
    VkViewport *viewports = KEEP(VkViewport, count);
    VkRect2D *scissors = KEEP(VkRect2D, count);
    for (uint32_t i = 0; i < count; i++) {
        Viewport area = drawing->viewport_count ? drawing->viewports[i] : (Viewport){.size = {size[0], size[1]}};
        viewports[i] = (VkViewport){(float)area.origin[0],
                                    (float)(area.origin[1] + area.size[1]),
                                    (float)area.size[0],
                                    -(float)area.size[1],
                                    0,
                                    1};
        scissors[i] = (VkRect2D){{(int32_t)area.origin[0], (int32_t)area.origin[1]}, {area.size[0], area.size[1]}};
    }
    return (VkPipelineViewportStateCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
                                               .viewportCount = count,
                                               .pViewports = viewports,
                                               .scissorCount = count,
                                               .pScissors = scissors};
}

static VkPipeline create_pipeline(Vulkan *vulkan, const Job *job, uint32_t view_mask) {
    const Drawing *drawing = &vulkan->pipeline->drawing;
    uint32_t stage_count = 0;
    const SpirvModule *modules[STAGE_COUNT];
    VkPipelineShaderStageCreateInfo stages[STAGE_COUNT];
    for (Stage stage = STAGE_VERTEX; stage <= STAGE_FRAGMENT; stage++) {
        if (!job->modules[stage])
            continue;
        require_wide_interface(vulkan, job->modules[stage]);
        modules[stage_count] = job->modules[stage];
        stages[stage_count++] = vulkan_shader_stage(vulkan, job->modules[stage], stage);
    }

    VkFormat formats[MAX_RENDER_TARGETS];
    VkPipelineColorBlendAttachmentState blending[MAX_RENDER_TARGETS];
    for (size_t i = 0; i < drawing->target_count; i++) {
        formats[i] = format_of(drawing->targets[i]);
        blending[i] = (VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xf};
    }
    VkPipelineVertexInputStateCreateInfo input = vertex_input(drawing);
    VkPipelineTessellationDomainOriginStateCreateInfo origin = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_DOMAIN_ORIGIN_STATE_CREATE_INFO,
        .domainOrigin = job->origin_lower_left ? VK_TESSELLATION_DOMAIN_ORIGIN_LOWER_LEFT
                                               : VK_TESSELLATION_DOMAIN_ORIGIN_UPPER_LEFT,
    };
    VkPipelineTessellationStateCreateInfo tessellation = {.sType =
                                                              VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO,
                                                          .pNext = &origin,
                                                          .patchControlPoints = drawing->patch_size};
    VkStencilOpState replace = {.passOp = VK_STENCIL_OP_REPLACE, .compareOp = VK_COMPARE_OP_ALWAYS, .writeMask = 0xff};
    VkPipelineViewportStateCreateInfo viewports = viewport_state(drawing, job->size);
    VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = &(VkPipelineRenderingCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                  .viewMask = view_mask,
                                                  .colorAttachmentCount = (uint32_t)drawing->target_count,
                                                  .pColorAttachmentFormats = formats,
                                                  .depthAttachmentFormat = format_of(drawing->depth),
                                                  .stencilAttachmentFormat = format_of(drawing->stencil)},
        .stageCount = stage_count,
        .pStages = stages,
        .pVertexInputState = &input,
        .pInputAssemblyState =
            &(VkPipelineInputAssemblyStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                .topology = (VkPrimitiveTopology)topologies[drawing->topology].vulkan},
        .pTessellationState = &tessellation,
        .pViewportState = &viewports,
        .pRasterizationState = &(
            VkPipelineRasterizationStateCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
                                                    .rasterizerDiscardEnable = !job->modules[STAGE_FRAGMENT],
                                                    .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
                                                    .lineWidth = 1},
        .pMultisampleState =
            &(VkPipelineMultisampleStateCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                    .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT},
        .pDepthStencilState = &(
            VkPipelineDepthStencilStateCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                                                   .depthTestEnable = drawing->depth != NULL,
                                                   .depthWriteEnable = VK_TRUE,
                                                   .depthCompareOp = (VkCompareOp)job->scene->depth_test,
                                                   .stencilTestEnable = drawing->stencil != NULL,
                                                   .front = replace,
                                                   .back = replace},
        .pColorBlendState =
            &(VkPipelineColorBlendStateCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                   .attachmentCount = (uint32_t)drawing->target_count,
                                                   .pAttachments = blending},
        .layout = vulkan_bind(vulkan, VK_PIPELINE_BIND_POINT_GRAPHICS, modules, stage_count),
    };
    VkPipeline pipeline;
    VULKAN_TRY(vkCreateGraphicsPipelines, vulkan->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline);
    return pipeline;
}

// It is loaded and stored, which are the zeros of those operations.
static VkRenderingAttachmentInfo attachment(Vulkan *vulkan, const Buffer *target) {
    return (VkRenderingAttachmentInfo){
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageView =
            target ? vulkan_image_view(vulkan, target, 0, SHAPE_2D, target->extent.layers > 1) : VK_NULL_HANDLE,
        .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
    };
}

static void record_primitives(Vulkan *vulkan, const Job *job) {
    const Drawing *drawing = &vulkan->pipeline->drawing;
    const uint32_t *groups = vulkan->pipeline->group_count;
    if (drawing->vertices) {
        VkBuffer vertices = vulkan_buffer(vulkan, drawing->vertices, 0);
        vkCmdBindVertexBuffers(vulkan->commands, 0, 2, (VkBuffer[]){vertices, vertices}, (VkDeviceSize[]){0, 0});
    }
    if (job->modules[STAGE_MESH]) {
        VULKAN_FUNCTION(vulkan, vkCmdDrawMeshTasksEXT)(vulkan->commands, groups[0], groups[1], groups[2]);
    } else if (drawing->indices) {
        vkCmdBindIndexBuffer(vulkan->commands, vulkan_buffer(vulkan, drawing->indices, 0), 0,
                             drawing->indices->scalar.size == 2 ? VK_INDEX_TYPE_UINT16 : VK_INDEX_TYPE_UINT32);
        vkCmdDrawIndexed(vulkan->commands, drawing->vertex_count, drawing->instance_count, 0,
                         (int32_t)drawing->first_vertex, drawing->first_instance);
    } else {
        vkCmdDraw(vulkan->commands, drawing->vertex_count, drawing->instance_count, drawing->first_vertex,
                  drawing->first_instance);
    }
}

static void record_pass(Vulkan *vulkan, const Job *job, uint32_t view_mask) {
    const Drawing *drawing = &vulkan->pipeline->drawing;
    vkCmdBindPipeline(vulkan->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, create_pipeline(vulkan, job, view_mask));
    VkRenderingAttachmentInfo colors[MAX_RENDER_TARGETS];
    for (size_t i = 0; i < drawing->target_count; i++)
        colors[i] = attachment(vulkan, drawing->targets[i]);
    VkRenderingAttachmentInfo depth = attachment(vulkan, drawing->depth),
                              stencil = attachment(vulkan, drawing->stencil);
    VkRenderingInfo rendering = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea.extent = {job->size[0], job->size[1]},
        .layerCount = job->size[2],
        .viewMask = view_mask,
        .colorAttachmentCount = (uint32_t)drawing->target_count,
        .pColorAttachments = colors,
        .pDepthAttachment = &depth,
        .pStencilAttachment = &stencil,
    };
    VkQueryPool queries = drawing->feedback_counts ? feedback_prepare(vulkan) : VK_NULL_HANDLE;
    vkCmdBeginRendering(vulkan->commands, &rendering);
    if (queries)
        feedback_begin(vulkan, queries);
    record_primitives(vulkan, job);
    if (queries)
        feedback_end(vulkan, queries);
    vkCmdEndRendering(vulkan->commands);
    if (queries)
        feedback_copy_counts(vulkan, queries);
}

// Each view gets a render pass of its own. With several in one, lavapipe puts primitives that it clips or culls into
// the wrong layer.
static void record_draw(Vulkan *vulkan, const void *context) {
    const Drawing *drawing = &vulkan->pipeline->drawing;
    for (uint32_t view = 0; view < drawing_views(drawing); view++) {
        record_pass(vulkan, context, drawing->view_count ? 1u << (drawing->first_view + view) : 0);
        vulkan_barrier(vulkan);
    }
}

uint32_t reference_simd_width(const Request *request) {
    return request->simd_width ? request->simd_width : 8;
}

const char *reference_draw(const Request *request, const Scene *scene, const SpirvModule *const *modules) {
    const SpirvModule *fragment = modules[STAGE_FRAGMENT];
    Job job = {
        scene, modules, {1, 1, 1}, smelt_options_get(request->options, SMELT_OPTION_TESS_DOMAIN_ORIGIN_LOWER_LEFT)};
    if (fragment && modules[STAGE_GEOMETRY] && smelt_options_get(request->options, SMELT_OPTION_RASTERIZED_STREAM))
        return "the Vulkan driver lacks the choice of a stream to draw";
    if (fragment)
        scene_size(scene, job.size);
    enum { CAPABILITY_MIN_LOD = 42 };
    VulkanSettings settings = {
        .simd_width = reference_simd_width(request),
        .timeout_seconds = request->timeout_seconds,
        .lod_per_quad = fragment && !spirv_has_capability(fragment, CAPABILITY_MIN_LOD, CAPABILITY_MIN_LOD),
    };
    return vulkan_run(scene->pipeline, settings, record_draw, &job);
}
