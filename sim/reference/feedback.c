// The offsets among the counts are Vulkan's counter buffers, and a query for each stream gives the rest.
#include "reference/feedback.h"

typedef struct {
    VkBuffer buffers[MAX_STREAMS];
    VkDeviceSize offsets[MAX_STREAMS];
} Counters;

static Counters counters_of(Vulkan *vulkan) {
    const Drawing *drawing = &vulkan->pipeline->drawing;
    Counters counters = {0};
    for (size_t i = 0; i < MAX_STREAMS; i++) {
        counters.buffers[i] =
            drawing->feedback[i] ? vulkan_buffer(vulkan, drawing->feedback_counts, 0) : VK_NULL_HANDLE;
        counters.offsets[i] = offsetof(FeedbackCounts, offsets) + i * sizeof(uint32_t);
    }
    return counters;
}

VkQueryPool feedback_prepare(Vulkan *vulkan) {
    if (!vulkan_has_extension(vulkan, "VK_EXT_transform_feedback"))
        vulkan_give_up("the Vulkan driver lacks transform feedback");
    VkQueryPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                  .queryType = VK_QUERY_TYPE_TRANSFORM_FEEDBACK_STREAM_EXT,
                                  .queryCount = MAX_STREAMS};
    VkQueryPool queries;
    VULKAN_TRY(vkCreateQueryPool, vulkan->device, &info, NULL, &queries);
    vkCmdResetQueryPool(vulkan->commands, queries, 0, MAX_STREAMS);
    return queries;
}

void feedback_begin(Vulkan *vulkan, VkQueryPool queries) {
    const Drawing *drawing = &vulkan->pipeline->drawing;
    for (uint32_t i = 0; i < MAX_STREAMS; i++) {
        VULKAN_FUNCTION(vulkan, vkCmdBeginQueryIndexedEXT)(vulkan->commands, queries, i, 0, i);
        if (!drawing->feedback[i])
            continue;
        VkBuffer buffer = vulkan_buffer(vulkan, drawing->feedback[i], 0);
        VkDeviceSize start = 0, size = drawing->feedback[i]->size;
        VULKAN_FUNCTION(vulkan, vkCmdBindTransformFeedbackBuffersEXT)(vulkan->commands, i, 1, &buffer, &start, &size);
    }
    Counters counters = counters_of(vulkan);
    VULKAN_FUNCTION(vulkan, vkCmdBeginTransformFeedbackEXT)(vulkan->commands, 0, MAX_STREAMS, counters.buffers,
                                                            counters.offsets);
}

void feedback_end(Vulkan *vulkan, VkQueryPool queries) {
    Counters counters = counters_of(vulkan);
    VULKAN_FUNCTION(vulkan, vkCmdEndTransformFeedbackEXT)(vulkan->commands, 0, MAX_STREAMS, counters.buffers,
                                                          counters.offsets);
    for (uint32_t i = 0; i < MAX_STREAMS; i++)
        VULKAN_FUNCTION(vulkan, vkCmdEndQueryIndexedEXT)(vulkan->commands, queries, i, i);
}

// Each query gives the primitives that were written, and then all.
void feedback_copy_counts(Vulkan *vulkan, VkQueryPool queries) {
    enum { WORD = sizeof(uint32_t), PAIR = 2 * WORD };
    VkBuffer pairs = vulkan_scratch(vulkan, NULL, (size_t)MAX_STREAMS * PAIR);
    vkCmdCopyQueryPoolResults(vulkan->commands, queries, 0, MAX_STREAMS, pairs, 0, PAIR, VK_QUERY_RESULT_WAIT_BIT);
    vulkan_barrier(vulkan);
    for (size_t i = 0; i < MAX_STREAMS; i++) {
        const VkBufferCopy copies[] = {{i * PAIR, offsetof(FeedbackCounts, written) + i * WORD, WORD},
                                       {i * PAIR + WORD, offsetof(FeedbackCounts, generated) + i * WORD, WORD}};
        vkCmdCopyBuffer(vulkan->commands, pairs, vulkan_buffer(vulkan, vulkan->pipeline->drawing.feedback_counts, 0), 2,
                        copies);
    }
}
