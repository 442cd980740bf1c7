// Allocations lie far apart in one reserved range, so an address tells which one an access means. Shaders are
// compiled with -fsanitize=thread, only to have clang call a function here before each load and store.
#include "runtime/memory.h"

#include "base/keep.h"
#include "runtime/hooks.h"
#include "runtime/races.h"

#include <string.h>
#include <sys/mman.h>

// The spacing is no power of two, so that a wild index is unlikely to hit another allocation.
static const size_t spacing = ((size_t)1 << 29) + 0x35000, lead = (size_t)1 << 27, largest = (size_t)1 << 28;
enum { MAX_ALLOCATIONS = 8192, NEARBY = 1 << 24 };
// Floats made of this are NaN, as in unset variables.
enum { UNSET_BYTE = 0xff };

typedef struct {
    const char *name;
    size_t size;
    bool unbound;
    History history; // if it is watched
} Allocation;

typedef struct {
    uint32_t id;
    uint8_t *bytes;
    size_t size;
} ThreadgroupVariable;

static uint8_t *range;
static Allocation allocations[MAX_ALLOCATIONS];
static size_t allocation_count;
static ThreadgroupVariable *variables;
static size_t variable_count;

// A hook comes before its store, so the next hook finishes the job: it sees what changed, or undoes a helper's store.
static struct {
    uint8_t *address;
    size_t size;
    uint8_t before[16];
    Site site;
} pending;

static void reserve(void) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (range ? MAP_FIXED : 0);
    range = mmap(range, MAX_ALLOCATIONS * spacing, PROT_NONE, flags, -1, 0);
    if (range == MAP_FAILED)
        stop(EXIT_USAGE, "cannot reserve address space for the shader's memory; is `ulimit -v` set?");
}

void *memory_allocate(const char *name, size_t size) {
    if (!range)
        reserve();
    uint8_t *bytes = range + allocation_count * spacing + lead;
    if (allocation_count == MAX_ALLOCATIONS || size > largest || mprotect(bytes, size, PROT_READ | PROT_WRITE) != 0)
        stop(EXIT_USAGE, "no room for %s (%zu bytes)", name, size);
    allocations[allocation_count++] = (Allocation){.name = name, .size = size};
    return bytes;
}

void *memory_unbound(const char *slot) {
    void *bytes = memory_allocate(slot, 0);
    allocations[allocation_count - 1].unbound = true;
    return bytes;
}

static Allocation *allocation_at(const void *address, size_t *offset) {
    size_t distance = (uintptr_t)address - (uintptr_t)range;
    *offset = distance % spacing - lead;
    return &allocations[distance / spacing];
}

void memory_watch(const void *bytes, const Buffer *buffer) {
    size_t offset;
    Allocation *allocation = allocation_at(bytes, &offset);
    allocation->history = history_create(allocation->name, buffer, allocation->size);
}

const History *memory_history(const void *bytes) {
    const History *history = &allocation_at(bytes, &(size_t){0})->history;
    return history->shadow ? history : NULL;
}

void memory_release(void) {
    if (allocation_count)
        reserve();
    for (size_t i = 0; i < allocation_count; i++)
        history_destroy(&allocations[i].history);
    memset(allocations, 0, allocation_count * sizeof *allocations);
    allocation_count = variable_count = pending.size = 0;
}

void memory_clear_threadgroup(void) {
    for (size_t i = 0; i < variable_count; i++)
        memset(variables[i].bytes, UNSET_BYTE, variables[i].size);
}

HOOK(void *, hook_threadgroup, "smelt_sim_threadgroup", uint32_t id, size_t size) {
    for (size_t i = 0; i < variable_count; i++)
        if (variables[i].id == id)
            return variables[i].bytes;
    uint8_t *bytes = memset(memory_allocate("a threadgroup variable", size), UNSET_BYTE, size);
    memory_watch(bytes, NULL);
    *KEEP_PUSH(variables, variable_count) = (ThreadgroupVariable){id, bytes, size};
    return bytes;
}

static inline bool is_shared(const void *address) {
    return range && (uintptr_t)address - (uintptr_t)range < MAX_ALLOCATIONS * spacing;
}

