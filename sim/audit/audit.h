// Asks the SPIR-V whether it has a fault that the MSL has shown. Checks are added to the module, which then runs on the
// Vulkan driver, so the answer owes nothing to the translation.
#ifndef SIM_AUDIT_AUDIT_H
#define SIM_AUDIT_AUDIT_H

#include "diff/workload.h"

typedef enum {
    SUSPECT_BOUNDS,      // an index is outside its array
    SUSPECT_DIVISION,    // of integers, by zero or by -1
    SUSPECT_ARITHMETIC,  // a NaN or an infinity arises, or an argument is outside its function's domain
    SUSPECT_COORDINATES, // a texture is sampled at a NaN
    SUSPECT_DOUBLES,     // one is denormal, fits no integer that it is converted to, or shows a NaN's bits
    SUSPECT_OPERANDS,    // a bit field reaches past its integer, or frexp gets a NaN or an infinity
    SUSPECT_LOOPS,       // for audit_passes alone
    SUSPECT_BARRIER,     // threads pass different barriers
    SUSPECT_RACE,        // in `buffer`, or in threadgroup memory if that is null
    SUSPECT_TRACES,      // a trace or a callable's call goes too deep, leaves its table, or has a wrong ray or payload
} Suspicion;

// Returns true only if the SPIR-V is sure to be free of the fault, on the inputs of the workload's latest pipeline.
// That is left as after a run.
bool audit_clears(Workload *workload, Pipeline *pipeline, Suspicion suspicion, const Buffer *buffer);

// Returns true only if the SPIR-V is sure to have a fault that is counted, as SUSPECT_OPERANDS is.
bool audit_convicts(Workload *workload, Pipeline *pipeline, Suspicion suspicion);

// Whether the module has an instruction that SUSPECT_OPERANDS looks at.
bool module_restricts_operands(const SpirvModule *module);

// Older versions of lavapipe silently leave loops after this many passes of a whole subgroup.
enum { DRIVER_LOOP_LIMIT = 65535 };

// Both are greater than any count.
#define PASSES_UNKNOWN (UINT64_MAX - 1)
#define PASSES_TOO_MANY UINT64_MAX // some invocation comes near the driver's limit, and may never end

// How many passes the SPIR-V's loops make on those inputs, in all invocations together.
uint64_t audit_passes(Workload *workload, Pipeline *pipeline);

// The module with garbage in its unset variables: the bits that the simulator has there.
const SpirvModule *module_with_garbage(const SpirvModule *module, const PipelineShader *shader);

#endif
