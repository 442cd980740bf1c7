// The halves of `run` and `diff` that draw.
#ifndef SIM_DRAW_DRAW_H
#define SIM_DRAW_DRAW_H

#include "diff/trial.h"

// Draws the pipeline with the shaders that follow it among the request's paths. Returns false after a fault.
bool draw_run(const Request *request, Pipeline *pipeline);

// Compares one shader of a draw, or several that are neighbours.
TrialResult draw_diff(const Request *request);

#endif
