#ifndef SMELT_CLI_PIPELINE_H
#define SMELT_CLI_PIPELINE_H

#include "job.h"

// If the jobs are consecutive stages of one pipeline, in any order, gives them options under which their interfaces
// match, or fails them all. It may load their modules.
void link_if_pipeline(Job *jobs, size_t count);

// Likewise for the loaded jobs of a library, which may also hold kernels, and several pipelines. The stages of each of
// those have paths that differ only after the first dot of the file's name, as sky.vert and sky.frag do.
void link_pipelines_of_library(Job *jobs, size_t count);

#endif
