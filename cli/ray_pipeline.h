// Ray-tracing shaders among the inputs, which are linked into one kernel.
#ifndef SMELT_CLI_RAY_PIPELINE_H
#define SMELT_CLI_RAY_PIPELINE_H

#include "job.h"

// Whether the job is loaded, and what it is to translate are ray-tracing shaders.
bool has_ray_shaders(const Job *job);

// Links the jobs that have ray-tracing shaders. Of each pipeline's jobs, one gets the linked module, and the others are
// left with no function.
void link_ray_pipelines(Job *jobs, size_t count);

#endif
