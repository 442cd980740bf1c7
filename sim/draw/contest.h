// A draw as the workload of `diff`.
#ifndef SIM_DRAW_CONTEST_H
#define SIM_DRAW_CONTEST_H

#include "diff/trial.h"
#include "draw/render.h"

// Compares the stages on the given scene, or on made-up ones if that is null.
// If `indexed` is not null, the stages have no indices, and it has the same ones for draws that do.
TrialResult contest_run(const Request *request, const Stages *stages, const Stages *indexed, const Scene *given);

#endif
