// Transform feedback that the command line states apart from the shader, as Direct3D does.
#ifndef SIM_STREAMS_REQUESTS_H
#define SIM_STREAMS_REQUESTS_H

#include "draw/chain.h"
#include "draw/interface.h"

bool requests_feedback(const Request *request);

// For Vulkan: the module with the requested feedback in place of its own, or as it is if there is none.
const SpirvModule *module_with_requested_feedback(const Request *request, const SpirvModule *module,
                                                  const PipelineShader *shader);

// The outputs of the chain's last stage before the rasteriser, as Vulkan captures them.
Leaves captured_outputs(const Chain *chain);

#endif
