/* Finds every access to a stage variable, and marks the parts that each can reach.
 *
 *     in vec4 rows[3];   ... rows[1] ...   ->   rows_1 is used; rows_0 and rows_2 are not */
#include "stage/passes.h"
#include "stage/plan.h"

static inline StageVariable *variable_behind(IrInst *pointer) {
    const IrInst *root = ir_path_root(pointer);
    return root->op == IR_VARIABLE ? root->variable->stage_variable : NULL;
}

static void mark_wholly(StageNode *node) {
    if (node->wholly_used)
        return;
    node->used = node->wholly_used = true;
    for (uint32_t i = 0; node->parts && i < ir_part_count(node->type); i++)
        mark_wholly(&node->parts[i]);
}

static void mark(const StageAccess *access) {
    StageNode *node = &access->variable->root;
    bool is_dynamic = false;
    for (uint32_t i = access->variable->array ? 1 : 0; i < access->step_count && node->parts && !is_dynamic; i++) {
        StageNode *part = stage_step(node, access->steps[i]);
        node->used = true;
        is_dynamic = !part;
        node = part ? part : node;
    }
    mark_wholly(node);
    if (stage_is_interpolation(access->user))
        access->variable->is_interpolated = true;
    else if (is_dynamic || access->operand || (access->user->op != IR_LOAD && access->user->op != IR_STORE))
        node->needs_memory = true;
}

static void add_access(Shader *shader, IrInst *user, uint32_t operand, StageVariable *variable) {
    StageAccess access = {.user = user, .operand = operand, .variable = variable};
    for (const IrInst *step = ir_operand(user, operand); ir_is_path_step(step); step = ir_operand(step, 0))
        access.step_count++;
    access.steps = arena_array(&shader->arena, IrInst *, access.step_count);
    IrInst *step = ir_operand(user, operand);
    for (uint32_t i = access.step_count; i--; step = ir_operand(step, 0))
        access.steps[i] = step;
    mark(&access);
    list_push(&shader->arena, &shader->stage->accesses, access);
}

static void check_interpolation(Shader *shader, IrInst *inst) {
    uint32_t operand_count = inst->op == IR_GLSL + GlslInterpolateAtCentroid ? 1 : 2;
    shader->arena.failure->word_offset = inst->word_offset;
    if (inst->operand_count != operand_count || !stage_is(shader, SMELT_STAGE_FRAGMENT))
        ir_invalid(shader, "this interpolation has the wrong operands, or is not in a fragment shader");
    /* Old front ends pass the input's value. */
    if (ir_operand(inst, 0)->op == IR_LOAD)
        inst->operands[0] = ir_operand(ir_operand(inst, 0), 0);
    const StageVariable *variable = variable_behind(ir_operand(inst, 0));
    if (!variable || variable->is_output)
        ir_unsupported(shader, "only an input variable itself can be interpolated, not a copy or a parameter; inline "
                               "the call, for example with spirv-opt --legalize-hlsl");
    if (inst->type != ir_operand(inst, 0)->type->element)
        ir_invalid(shader, "an interpolation must have the type of its input");
}

static inline bool writes_buffer(const IrInst *inst, const IrType *pointer) {
    if (pointer->space != IR_DEVICE || inst->op == IR_LOAD || inst->op == SpvOpAtomicLoad)
        return false;
    const SpirvOpInfo *info = inst->op < IR_GLSL ? spirv_op_info(inst->op) : NULL;
    return inst->op == IR_STORE || (info && info->op_class == SPIRV_CLASS_ATOMIC);
}

static inline void visit_pointer(Shader *shader, IrInst *user, uint32_t operand) {
    IrInst *pointer = ir_operand(user, operand);
    StageVariable *variable = variable_behind(pointer);
    if (variable)
        add_access(shader, user, operand, variable);
    else if (operand == 0 && writes_buffer(user, pointer->type))
        shader->stage->writes_buffers = true;
}

static void visit(Shader *shader, IrInst *inst) {
    if (inst->op == IR_LOAD || ir_is_path_step(inst)) {
        StageVariable *variable = variable_behind(ir_operand(inst, 0));
        if (variable && inst->op == IR_LOAD)
            add_access(shader, inst, 0, variable);
        else if (variable)
            list_push(&shader->arena, &shader->stage->steps, inst);
    } else if (!ir_is_plain_work(inst)) {
        if (stage_is_interpolation(inst))
            check_interpolation(shader, inst);
        for (uint32_t i = 0; i < inst->operand_count; i++)
            if (ir_operand(inst, i)->type->kind == IR_TYPE_POINTER)
                visit_pointer(shader, inst, i);
    }
}

static void find_sample_inputs(Shader *shader) {
    SmeltStageInfo *info = &shader->stage->info;
    list_for_each (StageField *, field, &shader->stage->fields)
        list_for_each (StageNode *, leaf, &(*field)->leaves)
            info->per_sample |= !(*field)->variable->is_output && (*leaf)->traits & STAGE_SAMPLE;
}

void stage_usage(Shader *shader) {
    ir_for_each_function (function, shader)
        ir_for_each_deep (inst, function)
            visit(shader, inst);
    if (stage_is(shader, SMELT_STAGE_FRAGMENT))
        find_sample_inputs(shader);
}
