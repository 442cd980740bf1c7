// The driver's order is none of those that were tried, so a value that has kept still may yet depend on it. A byte
// counts as dependent if
//
// - it has moved;
// - its thread has met an order, and the store that wrote it has written a byte that moved; or
// - a byte of its field has moved and was not always written by the same store. There the order decides where values
//   go, and one may land anywhere.
#include "diff/order.h"

#include "base/keep.h"
#include "diff/judge.h"

#include <string.h>

typedef struct {
    const Pipeline *pipeline;
    const Outcome *outcomes, *end;
    bool *is_restless; // by Origin: it has written a byte that moved
    uint8_t *disturbed;
} Study;

static bool has_moved(const Study *study, size_t at) {
    for (const Outcome *outcome = study->outcomes; outcome != study->end; outcome++)
        if (outcome->state[at] != study->outcomes->state[at])
            return true;
    return false;
}

static bool has_one_origin(const Study *study, size_t at) {
    for (const Outcome *outcome = study->outcomes; outcome != study->end; outcome++)
        if (outcome->origins[at] != study->outcomes->origins[at])
            return false;
    return true;
}

static bool has_restless_origin(const Study *study, size_t at) {
    for (const Outcome *outcome = study->outcomes; outcome != study->end; outcome++)
        if (outcome->taints[at] & (TAINT_ORDER | TAINT_RACE) && study->is_restless[outcome->origins[at]])
            return true;
    return false;
}

// A texture, or a buffer that does not say what it holds, is one field.
static uint16_t field_at(const Buffer *buffer, size_t at) {
    return buffer->scalars ? buffer->scalars[at % buffer->size].field : 0;
}

static void disturb_buffer(const Study *study, const Buffer *buffer) {
    size_t start = state_offset(study->pipeline, buffer), size = buffer->size * buffer->array_size;
    bool is_scattered[UINT16_MAX + 1] = {0}; // by field
    for (size_t i = 0; i < size; i++)
        is_scattered[field_at(buffer, i)] |= has_moved(study, start + i) && !has_one_origin(study, start + i);
    for (size_t i = 0; i < size; i++)
        if (is_scattered[field_at(buffer, i)] || has_moved(study, start + i) || has_restless_origin(study, start + i))
            study->disturbed[start + i] ^= UINT8_MAX;
}

const uint8_t *order_disturb(const Pipeline *pipeline, const Outcome *outcomes, size_t count) {
    size_t size = pipeline_state_size(pipeline);
    Study study = {pipeline, outcomes, outcomes + count, KEEP(bool, origin_end()),
                   memcpy(KEEP(uint8_t, size), outcomes->state, size)};
    for (size_t at = 0; at < size; at++) {
        if (!has_moved(&study, at))
            continue;
        for (const Outcome *outcome = study.outcomes; outcome != study.end; outcome++)
            study.is_restless[outcome->origins[at]] = true;
    }
    for (size_t i = 0; i < pipeline->buffer_count; i++)
        disturb_buffer(&study, pipeline->buffers[i]);
    return study.disturbed;
}
