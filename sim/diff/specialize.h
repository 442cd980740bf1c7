// Gives specialization constants the same values on both sides.
#ifndef SIM_DIFF_SPECIALIZE_H
#define SIM_DIFF_SPECIALIZE_H

#include "diff/workload.h"

// Each set of values costs two compilations of the MSL, and one by the driver.
enum { MAX_SPECIALIZATIONS = 3 };

typedef struct {
    Specialization sets[MAX_SPECIALIZATIONS];
    size_t count;
} Specializations;

// Other values for the constants that are function constants in the MSL.
Specializations specializations_of(const Workload *workload, const Survey *survey, Random *random);

// The set that a candidate of the search uses, or null for the defaults.
const Specialization *specialization_for(const Specializations *choices, unsigned candidate);

// Gives Vulkan the constants that the shaders were made with, and those of `specialization`, which may be null.
void specialize_pipeline(Pipeline *pipeline, const Workload *workload, const Specialization *specialization);

#endif
