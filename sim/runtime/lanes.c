// A lane runs until it ends or must wait: at a barrier, at an exchange with its SIMD-group, or at an atomic operation.
//
// A waiting lane has a position: its return addresses from the outermost call inwards, with the address and pass
// number of each open loop in between. Unoptimised code lies in source order, so positions compare like progress.
// The lanes of a SIMD-group with the least position go on together, while those ahead wait for them: lanes advance in
// lockstep, and reconverge as early as possible.
#include "base/keep.h"
#include "runtime/hooks.h"
#include "runtime/memory.h"
#include "runtime/races.h"

#include <fenv.h>
#include <inttypes.h>
#include <pmmintrin.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <ucontext.h>

enum { STACK_SIZE = 1 << 20, GUARD_SIZE = 1 << 20, MAX_EXCHANGE_SIZE = 256 };
enum { MAX_CALL_DEPTH = 128, MAX_LOOP_DEPTH = 256 };
// A loop of this many atomic operations, during which no thread changes memory, waits for a lock.
enum { FUTILE_ATOMICS = 10000 };

typedef enum { READY, AT_EXCHANGE, AT_BARRIER, DONE } State;

typedef struct {
    const Frame *frame;
    const void *address;
    uint64_t pass;
} Loop;

typedef struct {
    ucontext_t context;
    State state;
    Thread thread;
    uint8_t *stack;
    const Frame *base; // the frame that calls the thunk
    const void *value; // offered to an exchange, or null
    uint32_t value_size;
    uint64_t active;     // the outcome of that exchange
    uint64_t iterations; // of the SIMD-group, if this is its first lane
    uint64_t futile_atomics, changes_seen;
    size_t loop_count, position_length;
    Loop loops[MAX_LOOP_DEPTH];
    uint64_t position[MAX_CALL_DEPTH + 2 * MAX_LOOP_DEPTH];
} Fiber;

Machine *running_machine;
Lane *running_lane;
Thread *running_thread;

static EntryCall *running_call;
static Fiber *fibers[MAX_LANES];
static size_t lane_count, current;
// The other lanes go on after this, as the same fault in one of them says more.
static Fault helper_fault;
static uint64_t earlier_iterations, earlier_calls; // before these lanes began
static ucontext_t scheduler;
static sigjmp_buf after_signal;
static _Alignas(32) uint8_t exchanged[MAX_LANES * MAX_EXCHANGE_SIZE];

// The calls that lead to `caller`, the innermost first. Each is a return address with the frame that it returns to.
static size_t unwind(const Fiber *fiber, Frame caller, Frame *calls) {
    size_t depth = 0;
    for (Frame call = caller; depth < MAX_CALL_DEPTH; call = *call.outer) {
        uintptr_t frame = (uintptr_t)call.outer;
        if (frame < (uintptr_t)fiber->stack || frame >= (uintptr_t)fiber->base)
            break;
        calls[depth++] = call;
    }
    return depth;
}

static Fault *record(Fault *fault, FaultKind kind, size_t lane) {
    *fault = (Fault){.kind = kind, .site = fibers[lane]->thread.site, .lane = lane};
    fault->in_helper = running_lane && running_lane->helper;
    return fault;
}

uint8_t lane_garbage(void) {
    return running_machine->other_garbage ? 0x41 : 0xaa;
}

uint8_t thread_taint(void) {
    if (_mm_getcsr() & (_MM_EXCEPT_INVALID | _MM_EXCEPT_DIV_ZERO | _MM_EXCEPT_OVERFLOW))
        running_thread->taint |= TAINT_FLOAT;
    return running_thread->taint;
}

static void suspend(State state) {
    memory_settle();
    thread_taint();
    fibers[current]->state = state;
    swapcontext(&fibers[current]->context, &scheduler);
}

void lane_fault(FaultKind kind, const char *format, ...) {
    Fault *fault = record(running_lane->helper ? &helper_fault : &running_machine->fault, kind, current);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault->message, sizeof fault->message, format, arguments);
    va_end(arguments);
    // A helper may wait for a store of its own that is dropped. The other lanes must not be blamed for that.
    if (running_lane->helper && kind == FAULT_LIMIT) {
        running_machine->iterations = earlier_iterations;
        running_machine->calls = earlier_calls;
    }
    for (;;)
        suspend(DONE);
}

void lane_doubt(const char *message) {
    Fault *doubt = &running_machine->doubt;
    if (!doubt->kind && !running_lane->helper)
        snprintf(record(doubt, FAULT_UNSPECIFIED, current)->message, sizeof doubt->message, "%s", message);
}

