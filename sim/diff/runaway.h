// Tells MSL that does not end from a shader that takes long on its inputs. Time is no evidence, as the simulator is
// slower than the driver, and neither is a driver that returns, as it may cut loops short. So both sides count passes.
#ifndef SIM_DIFF_RUNAWAY_H
#define SIM_DIFF_RUNAWAY_H

#include "diff/trial.h"

// What audit_passes gives for the trial's inputs.
uint64_t source_passes(Trial *trial);
// Whether the SPIR-V is sure to end well within the limit on iterations.
bool source_ends_soon(Trial *trial);

// Whether the MSL was stopped too early to tell, but had already outrun the SPIR-V. Such a run is repeated with
// runaway_settings.
bool runaway_is_suspected(Trial *trial);
Machine runaway_settings(const Trial *trial);

// Whether the MSL has hung or used up all iterations, on inputs for which the SPIR-V ends soon.
bool runaway_is_proven(Trial *trial);

#endif