static void note_store(const void *address, size_t size, const void *before, const void *after) {
    size_t offset;
    const History *history = &allocation_at(address, &offset)->history;
    if (history->shadow)
        history_store(history, offset, size, before, after);
}

void memory_settle(void) {
    size_t size = pending.size;
    if (size == 0)
        return;
    pending.size = 0;
    Site present = running_thread->site;
    running_thread->site = pending.site;
    if (running_lane->helper)
        memcpy(pending.address, pending.before, size);
    else
        note_store(pending.address, size, pending.before, pending.address);
    running_thread->site = present;
}

static void check_bounds(const void *address, size_t size, const char *verb) {
    memory_settle();
    size_t offset;
    const Allocation *allocation = allocation_at(address, &offset);
    if (offset <= allocation->size && size <= allocation->size - offset)
        return;
    if (allocation->unbound)
        lane_fault(FAULT_UNBOUND, "nothing is bound to %s", allocation->name);
    if (!allocation->name || offset + NEARBY > allocation->size + (size_t)2 * NEARBY)
        lane_fault(FAULT_BOUNDS, "%s of %zu bytes far outside any buffer", verb, size);
    lane_fault(FAULT_BOUNDS, "%s of %zu bytes at offset %td is outside %s, which has %zu bytes", verb, size,
               (ptrdiff_t)offset, allocation->name, allocation->size);
}

void memory_before_load(const void *address, size_t size) {
    check_bounds(address, size, "a load");
    size_t offset;
    const History *history = &allocation_at(address, &offset)->history;
    if (history->shadow && !running_lane->helper)
        history_load(history, offset, size);
}

void memory_before_store(void *address, size_t size) {
    check_bounds(address, size, "a store");
    running_machine->dropped_stores |= running_lane->helper;
    pending.address = address;
    pending.size = size;
    pending.site = running_thread->site;
    memcpy(pending.before, address, size);
}

#define ACCESS_HOOKS(prefix, size)                                                               \
    HOOK(void, hook_##prefix##read##size, "__tsan_" #prefix "read" #size, const void *address) { \
        if (is_shared(address))                                                                  \
            memory_before_load(address, size);                                                   \
    }                                                                                            \
    HOOK(void, hook_##prefix##write##size, "__tsan_" #prefix "write" #size, void *address) {     \
        if (is_shared(address))                                                                  \
            memory_before_store(address, size);                                                  \
    }

ACCESS_HOOKS(, 1)
ACCESS_HOOKS(, 2)
ACCESS_HOOKS(, 4)
ACCESS_HOOKS(, 8)
ACCESS_HOOKS(, 16)
ACCESS_HOOKS(unaligned_, 2)
ACCESS_HOOKS(unaligned_, 4)
ACCESS_HOOKS(unaligned_, 8)
ACCESS_HOOKS(unaligned_, 16)

// Returns whether a store of many bytes should take effect.
static bool allows_store(const void *target, size_t size) {
    check_bounds(target, size, "a store");
    running_machine->dropped_stores |= running_lane->helper;
    return !running_lane->helper;
}

HOOK(void *, hook_memcpy, "__tsan_memcpy", void *target, const void *source, size_t size) {
    if (is_shared(source))
        memory_before_load(source, size);
    if (is_shared(target)) {
        if (!allows_store(target, size))
            return target;
        note_store(target, size, target, source);
    }
    return memmove(target, source, size);
}

HOOK(void *, hook_memset, "__tsan_memset", uint8_t *target, int byte, size_t size) {
    if (is_shared(target)) {
        if (!allows_store(target, size))
            return target;
        for (size_t i = 0; i < size; i++)
            note_store(target + i, 1, target + i, &(uint8_t){(uint8_t)byte});
    }
    return memset(target, byte, size);
}

void memory_begin_atomic(Frame caller) {
    lane_keep_step(caller);
    running_thread->in_atomic = true;
    running_thread->taint |= TAINT_ORDER;
}

void memory_end_atomic(void) {
    memory_settle();
    running_thread->in_atomic = false;
}

HOOK(void, hook_begin_atomic, "smelt_sim_begin_atomic", void) {
    memory_begin_atomic(CALLER);
}

HOOK(void, hook_end_atomic, "smelt_sim_end_atomic", void) {
    memory_end_atomic();
}

HOOK(void, hook_init, "__tsan_init", void) {
}
