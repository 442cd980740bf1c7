// A difference only counts where the result is defined and stable. So after one, both sides run again under slightly
// other conditions, and the values that move are excused.
#include "diff/trial.h"

#include "audit/audit.h"
#include "base/keep.h"
#include "diff/runaway.h"
#include "host/device.h"
#include "runtime/races.h"

#include <fenv.h>
#include <math.h>
#include <string.h>

enum { NUDGE_COUNT = 6 };

static const float usual_nudge = 0x1p-15f;
static const float relaxed_nudge = 0x1p-11f; // as far as rounding to half moves an input
static const double double_nudge = 0x1p-48;
static const double nudge_margin = 4;
static const float farthest_shift = 0x1p-15f; // of varyings, in pixels
static const double shift_margin = 25;        // a value swings if a shift moves it by four times its tolerance
// Rounding to half moves a result further than any driver's sin or pow is off, so the usual margin would excuse too
// much.
static const double relaxed_rounding_margin = 4;

TrialResult trial_undecided(const char *kind, const char *details) {
    return (TrialResult){.status = TRIAL_UNDECIDED, .reason = keep_format("%s: %s", kind, details)};
}

static TrialResult differ(const char *report) {
    return (TrialResult){.status = TRIAL_DIFFERS, .reason = report};
}

// Returns the state after the run, or null after a fault.
static const uint8_t *simulate(const Trial *trial, Machine *machine, float jitter) {
    const uint8_t *state =
        trial->workload->simulate(trial->workload, machine, jitter) ? save_state(trial->pipeline) : NULL;
    pipeline_restore(trial->pipeline, trial->evidence.initial);
    return state;
}

static const char *run_on_vulkan(const Trial *trial, const SpirvModule *const *modules, const uint8_t **state) {
    const char *failure = trial->workload->run_on_vulkan(trial->workload, modules);
    *state = failure ? NULL : save_state(trial->pipeline);
    pipeline_restore(trial->pipeline, trial->evidence.initial);
    return failure;
}

static bool is_relaxed(const Workload *workload) {
    const SmeltOptions *options = workload->request->options;
    bool has_half = false;
    for_each_shader (place, workload)
        has_half |= workload->shaders[place] && strstr(workload->shaders[place]->text, "half");
    return has_half && (smelt_options_get(options, SMELT_OPTION_RELAXED_AS_HALF) ||
                        smelt_options_get(options, SMELT_OPTION_RELAXED_VARYINGS_AS_HALF));
}

Trial *trial_begin(Workload *workload, Pipeline *pipeline, Machine settings, bool is_smallest) {
    Trial *trial = KEEP(Trial, 1);
    *trial = (Trial){.workload = workload,
                     .pipeline = pipeline,
                     .settings = settings,
                     .machine = settings,
                     .evidence = {.pipeline = pipeline, .initial = save_state(pipeline)},
                     .is_smallest = is_smallest};
    trial->evidence.is_relaxed = is_relaxed(workload);
    trial->evidence.doubles_are_floats = smelt_options_get(workload->request->options, SMELT_OPTION_DOUBLES_AS_FLOAT);
    trial->evidence.metal = simulate(trial, &trial->machine, 0);
    if (runaway_is_suspected(trial)) {
        trial->machine = trial->settings = runaway_settings(trial);
        trial->evidence.metal = simulate(trial, &trial->machine, 0);
    }
    trial->settings.reached = NULL;
    trial->evidence.checked = trial->evidence.metal;
    trial->evidence.taints = device_taints();
    return trial;
}

// ---- Faults

static bool is_foreign(const Workload *workload) {
    return workload->request->metal_path_count > 0;
}

static bool source_is_free_of(const Trial *trial, Suspicion suspicion, const Fault *fault) {
    bool clear = audit_clears(trial->workload, trial->pipeline, suspicion, fault ? fault->buffer : NULL);
    pipeline_restore(trial->pipeline, trial->evidence.initial);
    return clear;
}

static bool misuses_traces(const Trial *trial) {
    return trial->workload->ray_shader_count && !source_is_free_of(trial, SUSPECT_TRACES, NULL);
}

