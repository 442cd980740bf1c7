// The memory that lanes share. Every access to it is checked against the bounds of its allocation.
#ifndef SIM_RUNTIME_MEMORY_H
#define SIM_RUNTIME_MEMORY_H

#include "runtime/hooks.h"
#include "runtime/races.h"

// Zeroed device memory. `name` appears in faults, as in "buffer 'Out'".
void *memory_allocate(const char *name, size_t size);

// Memory for a slot to which the host binds nothing: any access is a fault that names the slot.
void *memory_unbound(const char *slot);

// Looks for races in an allocation, which is a copy of `buffer` or else threadgroup memory.
void memory_watch(const void *bytes, const Buffer *buffer);
// What is remembered about an allocation; null if it is not watched.
const History *memory_history(const void *bytes);

// Ends all allocations.
void memory_release(void);

// For hooks that access memory on behalf of the shader. A store has at most 16 bytes.
void memory_before_load(const void *address, size_t size);
void memory_before_store(void *address, size_t size);
void memory_begin_atomic(Frame caller);
void memory_end_atomic(void);

// For the scheduler.
void memory_clear_threadgroup(void);
void memory_settle(void);

#endif
