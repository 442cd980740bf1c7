#include "run/runs.h"

#include "base/keep.h"
#include "diff/judge.h"
#include "pipeline/results.h"

#include <stdio.h>

enum { DEFAULT_SIMD_WIDTH = 32 };

static void report(const Fault *fault, const char *severity) {
    if (fault->kind)
        fprintf(stderr, "%s%s\n", fault->site ? "" : "smelt-sim: ", fault_describe(fault, severity));
}

bool runs_perform(const Request *request, const Pipeline *pipeline, uint64_t max_iterations, Execute *execute,
                  const void *context) {
    Machine settings = {
        .simd_width = request->simd_width ? request->simd_width : DEFAULT_SIMD_WIDTH,
        .max_iterations = request->max_iterations ? request->max_iterations : max_iterations,
        .timeout_seconds = request->timeout_seconds,
    };
    const uint8_t *initial = save_state(pipeline);
    Machine checked = settings;
    bool finished = execute(context, &checked);

    // Metal may flush denormals or keep them, so results that need them kept are right too.
    if (finished && !results_hold(pipeline)) {
        const uint8_t *flushed = save_state(pipeline);
        pipeline_restore(pipeline, initial);
        settings.keeps_denormals = true;
        Machine keeping = settings;
        if (execute(context, &keeping) && results_hold(pipeline))
            checked = keeping;
        else
            pipeline_restore(pipeline, flushed);
    }
    report(&checked.fault, "error: ");
    bool races = false;
    for (size_t i = 0; i < checked.race_count; i++) {
        report(&checked.races[i], checked.races[i].is_glimpse ? "warning: " : "error: ");
        races |= !checked.races[i].is_glimpse;
    }
    report(&checked.doubt, "warning: ");
    if (!finished || races)
        return false;

    Machine optimised;
    if (!results_hold(pipeline) || !machine_optimised(&settings, &checked, &optimised))
        return true;
    const uint8_t *outcome = save_state(pipeline);
    pipeline_restore(pipeline, initial);
    finished = execute(context, &optimised);
    if (finished && results_hold(pipeline))
        pipeline_restore(pipeline, outcome);
    else
        fprintf(stderr, "smelt-sim: error: %s\n", only_optimised_fails);
    report(&optimised.fault, "error: ");
    return finished;
}
