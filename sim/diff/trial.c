// A difference only counts if the shader's result is defined. So the MSL runs under each schedule, with other
// addresses and other garbage; and after a difference, with other values in unset variables and other rounding.
#include "diff/trial.h"

#include "base/keep.h"
#include "diff/compare.h"
#include "host/dispatch.h"

#include <fenv.h>

// lavapipe silently leaves loops after 65535 passes of a whole subgroup.
enum { DEFAULT_MAX_ITERATIONS = 1000000, DRIVER_LOOP_LIMIT = 65535 };

typedef struct {
    const Request *request;
    Subject *subject;
    const Pipeline *pipeline;
    uint32_t simd_width;
    const uint8_t *initial;
} Trial;

typedef struct {
    Machine machine;
    const Program *program;
    const uint8_t *state; // null after a fault
} Run;

static Run *simulate(const Trial *trial, Unset unset, Schedule schedule, int rounding) {
    static const uint8_t garbage[] = {
        [SCHEDULE_FORWARD] = 0, [SCHEDULE_BACKWARD] = 0x41, [SCHEDULE_INTERLEAVED] = 0xc2};
    Program *program = &trial->subject->programs[unset];
    if (!program->thunk)
        *program = program_build(trial->subject->shader, unset);
    Run *run = KEEP(Run, 1);
    run->program = program;
    run->machine = (Machine){
        .simd_width = trial->simd_width,
        .schedule = schedule,
        .garbage = garbage[schedule],
        .rounding = rounding,
        .rough_lod = true,
        .max_iterations = trial->request->max_iterations ? trial->request->max_iterations : DEFAULT_MAX_ITERATIONS,
    };
    if (dispatch(&run->machine, program, trial->pipeline, program->shader->spirv->group_size))
        run->state = save_state(trial->pipeline);
    pipeline_restore(trial->pipeline, trial->initial);
    return run;
}

TrialResult trial_undecided(const char *kind, const char *details) {
    return (TrialResult){.status = TRIAL_UNDECIDED, .reason = keep_format("%s: %s", kind, details)};
}

TrialResult trial_judge_fault(const Program *program, const Fault *fault) {
    FaultKind kind = fault->kind;
    const char *details = program_describe(program, fault, "");
    // SPIR-V's arithmetic wraps, so smelt has no excuse for an overflow.
    if (kind == FAULT_OVERFLOW && !program->shader->foreign)
        return (TrialResult){.status = TRIAL_DIFFERS, .reason = keep_format("%s\n", details)};
    TrialResult result = trial_undecided(kind == FAULT_LIMIT     ? "the shader does not end"
                                         : kind == FAULT_UNBOUND ? "the simulator lacks an input"
                                                                 : "undefined behaviour",
                                         details);
    result.too_long = kind == FAULT_LIMIT;
    result.out_of_bounds = kind == FAULT_BOUNDS;
    return result;
}

static Verdict compare_runs(const Trial *trial, const Run *first, const Run *second) {
    return compare_outcomes(trial->pipeline,
                            &(Outcomes){trial->initial, first->state, second->state, "in one run", "in another", {0}});
}

