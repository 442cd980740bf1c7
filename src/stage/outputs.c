/* Chooses the records of a stage's outputs, gives each output that leaves the shader a slot in one, and adds the slots
 * that the options or Metal call for.
 *
 *     layout(location = 0) out vec4 color;   ->   struct main0_out { float4 color [[color(0)]]; }; */
#include "stage/geometry/geometry.h"

static void choose_records(const Shader *shader, StagePlan *plan) {
    bool is_control = stage_is(shader, SMELT_STAGE_TESS_CONTROL);
    plan->out = (StageRecord){.linking = is_control || plan->is_captured          ? STAGE_BY_OFFSET
                                         : stage_is(shader, SMELT_STAGE_FRAGMENT) ? STAGE_BY_COLOR
                                                                                  : STAGE_BY_VARYING,
                              .housing = is_control ? STAGE_IN_BUFFER : STAGE_IN_THREAD,
                              .is_output = true};
    plan->shared_out = plan->out;
    plan->shared_out.rate = is_control ? SMELT_RATE_PATCH : SMELT_RATE_PRIMITIVE;
    plan->factors.is_output = is_control;
}

static bool writes_position(const StagePlan *plan) {
    list_for_each (StageField *, field, &plan->fields)
        if ((*field)->variable->is_output && (*field)->node->builtin == SpvBuiltInPosition && (*field)->node->used)
            return true;
    return false;
}

/* Early versions let a vertex function either write resources or return vertices. */
static bool writes_forbid_vertices(Shader *shader) {
    bool writes_images = ir_uses(shader, SpvOpImageWrite) || ir_uses(shader, SpvOpImageTexelPointer);
    uint32_t needed = writes_images ? 22 : shader->stage->writes_buffers ? 21 : 0;
    if (!writes_position(shader->stage) || ir_prefer_version(shader, needed, needed))
        return false;
    ir_warn(shader,
            "before MSL 2.%u a vertex function that writes %s returns nothing, so rasterization is off; raise "
            "--msl-version to draw with it",
            needed % 10, writes_images ? "textures" : "buffers");
    return true;
}

static bool returns_no_vertices(Shader *shader) {
    const SmeltOptions *options = shader->options;
    bool is_kernel = shader->stage->info.is_kernel;
    if (!stage_is(shader, SMELT_STAGE_VERTEX) && !stage_is(shader, SMELT_STAGE_TESS_EVALUATION) &&
        !(stage_is(shader, SMELT_STAGE_GEOMETRY) && is_kernel))
        return false;
    return shader->stage->is_captured || options->disable_rasterization ||
           (options->auto_disable_rasterization && !writes_position(shader->stage)) ||
           (!is_kernel && writes_forbid_vertices(shader));
}

static bool is_masked(const Shader *shader, const StageNode *node) {
    list_for_each (SmeltStageRequest, mask, &shader->options->stage.masks)
        if (mask->is_builtin ? mask->builtin == node->builtin
                             : mask->location == node->location && mask->component == node->component)
            return true;
    return false;
}

static bool has_depth_output(const Shader *shader) {
    return shader->options->enable_frag_depth_builtin && !shader->stage->info.early_fragment_tests;
}

static bool is_builtin_dropped(const Shader *shader, uint32_t builtin) {
    const SmeltOptions *options = shader->options;
    const StagePlan *plan = shader->stage;
    switch (builtin) {
    case SpvBuiltInFragDepth: return !has_depth_output(shader);
    case SpvBuiltInFragStencilRefEXT:
        return !options->enable_frag_stencil_ref_builtin || plan->info.early_fragment_tests;
    case SpvBuiltInPointSize:
        return stage_feeds_rasterizer(shader) &&
               (!options->enable_point_size_builtin || plan->info.vertices_per_primitive > 1);
    case SpvBuiltInCullDistance:
        return stage_feeds_rasterizer(shader) && !options->enable_clip_distance_user_varying &&
               !stage_culls_by_distance(shader);
    case SpvBuiltInPrimitivePointIndicesEXT:
    case SpvBuiltInPrimitiveLineIndicesEXT:
    case SpvBuiltInPrimitiveTriangleIndicesEXT: return stage_is(shader, SMELT_STAGE_MESH); /* they are set one by one */
    default: return false;
    }
}