static bool is_metals_own(Trial *trial, const Fault *fault) {
    // Vulkan's helper lanes leave no trace.
    if (fault->in_helper && fault->kind != FAULT_UNBOUND && fault->kind != FAULT_MISMATCH)
        return false;
    switch (fault->kind) {
    // SPIR-V's arithmetic wraps, so smelt has no excuse. Other compilers count on Metal's doing the same.
    case FAULT_OVERFLOW: return !is_foreign(trial->workload);
    case FAULT_BOUNDS:
    case FAULT_UNBOUND: return source_is_free_of(trial, SUSPECT_BOUNDS, fault);
    case FAULT_DIVISION: return source_is_free_of(trial, SUSPECT_DIVISION, fault);
    case FAULT_BARRIER: return source_is_free_of(trial, SUSPECT_BARRIER, fault);
    case FAULT_RACE: return source_is_free_of(trial, SUSPECT_RACE, fault);
    case FAULT_MISMATCH: return true;
    default: return runaway_is_proven(trial);
    }
}

TrialResult trial_blame(Trial *trial) {
    const Machine *machine = &trial->machine;
    // A race may be what leads to the fault.
    for (size_t i = 0; i <= machine->race_count; i++) {
        const Fault *fault = i < machine->race_count ? &machine->races[i] : &machine->fault;
        bool follows_race = fault == &machine->fault && machine->race_count;
        if (fault->kind && !follows_race && is_metals_own(trial, fault) && !misuses_traces(trial))
            return differ(keep_format("only the MSL has this fault\n%s", fault_describe(fault, "")));
    }
    switch (machine->fault.kind) {
    case FAULT_NONE: return trial_undecided("the result depends on scheduling", fault_describe(machine->races, ""));
    case FAULT_LIMIT: return trial_undecided("the shader does not end", fault_describe(&machine->fault, ""));
    case FAULT_UNBOUND: return trial_undecided("the simulator lacks an input", fault_describe(&machine->fault, ""));
    default: return trial_undecided("undefined behaviour", fault_describe(&machine->fault, ""));
    }
}

// ---- Variations

static bool is_written(const Pipeline *pipeline, const Buffer *buffer) {
    for (size_t i = 0; i < pipeline->resource_count; i++)
        if (pipeline->resources[i].buffer == buffer && pipeline->resources[i].writable)
            return true;
    return drawing_has_feedback(&pipeline->drawing, buffer);
}

// Where a buffer does not say what it holds, its integers are too small to pass for floats.
static void nudge_floats(const Buffer *buffer, Random *random, float nudge) {
    for (size_t at = 0; at + sizeof(float) <= buffer->size * buffer->array_size; at += sizeof(float)) {
        const PackedScalar *scalar = buffer->scalars ? &buffer->scalars[at % buffer->size] : NULL;
        float value = 0;
        memcpy(&value, buffer->bytes + at, sizeof value);
        if (fabsf(value) > 0x1p-20f && fabsf(value) < 0x1p20f &&
            (!scalar || (scalar->size == sizeof value && (scalar->kind == SCALAR_FLOAT || scalar->kind == SCALAR_HEX))))
            value *= 1 + nudge * ((float)(random_next(random) % 2049) / 1024 - 1);
        memcpy(buffer->bytes + at, &value, sizeof value);
    }
}

static void nudge_doubles(const Buffer *buffer, Random *random, double most) {
    for (size_t at = 0; buffer->scalars && at < buffer->size * buffer->array_size; at += sizeof(double)) {
        const PackedScalar *scalar = &buffer->scalars[at % buffer->size];
        double value = 0;
        if (scalar->kind != SCALAR_FLOAT || scalar->size != sizeof value)
            continue;
        memcpy(&value, buffer->bytes + at, sizeof value);
        value *= 1 + most * ((double)(random_next(random) % 2049) / 1024 - 1);
        memcpy(buffer->bytes + at, &value, sizeof value);
    }
}

