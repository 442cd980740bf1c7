// Compares what the two sides have put out, value by value. States are those of pipeline_save.
#ifndef SIM_DIFF_JUDGE_H
#define SIM_DIFF_JUDGE_H

#include "base/text.h"
#include "pipeline/pipeline.h"

// A repetition of the simulator's run under slightly other conditions. Where a value moves by d, its tolerance widens
// by `margin` times d.
typedef struct {
    const uint8_t *state;
    double margin;
} Variation;

typedef struct {
    const Pipeline *pipeline;
    const uint8_t *initial, *vulkan, *metal;
    const uint8_t *checked;  // the same as `metal`, unless that is from optimised code. Variations are held against it.
    const uint8_t *taints;   // the Taint of each byte that the simulator has stored
    bool doubles_are_floats; // the options ask for that
    bool is_relaxed;         // the MSL computes in half what Vulkan may compute in float
    // The rest is gathered only after a difference.
    const Variation *variations;
    size_t variation_count;
    const uint8_t *reordered;     // `checked`, with other bits where the order matters; null if threads race
    const uint8_t *with_garbage;  // Vulkan's state with garbage in unset variables
    bool arithmetic_is_defined;   // the SPIR-V meets no NaN or infinity, so the MSL has no excuse for one
    bool coordinates_are_numbers; // likewise, it takes no sample at a NaN
} Evidence;

typedef struct {
    size_t agreeing;  // numbers that are equal within the plain tolerance
    size_t differing; // what neither agrees nor is excused
    // Excused values.
    size_t undefined; // no numbers; or they follow from one that is none, or from an unset variable
    size_t racing;    // they depend on the order of the threads
    size_t sensitive; // they move with the last bits of the inputs

    size_t doubted;  // of the undefined ones: numbers on Vulkan, which only an exception in the simulator excuses
    size_t astray;   // likewise, but a sample at a NaN excuses them
    size_t swinging; // of any kind: values that a slight variation changes altogether
} Tally;

typedef struct {
    const Evidence *evidence;
    Tally tally;
    Text report; // the first few differences, a line each
} Judge;

// A scalar, or one channel of a texel.
typedef struct {
    size_t offset;             // in a state
    Scalar scalar;             // unless there is a format
    const TexelFormat *format; // or null
    uint32_t channel;
    bool is_half;      // it was computed in 16 bits, however it is stored
    bool says_nothing; // it must not differ, but its agreement is not counted
    uint8_t taint;
} Value;

double value_in(const uint8_t *state, const Value *value);

// Returns whether the value differs and should be shown with judge_show.
bool judge_value(Judge *judge, const Value *value);
void judge_show(Judge *judge, const Value *value, const char *name, const char *place);

// Judges the values of a buffer or texture that either side has changed.
void judge_buffer(Judge *judge, const Buffer *buffer);

uint8_t *save_state(const Pipeline *pipeline);
// Where a buffer lies within a state.
size_t state_offset(const Pipeline *pipeline, const Buffer *buffer);

#endif
