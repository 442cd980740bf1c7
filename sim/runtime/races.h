// Finds races: two threads touch the same byte, one of them changes it, and nothing orders them. It also follows which
// bytes come from values that neither API defines.
#ifndef SIM_RUNTIME_RACES_H
#define SIM_RUNTIME_RACES_H

#include "runtime/lanes.h"

// Why a value cannot be relied on. A thread that meets such a value passes its taint on to all that it stores.
typedef enum {
    TAINT_FLOAT = 1,      // an infinity or NaN has arisen, or a float did not fit an integer
    TAINT_DERIVATIVE = 2, // a texture was sampled with derivatives, but not by the whole quad
    TAINT_RACE = 4,
    TAINT_ORDER = 8,       // it has taken its turn at an atomic, or its ray had several hits to choose from
    TAINT_COORDINATE = 16, // a texture was sampled at a NaN with the bits of an unset float
} Taint;

// The store that wrote a byte: its site, and which 32-bit word of the stored value the byte is in. 0 if there was none.
typedef uint32_t Origin;
// All are less than this.
Origin origin_end(void);

typedef struct Shadow Shadow;

// What is remembered about an allocation that threads can write.
typedef struct {
    const char *name;
    const Buffer *buffer; // null for threadgroup memory
    Shadow *shadow;       // for each byte
} History;

History history_create(const char *name, const Buffer *buffer, size_t size);
void history_destroy(History *history);
uint8_t history_taint(const History *history, size_t offset);
Origin history_origin(const History *history, size_t offset);

// The running thread's accesses. A store comes with the bytes before and after it.
void history_load(const History *history, size_t offset, size_t size);
void history_store(const History *history, size_t offset, size_t size, const uint8_t *before, const uint8_t *after);

// What orders threads: the start of a threadgroup, its barriers, and an exchange among some of its lanes.
void races_begin_group(size_t lane_count);
void races_pass_barrier(void);
void races_pass_exchange(size_t first_lane, uint64_t mask);

#endif
