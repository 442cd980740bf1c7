#include "api/compile.h"
#include "bind/passes.h"
#include "feature/passes.h"
#include "legalize/passes.h"
#include "msl/passes.h"
#include "read/passes.h"
#include "resource/passes.h"
#include "stage/passes.h"
#include "tidy/passes.h"

const IrPhase *const compile_phases[] = {
    &read_phase, &tidy_phase,     &resource_phase, &feature_phase, &stage_phase,
    &bind_phase, &legalize_phase, &msl_phase,      &report_phase,
};
