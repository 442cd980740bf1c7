// A compute shader as the workload of `diff`.
#ifndef SIM_DIFF_KERNEL_H
#define SIM_DIFF_KERNEL_H

#include "diff/trial.h"

TrialResult kernel_diff(const Request *request, const SpirvModule *spirv, const PipelineShader *wanted);

#endif
