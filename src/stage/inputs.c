/* Chooses the records of a stage's inputs, and gives each input that the shader reads a slot in one.
 *
 *     layout(location = 1) flat in float id;   ->   struct main0_in { float id [[user(locn1), flat]]; }; */
#include "stage/passes.h"
#include "stage/plan.h"

static void choose_records(const Shader *shader, StagePlan *plan) {
    const SmeltOptions *options = shader->options;
    StageRecord in_buffer = {.linking = STAGE_BY_OFFSET, .housing = STAGE_IN_BUFFER};
    if (stage_is(shader, SMELT_STAGE_FRAGMENT))
        plan->in.linking = STAGE_BY_VARYING;
    else if (stage_is(shader, SMELT_STAGE_GEOMETRY))
        plan->in = (StageRecord){.linking = STAGE_BY_OFFSET, .housing = STAGE_IN_PRIMITIVE};
    else if (stage_is(shader, SMELT_STAGE_TESS_CONTROL))
        plan->in = options->multi_patch_workgroup ? in_buffer : (StageRecord){.housing = STAGE_IN_THREADGROUP};
    else if (stage_is(shader, SMELT_STAGE_TESS_EVALUATION) && stage_reads_patch_buffers(shader))
        plan->in = plan->patch_in = in_buffer;
    else if (stage_is(shader, SMELT_STAGE_TESS_EVALUATION))
        plan->in.housing = STAGE_IN_CONTROL_POINTS;
    plan->factors = in_buffer;
    plan->patch_in.rate = plan->factors.rate = SMELT_RATE_PATCH;
}

static StageRecord *record_of(Shader *shader, const StageField *field) {
    if (field->variable->array || stage_is(shader, SMELT_STAGE_VERTEX) || stage_is(shader, SMELT_STAGE_FRAGMENT))
        return &shader->stage->in;
    if (!stage_is(shader, SMELT_STAGE_TESS_EVALUATION))
        ir_invalid(shader, "a %s shader cannot have the input %s", smelt_stage_name(shader->info.stage),
                   ir_describe(shader, field->variable->inst));
    return &shader->stage->patch_in;
}

/* An unread input keeps its bytes in a record, unless the caller describes the record and leaves it out. An unread
 * member of a block stays with the others, as hosts expect. */
static bool keeps_its_room(const Shader *shader, const StageField *field) {
    const StageRequestList *requests = &shader->options->stage.inputs;
    const StageRecord *record = field->variable->array ? &shader->stage->in : &shader->stage->patch_in;
    if (field->node->builtin != SMELT_NONE)
        return false;
    if (record->linking != STAGE_BY_OFFSET)
        return field->variable->root.used;
    list_for_each (SmeltStageRequest, request, requests)
        if (!request->is_builtin && request->location == field->node->location)
            return true;
    return !requests->count;
}

static void make_interpolants(Shader *shader, const StageField *field) {
    ir_require(shader, 23, 23, "interpolating an input at a chosen position");
    list_for_each (StageNode *, leaf, &field->leaves) {
        StageSlot *slot = (*leaf)->slot;
        if (slot && slot->type->scalar->kind == IR_TYPE_FLOAT && !(slot->traits & STAGE_FLAT))
            slot->traits |= STAGE_INTERPOLANT;
    }
}

static void place(Shader *shader, const StageField *field) {
    StageNode *node = field->node;
    shader->arena.failure->word_offset = field->variable->inst->word_offset;
    if (node->builtin != SMELT_NONE && !stage_is_varying_builtin(shader, node->builtin)) {
        if (field->variable->array)
            stage_refuse_builtin(shader, node->builtin, false);
        node->holder = ir_builtin_input(shader, (SpvBuiltIn)node->builtin, node->type);
        return;
    }
    if (node->traits & STAGE_UNINTERPOLATED) {
        if (field->variable->is_interpolated || node->builtin != SMELT_NONE)
            ir_invalid(shader, "the input %s cannot be PerVertexKHR", ir_describe(shader, field->variable->inst));
        ir_require(shader, 40, 40, "a fragment input with a value for each vertex");
    }
    if (node->builtin != SMELT_NONE)
        stage_place_builtin(shader, record_of(shader, field), field);
    else
        stage_place_field(shader, record_of(shader, field), field);
    if (field->variable->is_interpolated)
        make_interpolants(shader, field);
}

static void finish(Shader *shader, StageRecord *record) {
    bool is_read = false;
    list_for_each (StageSlot *, slot, &record->slots)
        is_read |= (*slot)->used;
    if (!is_read && record->linking == STAGE_BY_OFFSET)
        record->slots.count = 0;
    else
        stage_apply_requests(shader, record, &shader->options->stage.inputs, record->linking == STAGE_BY_OFFSET);
}

/* Without a stated count, the length of the inputs tells it, unless that is GLSL's maximum. */
static void infer_control_points(StagePlan *plan) {
    enum { GLSL_MAXIMUM = 32 };
    list_for_each (StageVariable *, variable, &plan->variables)
        if ((*variable)->array && (*variable)->array->count < GLSL_MAXIMUM && !plan->info.control_points)
            plan->info.control_points = (*variable)->array->count;
}

/* After tessellation a geometry shader's PrimitiveId is the patch's, which comes with each vertex. */
static void add_patch_number(Shader *shader) {
    list_for_each (IrInst *, item, &shader->variables) {
        const IrVariable *variable = (*item)->variable;
        if (variable->builtin == SpvBuiltInPrimitiveId && variable->storage == SpvStorageClassInput && variable->used)
            stage_builtin_slot(shader, &shader->stage->in, SpvBuiltInPrimitiveId, 0)->used = true;
    }
}

void stage_inputs(Shader *shader) {
    StagePlan *plan = shader->stage;
    choose_records(shader, plan);
    list_for_each (StageField *, field, &plan->fields)
        if (!(*field)->variable->is_output && ((*field)->node->used || keeps_its_room(shader, *field)))
            place(shader, *field);
    shader->arena.failure->word_offset = 0;
    if (stage_is(shader, SMELT_STAGE_GEOMETRY) && shader->options->primitive_id_varying)
        add_patch_number(shader);
    finish(shader, &plan->in);
    finish(shader, &plan->patch_in);
    if (stage_is_evaluation_kernel(shader))
        stage_add_factors(shader);
    stage_seal(shader, &plan->in, "in");
    stage_seal(shader, &plan->patch_in, "patchIn");
    stage_seal(shader, &plan->factors, "factors");
    if (stage_is(shader, SMELT_STAGE_TESS_EVALUATION))
        infer_control_points(plan);
}
