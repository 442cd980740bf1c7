/* Replaces the stage variables by the plan's records, and gives the entry point its signature:
 *
 *     in vec2 uv; out vec4 colors[2];       fragment main0_out main0(main0_in in [[stage_in]]) {
 *     void main() {                    ->       main0_out out = {};
 *         colors[0] = f(uv);                    out.colors_0 = f(in.uv);
 *     }                                         return out;
 *
 * Some uses need a variable in one piece, as `colors[i]` does. That part then gets a holder: a plain variable that is
 * copied from its slots at the start, or to them at the end. */
#include "stage/geometry/geometry.h"

static IrInst *declare_stage_in(Shader *shader, const IrType *type, const char *name) {
    /* Apple is known to accept calls on interpolants and control points only through a mutable struct. */
    uint32_t qualifiers = IR_CONST;
    list_for_each (IrMember, member, &type->record->members)
        qualifiers = member->type->kind == IR_TYPE_NAMED ? 0 : qualifiers;
    IrInst *parameter = ir_add_global(shader, ir_pointer(shader, type, IR_THREAD, qualifiers), name);
    parameter->variable->home = IR_HOME_PARAMETER;
    parameter->variable->attribute.kind = IR_ATTRIBUTE_STAGE_IN;
    parameter->flags |= IR_KEEP;
    ir_remove(parameter);
    ir_insert(parameter, &shader->globals->body, shader->globals->body.first);
    return parameter;
}

static void declare_in_thread(Shader *shader, StageRecord *record, const char *name) {
    record->root = ir_add_global(shader, ir_pointer(shader, record->type, IR_THREAD, 0), name);
    ir_add_operand(shader, record->root, ir_zero(shader, record->type));
}

static void declare_in_buffer(Shader *shader, StageRecord *record, SmeltAuxKind kind) {
    if (!record->type || record->housing != STAGE_IN_BUFFER)
        return;
    const IrType *records = ir_pointer(shader, record->type, IR_DEVICE, record->is_output ? 0 : IR_CONST);
    record->root = resource_aux_buffer(shader, kind, ir_pointer(shader, records, IR_THREAD, IR_CONST));
}

static void declare_control_points(Shader *shader, StagePlan *plan) {
    StageRecord *patch = &plan->patch_in;
    if (!patch->type)
        patch->type = ir_struct(shader, arena_format(&shader->arena, "%s_patchIn", shader->info.entry_point));
    ir_add_member(shader, patch->type,
                  (IrMember){.type = ir_named(shader, "patch_control_point<$0>", plan->in.type), .name = "gl_in"});
}

static void declare_staging(Shader *shader, StageRecord *in) {
    const IrType *array = ir_array(shader, in->type, 0, IR_ARRAY_PLAIN);
    in->root = ir_add_global(shader, ir_pointer(shader, array, IR_THREADGROUP, 0), "gl_in");
    in->root->flags |= IR_KEEP;
    in->root->variable->home = IR_HOME_PARAMETER;
    in->root->variable->attribute =
        ir_numbered_attribute(IR_ATTRIBUTE_THREADGROUP, shader->options->shader_input_workgroup_index);
    shader->stage->own_control_point = declare_stage_in(shader, in->type, "in");
}

static void declare_records(Shader *shader, StagePlan *plan) {
    StageRecord *in = &plan->in, *out = &plan->out;
    if (in->housing == STAGE_IN_PRIMITIVE)
        stage_declare_primitive(shader);
    else if (in->type && stage_is_vertex_object(shader))
        declare_in_thread(shader, in, "in");
    else if (in->type && in->housing == STAGE_IN_THREAD)
        in->root = declare_stage_in(shader, in->type, "in");
    else if (in->type && in->housing == STAGE_IN_THREADGROUP)
        declare_staging(shader, in);
    else if (in->type && in->housing == STAGE_IN_CONTROL_POINTS)
        declare_control_points(shader, plan);
    if (plan->patch_in.type && plan->patch_in.housing == STAGE_IN_THREAD)
        plan->patch_in.root = declare_stage_in(shader, plan->patch_in.type, "patchIn");
    if (out->type && out->housing == STAGE_IN_THREAD && !stage_is(shader, SMELT_STAGE_MESH))
        declare_in_thread(shader, out, "out");
    if (plan->shared_out.type && stage_is(shader, SMELT_STAGE_GEOMETRY))
        declare_in_thread(shader, &plan->shared_out, "out_primitive");
    if (stage_is_vertex_object(shader))
        stage_declare_payload(shader, out);
    declare_in_buffer(shader, in, SMELT_AUX_INPUT);
    declare_in_buffer(shader, &plan->patch_in, SMELT_AUX_PATCH_INPUT);
    declare_in_buffer(shader, out, SMELT_AUX_OUTPUT);
    declare_in_buffer(shader, &plan->shared_out, SMELT_AUX_PATCH_OUTPUT);
    declare_in_buffer(shader, &plan->factors, SMELT_AUX_TESS_FACTORS);
}

/* ---- Holders */

static bool shares_outputs(const Shader *shader) {
    return stage_is(shader, SMELT_STAGE_TESS_CONTROL) || stage_is(shader, SMELT_STAGE_MESH);
}

