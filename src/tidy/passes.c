/* The `tidy` phase undoes what front ends do to a shader, and applies the options and modes that concern all of it.
 *
 * It writes function bodies and the variables that only the shader sees. Afterwards each such variable has a form that
 * Metal can declare. */
#include "tidy/passes.h"

static bool wants_demotion(const Shader *shader) {
    return shader->options->discard_as_demote;
}

static bool may_overflow(const Shader *shader) {
    return shader->has_signed_arithmetic || ir_uses(shader, SpvOpShiftLeftLogical);
}

static bool has_variables_to_tidy(const Shader *shader) {
    return ir_has_branches(shader) || ir_uses(shader, IR_CALL) || shader->has_private_arrays || may_overflow(shader);
}

static bool has_private_arrays(const Shader *shader) {
    return shader->has_private_arrays;
}

static bool wants_zeros(const Shader *shader) {
    return shader->options->force_zero_initialized_variables || shader->options->zero_local_arrays;
}

static bool has_explicit_workgroup_layouts(const Shader *shader) {
    return spirv_has_capability(shader->module, SpvCapabilityWorkgroupMemoryExplicitLayoutKHR);
}

static bool may_have_wide_atomics(const Shader *shader) {
    return (ir_uses(shader, SpvOpAtomicUMin) || ir_uses(shader, SpvOpAtomicUMax)) &&
           (spirv_has_capability(shader->module, SpvCapabilityInt64) ||
            spirv_has_capability(shader->module, SpvCapabilityInt64Atomics));
}

static bool wants_floats(const Shader *shader) {
    return shader->options->doubles_as_float && ir_has_doubles(shader);
}

static bool wants_half(const Shader *shader) {
    return shader->options->relaxed_as_half || shader->options->relaxed_varyings_as_half;
}

static bool wants_bounded_loops(const Shader *shader) {
    return shader->options->bound_loops;
}

// clang-format off
static const IrPass passes[] = {
    {"demotion", tidy_demotion, .when = wants_demotion, .needs = FACT(TYPED), .breaks = FACT(ORDERED)},
    {"variable_uses", tidy_variable_uses, .when = has_variables_to_tidy,
     .needs = FACT(TYPED), .gives = FACT(ORDERED) | FACT(VARIABLE_USES)},
    {"arguments", tidy_arguments, .ops = {IR_CALL}, .needs = FACT(ORDERED) | FACT(VARIABLE_USES)},
    {"loop_steps", tidy_loop_steps, .ops = {IR_LOOP},
     .needs = FACT(ORDERED) | FACT(VARIABLE_USES), .gives = FACT(LOOP_STEPS), .breaks = FACT(ORDERED)},
    {"conditions", tidy_conditions, .ops = {IR_IF}, .needs = FACT(VARIABLE_USES), .breaks = FACT(ORDERED)},
    {"overflow", tidy_overflow, .when = may_overflow, .needs = FACT(VARIABLE_USES) | FACT(LOOP_STEPS)},
    {"relaxed_precision", tidy_relaxed_precision, .when = wants_half,
     .needs = FACT(TYPED), .breaks = FACT(ORDERED) | FACT(ARRAY_FORMS)},
    {"arrays", tidy_arrays, .when = has_private_arrays,
     .needs = FACT(VARIABLE_USES), .gives = FACT(ARRAY_FORMS), .breaks = FACT(ORDERED)},
    {"initializers", tidy_initializers, .variables = IR_RARE_SHARED_INITIALIZER, .when = wants_zeros,
     .needs = FACT(ARRAY_FORMS), .gives = FACT(NO_SHARED_INITIALIZERS), .breaks = FACT(ORDERED) | FACT(VARIABLE_USES)},
    {"workgroup_blocks", tidy_workgroup_blocks, .when = has_explicit_workgroup_layouts,
     .needs = FACT(NO_SHARED_INITIALIZERS), .gives = FACT(NO_WORKGROUP_BLOCKS), .breaks = FACT(ORDERED)},
    {"wide_atomics", tidy_wide_atomics, .when = may_have_wide_atomics,
     .needs = FACT(TYPED), .gives = FACT(NO_IDLE_WIDE_RESULTS), .breaks = FACT(ORDERED)},
    {"float_controls", tidy_float_controls, .needs = FACT(TYPED)},
    {"doubles_as_float", tidy_doubles_as_float, .when = wants_floats,
     .needs = FACT(TYPED), .breaks = FACT(ORDERED) | FACT(VARIABLE_USES)},
    {"bound_loops", tidy_bound_loops, .when = wants_bounded_loops,
     .needs = FACT(TYPED), .breaks = FACT(ORDERED) | FACT(VARIABLE_USES)},
};
// clang-format on

static bool run_tidy_phase(Shader *shader) {
    return ir_run_passes(shader, passes, COUNT_OF(passes));
}

const IrPhase tidy_phase = {"tidy",
                            passes,
                            COUNT_OF(passes),
                            run_tidy_phase,
                            .ensures = FACT(TYPED) | FACT(ARRAY_FORMS) | FACT(NO_SHARED_INITIALIZERS) |
                                       FACT(NO_WORKGROUP_BLOCKS),
                            .dump = tidy_dump};
