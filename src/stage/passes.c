/* The `stage` phase gives the entry point the inputs and outputs of its kind of Metal function.
 *
 * It writes the stage's plan (plan.h), the entry point's signature, and the accesses to stage variables; and it asks
 * for auxiliary buffers. Afterwards no input or output variable of the module is in use. */
#include "stage/geometry/geometry.h"

static bool has_stage_variables(const Shader *shader) {
    return shader->stage->variables.count != 0;
}

static bool has_threadgroups(const Shader *shader) {
    return shader->stage->info.is_kernel || stage_is(shader, SMELT_STAGE_TASK) || stage_is(shader, SMELT_STAGE_MESH);
}

static bool is_kernel_of_draw(const Shader *shader) {
    return stage_is(shader, SMELT_STAGE_TESS_CONTROL) ||
           (stage_is(shader, SMELT_STAGE_VERTEX) && shader->stage->info.is_kernel);
}

static bool is_task_shader(const Shader *shader) {
    return stage_is(shader, SMELT_STAGE_TASK);
}

static bool is_mesh_shader(const Shader *shader) {
    return stage_is(shader, SMELT_STAGE_MESH);
}

static bool is_geometry_shader(const Shader *shader) {
    return stage_is(shader, SMELT_STAGE_GEOMETRY);
}

static bool has_geometry_plan(const Shader *shader) {
    return shader->stage->geometry != NULL;
}

static bool has_feedback(const Shader *shader) {
    return shader->stage->geometry && shader->stage->geometry->has_feedback;
}

static bool draws_from_kernel(const Shader *shader) {
    return shader->stage->info.is_kernel && stage_feeds_rasterizer(shader);
}

// clang-format off
static const IrPass passes[] = {
    {"stage_kind", stage_kind,
     .needs = FACT(NO_IMAGE_OPS) | FACT(NO_HELPER_INPUT) | FACT(NO_SUBGROUP_OPS), .gives = FACT(STAGE_KIND)},
    {"stage_variables", stage_variables, .needs = FACT(STAGE_KIND), .gives = FACT(STAGE_VARIABLES)},
    {"captures", stage_captures, .when = has_feedback, .needs = FACT(STAGE_VARIABLES), .gives = FACT(CAPTURES)},
    {"stage_initializers", stage_initializers, .variables = IR_RARE_OUTPUT_INITIALIZER,
     .needs = FACT(STAGE_VARIABLES), .gives = FACT(NO_OUTPUT_INITIALIZERS),
     .breaks = FACT(STAGE_USES) | FACT(NO_BUILTIN_INPUTS)},
    {"stage_usage", stage_usage, .when = has_stage_variables,
     .needs = FACT(STAGE_VARIABLES), .gives = FACT(STAGE_USES)},
    {"stage_inputs", stage_inputs,
     .needs = FACT(STAGE_USES), .gives = FACT(INPUT_RECORDS), .breaks = FACT(NO_BUILTIN_INPUTS)},
    /* The record of tessellation factors starts among the inputs. */
    {"stage_outputs", stage_outputs,
     .needs = FACT(STAGE_USES) | FACT(INPUT_RECORDS) | FACT(CAPTURES), .gives = FACT(OUTPUT_RECORDS)},
    {"stage_io", stage_io,
     .needs = FACT(INPUT_RECORDS) | FACT(OUTPUT_RECORDS), .gives = FACT(NO_VARYINGS),
     .breaks = FACT(NO_BUILTIN_INPUTS) | FACT(SURPLUS_THREADS_LEAVE)},
    {"emits", stage_emits, .when = is_geometry_shader,
     .ops = {SpvOpEmitVertex, SpvOpEmitStreamVertex, SpvOpEndPrimitive, SpvOpEndStreamPrimitive},
     .needs = FACT(NO_VARYINGS), .gives = FACT(NO_EMITS)},
    {"draw_function", stage_draw_function, .when = draws_from_kernel,
     .needs = FACT(NO_EMITS), .breaks = FACT(NO_BUILTIN_INPUTS)},
    {"feedback", stage_feedback, .when = has_feedback, .needs = FACT(NO_EMITS) | FACT(CAPTURES)},
    {"mesh", stage_mesh, .ops = {SpvOpSetMeshOutputsEXT}, .when = is_mesh_shader,
     .needs = FACT(NO_VARYINGS), .gives = FACT(NO_MESH_OPS), .breaks = FACT(NO_BUILTIN_INPUTS)},
    {"task", stage_task, .ops = {SpvOpEmitMeshTasksEXT}, .variables = IR_RARE_TASK_PAYLOAD, .when = is_task_shader,
     .needs = FACT(STAGE_KIND), .gives = FACT(NO_TASK_OPS), .breaks = FACT(NO_BUILTIN_INPUTS)},
    {"system_values", stage_system_values,
     .needs = FACT(NO_VARYINGS), .gives = FACT(NO_BUILTIN_INPUTS), .breaks = FACT(SURPLUS_THREADS_LEAVE)},
    {"primitives", stage_primitives, .when = is_geometry_shader, .needs = FACT(NO_EMITS) | FACT(NO_BUILTIN_INPUTS)},
    {"object", stage_object, .when = stage_is_vertex_object, .needs = FACT(NO_BUILTIN_INPUTS)},
    {"evaluation_kernel", stage_evaluation_kernel, .when = stage_is_evaluation_kernel,
     .needs = FACT(NO_BUILTIN_INPUTS)},
    {"tessellation", stage_tessellation, .when = is_kernel_of_draw,
     .needs = FACT(NO_VARYINGS), .gives = FACT(SURPLUS_THREADS_LEAVE)},
};
// clang-format on

static bool run_stage_phase(Shader *shader) {
    return ir_run_passes(shader, passes, COUNT_OF(passes));
}

const IrPhase stage_phase = {"stage",
                             passes,
                             COUNT_OF(passes),
                             run_stage_phase,
                             .ensures = FACT(NO_VARYINGS) | FACT(NO_EMITS) | FACT(NO_MESH_OPS) | FACT(NO_TASK_OPS) |
                                        FACT(NO_BUILTIN_INPUTS) | FACT(SURPLUS_THREADS_LEAVE),
                             .dump = stage_dump};

/* The `report` phase comes last of all, because reflection gives the names that the printer chose. */
// clang-format off
static const IrPass report_passes[] = {
    {"stage_reflection", stage_reflection, .needs = FACT(PRINTED)},
    {"geometry_reflection", stage_geometry_reflection, .when = has_geometry_plan, .needs = FACT(PRINTED)},
    {"threadgroup_memory", stage_threadgroup_memory, .when = has_threadgroups, .needs = FACT(PRINTED)},
};
// clang-format on

static bool run_report_phase(Shader *shader) {
    return ir_run_passes(shader, report_passes, COUNT_OF(report_passes));
}

const IrPhase report_phase = {
    "report", report_passes, COUNT_OF(report_passes), run_report_phase, .ensures = FACT(PRINTED), .dump = stage_dump};
