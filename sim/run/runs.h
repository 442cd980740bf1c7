// The runs that `smelt-sim run` makes of one dispatch or draw.
#ifndef SIM_RUN_RUNS_H
#define SIM_RUN_RUNS_H

#include "host/shader.h"

// Dispatches or draws on the machine, and updates the pipeline's buffers. Returns false after a fault.
typedef bool Execute(const void *context, Machine *machine);

// Runs the checked code, and then the optimised code if the pipeline's results hold. Reports faults, and returns false
// after one. The pipeline is left with the outcome of the first run that fails, or else of the checked one.
bool runs_perform(const Request *request, const Pipeline *pipeline, uint64_t max_iterations, Execute *execute,
                  const void *context);

#endif
