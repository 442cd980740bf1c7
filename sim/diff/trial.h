// One comparison of a workload's MSL with its SPIR-V, on one set of inputs.
#ifndef SIM_DIFF_TRIAL_H
#define SIM_DIFF_TRIAL_H

#include "diff/order.h"
#include "diff/workload.h"

typedef enum { TRIAL_AGREES, TRIAL_DIFFERS, TRIAL_UNDECIDED, TRIAL_IMPOSSIBLE } TrialStatus;

typedef struct {
    TrialStatus status; // IMPOSSIBLE: other inputs would not help
    const char *reason; // if undecided or impossible: its kind, a colon, and details; otherwise a report
    Tally tally;
} TrialResult;

TrialResult trial_undecided(const char *kind, const char *details);

typedef struct {
    Workload *workload;
    Pipeline *pipeline;
    Machine settings; // of each simulation
    Machine machine;  // after the first
    Evidence evidence;
    Outcome *outcomes; // under one schedule after another, once they have been tried
    size_t outcome_count;
    bool has_shuffled;
    bool is_smallest; // the workload has no smaller size
    bool has_counted_passes;
    uint64_t source_passes; // once they are counted
} Trial;

// Runs the checked MSL on the workload's latest pipeline, which keeps its inputs. After a fault there is no
// `evidence.metal`.
Trial *trial_begin(Workload *workload, Pipeline *pipeline, Machine settings, bool is_smallest);

// The MSL has a fault or a race. They differ if the SPIR-V does not.
TrialResult trial_blame(Trial *trial);

// Runs the SPIR-V and the optimised MSL, and compares the outcomes.
TrialResult trial_compare(Trial *trial);

#endif