static void declare_holder(Shader *shader, const StageVariable *variable, StageNode *node) {
    enum { SIMD_WIDTH = 32 };
    SmeltStageInfo *info = &shader->stage->info;
    const IrType *type = node->type;
    shader->stage->has_holders = true;
    if (!variable->is_output || !shares_outputs(shader)) {
        node->holder = ir_add_global(shader, ir_pointer(shader, type, IR_THREAD, 0), node->name);
        if (variable->is_output)
            ir_add_operand(shader, node->holder, ir_zero(shader, type));
        return;
    }
    if (variable->array)
        type = ir_array(shader, type, variable->array->count, IR_ARRAY_VALUE);
    if (stage_is(shader, SMELT_STAGE_TESS_CONTROL) && shader->options->multi_patch_workgroup)
        info->max_patches_per_threadgroup = stage_align(SIMD_WIDTH, info->control_points) / info->control_points;
    if (info->max_patches_per_threadgroup > 1)
        type = ir_array(shader, type, info->max_patches_per_threadgroup, IR_ARRAY_VALUE);
    node->holder = stage_add_shared(shader, type, node->name);
}

static void declare_holders(Shader *shader, const StageVariable *variable, StageNode *node) {
    const StageSlot *slot = node->slot;
    if (!node->used || node->holder || (slot && slot->type == node->type && !(slot->traits & STAGE_OPAQUE)))
        return;
    bool is_own = !variable->array && !(variable->is_output && shares_outputs(shader));
    if (node->is_private || (is_own && node->needs_memory))
        declare_holder(shader, variable, node);
    for (uint32_t i = 0; !node->holder && node->parts && i < ir_part_count(node->type); i++)
        declare_holders(shader, variable, &node->parts[i]);
}

/* ---- The entry point */

/* A captured vertex goes to the record of its place in the draw. */
static IrInst *capture_index(IrBuilder *b) {
    if (stage_is_evaluation_kernel(b->shader))
        return stage_thread(b);
    if (b->shader->stage->info.is_kernel) {
        IrInst *thread = stage_parameter(b, SpvBuiltInGlobalInvocationId);
        IrInst *row = ir_extract(b, thread, 1);
        IrInst *first = stage_compute(b, row, IR_MUL, ir_extract(b, stage_grid(b, STAGE_GRID_SIZE), 0));
        return stage_compute(b, first, IR_ADD, ir_extract(b, thread, 0));
    }
    IrInst *vertex = stage_index_from_zero(b, SpvBuiltInVertexIndex);
    IrInst *instance = stage_index_from_zero(b, SpvBuiltInInstanceIndex);
    IrInst *first = stage_compute(b, instance, IR_MUL, stage_buffer_word(b, SMELT_AUX_INDIRECT_PARAMS, 0));
    return stage_compute(b, first, IR_ADD, vertex);
}

static void return_outputs(Shader *shader, const StageRecord *out) {
    IrFunction *entry = shader->entry;
    entry->return_type = out->type;
    if (!entry->body.last || !ir_is_jump(entry->body.last)) {
        IrBuilder end = ir_at_end(shader, &entry->body);
        ir_return(&end, NULL);
    }
    for (IrInst *inst = ir_first_possible_return(shader, entry); inst; inst = ir_next_deep(inst))
        if (inst->op == IR_RETURN) {
            IrBuilder b = ir_before(shader, inst);
            inst->operand_count = 0;
            ir_add_operand(shader, inst, ir_load(&b, out->root));
        }
}

static void build_exit(Shader *shader, StagePlan *plan) {
    IrRegion epilogue = {0};
    IrBuilder b = ir_at_end(shader, &epilogue);
    stage_copy_variables(&b, true);
    const StageSlot *patch_number = stage_find_builtin(&plan->out, SpvBuiltInPrimitiveId);
    if (patch_number && stage_is_evaluation_kernel(shader))
        ir_store(&b, stage_member(&b, patch_number), stage_evaluation_patch(shader));
    if (stage_is_vertex_object(shader)) {
        IrInst *records = ir_member(&b, plan->geometry->payload, STAGE_PAYLOAD_VERTICES);
        IrInst *record = ir_element(&b, records, stage_parameter(&b, SpvBuiltInLocalInvocationIndex));
        ir_store(&b, record, ir_load(&b, plan->out.root));
    } else if (plan->is_captured || plan->info.is_kernel) {
        IrInst *records = stage_buffer(shader, SMELT_AUX_OUTPUT, plan->out.type, IR_DEVICE, 0);
        IrInst *record = ir_element(&b, records, capture_index(&b));
        ir_store(&b, record, ir_load(&b, plan->out.root));
    } else if (!plan->info.rasterization_disabled) {
        stage_finish_outputs(&b);
    }
    if (epilogue.first) {
        b = ir_at_exit(shader);
        ir_splice(&epilogue, b.region, b.before);
    }
    if (!plan->info.rasterization_disabled && !plan->info.is_kernel)
        return_outputs(shader, &plan->out);
}

void stage_io(Shader *shader) {
    StagePlan *plan = shader->stage;
    declare_records(shader, plan);
    if (stage_is(shader, SMELT_STAGE_MESH))
        list_for_each (StageField *, field, &plan->fields)
            if ((*field)->variable->is_output && (*field)->node->used)
                declare_holder(shader, (*field)->variable, (*field)->node);
    list_for_each (StageVariable *, variable, &plan->variables)
        declare_holders(shader, *variable, &(*variable)->root);

    list_for_each (StageAccess, access, &plan->accesses)
        stage_rewrite(shader, access);
    list_for_each (IrInst *, step, &plan->steps)
        ir_remove(*step);
    list_for_each (StageVariable *, variable, &plan->variables)
        ir_remove((*variable)->inst);

    shader->arena.failure->word_offset = 0;
    if (plan->out.type && !shares_outputs(shader) && !stage_is(shader, SMELT_STAGE_GEOMETRY))
        build_exit(shader, plan);
    IrBuilder start = ir_at_start(shader, &shader->entry->body);
    stage_copy_variables(&start, false);
}