// Each pair of nudges goes in opposite directions.
static const uint8_t *simulate_nudged(const Trial *trial, unsigned number) {
    const Pipeline *pipeline = trial->pipeline;
    float direction = number % 2 ? -1 : 1, nudge = trial->evidence.is_relaxed ? relaxed_nudge : usual_nudge;
    Random random = {number / 2};
    for (size_t i = 0; i < pipeline->buffer_count; i++) {
        if (pipeline->buffers[i]->extent.size[0] || is_written(pipeline, pipeline->buffers[i]))
            continue;
        nudge_floats(pipeline->buffers[i], &random, direction * nudge);
        nudge_doubles(pipeline->buffers[i], &random,
                      direction * (trial->evidence.doubles_are_floats ? nudge : double_nudge));
    }
    Machine machine = trial->settings;
    return simulate(trial, &machine, direction * nudge);
}

static void vary(Trial *trial) {
    enum { ROUNDED_UP, ROUNDED_DOWN, DENORMALS_KEPT, OTHER_GARBAGE, FIRST_NUDGE, COUNT = FIRST_NUDGE + NUDGE_COUNT };
    Variation *variations = KEEP(Variation, COUNT);
    double margin = trial->evidence.is_relaxed ? relaxed_rounding_margin : trial->workload->rounding_margin;
    for (unsigned i = 0; i < FIRST_NUDGE; i++) {
        Machine machine = trial->settings;
        machine.rounding = i == ROUNDED_UP ? FE_UPWARD : i == ROUNDED_DOWN ? FE_DOWNWARD : FE_TONEAREST;
        machine.keeps_denormals = i == DENORMALS_KEPT;
        machine.other_garbage = i == OTHER_GARBAGE;
        variations[i] = (Variation){simulate(trial, &machine, 0), i == OTHER_GARBAGE ? INFINITY : margin};
    }
    for (unsigned i = 0; i < NUDGE_COUNT; i++)
        variations[FIRST_NUDGE + i] = (Variation){simulate_nudged(trial, i), nudge_margin};
    trial->evidence.variations = variations;
    trial->evidence.variation_count = COUNT;
}

// Returns null after a fault.
static const uint8_t *simulate_in_order(Trial *trial, Schedule schedule) {
    Machine machine = trial->settings;
    machine.schedule = schedule;
    const uint8_t *state = simulate(trial, &machine, 0);
    if (state)
        *KEEP_PUSH(trial->outcomes, trial->outcome_count) = (Outcome){state, device_taints(), device_origins()};
    return state;
}

// A thread that reads before another writes learns of no race. In the opposite order it does.
static void reverse_threads(Trial *trial) {
    // The first run has not kept its origins.
    if (!trial->machine.race_count)
        simulate_in_order(trial, SCHEDULE_FORWARD);
    const uint8_t *state = simulate_in_order(trial, SCHEDULE_BACKWARD);
    const uint8_t *more = device_taints();
    size_t size = pipeline_state_size(trial->pipeline);
    uint8_t *taints = KEEP(uint8_t, size);
    for (size_t i = 0; i < size; i++) {
        bool moved = trial->machine.race_count && state && state[i] != trial->evidence.checked[i];
        taints[i] = trial->evidence.taints[i] | (more[i] & TAINT_RACE) | (moved ? TAINT_RACE : 0);
    }
    trial->evidence.taints = taints;
    if (!trial->machine.race_count && trial->outcome_count)
        trial->evidence.reordered = order_disturb(trial->pipeline, trial->outcomes, trial->outcome_count);
}

// Both extremes may give the same value where an order between them does not.
static void shuffle_threads(Trial *trial) {
    enum { FEWEST = 8, MOST = 64, WORK = 4000000 };
    uint64_t affordable = WORK / (trial->machine.statements + pipeline_state_size(trial->pipeline) + 1);
    for (unsigned i = 0; i < FEWEST || (i < MOST && i < affordable); i++)
        simulate_in_order(trial, SCHEDULE_SHUFFLED + i);
    trial->evidence.reordered = order_disturb(trial->pipeline, trial->outcomes, trial->outcome_count);
    trial->has_shuffled = true;
}

static void run_with_garbage(Trial *trial) {
    const SpirvModule *modules[MAX_SHADERS] = {0};
    for_each_shader (place, trial->workload)
        modules[place] = module_with_garbage(trial->workload->references[place], &trial->pipeline->shaders[place]);
    run_on_vulkan(trial, modules, &trial->evidence.with_garbage);
}

// ---- Verdicts

