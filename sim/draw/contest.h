// One comparison of a draw in the simulator with the same draw on Vulkan.
#ifndef SIM_DRAW_CONTEST_H
#define SIM_DRAW_CONTEST_H

#include "diff/trial.h"
#include "draw/render.h"

typedef struct {
    const Request *request;
    const Chain *chain;
    const Stages *stages;
    const Scene *scene;
    const uint8_t *initial, *vulkan, *metal; // states of the pipeline; null until they are known
} Contest;

// Fills in the states. The scene keeps its inputs.
TrialResult contest_run(Contest *contest);

#endif
