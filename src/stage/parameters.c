/* The values that Metal passes to an entry point, by the built-in that each is closest to. */
#include "stage/access.h"

/* Kinds of Metal function. */
enum { VERTEX = 1, PATCH = 2, FRAGMENT = 4, KERNEL = 8 };

typedef struct Parameter {
    SpvBuiltIn builtin;
    IrScalar scalar;
    uint8_t count;
    uint8_t functions;
    uint8_t macos, ios;
    const char *attribute;
} Parameter;

static const Parameter parameters[] = {
    {SpvBuiltInGlobalInvocationId, IR_UINT, 3, KERNEL, 0, 0, "thread_position_in_grid"},
    {SpvBuiltInLocalInvocationId, IR_UINT, 3, KERNEL, 0, 0, "thread_position_in_threadgroup"},
    {SpvBuiltInLocalInvocationIndex, IR_UINT, 1, KERNEL, 0, 0, "thread_index_in_threadgroup"},
    {SpvBuiltInWorkgroupId, IR_UINT, 3, KERNEL, 0, 0, "threadgroup_position_in_grid"},
    {SpvBuiltInNumWorkgroups, IR_UINT, 3, KERNEL, 0, 0, "threadgroups_per_grid"},
    {SpvBuiltInVertexIndex, IR_UINT, 1, VERTEX, 0, 0, "vertex_id"},
    {SpvBuiltInInstanceIndex, IR_UINT, 1, VERTEX, 0, 0, "instance_id"},
    {SpvBuiltInBaseVertex, IR_UINT, 1, VERTEX, 0, 0, "base_vertex"},
    {SpvBuiltInBaseInstance, IR_UINT, 1, VERTEX, 0, 0, "base_instance"},
    {SpvBuiltInPrimitiveId, IR_UINT, 1, PATCH, 0, 0, "patch_id"},
    {SpvBuiltInTessCoord, IR_FLOAT, 3, PATCH, 0, 0, "position_in_patch"},
    {SpvBuiltInFragCoord, IR_FLOAT, 4, FRAGMENT, 0, 0, "position"},
    {SpvBuiltInPointCoord, IR_FLOAT, 2, FRAGMENT, 0, 0, "point_coord"},
    {SpvBuiltInFrontFacing, IR_BOOL, 1, FRAGMENT, 0, 0, "front_facing"},
    {SpvBuiltInSampleId, IR_UINT, 1, FRAGMENT, 0, 0, "sample_id"},
    {SpvBuiltInSampleMask, IR_UINT, 1, FRAGMENT, 0, 0, "sample_mask"},
    {SpvBuiltInPrimitiveId, IR_UINT, 1, FRAGMENT, 22, 23, "primitive_id"},
    {SpvBuiltInLayer, IR_UINT, 1, FRAGMENT, 0, 21, "render_target_array_index"},
    {SpvBuiltInViewportIndex, IR_UINT, 1, FRAGMENT, 20, 21, "viewport_array_index"},
    {SpvBuiltInSubgroupSize, IR_UINT, 1, KERNEL, 0, 0, "thread_execution_width"},
    {SpvBuiltInSubgroupSize, IR_UINT, 1, FRAGMENT, 22, 22, "threads_per_simdgroup"},
    {SpvBuiltInSubgroupLocalInvocationId, IR_UINT, 1, KERNEL, 20, 22, "thread_index_in_simdgroup"},
    {SpvBuiltInSubgroupLocalInvocationId, IR_UINT, 1, FRAGMENT, 22, 22, "thread_index_in_simdgroup"},
    {SpvBuiltInSubgroupId, IR_UINT, 1, KERNEL, 20, 22, "simdgroup_index_in_threadgroup"},
    {SpvBuiltInNumSubgroups, IR_UINT, 1, KERNEL, 20, 22, "simdgroups_per_threadgroup"},
};

/* These come first where a subgroup is a quad. */
static const Parameter quad_parameters[] = {
    {SpvBuiltInSubgroupLocalInvocationId, IR_UINT, 1, KERNEL, 20, 20, "thread_index_in_quadgroup"},
    {SpvBuiltInSubgroupLocalInvocationId, IR_UINT, 1, FRAGMENT, 22, 22, "thread_index_in_quadgroup"},
    {SpvBuiltInSubgroupId, IR_UINT, 1, KERNEL, 20, 20, "quadgroup_index_in_threadgroup"},
    {SpvBuiltInNumSubgroups, IR_UINT, 1, KERNEL, 20, 20, "quadgroups_per_threadgroup"},
};