static Judge judge(const Trial *trial) {
    Judge judge = {.evidence = &trial->evidence, .report = text_new(&kept)};
    trial->workload->present(trial->workload, &judge);
    return judge;
}

// Gathers evidence, the cheapest first, for as long as it can change the verdict.
static Judge judge_with_excuses(Trial *trial) {
    Judge verdict = judge(trial);
    if (verdict.tally.astray && source_is_free_of(trial, SUSPECT_COORDINATES, NULL)) {
        trial->evidence.coordinates_are_numbers = true;
        verdict = judge(trial);
    }
    // What is relaxed is undefined beyond half's range, though it is finite on Vulkan.
    if (verdict.tally.doubted && !trial->evidence.is_relaxed && source_is_free_of(trial, SUSPECT_ARITHMETIC, NULL)) {
        trial->evidence.arithmetic_is_defined = true;
        verdict = judge(trial);
    }
    if (verdict.tally.differing && !trial->evidence.variations) {
        vary(trial);
        reverse_threads(trial);
        verdict = judge(trial);
    }
    if (verdict.tally.differing && !trial->evidence.with_garbage) {
        run_with_garbage(trial);
        verdict = judge(trial);
    }
    if (verdict.tally.differing && trial->machine.taints & TAINT_ORDER && trial->evidence.reordered &&
        !trial->has_shuffled) {
        shuffle_threads(trial);
        verdict = judge(trial);
    }
    return verdict;
}

static bool names_1d_level(const Workload *workload) {
    for_each_shader (place, workload)
        if (workload->references[place]->names_1d_level)
            return true;
    return false;
}

// The MSL computes with doubles in integers, so the simulator cannot see these as it does for floats.
static bool has_open_doubles(const Trial *trial) {
    enum { CAPABILITY_FLOAT64 = 10 };
    for_each_shader (place, trial->workload)
        if (spirv_has_capability(trial->workload->references[place], CAPABILITY_FLOAT64, CAPABILITY_FLOAT64))
            return !source_is_free_of(trial, SUSPECT_DOUBLES, NULL);
    return false;
}

static bool has_open_operands(const Trial *trial) {
    bool may_have = false;
    for_each_shader (place, trial->workload)
        may_have |= module_restricts_operands(trial->workload->references[place]);
    bool has = may_have && audit_convicts(trial->workload, trial->pipeline, SUSPECT_OPERANDS);
    pipeline_restore(trial->pipeline, trial->evidence.initial);
    return has;
}

static bool has_fragments(const Workload *workload) {
    for_each_shader (place, workload)
        if (workload->references[place]->model == MODEL_FRAGMENT)
            return true;
    return false;
}

// Where a hash lights a few pixels, each variation lights others, and so does Vulkan. If it lights very few, the usual
// variations may light none, so varyings are then taken at more places, all far closer than a rasteriser's grid.
static bool may_be_chance(const Trial *trial, const Tally *tally) {
    enum { AGREEING_PER_DIFFERING = 8, PLACES = 64, LUCK = 2 };
    if (tally->differing <= tally->swinging)
        return true;
    if (tally->differing > tally->agreeing / AGREEING_PER_DIFFERING || !has_fragments(trial->workload))
        return false;
    for (unsigned i = 1; i <= PLACES; i++) {
        Machine machine = trial->settings;
        machine.varying_shift = farthest_shift * (float)i / (float)PLACES;
        Trial shifted = *trial;
        shifted.evidence.variations = &(Variation){simulate(trial, &machine, 0), shift_margin};
        shifted.evidence.variation_count = 1;
        if (tally->differing <= LUCK * judge(&shifted).tally.swinging)
            return true;
    }
    return false;
}

