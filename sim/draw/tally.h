// Compares what two draws have put out, value by value: the pixels of the targets, or the outputs of the vertices.
#ifndef SIM_DRAW_TALLY_H
#define SIM_DRAW_TALLY_H

#include "draw/render.h"

// A repetition of the simulator's draw under slightly other conditions. Where a value moves by d, its tolerance widens
// by `margin` times d.
typedef struct {
    const uint8_t *state;
    double margin;
} Variation;

// States are those of pipeline_save.
typedef struct {
    const Scene *scene;
    const Chain *chain;
    const uint8_t *vulkan, *metal;
    const uint8_t *flags; // of the simulator's pixels or vertices
    const Variation *variations;
    size_t variation_count;
} Evidence;

typedef struct {
    size_t agreeing;  // drawn values that are numbers, and equal within the plain tolerance
    size_t excused;   // values that are no numbers, undefined, or too sensitive to compare
    size_t differing; // all others
    size_t swinging;  // of any kind: values that a slight variation changes altogether
    const char *report;
} Tally;

Tally tally_outputs(const Evidence *evidence);

// Where a buffer lies within a state.
size_t state_offset(const Pipeline *pipeline, const Buffer *buffer);

#endif
