/* OpControlBarrier and OpMemoryBarrier.
 *
 *     memoryBarrierBuffer(); barrier();   ->   threadgroup_barrier(mem_flags::mem_device | mem_flags::mem_threadgroup);
 *
 * Before MSL 3.2 Metal orders memory only at barriers that all threads reach. So a memory barrier joins a control
 * barrier beside it, or becomes a control barrier where control flow is known to be uniform. */
#include "ir/operands.h"
#include "legalize/passes.h"

enum { DEVICE = 1, THREADGROUP = 2, TEXTURE = 4, OBJECT_DATA = 8 };
enum { ORDERS_ALL = IR_READS_LANES | IR_WRITES_THREADGROUP | IR_WRITES_DEVICE };

typedef struct Barrier {
    uint32_t memory; /* the kinds above */
    SpvScope scope;
} Barrier;

static bool has_threadgroups(const Shader *shader) {
    return !ir_in_stage(shader, SpvExecutionModelVertex) && !ir_in_stage(shader, SpvExecutionModelFragment) &&
           !ir_in_stage(shader, SpvExecutionModelTessellationEvaluation) &&
           !ir_in_stage(shader, SpvExecutionModelGeometry);
}

static Barrier read_barrier(Shader *shader, const IrInst *inst) {
    uint32_t first = inst->op == SpvOpControlBarrier;
    uint32_t semantics = ir_literal(shader, inst, first + 1);
    Barrier barrier = {0, ir_literal(shader, inst, first)};
    if (semantics & (SpvMemorySemanticsUniformMemoryMask | SpvMemorySemanticsCrossWorkgroupMemoryMask))
        barrier.memory |= DEVICE;
    if (semantics & SpvMemorySemanticsImageMemoryMask)
        barrier.memory |= TEXTURE;
    if (semantics & (SpvMemorySemanticsWorkgroupMemoryMask | SpvMemorySemanticsOutputMemoryMask))
        barrier.memory |= ir_in_stage(shader, SpvExecutionModelTaskEXT) ? THREADGROUP | OBJECT_DATA : THREADGROUP;
    /* A control barrier also orders the control stage's outputs, which lie in either memory. */
    if (first && ir_in_stage(shader, SpvExecutionModelTessellationControl))
        barrier.memory |= DEVICE | THREADGROUP;
    /* Images whose atomics go through a buffer, and raw typed buffers, are device memory. */
    if (barrier.memory & TEXTURE && shader->has_images_in_buffers)
        barrier.memory |= DEVICE;
    /* iOS has the flag from MSL 2.0, which a texture that is both written and read needs anyway. */
    if (barrier.memory & TEXTURE && !ir_has_version(shader, 12, 20))
        barrier.memory &= ~(uint32_t)TEXTURE;
    if (!has_threadgroups(shader))
        barrier.memory &= DEVICE | TEXTURE;
    return barrier;
}

static void emit(IrBuilder *b, const char *function, uint32_t memory, const char *more_arguments) {
    static const char *const names[] = {"device", "threadgroup", "texture", "object_data"};
    Text text = {.arena = &b->shader->arena};
    text_format(&text, "%s(%s", function, memory ? "" : "mem_flags::mem_none");
    for (uint32_t i = 0; i < COUNT_OF(names); i++) {
        if (memory >> i & 1)
            text_format(&text, "%smem_flags::mem_%s", memory & ((1U << i) - 1) ? " | " : "", names[i]);
    }
    text_format(&text, "%s)", more_arguments);
    ir_metal(b, NULL, METAL(text_string(&text), .effects = ORDERS_ALL), IR_NO_ARGS);
}

static bool spans_threadgroups(SpvScope scope) {
    return scope != SpvScopeWorkgroup && scope != SpvScopeSubgroup && scope != SpvScopeInvocation;
}

static void emit_fence(IrBuilder *b, Barrier barrier) {
    const char *scope = barrier.scope == SpvScopeSubgroup    ? ", memory_order_seq_cst, thread_scope_simdgroup"
                        : barrier.scope == SpvScopeWorkgroup ? ", memory_order_seq_cst, thread_scope_threadgroup"
                                                             : ", memory_order_seq_cst, thread_scope_device";
    emit(b, "atomic_thread_fence", barrier.memory, scope);
}

static void emit_subgroup_barrier(IrBuilder *b, Barrier barrier) {
    ir_require(b->shader, 20, 12, "a subgroup barrier");
    emit(b, "simdgroup_barrier", barrier.memory, "");
}

