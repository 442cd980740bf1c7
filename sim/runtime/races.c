// Each byte remembers its last store and up to two loads, with their threads and times. A clock advances whenever
// threads synchronise, so an access is ordered before the running thread if such an event lies in between:
//
// - a barrier of their threadgroup;
// - an exchange within their SIMD-group, in which both took part;
// - an atomic store by the earlier thread, and then an atomic load by the running one that saw another thread's store.
//   The two need not be on the same object, which lets a few races pass and never reports a lock that works.
#include "runtime/races.h"

#include "base/keep.h"
#include "runtime/hooks.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    uint32_t thread; // numbered from 1 across all threadgroups; 0 if there was no access
    uint32_t time;
    Site site : 30;
    bool atomic : 1;
    bool silent : 1; // a store of the value that was there
} Access;

struct Shadow {
    Access store, loads[2];
    uint8_t taint;
    uint8_t word; // of the stored value
};

// Words further on in a stored value share the origins of these.
enum { ORIGINS_PER_SITE = 64 };

static struct {
    uint32_t first_thread, lane_count;
    uint32_t barrier;              // the time of the last one
    uint32_t released;             // some lane has published, by an atomic store, all that came before this barrier
    uint32_t exchanged[MAX_LANES]; // the time of each lane's last exchange
    uint32_t acquired[MAX_LANES];  // and of its last atomic load that saw another thread's store
} group;

static uint32_t now;
static uint32_t *released; // by thread: the time of its last atomic store
static size_t released_count;

History history_create(const char *name, const Buffer *buffer, size_t size) {
    Shadow *shadow = calloc(size + 1, sizeof *shadow);
    if (!shadow)
        stop(EXIT_USAGE, "out of memory for finding races in %s", name);
    return (History){name, buffer, shadow};
}

void history_destroy(History *history) {
    free(history->shadow);
    history->shadow = NULL;
}

uint8_t history_taint(const History *history, size_t offset) {
    return history->shadow[offset].taint;
}

Origin origin_end(void) {
    return site_end() * ORIGINS_PER_SITE;
}

Origin history_origin(const History *history, size_t offset) {
    const Shadow *shadow = &history->shadow[offset];
    return (Origin)shadow->store.site * ORIGINS_PER_SITE + shadow->word;
}

void races_begin_group(size_t lane_count) {
    if (running_machine->threads == 0)
        now = group.lane_count = 0;
    for (uint32_t thread = group.first_thread; thread < group.first_thread + group.lane_count; thread++)
        if (released[thread] < group.released)
            released[thread] = group.released;

    group.first_thread = running_machine->threads + 1;
    group.lane_count = (uint32_t)lane_count;
    group.barrier = group.released = 0;
    while (released_count < group.first_thread + lane_count)
        (void)KEEP_PUSH(released, released_count);
    for (size_t lane = 0; lane < lane_count; lane++)
        released[group.first_thread + lane] = group.exchanged[lane] = group.acquired[lane] = 0;
}

void races_pass_barrier(void) {
    group.barrier = ++now;
    uint32_t acquired = 0;
    for (size_t lane = 0; lane < group.lane_count; lane++)
        acquired = group.acquired[lane] > acquired ? group.acquired[lane] : acquired;
    for (size_t lane = 0; lane < group.lane_count; lane++)
        group.acquired[lane] = acquired;
}

void races_pass_exchange(size_t first_lane, uint64_t mask) {
    now++;
    for (size_t lane = first_lane; mask; lane++, mask >>= 1)
        if (mask & 1)
            group.exchanged[lane] = now;
}

static Access present_access(void) {
    return (Access){group.first_thread + running_thread->lane, now, running_thread->site & 0x3fffffff,
                    running_thread->in_atomic, false};
}

