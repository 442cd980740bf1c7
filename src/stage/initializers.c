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

void stage_initializers(Shader *shader) {
    bool is_control = stage_is(shader, SMELT_STAGE_TESS_CONTROL), is_mesh = stage_is(shader, SMELT_STAGE_MESH);
    IrBuilder b = ir_at_start(shader, &shader->entry->body), first = {0};
    list_for_each (StageVariable *, item, &shader->stage->variables) {
        IrInst *inst = (*item)->inst;
        if (!inst->operand_count || !(*item)->is_output)
            continue;
        IrInst *value = ir_operand(inst, 0);
        inst->operand_count = 0;
        if (is_control && (*item)->array) {
            initialize_own_vertex(&b, *item, value);
            continue;
        }
        if ((is_control || is_mesh) && !first.region) {
            SpvBuiltIn index = is_mesh ? SpvBuiltInLocalInvocationIndex : SpvBuiltInInvocationId;
            first = stage_when(&b, stage_system_value(&b, index), IR_EQ, ir_uint(shader, 0));
        }
        ir_store(first.region ? &first : &b, inst, value);
    }
    if (first.region) {
        shader->stage->initializers_barrier = stage_barrier(&b);
        shader->stage->runs_surplus_threads = is_control && shader->options->multi_patch_workgroup;
    }
}