static bool is_fed_back(const StageField *field) {
    list_for_each (StageNode *, leaf, &field->leaves)
        if ((*leaf)->traits & STAGE_CAPTURED)
            return true;
    return false;
}

static bool is_private(const Shader *shader, const StageField *field) {
    const StageNode *node = field->node;
    if ((is_masked(shader, node) || is_builtin_dropped(shader, node->builtin)) && !is_fed_back(field))
        return true;
    /* A varying that is never written stays, as the next stage may still declare it. */
    return !node->used && (node->builtin != SMELT_NONE || stage_is(shader, SMELT_STAGE_FRAGMENT));
}

static StageRecord *record_of(Shader *shader, const StageField *field) {
    StagePlan *plan = shader->stage;
    uint32_t builtin = field->node->builtin;
    switch (shader->info.stage) {
    case SMELT_STAGE_TESS_CONTROL: return field->variable->array ? &plan->out : &plan->shared_out;
    case SMELT_STAGE_MESH:
        return field->node->traits & STAGE_PER_PRIMITIVE || builtin == SpvBuiltInPrimitiveId ||
                       builtin == SpvBuiltInLayer || builtin == SpvBuiltInViewportIndex ||
                       builtin == SpvBuiltInCullPrimitiveEXT
                   ? &plan->shared_out
                   : &plan->out;
    case SMELT_STAGE_GEOMETRY:
        return !plan->info.is_kernel && (builtin == SpvBuiltInLayer || builtin == SpvBuiltInViewportIndex)
                   ? &plan->shared_out
                   : &plan->out;
    case SMELT_STAGE_COMPUTE:
    case SMELT_STAGE_TASK:
        ir_invalid(shader, "a %s shader cannot have the output %s", smelt_stage_name(shader->info.stage),
                   ir_describe(shader, field->variable->inst));
    default: return &plan->out;
    }
}

static void place(Shader *shader, const StageField *field) {
    StageNode *node = field->node;
    shader->arena.failure->word_offset = field->variable->inst->word_offset;
    if (node->builtin == SpvBuiltInCullDistance && node->used && stage_feeds_rasterizer(shader) &&
        !is_masked(shader, node) && !stage_culls_by_distance(shader))
        ir_warn(shader, "Metal has no cull distance: nothing is culled by it");
    node->is_private = is_private(shader, field);
    if (node->is_private)
        return;
    if (node->builtin != SMELT_NONE) {
        stage_place_builtin(shader, record_of(shader, field), field);
        if (node->builtin == SpvBuiltInPointSize && node->slot && is_builtin_dropped(shader, node->builtin))
            node->slot->attribute.kind = IR_ATTRIBUTE_USER; /* only transform feedback wants it */
        return;
    }
    list_for_each (StageNode *, leaf, &field->leaves)
        if (stage_is(shader, SMELT_STAGE_FRAGMENT) && (*leaf)->location < 32)
            (*leaf)->is_private = !(shader->options->enable_frag_output_mask >> (*leaf)->location & 1);
    stage_place_field(shader, record_of(shader, field), field);
}

static bool reads_input_attachment(const Shader *shader) {
    list_for_each (IrInst *, inst, &shader->variables)
        if ((*inst)->variable->used && spirv_has((*inst)->variable->notes, SpvDecorationInputAttachmentIndex))
            return true;
    return false;
}