// Looks for a reason why Vulkan's result need not be the simulator's.
static TrialResult judge_difference(const Trial *trial, const Run *run, Outcomes *outcomes) {
    outcomes->rounded[0] = simulate(trial, UNSET_ZERO, SCHEDULE_FORWARD, FE_UPWARD)->state;
    outcomes->rounded[1] = simulate(trial, UNSET_ZERO, SCHEDULE_FORWARD, FE_DOWNWARD)->state;
    Verdict verdict = compare_outcomes(trial->pipeline, outcomes);
    if (verdict.differences == 0)
        return (TrialResult){.status = TRIAL_AGREES, .compared = verdict.written};

    if (run->machine.doubt.kind)
        return trial_undecided("undefined behaviour", program_describe(run->program, &run->machine.doubt, ""));
    if (run->machine.float_exception)
        return trial_undecided("undefined behaviour", "an infinity or NaN arises, which neither side need preserve");
    // The MSL has dropped that level, so the simulator cannot see that it does not exist.
    if (trial->subject->shader->spirv->names_1d_level)
        return trial_undecided("undefined behaviour", "a 1D texture, which has one level, may be asked for another");
    if (run->machine.longest_simdgroup > DRIVER_LOOP_LIMIT)
        return trial_undecided("the Vulkan driver lacks a feature", "loops of more than 65535 iterations");
    const Run *other = simulate(trial, UNSET_GARBAGE, SCHEDULE_FORWARD, FE_TONEAREST);
    if (!other->state || compare_runs(trial, run, other).differences)
        return trial_undecided("undefined behaviour", "the result depends on a variable that is read before it is set");
    return (TrialResult){
        .status = TRIAL_DIFFERS,
        .reason = keep_format("%zu of %zu values\n%s", verdict.differences, verdict.written, verdict.report)};
}

TrialResult trial_run(const Request *request, Subject *subject, const Pipeline *pipeline, uint32_t simd_width) {
    Trial trial = {request, subject, pipeline, simd_width, save_state(pipeline)};
    const Run *run = simulate(&trial, UNSET_ZERO, SCHEDULE_FORWARD, FE_TONEAREST);
    if (!run->state)
        return trial_judge_fault(run->program, &run->machine.fault);
    if (run->machine.race_count) {
        TrialResult result =
            trial_undecided("the result depends on scheduling", fault_describe(&run->machine.races[0], ""));
        result.scheduling = true;
        return result;
    }
    for (Schedule schedule = SCHEDULE_BACKWARD; schedule <= SCHEDULE_INTERLEAVED; schedule++) {
        const Run *other = simulate(&trial, UNSET_ZERO, schedule, FE_TONEAREST);
        Verdict verdict = other->state ? compare_runs(&trial, run, other) : (Verdict){0};
        if (other->state && verdict.differences == 0)
            continue;
        TrialResult result =
            other->state ? trial_undecided("the result depends on scheduling, addresses or unset memory",
                                           keep_format("%zu values change\n%s", verdict.differences, verdict.report))
                         : trial_judge_fault(other->program, &other->machine.fault);
        result.scheduling = true;
        return result;
    }

    VulkanSettings settings = {.simd_width = simd_width, .timeout_seconds = request->timeout_seconds};
    const char *failure = vulkan_run(pipeline, settings, vulkan_dispatch, subject->shader->spirv);
    if (failure)
        return (TrialResult){.status = TRIAL_IMPOSSIBLE, .reason = failure};
    Outcomes outcomes = {trial.initial, save_state(pipeline), run->state, "Vulkan", "Metal", {0}};
    pipeline_restore(pipeline, trial.initial);

    Verdict verdict = compare_outcomes(pipeline, &outcomes);
    if (verdict.differences)
        return judge_difference(&trial, run, &outcomes);
    Machine optimised;
    Machine settings_of_run = {
        .simd_width = simd_width, .rough_lod = true, .timeout_seconds = request->timeout_seconds};
    if (machine_optimised(&settings_of_run, &run->machine, &optimised)) {
        bool finished = dispatch(&optimised, run->program, pipeline, subject->shader->spirv->group_size);
        outcomes.actual = save_state(pipeline);
        pipeline_restore(pipeline, trial.initial);
        Verdict second = compare_outcomes(pipeline, &outcomes);
        if (!finished || (second.differences && !run->machine.float_exception && !run->machine.doubt.kind))
            return (TrialResult){.status = TRIAL_DIFFERS,
                                 .reason = keep_format("%s\n%s", only_optimised_fails,
                                                       finished ? second.report : optimised.fault.message)};
    }
    if (verdict.written == 0)
        return trial_undecided("the shader writes nothing", "no value changes, except to NaN");
    return (TrialResult){.status = TRIAL_AGREES, .compared = verdict.written};
}
