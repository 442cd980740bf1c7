#include "diff/runaway.h"

#include "audit/audit.h"

// The two sides need not count passes alike.
enum { LOOP_MARGIN = 16 };
// A loop that calls functions must be able to use up its passes before the calls run out.
enum { CALLS_PER_PASS = 32 };

uint64_t source_passes(Trial *trial) {
    if (!trial->has_counted_passes) {
        trial->source_passes = audit_passes(trial->workload, trial->pipeline);
        trial->has_counted_passes = true;
        pipeline_restore(trial->pipeline, trial->evidence.initial);
    }
    return trial->source_passes;
}

bool source_ends_soon(Trial *trial) {
    return source_passes(trial) < workload_max_iterations(trial->workload) / LOOP_MARGIN;
}

// The MSL may have loops of its own, as to copy an array or to retry an atomic, and over many threads those add up. So
// unless there are as few threads as can be, one SIMD-group must have made most of the passes.
static bool passes_are_telling(const Trial *trial) {
    const Machine *machine = &trial->machine;
    return machine->iterations && (trial->is_smallest || machine->longest_simdgroup > machine->iterations / 2);
}

static bool has_used_all_passes(const Trial *trial) {
    return trial->machine.iterations > workload_max_iterations(trial->workload);
}

bool runaway_is_suspected(Trial *trial) {
    const Machine *machine = &trial->machine;
    bool was_stopped = machine->iterations > machine->max_iterations || machine->calls > machine->max_iterations;
    return machine->fault.kind == FAULT_LIMIT && was_stopped && !has_used_all_passes(trial) &&
           passes_are_telling(trial) && source_ends_soon(trial) && machine->iterations > source_passes(trial);
}

Machine runaway_settings(const Trial *trial) {
    Machine settings = trial->settings;
    settings.max_iterations = workload_max_iterations(trial->workload);
    settings.spare_calls = CALLS_PER_PASS * settings.max_iterations;
    return settings;
}

bool runaway_is_proven(Trial *trial) {
    return (trial->machine.is_deadlocked || (has_used_all_passes(trial) && passes_are_telling(trial))) &&
           source_ends_soon(trial);
}
