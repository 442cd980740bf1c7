/* Starts the kernels that feed the tessellator. Their grids have more threads than there is work, and the control
 * kernel of one patch first gathers the stage inputs of its threads:
 *
 *     if (thread < spvIndirectParams[0]) gl_in[thread] = in;
 *     threadgroup_barrier(...);
 *     if (thread >= 4) return;
 *
 * A patch may have more inputs than outputs, and the threads that only bring an input must reach every barrier too.
 * So before the last barrier they skip the code instead:
 *
 *     a(); barrier(); b();   ->   if (thread < 4) { a(); } barrier(); if (thread >= 4) return; b(); */
#include "stage/access.h"
#include "stage/passes.h"

static void start_vertex_kernel(IrBuilder *b) {
    IrInst *thread = stage_parameter(b, SpvBuiltInGlobalInvocationId), *size = stage_grid(b, STAGE_GRID_SIZE);
    IrInst *is_surplus = ir_metal(b, ir_basic(b->shader, IR_BOOL, 1), METAL("any($0 >= $1)"), IR_ARGS(thread, size));
    IrBuilder surplus = ir_at_end(b->shader, &ir_if(b, is_surplus)->regions[0]);
    ir_return(&surplus, NULL);
}

/* HLSL's arrays of inputs have the length of the patch, and GLSL's the greatest that there is. */
static bool may_have_surplus_threads(const StagePlan *plan) {
    list_for_each (StageVariable *, item, &plan->variables)
        if (!(*item)->is_output && (*item)->array && (*item)->array->count <= plan->info.control_points)
            return false;
    return true;
}

static bool is_barrier(const Shader *shader, const IrInst *inst) {
    return inst->op == SpvOpControlBarrier || inst == shader->stage->initializers_barrier;
}

/* GLSL and HLSL put barriers only at the top level of the entry point, and before any return. Null if there is no
 * barrier, or if one lies elsewhere. */
static IrInst *last_barrier(Shader *shader) {
    IrInst *last = NULL;
    ir_for_each_function (function, shader) {
        bool may_have_returned = false;
        ir_for_each_deep (inst, function) {
            may_have_returned |= inst->op == IR_RETURN;
            if (!is_barrier(shader, inst))
                continue;
            if (may_have_returned || inst->region != &shader->entry->body)
                return NULL;
            last = inst;
        }
    }
    return last;
}

static bool is_fixed_path(IrInst *pointer) {
    for (; ir_is_path_step(pointer); pointer = ir_operand(pointer, 0))
        if (pointer->op == IR_ELEMENT && !ir_is_constant(ir_operand(pointer, 1)))
            return false;
    return pointer->op == IR_VARIABLE;
}

/* Whether a surplus thread may run it too. That keeps built-in values and addresses out of the guarded code. */
static bool is_harmless(const IrInst *inst) {
    if (inst->op == IR_LOAD || inst->op == IR_STORE) {
        IrInst *pointer = ir_operand(inst, 0);
        return is_fixed_path(pointer) && (inst->op == IR_LOAD || pointer->type->space == IR_THREAD);
    }
    return inst->op == IR_VARIABLE || ir_is_path_step(inst) || inst->op == IR_OFFSET || inst->op == IR_LINE ||
           (inst->op >= IR_CONSTRUCT && inst->op <= IR_TERNARY);
}

/* Puts each stretch of code from the cursor to `last` under `if (thread < count)`. */
static void guard_up_to(const IrBuilder *b, const IrInst *last, IrInst *thread, IrInst *count) {
    IrRegion *guarded = NULL;
    for (IrInst *inst = b->before, *next; inst != last; inst = next) {
        next = inst->next;
        if (is_barrier(b->shader, inst)) {
            guarded = NULL;
        } else if (guarded || !is_harmless(inst)) {
            IrBuilder here = ir_before(b->shader, inst);
            guarded = guarded ? guarded : stage_when(&here, thread, IR_LT, count).region;
            ir_remove(inst);
            ir_insert(inst, guarded, NULL);
        }
    }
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
        stage_leave_from(b, thread, stage_compute(b, patches, IR_MUL, control_points));
        return;
    }
    IrInst *thread = stage_parameter(b, SpvBuiltInLocalInvocationIndex);
    if (plan->own_control_point) {
        IrBuilder gather = stage_when(b, thread, IR_LT, stage_buffer_word(b, SMELT_AUX_INDIRECT_PARAMS, 0));
        IrInst *destination = ir_element(&gather, plan->in.root, thread);
        ir_store(&gather, destination, ir_load(&gather, plan->own_control_point));
        stage_barrier(b);
    }
    IrInst *barrier = may_have_surplus_threads(plan) ? last_barrier(shader) : NULL;
    if (barrier) {
        guard_up_to(b, barrier, thread, control_points);
        *b = ir_after(shader, barrier);
    }
    stage_leave_from(b, thread, control_points);
}

void stage_tessellation(Shader *shader) {
    IrBuilder b = ir_at_start(shader, &shader->entry->body);
    if (stage_is(shader, SMELT_STAGE_TESS_CONTROL))
        start_control_kernel(&b);
    else if (stage_is(shader, SMELT_STAGE_VERTEX) && shader->stage->info.is_kernel)
        start_vertex_kernel(&b);
}