static TrialResult conclude_difference(Trial *trial, const Judge *verdict) {
    const Tally *tally = &verdict->tally;
    if (may_be_chance(trial, tally))
        return trial_undecided("the result is unstable", "values swing with the last bits of the inputs");
    if (trial->machine.longest_simdgroup > DRIVER_LOOP_LIMIT && source_passes(trial) > DRIVER_LOOP_LIMIT)
        return trial_undecided("the Vulkan driver lacks a feature", "loops of more than 65535 iterations");
    // The MSL has dropped that level, so the simulator cannot see that it does not exist.
    if (names_1d_level(trial->workload))
        return trial_undecided("undefined behaviour", "a 1D texture, which has one level, may be asked for another");
    if (has_open_doubles(trial))
        return trial_undecided("undefined behaviour",
                               "a double is denormal, or it becomes integers that Vulkan leaves open");
    if (has_open_operands(trial))
        return trial_undecided("undefined behaviour", "a bit field reaches past its integer, or frexp gets no number");
    size_t total = tally->agreeing + tally->differing + tally->undefined + tally->racing + tally->sensitive;
    return differ(keep_format("%zu of %zu values\n%s", tally->differing, total, verdict->report.bytes));
}

// Agreement on a few values, among many that are excused, says little.
static TrialResult conclude(Trial *trial, const Judge *verdict) {
    enum { MOST_EXCUSED_PER_AGREEING = 2 };
    const Tally *tally = &verdict->tally;
    size_t excused = tally->undefined + tally->racing + tally->sensitive;
    if (tally->differing)
        return conclude_difference(trial, verdict);
    if (tally->agreeing && excused <= MOST_EXCUSED_PER_AGREEING * tally->agreeing)
        return (TrialResult){.status = TRIAL_AGREES, .tally = *tally};
    if (excused == 0)
        return trial_undecided("the shader writes nothing", "no value changes, and no pixel is drawn");
    if (tally->racing >= tally->undefined && tally->racing >= tally->sensitive)
        return trial_undecided("the result depends on scheduling", trial->machine.race_count
                                                                       ? fault_describe(trial->machine.races, "")
                                                                       : "most values follow the order of the threads");
    if (trial->machine.doubt.kind)
        return trial_undecided("undefined behaviour", fault_describe(&trial->machine.doubt, ""));
    return tally->sensitive > tally->undefined
               ? trial_undecided("the result is unstable", "most values swing with the last bits of the inputs")
               : trial_undecided("undefined behaviour", "most values follow from a NaN, an infinity or unset memory");
}

// Returns null, or what goes wrong. Optimised code mostly gives the very same bits.
static const char *try_optimised(Trial *trial) {
    Machine machine;
    if (!machine_optimised(&trial->settings, &trial->machine, &machine))
        return NULL;
    const uint8_t *state = simulate(trial, &machine, 0);
    if (!state)
        return trial->machine.race_count ? NULL : keep_format("%s", machine.fault.message);
    if (memcmp(state, trial->evidence.metal, pipeline_state_size(trial->pipeline)) == 0)
        return NULL;

    trial->evidence.metal = state;
    Judge verdict = judge_with_excuses(trial);
    TrialResult result = conclude(trial, &verdict);
    return result.status == TRIAL_DIFFERS ? result.reason : NULL;
}

// Inputs that keep the SPIR-V looping say nothing about others. Only the first of them costs the driver's time limit.
static bool outlasts_driver(Trial *trial, const char **failure) {
    Workload *workload = trial->workload;
    if (workload->can_hang && source_passes(trial) == PASSES_TOO_MANY)
        return true;
    *failure = run_on_vulkan(trial, workload->references, &trial->evidence.vulkan);
    bool hangs = *failure && source_passes(trial) == PASSES_TOO_MANY;
    workload->can_hang |= hangs;
    return hangs;
}

TrialResult trial_compare(Trial *trial) {
    const char *failure = NULL;
    if (outlasts_driver(trial, &failure))
        return trial_undecided("the shader does not end", failure ? failure : "its loops run away on Vulkan");
    if (failure)
        return (TrialResult){.status = TRIAL_IMPOSSIBLE, .reason = failure};
    if (trial->workload->ray_shader_count && judge(trial).tally.differing && misuses_traces(trial))
        return trial_undecided("undefined behaviour",
                               "a trace or a call nests deeper than allowed (--ray-depth), leaves its table, or has an "
                               "invalid ray or another type of payload than its shader");
    Judge verdict = judge_with_excuses(trial);
    TrialResult result = conclude(trial, &verdict);
    const char *wrong = result.status == TRIAL_AGREES ? try_optimised(trial) : NULL;
    return wrong ? differ(keep_format("%s\n%s", only_optimised_fails, wrong)) : result;
}
