// Transform feedback on Vulkan, into the buffers and the counts of the pipeline's drawing.
#ifndef SIM_REFERENCE_FEEDBACK_H
#define SIM_REFERENCE_FEEDBACK_H

#include "vulkan/host.h"

// The first comes before the render pass, the last after it, and the others around its draw.
VkQueryPool feedback_prepare(Vulkan *vulkan);
void feedback_begin(Vulkan *vulkan, VkQueryPool queries);
void feedback_end(Vulkan *vulkan, VkQueryPool queries);
void feedback_copy_counts(Vulkan *vulkan, VkQueryPool queries);

#endif
