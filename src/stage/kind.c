/* Decides what kind of Metal function the entry point becomes, from its execution modes and the options.
 *
 *     an evaluation shader with layout(triangles)   ->   [[patch(triangle, 3)]] vertex */
#include "stage/geometry/geometry.h"

static void read_tessellation_modes(Shader *shader, SmeltStageInfo *info) {
    enum { MOST_CONTROL_POINTS = 32 };
    bool is_by_metal = !stage_tessellates_in_kernel(shader), has_isolines = ir_mode(shader, SpvExecutionModeIsolines);
    if (has_isolines && is_by_metal)
        ir_unsupported(shader,
                       "Metal cannot tessellate isolines; use the quad or triangle domain, or add a geometry shader");
    if (ir_mode(shader, SpvExecutionModePointMode) && is_by_metal)
        ir_warn(shader, "Metal's tessellator has no point mode: it draws triangles");
    info->domain = ir_mode(shader, SpvExecutionModeTriangles) ? SMELT_PATCH_TRIANGLE
                   : ir_mode(shader, SpvExecutionModeQuads) || has_isolines
                       ? SMELT_PATCH_QUAD
                       : (SmeltPatchDomain)shader->options->patch_domain;
    if (info->domain == SMELT_PATCH_UNKNOWN) {
        ir_warn(shader, "the shader declares no domain, so its tessellation factors are those of quads; pass "
                        "--msl-patch-domain triangle or quad");
        info->domain = SMELT_PATCH_QUAD;
    }
    info->spacing = ir_mode(shader, SpvExecutionModeSpacingEqual)            ? SMELT_SPACING_EQUAL
                    : ir_mode(shader, SpvExecutionModeSpacingFractionalEven) ? SMELT_SPACING_FRACTIONAL_EVEN
                    : ir_mode(shader, SpvExecutionModeSpacingFractionalOdd)  ? SMELT_SPACING_FRACTIONAL_ODD
                                                                             : SMELT_SPACING_UNKNOWN;
    info->winding = ir_mode(shader, SpvExecutionModeVertexOrderCw)    ? SMELT_WINDING_CLOCKWISE
                    : ir_mode(shader, SpvExecutionModeVertexOrderCcw) ? SMELT_WINDING_COUNTERCLOCKWISE
                                                                      : SMELT_WINDING_UNKNOWN;
    info->control_points = stage_mode_operand(shader, SpvExecutionModeOutputVertices);
    if (!info->control_points)
        info->control_points = shader->options->patch_control_points;
    if (info->control_points > MOST_CONTROL_POINTS)
        ir_over_limit(shader, "a patch has %u control points, and Metal allows 32", info->control_points);
}

static const char *plan_vertex(Shader *shader, StagePlan *plan) {
    const SmeltOptions *options = shader->options;
    const char *qualifier = options->vertex_for_tessellation ? NULL : stage_plan_geometry(shader);
    if (qualifier)
        return qualifier;
    plan->info.is_kernel = options->vertex_for_tessellation;
    plan->is_captured = plan->info.is_kernel || options->capture_output_to_buffer;
    return plan->info.is_kernel ? "kernel" : "vertex";
}

static const char *plan_control(Shader *shader, SmeltStageInfo *info) {
    read_tessellation_modes(shader, info);
    if (!info->control_points)
        ir_invalid(shader, "the control shader has no OutputVertices mode; pass --msl-patch-control-points");
    info->max_patches_per_threadgroup = !shader->options->multi_patch_workgroup;
    shader->stage->runs_surplus_threads =
        shader->options->multi_patch_workgroup && ir_uses(shader, SpvOpControlBarrier);
    info->is_kernel = true;
    return "kernel";
}

static const char *plan_evaluation(Shader *shader, SmeltStageInfo *info) {
    read_tessellation_modes(shader, info);
    if (stage_tessellates_in_kernel(shader))
        return stage_plan_geometry(shader);
    if (shader->options->capture_output_to_buffer)
        ir_unsupported(shader, "an evaluation shader cannot capture its output, as Metal does not number the "
                               "tessellated vertices; leave out --msl-capture-output");
    const char *domain = info->domain == SMELT_PATCH_TRIANGLE ? "triangle" : "quad";
    if (shader->options->ios)
        return arena_format(&shader->arena, "[[patch(%s)]] vertex", domain);
    return arena_format(&shader->arena, "[[patch(%s, %u)]] vertex", domain, info->control_points);
}