static void wait_at(Frame caller, State state) {
    Fiber *fiber = fibers[current];
    Frame calls[MAX_CALL_DEPTH];
    uint64_t *end = fiber->position;
    const Loop *loop = fiber->loops;
    for (size_t depth = running_machine->replays ? 0 : unwind(fiber, caller, calls); depth--;) {
        for (; loop < fiber->loops + fiber->loop_count && loop->frame == calls[depth].outer; loop++) {
            *end++ = (uintptr_t)loop->address;
            *end++ = loop->pass;
        }
        *end++ = (uintptr_t)calls[depth].return_address;
    }
    fiber->position_length = (size_t)(end - fiber->position);
    suspend(state);
}

static int compare_positions(const Fiber *a, const Fiber *b) {
    for (size_t i = 0; i < a->position_length && i < b->position_length; i++)
        if (a->position[i] != b->position[i])
            return a->position[i] < b->position[i] ? -1 : 1;
    return 0;
}

uint32_t lane_in_simdgroup(void) {
    return (uint32_t)current % running_machine->simd_width;
}

const void *lane_exchange(Frame caller, const void *value, uint32_t size, uint64_t *active) {
    if (size > MAX_EXCHANGE_SIZE)
        lane_fault(FAULT_LIMIT, "lanes cannot exchange values of %u bytes", size);
    fibers[current]->value = value;
    fibers[current]->value_size = size;
    wait_at(caller, AT_EXCHANGE);
    *active = fibers[current]->active;
    return exchanged + (current - lane_in_simdgroup()) * MAX_EXCHANGE_SIZE;
}

void lane_keep_step(Frame caller) {
    Fiber *fiber = fibers[current];
    fiber->value = NULL;
    fiber->value_size = 0;
    fiber->futile_atomics = fiber->changes_seen == running_machine->changes ? fiber->futile_atomics + 1 : 0;
    fiber->changes_seen = running_machine->changes;
    wait_at(caller, AT_EXCHANGE);
}

// The mask of the lanes that have the least position among those that wait for an exchange.
static uint64_t hindmost_lanes(Fiber *const *group, size_t count) {
    uint64_t mask = 0;
    for (size_t i = 0; i < count; i++) {
        if (group[i]->state != AT_EXCHANGE)
            continue;
        int order = mask ? compare_positions(group[i], group[__builtin_ctzll(mask)]) : -1;
        if (order <= 0)
            mask = (order ? 0 : mask) | UINT64_C(1) << i;
    }
    return mask;
}

// Optimised lanes have no positions, so all that wait are candidates. If those are not the lanes of the checked run,
// the code has taken another path, and its results will show that.
static uint64_t choose_lanes(Fiber *const *group, size_t count) {
    Transcript *transcript = &running_machine->transcript;
    const Transcript *replayed = running_machine->replays;
    uint64_t mask = hindmost_lanes(group, count);
    if (mask && !replayed)
        *KEEP_PUSH(transcript->masks, transcript->count) = mask;
    if (!mask || !replayed || transcript->count == replayed->count)
        return mask;
    uint64_t recorded = replayed->masks[transcript->count++];
    return mask & recorded ? mask & recorded : mask;
}

