/* Decides what a geometry shader becomes, and what the stage before it or before transform feedback does. */
#include "stage/geometry/geometry.h"

static bool declares_feedback(const Shader *shader) {
    return ir_mode(shader, SpvExecutionModeXfb) || shader->options->stage.feedback.count;
}

static bool wants_feedback(const Shader *shader) {
    const SmeltOptions *options = shader->options;
    if (stage_is(shader, SMELT_STAGE_GEOMETRY))
        return declares_feedback(shader);
    return options->transform_feedback && declares_feedback(shader) && !options->feeds_geometry;
}

bool stage_tessellates_in_kernel(const Shader *shader) {
    if (stage_is(shader, SMELT_STAGE_TESS_CONTROL))
        return shader->options->feeds_geometry || shader->options->transform_feedback;
    return shader->options->feeds_geometry || wants_feedback(shader);
}

static uint32_t input_vertices(Shader *shader) {
    static const struct {
        SpvExecutionMode mode;
        uint32_t vertices;
    } inputs[] = {{SpvExecutionModeInputPoints, 1},
                  {SpvExecutionModeInputLines, 2},
                  {SpvExecutionModeTriangles, 3},
                  {SpvExecutionModeInputLinesAdjacency, 4},
                  {SpvExecutionModeInputTrianglesAdjacency, 6}};
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        if (ir_mode(shader, inputs[i].mode))
            return inputs[i].vertices;
    ir_invalid(shader, "the geometry shader does not say which primitives it takes; declare them");
}

static void read_geometry_modes(Shader *shader, SmeltStageInfo *info, SmeltGeometryInfo *geometry) {
    /* Metal starts up to 1,024 meshes for one object, which has up to 32 primitives. */
    bool is_mesh = shader->options->geometry_as_mesh;
    uint32_t most_vertices = is_mesh ? 256 : 1024, most_invocations = is_mesh ? 32 : 128;
    uint32_t invocations = stage_mode_operand(shader, SpvExecutionModeInvocations);
    geometry->input_vertices = input_vertices(shader);
    geometry->invocations = invocations ? invocations : 1;
    uint32_t vertices = stage_mode_operand(shader, SpvExecutionModeOutputVertices);
    info->max_vertices = vertices ? vertices : 1;
    if (info->max_vertices > most_vertices || invocations > most_invocations)
        ir_over_limit(shader, "the geometry shader has %u invocations of %u vertices, and the limits are %u and %u; %s",
                      geometry->invocations, info->max_vertices, most_invocations, most_vertices,
                      is_mesh ? "leave out --msl-geometry-as-mesh" : "declare fewer");
    uint32_t corners = ir_mode(shader, SpvExecutionModeOutputTriangleStrip) ? 3
                       : ir_mode(shader, SpvExecutionModeOutputLineStrip)   ? 2
                                                                            : 1;
    info->vertices_per_primitive = corners;
    info->max_primitives = info->max_vertices > corners ? info->max_vertices - corners + 1 : 1;
}

/* Either tessellation shader may declare a mode, and linking passes on those of the control shader. */
static void read_patch_modes(Shader *shader, SmeltStageInfo *info, StagePatchModes *modes) {
    const StagePatchModes *linked = &shader->options->stage.patch_modes;
    *modes = (StagePatchModes){
        .spacing = info->spacing ? info->spacing : linked->spacing,
        .winding = info->winding ? info->winding : linked->winding,
        .has_isolines = linked->has_isolines || ir_mode(shader, SpvExecutionModeIsolines),
        .has_points = linked->has_points || ir_mode(shader, SpvExecutionModePointMode),
    };
    info->vertices_per_primitive = modes->has_points ? 1 : modes->has_isolines ? 2 : 3;
    if (!modes->spacing || (!modes->winding && info->vertices_per_primitive == 3))
        ir_warn(shader, "the evaluation shader lacks its spacing or winding, so smelt takes equal spacing and "
                        "counterclockwise triangles; link it with its control shader");
}

static const char *plan_mesh_form(Shader *shader, StagePlan *plan) {
    if (plan->geometry->has_feedback || stage_is(shader, SMELT_STAGE_TESS_EVALUATION))
        ir_unsupported(shader, "the mesh form of a geometry shader has no %s; leave out --msl-geometry-as-mesh",
                       plan->geometry->has_feedback ? "transform feedback" : "tessellation");
    ir_require(shader, 30, 30, "--msl-geometry-as-mesh");
    for (uint32_t axis = 0; axis < 3; axis++)
        shader->info.workgroup_size[axis] = 1;
    return stage_is(shader, SMELT_STAGE_GEOMETRY) ? "[[mesh]]" : "[[object]]";
}

const char *stage_plan_geometry(Shader *shader) {
    const SmeltOptions *options = shader->options;
    StagePlan *plan = shader->stage;
    bool is_geometry = stage_is(shader, SMELT_STAGE_GEOMETRY), has_feedback = wants_feedback(shader);
    bool feeds_geometry = !is_geometry && options->feeds_geometry;
    if (!is_geometry && !feeds_geometry && !has_feedback)
        return NULL;

    StageGeometry *geometry = plan->geometry = arena_new(&shader->arena, StageGeometry);
    *geometry = (StageGeometry){.info.invocations = 1, .has_feedback = has_feedback, .stream_count = 1};
    plan->geometry_info = &geometry->info;
    plan->is_captured = feeds_geometry;
    if (is_geometry)
        read_geometry_modes(shader, &plan->info, &geometry->info);
    else if (stage_is(shader, SMELT_STAGE_TESS_EVALUATION))
        read_patch_modes(shader, &plan->info, &geometry->modes);
    if (options->geometry_as_mesh && (is_geometry || feeds_geometry))
        return plan_mesh_form(shader, plan);
    plan->info.is_kernel = true;
    return "kernel";
}
