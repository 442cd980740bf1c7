// `smelt-sim run` and `diff`, for the shaders of a ray-tracing pipeline.
#ifndef SIM_RAYS_COMMANDS_H
#define SIM_RAYS_COMMANDS_H

#include "diff/trial.h"

// Returns false after a fault.
bool rays_run(const Request *request, Pipeline *pipeline);

TrialResult rays_diff(const Request *request);

#endif
