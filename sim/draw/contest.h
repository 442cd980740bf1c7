// A draw as the workload of `diff`.
#ifndef SIM_DRAW_CONTEST_H
#define SIM_DRAW_CONTEST_H

#include "diff/trial.h"
#include "draw/render.h"

// Compares the stages on the given scene, or on made-up ones if that is null.
TrialResult contest_run(const Request *request, const Chain *chain, const Stages *stages, const Scene *given);

#endif