static uint32_t function_kind(const Shader *shader) {
    if (shader->stage->info.is_kernel || shader->stage->geometry)
        return KERNEL;
    switch (shader->info.stage) {
    case SMELT_STAGE_VERTEX: return VERTEX;
    case SMELT_STAGE_TESS_EVALUATION: return PATCH;
    case SMELT_STAGE_FRAGMENT: return FRAGMENT;
    default: return KERNEL;
    }
}

static const Parameter *search(const Shader *shader, const Parameter *rows, size_t count, uint32_t builtin) {
    for (size_t i = 0; i < count; i++)
        if (rows[i].builtin == builtin && rows[i].functions & function_kind(shader))
            return &rows[i];
    return NULL;
}

static IrInst *declare(Shader *shader, uint32_t builtin, const IrType *type, IrAttribute attribute) {
    list_for_each (StageParameter, parameter, &shader->stage->parameters)
        if (parameter->builtin == builtin)
            return parameter->variable;
    bool is_post_depth = attribute.modifier == IR_MODIFIER_POST_DEPTH_COVERAGE;
    const char *name = is_post_depth ? "sample_mask_post_depth_coverage" : attribute.name;
    IrInst *variable = ir_add_global(shader, ir_pointer(shader, type, IR_THREAD, IR_CONST), name);
    variable->variable->home = IR_HOME_PARAMETER;
    variable->variable->attribute = attribute;
    variable->flags |= IR_KEEP; /* reflection lists it */
    list_push(&shader->arena, &shader->stage->parameters, (StageParameter){.variable = variable, .builtin = builtin});
    return variable;
}

static bool has_draw_bases(const Shader *shader) {
    return !shader->options->ios || shader->options->ios_support_base_vertex_instance;
}

/* The cases that depend on more than the kind of function. */
static void adjust(Shader *shader, Parameter *row, IrAttribute *attribute) {
    if (row->builtin == SpvBuiltInTessCoord && shader->stage->info.domain == SMELT_PATCH_QUAD)
        row->count = 2;
    if (row->builtin == SpvBuiltInSubgroupSize && ir_has_version(shader, 30, 30))
        attribute->name = "threads_per_simdgroup";
    if (row->builtin == SpvBuiltInSampleMask && ir_mode(shader, SpvExecutionModePostDepthCoverage)) {
        ir_require(shader, 23, 20, "post-depth coverage");
        attribute->modifier = IR_MODIFIER_POST_DEPTH_COVERAGE;
    }
    if ((row->builtin == SpvBuiltInBaseVertex || row->builtin == SpvBuiltInBaseInstance) && !has_draw_bases(shader))
        ir_unsupported(shader, "the shader needs the %s, which --msl-ios-no-base-vertex-instance rules out",
                       row->builtin == SpvBuiltInBaseVertex ? "base vertex" : "base instance");
}

IrInst *stage_parameter(IrBuilder *b, uint32_t builtin) {
    Shader *shader = b->shader;
    const Parameter *found = NULL;
    if (shader->options->ios && !shader->options->ios_use_simdgroup_functions)
        found = search(shader, quad_parameters, COUNT_OF(quad_parameters), builtin);
    if (!found)
        found = search(shader, parameters, COUNT_OF(parameters), builtin);
    if (!found)
        stage_refuse_builtin(shader, builtin, false);
    Parameter row = *found;
    ir_require(shader, row.macos, row.ios, "the built-in %s in this stage", spirv_builtin_name(builtin));
    IrAttribute attribute = ir_builtin_attribute(row.attribute);
    adjust(shader, &row, &attribute);
    return ir_load(b, declare(shader, builtin, ir_basic(shader, row.scalar, row.count), attribute));
}

IrInst *stage_draw_base(IrBuilder *b, uint32_t index) {
    if (!has_draw_bases(b->shader))
        return NULL;
    return stage_parameter(b, index == SpvBuiltInVertexIndex ? SpvBuiltInBaseVertex : SpvBuiltInBaseInstance);
}

IrInst *stage_index_from_zero(IrBuilder *b, uint32_t index) {
    IrInst *value = stage_parameter(b, index), *base = stage_draw_base(b, index);
    return base ? stage_compute(b, value, IR_SUB, base) : value;
}

IrInst *stage_grid(IrBuilder *b, uint32_t which) {
    IrAttribute attribute = ir_builtin_attribute(which == STAGE_GRID_SIZE ? "grid_size" : "grid_origin");
    return ir_load(b, declare(b->shader, which, ir_basic(b->shader, IR_UINT, 3), attribute));
}

void stage_name_parameter(Shader *shader, const IrInst *variable, const char *name) {
    list_for_each (StageParameter, parameter, &shader->stage->parameters)
        if (parameter->variable == variable && !parameter->has_own_name) {
            parameter->variable->name = name;
            parameter->has_own_name = true;
        }
}
