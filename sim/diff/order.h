// Finds the values that can depend on an order which no API promises: of atomics, or of the candidates of a ray.
#ifndef SIM_DIFF_ORDER_H
#define SIM_DIFF_ORDER_H

#include "pipeline/pipeline.h"
#include "runtime/races.h"

// What a simulation has left in each byte of a state.
typedef struct {
    const uint8_t *state, *taints;
    const Origin *origins;
} Outcome;

// The outcomes are of the same inputs under different schedules. Returns the first one's state, with other bits in
// each byte that can depend on the order.
const uint8_t *order_disturb(const Pipeline *pipeline, const Outcome *outcomes, size_t count);

#endif