static void complete_fragment(Shader *shader, StageRecord *out) {
    const SmeltOptions *options = shader->options;
    list_for_each (StageSlot *, slot, &out->slots)
        if (options->pad_fragment_output_components && (*slot)->location < STAGE_COLOR_COUNT) {
            uint32_t components = options->stage.color_components[(*slot)->location];
            stage_widen(shader, *slot, components ? components : 4);
        }
    if (options->additional_fixed_sample_mask != UINT32_MAX)
        stage_builtin_slot(shader, out, SpvBuiltInSampleMask, 0);
    if (options->input_attachment_is_ds_attachment && has_depth_output(shader) && reads_input_attachment(shader))
        stage_builtin_slot(shader, out, SpvBuiltInFragDepth, 0);
}

static void complete_vertex(Shader *shader, StagePlan *plan) {
    const SmeltOptions *options = shader->options;
    StageRecord *out = &plan->out;
    if (!out->slots.count && !stage_is(shader, SMELT_STAGE_MESH) && !plan->geometry) {
        plan->info.rasterization_disabled = true;
        return;
    }
    StageSlot *position = stage_builtin_slot(shader, out, SpvBuiltInPosition, 0);
    if (position->traits & STAGE_INVARIANT) {
        shader->info.preserve_invariance = ir_prefer_version(shader, 21, 21);
        if (shader->info.preserve_invariance)
            position->attribute.modifier = IR_MODIFIER_INVARIANT;
        else
            ir_warn(shader, "an invariant position needs MSL 2.1; raise --msl-version to keep it invariant");
    }
    bool makes_points = plan->geometry && plan->info.vertices_per_primitive == 1;
    if ((options->enable_point_size_default || makes_points) && !is_builtin_dropped(shader, SpvBuiltInPointSize))
        stage_builtin_slot(shader, out, SpvBuiltInPointSize, 0);
    if (stage_has_layered_views(shader) && stage_is(shader, SMELT_STAGE_VERTEX))
        stage_builtin_slot(shader, out, SpvBuiltInLayer, 0);
    else if (stage_has_layered_views(shader))
        ir_warn(shader, "only a vertex shader sends views to layers, so all are drawn to one; pass "
                        "--msl-multiview-no-layered-rendering and draw each view in a pass of its own");
    const StageSlot *clip = stage_find_builtin(out, SpvBuiltInClipDistance);
    for (uint32_t i = 0; clip && options->enable_clip_distance_user_varying && i < clip->type->count; i++)
        stage_distance_slot(shader, out, SpvBuiltInClipDistance, i);
}

void stage_outputs(Shader *shader) {
    StagePlan *plan = shader->stage;
    bool is_control = stage_is(shader, SMELT_STAGE_TESS_CONTROL), is_mesh = stage_is(shader, SMELT_STAGE_MESH);
    choose_records(shader, plan);
    plan->info.rasterization_disabled = returns_no_vertices(shader);
    list_for_each (StageField *, field, &plan->fields)
        if ((*field)->variable->is_output)
            place(shader, *field);

    shader->arena.failure->word_offset = 0;
    if (is_control || plan->is_captured || stage_feeds_rasterizer(shader))
        stage_apply_requests(shader, &plan->out, &shader->options->stage.outputs, true);
    if (stage_is_evaluation_kernel(shader) && shader->options->primitive_id_varying)
        stage_builtin_slot(shader, &plan->out, SpvBuiltInPrimitiveId, 0);
    if (is_control || is_mesh)
        stage_apply_requests(shader, &plan->shared_out, &shader->options->stage.outputs, true);
    if (stage_feeds_rasterizer(shader))
        complete_vertex(shader, plan);
    else if (stage_is(shader, SMELT_STAGE_FRAGMENT))
        complete_fragment(shader, &plan->out);
    else if (plan->geometry && !plan->is_captured) /* the added functions need a record */
        stage_builtin_slot(shader, &plan->out, SpvBuiltInPosition, 0);

    stage_seal(shader, &plan->out, is_mesh ? "vertex" : "out");
    stage_seal(shader, &plan->shared_out, is_control ? "patchOut" : "primitive");
    if (is_control) {
        stage_add_factors(shader);
        stage_seal(shader, &plan->factors, "factors");
    }
}
