// Compares a workload on one set of inputs after another, until nothing new runs.
#ifndef SIM_DIFF_SEARCH_H
#define SIM_DIFF_SEARCH_H

#include "diff/trial.h"

// If they agree, the reason says how much was compared, and lists the lines that never ran.
TrialResult search_inputs(Workload *workload);

#endif