static void emit_memory_barrier(IrBuilder *b, Barrier barrier, bool is_uniform) {
    Shader *shader = b->shader;
    bool in_subgroup = barrier.scope == SpvScopeSubgroup;
    if (!barrier.memory || barrier.scope == SpvScopeInvocation || (in_subgroup && shader->options->emulate_subgroups))
        return;
    if (in_subgroup && has_threadgroups(shader) && !ir_has_version(shader, 32, 32)) {
        emit_subgroup_barrier(b, barrier);
        return;
    }
    bool can_wait = is_uniform && has_threadgroups(shader);
    if (can_wait ? ir_has_version(shader, 32, 32) : ir_prefer_version(shader, 32, 32)) {
        emit_fence(b, barrier);
    } else if (can_wait) {
        emit(b, "threadgroup_barrier", barrier.memory, "");
    } else {
        ir_warn(shader, "before MSL 3.2, a memory barrier that only some threads reach does not order memory for other "
                        "SIMD-groups; use --msl-version 30200");
        if (has_threadgroups(shader) && ir_has_version(shader, 20, 12))
            emit_subgroup_barrier(b, barrier);
    }
}

static void emit_control_barrier(IrBuilder *b, SpvScope execution, Barrier barrier) {
    Shader *shader = b->shader;
    if (execution == SpvScopeSubgroup) {
        emit_subgroup_barrier(b, barrier);
        return;
    }
    if (!has_threadgroups(shader))
        ir_invalid(shader, "this stage has no workgroup for OpControlBarrier to wait for");
    if (spans_threadgroups(barrier.scope) && barrier.memory & (DEVICE | TEXTURE) && ir_has_version(shader, 32, 32))
        emit_fence(b, barrier);
    emit(b, "threadgroup_barrier", barrier.memory, "");
}

static Barrier join(Barrier a, Barrier b) {
    if (!a.memory || !b.memory)
        return a.memory ? a : b;
    SpvScope wider = a.scope < b.scope ? a.scope : b.scope;
    return (Barrier){a.memory | b.memory,
                     spans_threadgroups(a.scope) || spans_threadgroups(b.scope) ? SpvScopeDevice : wider};
}

static bool is_barrier(const IrInst *inst) {
    return inst->op == SpvOpControlBarrier || inst->op == SpvOpMemoryBarrier;
}

/* Replaces a barrier, and those that directly follow it, by one. */
static void lower_run(Shader *shader, IrInst *first, bool is_uniform) {
    IrBuilder b = ir_before(shader, first);
    Barrier barrier = {0, SpvScopeInvocation};
    SpvScope execution = SpvScopeInvocation;
    for (IrInst *inst = first; inst && (is_barrier(inst) || inst->op == IR_LINE); inst = inst->next) {
        if (inst->op == IR_LINE)
            continue;
        barrier = join(barrier, read_barrier(shader, inst));
        if (inst->op == SpvOpControlBarrier && ir_literal(shader, inst, 0) < execution)
            execution = ir_literal(shader, inst, 0);
        if (inst != first)
            ir_remove(inst);
    }
    if (execution == SpvScopeSubgroup && shader->options->emulate_subgroups)
        execution = SpvScopeInvocation;
    bool orders_more = barrier.scope != SpvScopeSubgroup && barrier.memory;
    if (execution == SpvScopeInvocation || (execution == SpvScopeSubgroup && orders_more))
        emit_memory_barrier(&b, barrier, is_uniform);
    if (execution != SpvScopeInvocation)
        emit_control_barrier(&b, execution, barrier);
    ir_remove(first);
}

/* `diverges` says, by function number, whether only some threads may call it. */
static void lower_function(Shader *shader, IrFunction *function, bool *diverges) {
    bool some_left = diverges[function->number];
    ir_for_each_deep (inst, function) {
        bool is_uniform = !some_left && !inst->region->owner;
        if (inst->op == IR_RETURN)
            some_left = true;
        else if (inst->op == IR_CALL && !is_uniform)
            diverges[inst->callee->number] = true;
        else if (is_barrier(inst))
            lower_run(shader, inst, is_uniform);
        else if (inst->op == SpvOpBeginInvocationInterlockEXT || inst->op == SpvOpEndInvocationInterlockEXT)
            ir_remove(inst); /* the binding plan has put the resources in a raster order group */
    }
}

void legalize_barriers(Shader *shader) {
    LIST(IrFunction *) callees_first = {0};
    ir_for_each_function (function, shader)
        list_push(&shader->arena, &callees_first, function);
    bool *diverges = arena_array(&shader->arena, bool, shader->function_count);
    for (uint32_t i = callees_first.count; i-- > 0;)
        lower_function(shader, callees_first.items[i], diverges);
}
