// What a run leaves behind: checking it against the pipeline's Results, and printing it.
#ifndef SIM_PIPELINE_RESULTS_H
#define SIM_PIPELINE_RESULTS_H

#include "pipeline/pipeline.h"

// Reports the first differing elements of each result that fails. Returns whether all hold.
bool results_check(const Pipeline *pipeline);

// The same, in silence.
bool results_hold(const Pipeline *pipeline);

// Prints a buffer to standard output as an item of a pipeline's Buffers.
void results_print_buffer(const Buffer *buffer);

#endif
