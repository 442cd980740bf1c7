/* Gives the initial values that Metal cannot state in a declaration, and the zeros that options ask for.
 *
 *     shared uint total = {};   ->   threadgroup uint total;
 *                                    if (thread_index == 0) total = 0;
 *                                    threadgroup_barrier(...); */
#include "tidy/passes.h"

/* Threadgroup memory takes no initializer: the first thread stores it, and all wait. */
static void initialize_threadgroup_memory(Shader *shader) {
    IrInst *first_thread = NULL;
    ir_for_each (inst, &shader->globals->body) {
        if (inst->op != IR_VARIABLE || inst->variable->storage != SpvStorageClassWorkgroup || !inst->operand_count)
            continue;
        if (!first_thread) {
            IrBuilder b = ir_at_start(shader, &shader->entry->body);
            IrInst *index =
                ir_load(&b, ir_builtin_input(shader, SpvBuiltInLocalInvocationIndex, ir_basic(shader, IR_UINT, 1)));
            first_thread = ir_if(&b, ir_binary(&b, ir_basic(shader, IR_BOOL, 1), index, IR_EQ, ir_uint(shader, 0)));
            ir_metal(&b, NULL,
                     METAL("threadgroup_barrier(mem_flags::mem_threadgroup)",
                           .effects = IR_WRITES_THREADGROUP | IR_WRITES_LANES),
                     IR_NO_ARGS);
        }
        IrBuilder b = ir_at_end(shader, &first_thread->regions[0]);
        ir_store(&b, inst, ir_operand(inst, 0));
        inst->operand_count = 0;
    }
}

static bool wants_zero(const Shader *shader, const IrInst *variable) {
    SpvStorageClass storage = variable->variable->storage;
    const IrType *type = variable->type->element;
    if ((storage != SpvStorageClassFunction && storage != SpvStorageClassPrivate) || variable->operand_count ||
        ir_is_handle(ir_innermost(type)))
        return false;
    return shader->options->force_zero_initialized_variables || ir_holds(type, IR_TYPE_ARRAY);
}

void tidy_initializers(Shader *shader) {
    initialize_threadgroup_memory(shader);
    if (!shader->options->force_zero_initialized_variables && !shader->options->zero_local_arrays)
        return;
    ir_for_each_function (function, shader)
        ir_for_each_deep (inst, function)
            if (inst->op == IR_VARIABLE && wants_zero(shader, inst))
                ir_add_operand(shader, inst, ir_zero(shader, ir_stored_type(inst->type)));
}