static bool is_ordered(Access earlier) {
    uint32_t self = running_thread->lane;
    uint32_t lane = earlier.thread - group.first_thread;
    if (earlier.thread <= running_machine->threads_of_earlier_passes || lane == self)
        return true;
    if (earlier.time < released[earlier.thread] && earlier.time < group.acquired[self])
        return true;
    if (earlier.thread < group.first_thread)
        return false;
    uint32_t width = running_machine->simd_width;
    return earlier.time < group.barrier || (lane / width == self / width && earlier.time < group.exchanged[lane] &&
                                            earlier.time < group.exchanged[self]);
}

static bool conflicts(Access earlier) {
    return !(earlier.atomic && running_thread->in_atomic) && !is_ordered(earlier);
}

static void report(const History *history, size_t offset, bool stores, Access earlier, bool earlier_stores) {
    Machine *machine = running_machine;
    bool is_glimpse = stores != earlier_stores && (stores ? running_thread->in_atomic : earlier.atomic);
    for (size_t i = 0; i < machine->race_count; i++)
        if (machine->races[i].buffer == history->buffer && machine->races[i].is_glimpse == is_glimpse)
            return;
    // Fragments may be ordered by raster order groups, of which nothing is known here.
    if (machine->race_count == MAX_RACES || machine->has_quads)
        return;
    Fault *race = &machine->races[machine->race_count++];
    *race = (Fault){.kind = FAULT_RACE,
                    .site = running_thread->site,
                    .lane = running_thread->lane,
                    .other_site = earlier.site,
                    .buffer = history->buffer,
                    .is_glimpse = is_glimpse};
    const char *other = earlier.thread < group.first_thread
                            ? "a thread of another threadgroup"
                            : keep_format("thread %u, with no barrier in between", earlier.thread - group.first_thread);
    snprintf(race->message, sizeof race->message, "a race: thread %u %s byte %zu of %s, which is also %s by %s",
             running_thread->lane, stores ? "writes" : "reads", offset, history->name,
             earlier_stores ? "written" : "read", other);
}

// Each threadgroup gets new threadgroup memory.
static Shadow *shadow_at(const History *history, size_t offset) {
    Shadow *shadow = &history->shadow[offset];
    if (!history->buffer && shadow->store.thread < group.first_thread && shadow->loads[0].thread < group.first_thread)
        *shadow = (Shadow){0};
    return shadow;
}

void history_load(const History *history, size_t offset, size_t size) {
    Access access = present_access();
    for (size_t at = offset; at < offset + size; at++) {
        Shadow *shadow = shadow_at(history, at);
        if (!shadow->store.silent && conflicts(shadow->store)) {
            report(history, at, false, shadow->store, true);
            running_thread->taint |= TAINT_RACE;
        }
        if (access.atomic && shadow->store.atomic && shadow->store.thread != access.thread)
            group.acquired[running_thread->lane] = ++now;
        running_thread->taint |= shadow->taint;
        // The second place keeps a load by another thread, for a store by the thread in the first.
        shadow->loads[!is_ordered(shadow->loads[0])] = access;
    }
}

void history_store(const History *history, size_t offset, size_t size, const uint8_t *before, const uint8_t *after) {
    Access access = present_access();
    uint8_t taint = thread_taint();
    for (size_t i = 0; i < size; i++) {
        Shadow *shadow = shadow_at(history, offset + i);
        bool contested = conflicts(shadow->store);
        bool races = false;
        if (before[i] != after[i]) {
            running_machine->changes++;
            const Access *load = conflicts(shadow->loads[0]) ? &shadow->loads[0] : &shadow->loads[1];
            races = contested || conflicts(*load);
            if (races)
                report(history, offset + i, true, contested ? shadow->store : *load, contested);
        }
        // A thread that repeats its own store does not take it back.
        access.silent = before[i] == after[i] && (shadow->store.thread != access.thread || shadow->store.silent);
        shadow->taint = taint | (contested ? shadow->taint : 0) | (contested && races ? TAINT_RACE : 0);
        shadow->store = access;
        shadow->word = (uint8_t)(i / sizeof(uint32_t) % ORIGINS_PER_SITE);
    }
    if (access.atomic) {
        released[access.thread] = ++now;
        group.released = group.barrier;
    }
}
