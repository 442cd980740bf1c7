/* Turns the initializers of outputs into stores at the start of the entry point. Where invocations share an output,
 * one of them stores it, and the others wait.
 *
 *     out vec4 color = vec4(1);   ->   out vec4 color;   void main() { color = vec4(1); ... */
#include "stage/access.h"
#include "stage/passes.h"

static void initialize_own_vertex(IrBuilder *b, const StageVariable *variable, IrInst *value) {
    const IrType *type = variable->root.type;
    IrInst *vertex = stage_system_value(b, SpvBuiltInInvocationId);
    ir_store(b, ir_element(b, variable->inst, vertex),
             value->op == IR_ZERO ? ir_zero(b->shader, type) : ir_build(b, IR_SUBSCRIPT, type, IR_ARGS(value, vertex)));
}

static bool is_initialized_output(const StageVariable *variable) {
    return variable->is_output && variable->inst->operand_count;
}

static IrInst *take_initializer(const StageVariable *variable) {
    IrInst *value = ir_operand(variable->inst, 0);
    variable->inst->operand_count = 0;
    return value;
}

void stage_initializers(Shader *shader) {
    StagePlan *plan = shader->stage;
    bool is_control = stage_is(shader, SMELT_STAGE_TESS_CONTROL), is_mesh = stage_is(shader, SMELT_STAGE_MESH);
    IrBuilder b = ir_at_start(shader, &shader->entry->body), first = {0};
    list_for_each (StageVariable *, item, &plan->variables) {
        if (!is_initialized_output(*item) || (is_control && (*item)->array))
            continue;
        if ((is_control || is_mesh) && !first.region) {
            SpvBuiltIn index = is_mesh ? SpvBuiltInLocalInvocationIndex : SpvBuiltInInvocationId;
            first = stage_when(&b, stage_system_value(&b, index), IR_EQ, ir_uint(shader, 0));
        }
        ir_store(first.region ? &first : &b, (*item)->inst, take_initializer(*item));
    }
    if (first.region) {
        plan->initializers_barrier = stage_barrier(&b);
        plan->runs_surplus_threads = is_control && shader->options->multi_patch_workgroup;
    }
    /* These come after the barrier, where a thread without a control point of its own has left. */
    list_for_each (StageVariable *, item, &plan->variables)
        if (is_initialized_output(*item))
            initialize_own_vertex(&b, *item, take_initializer(*item));
}