// Releases the hindmost lanes that wait for an exchange in one SIMD-group. Returns whether there were any.
static bool complete_exchange(size_t first, size_t count) {
    Fiber **group = fibers + first;
    uint64_t active = choose_lanes(group, count);
    if (!active)
        return false;

    uint8_t *values = exchanged + first * MAX_EXCHANGE_SIZE;
    size_t size = group[__builtin_ctzll(active)]->value_size;
    uint8_t taint = 0;
    memset(values, lane_garbage(), size * running_machine->simd_width);
    for (size_t i = 0; i < count; i++) {
        if (active >> i & 1 && size && group[i]->value_size == size) {
            memcpy(values + i * size, group[i]->value, size);
            taint |= group[i]->thread.taint;
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (active >> i & 1) {
            group[i]->state = READY;
            group[i]->active = active;
            group[i]->thread.taint |= taint;
        }
    }
    if (size)
        races_pass_exchange(first, active);
    return true;
}

// Releases the lanes that wait at a barrier. Returns false if there are none, or if some lane is not among them.
static bool open_barrier(size_t count) {
    size_t first = 0;
    while (first < count && fibers[first]->state != AT_BARRIER)
        first++;
    if (first == count)
        return false;
    for (size_t i = 0; i < count; i++) {
        if (fibers[i]->state != AT_BARRIER || compare_positions(fibers[i], fibers[first]) != 0) {
            Fault *fault = record(&running_machine->fault, FAULT_BARRIER, first);
            snprintf(fault->message, sizeof fault->message, "not all threads reach this barrier: thread %zu %s", i,
                     fibers[i]->state == DONE ? "has returned" : "waits at another, or in another pass of a loop");
            return false;
        }
        fibers[i]->state = READY;
    }
    races_pass_barrier();
    return true;
}

static void run_fiber(void) {
    fibers[current]->base = __builtin_frame_address(0);
    // Each context has a floating-point environment of its own.
    feclearexcept(FE_ALL_EXCEPT);
    fesetround(running_machine->rounding);
    if (!running_machine->keeps_denormals)
        _mm_setcsr(_mm_getcsr() | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
    running_call(running_lane->arguments, running_lane->result);
    // A lane that discards may do so because of such a value.
    running_machine->float_exception |=
        (thread_taint() & ~TAINT_ORDER) && (!running_lane->helper || running_thread->discarded);
    running_machine->taints |= running_thread->taint;
    suspend(DONE);
}

static Fiber *create_fiber(void) {
    uint8_t *guard = mmap(NULL, GUARD_SIZE + STACK_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (guard == MAP_FAILED || mprotect(guard + GUARD_SIZE, STACK_SIZE, PROT_READ | PROT_WRITE) != 0)
        stop(EXIT_USAGE, "out of memory for the threads' stacks");
    Fiber *fiber = KEEP(Fiber, 1);
    fiber->stack = guard + GUARD_SIZE;
    return fiber;
}

static void start_fiber(Fiber *fiber, size_t lane) {
    getcontext(&fiber->context);
    fiber->context.uc_stack = (stack_t){.ss_sp = fiber->stack, .ss_size = STACK_SIZE};
    makecontext(&fiber->context, run_fiber, 0);
    fiber->state = READY;
    fiber->thread = (Thread){.lane = (uint32_t)lane};
    fiber->loop_count = fiber->iterations = fiber->futile_atomics = 0;
}

static void run_ready_lanes(Lane *lanes, size_t count, Schedule order) {
    for (size_t turn = 0; turn < count && !running_machine->fault.kind; turn++) {
        current = schedule_item(order, turn, count);
        running_thread = &fibers[current]->thread;
        running_lane = &lanes[current];
        if (fibers[current]->state == READY)
            swapcontext(&scheduler, &fibers[current]->context);
    }
    running_lane = NULL;
}

// Returns whether any lane can go on. A shuffle releases one SIMD-group at a time, so that some get ahead of others.
static bool complete_exchanges(size_t count, Schedule order) {
    size_t width = running_machine->simd_width, simdgroups = (count + width - 1) / width;
    bool progress = false;
    for (size_t turn = 0; turn < simdgroups && !(progress && order >= SCHEDULE_SHUFFLED); turn++) {
        size_t first = width * schedule_item(order, turn, simdgroups);
        progress |= complete_exchange(first, count - first < width ? count - first : width);
    }
    return progress;
}

static void schedule(Lane *lanes, size_t count) {
    Schedule order = schedule_for(running_machine->schedule, running_machine->threads);
    do {
        order = schedule_for(order, 0);
        run_ready_lanes(lanes, count, order);
    } while (!running_machine->fault.kind && (complete_exchanges(count, order) || open_barrier(count)));
}

// Catches what no check sees: a stack overflow, a pointer to nowhere, and the end of the time limit.
static void on_signal(int number, siginfo_t *info, void *context) {
    (void)context;
    if (!running_lane) {
        if (number != SIGPROF) // the timer tries again
            signal(number, SIG_DFL);
        return;
    }
    bool overflow = (uintptr_t)fibers[current]->stack - (uintptr_t)info->si_addr <= GUARD_SIZE;
    Fault *fault = record(&running_machine->fault, overflow || number == SIGPROF ? FAULT_LIMIT : FAULT_BOUNDS, current);
    snprintf(fault->message, sizeof fault->message, "%s",
             number == SIGPROF  ? "the shader does not end within the time limit (--timeout)"
             : number == SIGILL ? "control reaches the end of a function that must return a value"
             : number == SIGFPE ? "integer division by zero"
             : overflow         ? "the thread's stack overflows"
                                : "access through a null, misaligned or stray pointer");
    siglongjmp(after_signal, 1);
}

static void catch_signals(unsigned timeout_seconds) {
    static const int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGPROF};
    static uint8_t stack[1 << 16];
    // AddressSanitizer brings a stack of its own.
    stack_t present;
    if (sigaltstack(NULL, &present) != 0 || present.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    struct sigaction action = {.sa_sigaction = on_signal,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART};
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        sigaction(signals[i], &action, NULL);
    struct itimerval timer = {.it_value.tv_sec = timeout_seconds, .it_interval.tv_usec = 10000};
    setitimer(ITIMER_PROF, &timer, NULL);
}

bool lanes_run(Machine *machine, Thunk *thunk, Lane *lanes, size_t count) {
    running_call = thunk->load(thunk, machine);
    running_machine = machine;
    lane_count = count;
    if (machine->threads == 0)
        catch_signals(machine->timeout_seconds);
    races_begin_group(count);
    machine->threads += (uint32_t)count;
    memory_clear_threadgroup();
    for (size_t i = 0; i < count; i++) {
        fibers[i] = fibers[i] ? fibers[i] : create_fiber();
        start_fiber(fibers[i], i);
    }
    helper_fault.kind = FAULT_NONE;
    earlier_iterations = machine->iterations;
    earlier_calls = machine->calls;
    if (sigsetjmp(after_signal, 0) == 0)
        schedule(lanes, count);
    running_lane = NULL;
    if (helper_fault.kind && !running_machine->fault.kind)
        running_machine->fault = helper_fault;
    return !running_machine->fault.kind;
}

void machine_finish_pass(Machine *machine) {
    machine->threads_of_earlier_passes = machine->threads;
}

bool machine_optimised(const Machine *settings, const Machine *finished, Machine *optimised) {
    *optimised = *settings;
    optimised->replays = &finished->transcript;
    optimised->reached = NULL;
    return !finished->dropped_stores;
}

HOOK(int, hook_enter_loop, "smelt_sim_enter_loop", void) {
    if (!running_lane) // in the initializer of a program-scope constant
        return 0;
    Fiber *fiber = fibers[current];
    if (fiber->loop_count == MAX_LOOP_DEPTH)
        lane_fault(FAULT_LIMIT, "loops nest more than %d deep", MAX_LOOP_DEPTH);
    fiber->loops[fiber->loop_count++] = (Loop){CALLER.outer, CALLER.return_address, 0};
    return 0;
}

HOOK(void, hook_leave_loop, "smelt_sim_leave_loop", void) {
    if (running_lane)
        fibers[current]->loop_count--;
}

// A lane that has left the running lane's loop, and cannot go on before the rest of its SIMD-group has; or null.
static const Fiber *lane_held_back(void) {
    size_t first = current - lane_in_simdgroup();
    for (size_t i = first; i < first + running_machine->simd_width && i < lane_count; i++)
        if (fibers[i]->state == AT_EXCHANGE && fibers[i]->loop_count < fibers[current]->loop_count)
            return fibers[i];
    return NULL;
}

static void check_progress(void) {
    const Fiber *held = fibers[current]->futile_atomics > FUTILE_ATOMICS ? lane_held_back() : NULL;
    running_machine->is_deadlocked |= held && held->thread.site;
    if (held && held->thread.site)
        lane_fault(FAULT_LIMIT,
                   "the shader does not end: the lanes of a SIMD-group advance in lockstep, so lane %u waits at line "
                   "%u for this loop to end",
                   held->thread.lane, site_place(held->thread.site).line);
    if (++running_machine->iterations > running_machine->max_iterations)
        lane_fault(FAULT_LIMIT, "the shader does not end within %" PRIu64 " loop iterations (--max-iterations)",
                   running_machine->max_iterations);
}

HOOK(bool, hook_tick, "smelt_sim_tick", Site site) {
    if (!running_lane)
        return true;
    if (site)
        thread_reach(site);
    fibers[current]->loops[fibers[current]->loop_count - 1].pass++;
    uint64_t in_simdgroup = ++fibers[current - lane_in_simdgroup()]->iterations;
    if (in_simdgroup > running_machine->longest_simdgroup)
        running_machine->longest_simdgroup = in_simdgroup;
    check_progress();
    return true;
}

HOOK(void, hook_barrier, "smelt_sim_barrier", void) {
    wait_at(CALLER, AT_BARRIER);
}

HOOK(const void *, hook_exchange, "smelt_sim_exchange", const void *value, uint32_t size, uint64_t *active) {
    return lane_exchange(CALLER, value, size, active);
}

HOOK(uint32_t, hook_lane, "smelt_sim_lane", void) {
    return lane_in_simdgroup();
}

HOOK(uint32_t, hook_simd_width, "smelt_sim_simd_width", void) {
    return running_machine->simd_width;
}

HOOK(bool, hook_is_helper, "smelt_sim_is_helper", void) {
    return running_lane->helper;
}

HOOK(void, hook_discard, "smelt_sim_discard", void) {
    memory_settle();
    running_thread->discarded |= !running_lane->helper;
    running_lane->helper = true;
    if (running_machine->discard_returns)
        suspend(DONE);
}
