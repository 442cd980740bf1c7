// lavapipe crashes on the sparse forms of image instructions, unless the image is sparse. Made-up textures never are.
#ifndef SIM_DIFF_DENSE_H
#define SIM_DIFF_DENSE_H

#include "spirv/module.h"

// The module with the plain forms in their place, and every texel resident.
const SpirvModule *module_with_dense_images(const SpirvModule *module, const PipelineShader *shader);

#endif
