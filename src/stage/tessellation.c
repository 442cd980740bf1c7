/* Starts the kernels that feed the tessellator. Their grids have more threads than there is work, and the control
 * kernel of one patch first gathers the stage inputs of its threads:
 *
 *     if (thread < spvIndirectParams[0]) gl_in[thread] = in;
 *     threadgroup_barrier(...);
 *     if (thread >= 4) return; */
#include "stage/access.h"
#include "stage/passes.h"

static void leave_from(IrBuilder *b, IrInst *index, IrInst *count) {
    IrBuilder surplus = stage_when(b, index, IR_GE, count);
    ir_return(&surplus, NULL);
}

static void start_vertex_kernel(IrBuilder *b) {
    IrInst *thread = stage_parameter(b, SpvBuiltInGlobalInvocationId), *size = stage_grid(b, STAGE_GRID_SIZE);
    IrInst *is_surplus = ir_metal(b, ir_basic(b->shader, IR_BOOL, 1), METAL("any($0 >= $1)"), IR_ARGS(thread, size));
    IrBuilder surplus = ir_at_end(b->shader, &ir_if(b, is_surplus)->regions[0]);
    ir_return(&surplus, NULL);
}

static void start_control_kernel(IrBuilder *b) {
    Shader *shader = b->shader;
    const StagePlan *plan = shader->stage;
    IrInst *control_points = ir_uint(shader, plan->info.control_points);
    stage_buffer(shader, SMELT_AUX_INDIRECT_PARAMS, stage_uint(shader), IR_CONSTANT_SPACE, 0)->flags |= IR_KEEP;
    if (plan->runs_surplus_threads)
        return;
    if (shader->options->multi_patch_workgroup) {
        IrInst *thread = ir_extract(b, stage_parameter(b, SpvBuiltInGlobalInvocationId), 0);
        IrInst *patches = stage_buffer_word(b, SMELT_AUX_INDIRECT_PARAMS, 1);
        leave_from(b, thread, stage_compute(b, patches, IR_MUL, control_points));
        return;
    }
    IrInst *thread = stage_parameter(b, SpvBuiltInLocalInvocationIndex);
    if (plan->own_control_point) {
        IrBuilder gather = stage_when(b, thread, IR_LT, stage_buffer_word(b, SMELT_AUX_INDIRECT_PARAMS, 0));
        IrInst *destination = ir_element(&gather, plan->in.root, thread);
        ir_store(&gather, destination, ir_load(&gather, plan->own_control_point));
        stage_barrier(b);
    }
    /* All threads must reach a barrier, also those that only bring an input. */
    if (plan->initializers_barrier)
        *b = ir_after(shader, plan->initializers_barrier);
    leave_from(b, thread, control_points);
}

void stage_tessellation(Shader *shader) {
    IrBuilder b = ir_at_start(shader, &shader->entry->body);
    if (stage_is(shader, SMELT_STAGE_TESS_CONTROL))
        start_control_kernel(&b);
    else if (stage_is(shader, SMELT_STAGE_VERTEX) && shader->stage->info.is_kernel)
        start_vertex_kernel(&b);
}
