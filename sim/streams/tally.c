#include "streams/tally.h"

#include "base/keep.h"
#include "streams/requests.h"

#include <string.h>

typedef struct {
    Judge *judge;
    const Pipeline *pipeline;
    Leaves outputs;
    uint8_t taint; // of all values: nobody knows where an undefined vertex went
} Counter;

static const Scalar word_scalar = {SCALAR_UINT, sizeof(Word)};

static FeedbackCounts counts_in(const Counter *counter, const uint8_t *state) {
    FeedbackCounts counts;
    memcpy(&counts, state + state_offset(counter->pipeline, counter->pipeline->drawing.feedback_counts), sizeof counts);
    return counts;
}

static void count_counts(const Counter *counter) {
    static const char *const names[][2] = {{"the offset of the next vertex", "feedback buffer"},
                                           {"the primitives generated", "stream"},
                                           {"the primitives written", "stream"}};
    const Evidence *evidence = counter->judge->evidence;
    size_t start = state_offset(counter->pipeline, counter->pipeline->drawing.feedback_counts);
    for (size_t i = 0; i < sizeof(FeedbackCounts) / sizeof(Word); i++) {
        Value value = {.offset = start + i * sizeof(Word), .scalar = word_scalar, .taint = counter->taint};
        value.says_nothing = value_in(evidence->initial, &value) == value_in(evidence->vulkan, &value);
        if (judge_value(counter->judge, &value))
            judge_show(counter->judge, &value, names[i / MAX_STREAMS][0],
                       keep_format("%s %zu", names[i / MAX_STREAMS][1], i % MAX_STREAMS));
    }
}

// The output that is captured `at` bytes after the buffer's first vertex, or null.
static const Leaf *captured_at(const Counter *counter, uint32_t buffer, size_t at) {
    for_each_leaf (leaf, counter->outputs)
        if (leaf->feedback.offset != ABSENT && leaf->feedback.buffer == buffer && leaf->feedback.stride &&
            at % leaf->feedback.stride - leaf->feedback.offset < (size_t)leaf->length * leaf->scalar.size)
            return leaf;
    return NULL;
}

// All bytes that Vulkan has not written, between the outputs and after the last vertex, must stay as they were.
static void count_buffer(const Counter *counter, uint32_t number) {
    const Evidence *evidence = counter->judge->evidence;
    const Buffer *buffer = counter->pipeline->drawing.feedback[number];
    size_t first = counts_in(counter, evidence->initial).offsets[number],
           end = counts_in(counter, evidence->vulkan).offsets[number];
    size_t start = state_offset(counter->pipeline, buffer);
    for (size_t at = 0; at + sizeof(Word) <= buffer->size; at += sizeof(Word)) {
        const Leaf *leaf = at >= first && at < end ? captured_at(counter, number, at - first) : NULL;
        Value value = {.offset = start + at,
                       .scalar = leaf ? (Scalar){leaf->scalar.kind, sizeof(Word)} : (Scalar){SCALAR_HEX, sizeof(Word)},
                       .says_nothing = !leaf,
                       .taint = counter->taint};
        // A 64-bit value is compared whole, at its first word.
        bool is_wide = leaf && leaf->wide.size;
        if (is_wide && (at - first) % leaf->feedback.stride != leaf->feedback.offset)
            continue;
        value.scalar = is_wide ? leaf->wide : value.scalar;
        if (judge_value(counter->judge, &value))
            judge_show(counter->judge, &value, buffer->name,
                       leaf ? keep_format("byte %zu (%s of vertex %zu)", at, leaf->name[0] ? leaf->name : "an output",
                                          (at - first) / leaf->feedback.stride)
                            : keep_format("byte %zu", at));
    }
}

void streams_tally(Judge *judge, const Chain *chain, const Render *drawn) {
    Counter counter = {judge, drawn->scene->pipeline, captured_outputs(chain),
                       drawn->undefined_vertices ? drawn->machine.taints : 0};
    count_counts(&counter);
    for (uint32_t i = 0; i < MAX_STREAMS; i++)
        if (counter.pipeline->drawing.feedback[i])
            count_buffer(&counter, i);
}