static const char *plan_mesh(Shader *shader, SmeltStageInfo *info) {
    enum { MOST_VERTICES = 256, MOST_PRIMITIVES = 512 };
    ir_require(shader, 30, 30, "a mesh shader");
    info->max_vertices = stage_mode_operand(shader, SpvExecutionModeOutputVertices);
    info->max_primitives = stage_mode_operand(shader, SpvExecutionModeOutputPrimitivesEXT);
    info->vertices_per_primitive = ir_mode(shader, SpvExecutionModeOutputPoints)     ? 1
                                   : ir_mode(shader, SpvExecutionModeOutputLinesEXT) ? 2
                                                                                     : 3;
    if (info->max_vertices > MOST_VERTICES || info->max_primitives > MOST_PRIMITIVES)
        ir_over_limit(shader, "the mesh has up to %u vertices and %u primitives, and Metal allows 256 and 512",
                      info->max_vertices, info->max_primitives);
    return "[[mesh]]";
}

static const char *plan_qualifier(Shader *shader, StagePlan *plan) {
    SmeltStageInfo *info = &plan->info;
    switch (shader->info.stage) {
    case SMELT_STAGE_VERTEX: return plan_vertex(shader, plan);
    case SMELT_STAGE_GEOMETRY: return stage_plan_geometry(shader);
    case SMELT_STAGE_TESS_CONTROL: return plan_control(shader, info);
    case SMELT_STAGE_TESS_EVALUATION: return plan_evaluation(shader, info);
    case SMELT_STAGE_FRAGMENT:
        info->early_fragment_tests =
            ir_mode(shader, SpvExecutionModeEarlyFragmentTests) || ir_mode(shader, SpvExecutionModePostDepthCoverage);
        info->per_sample = shader->options->force_sample_rate_shading;
        return info->early_fragment_tests ? "[[early_fragment_tests]] fragment" : "fragment";
    case SMELT_STAGE_TASK: ir_require(shader, 30, 30, "a task shader"); return "[[object]]";
    case SMELT_STAGE_MESH: return plan_mesh(shader, info);
    default: info->is_kernel = true; return "kernel";
    }
}

static void declare_max_threads(Shader *shader) {
    enum { MOST_THREADS = 1024 };
    uint64_t threads = 1;
    for (uint32_t axis = 0; axis < 3 && threads <= MOST_THREADS; axis++) {
        uint32_t constant_id = shader->info.workgroup_size_constant_id[axis];
        if (constant_id != SMELT_NONE) {
            ir_warn(shader,
                    "--declare-max-threads does nothing while the host can change the workgroup's size; "
                    "freeze the constant %u with --freeze-constant",
                    constant_id);
            return;
        }
        threads *= shader->info.workgroup_size[axis];
    }
    if (threads == 0 || threads > MOST_THREADS)
        ir_over_limit(shader, "Metal's threadgroups have 1 to 1024 threads; change the workgroup's size");
    ir_require(shader, 21, 21, "--declare-max-threads");
    shader->entry_qualifier = arena_format(&shader->arena, "[[max_total_threads_per_threadgroup(%u)]] %s",
                                           (uint32_t)threads, shader->entry_qualifier);
}

void stage_kind(Shader *shader) {
    shader->arena.failure->word_offset = 0;
    shader->stage = arena_new(&shader->arena, StagePlan);
    shader->entry_qualifier = plan_qualifier(shader, shader->stage);
    if (shader->options->declare_max_threads && shader->workgroup_size)
        declare_max_threads(shader);
    if (ir_mode(shader, SpvExecutionModeXfb) && !shader->stage->geometry)
        ir_warn(shader, "Metal has no transform feedback, so nothing is captured; --msl-transform-feedback makes "
                        "kernels that do it");
}
