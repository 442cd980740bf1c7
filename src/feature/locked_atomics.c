/* --emulate-64-bit-atomics. Each atomic on 64 bits becomes a call of a function that writes under a lock:
 *
 *     atomicAdd(total, n)   ->   bool waits = true;
 *                                while (simd_or(uint(waits)) != 0u) {
 *                                    if (waits) {
 *                                        uint version = smelt_lock_version(lock);
 *                                        old = smelt_load_words(words);
 *                                        waits = !smelt_try_update(lock, version, words, old, old + n);
 *                                    }
 *                                }
 *
 * The lanes of a SIMD-group advance together, so the winner must unlock before the others try again. All lanes leave
 * the loop at once, which keeps Metal's optimiser from moving the winner's work behind it. An operation that changes
 * nothing, as most minima and maxima do, only checks that the lock has not moved, and so holds up no one. */
#include "feature/passes.h"
#include "ir/operands.h"
#include "resource/requests.h"

enum { THREADGROUP_LOCKS = 32, DEVICE_LOCKS = SMELT_LOCK_TABLE_SIZE / sizeof(uint32_t) };
enum { SCOPE_OPERAND = 1, SEMANTICS_OPERAND = 2 };

static const struct Update {
    uint16_t atomic;
    uint16_t op; /* that gives the new value from the old one and the operand; 0 if there is no such */
    char name[17];
} updates[] = {
    {SpvOpAtomicLoad, 0, "load"},
    {SpvOpAtomicStore, 0, "store"},
    {SpvOpAtomicExchange, 0, "exchange"},
    {SpvOpAtomicCompareExchange, 0, "compare_exchange"},
    {SpvOpAtomicIIncrement, SpvOpIAdd, "increment"},
    {SpvOpAtomicIDecrement, SpvOpISub, "decrement"},
    {SpvOpAtomicIAdd, SpvOpIAdd, "add"},
    {SpvOpAtomicISub, SpvOpISub, "sub"},
    {SpvOpAtomicSMin, IR_GLSL + GlslSMin, "signed_min"},
    {SpvOpAtomicUMin, IR_GLSL + GlslUMin, "min"},
    {SpvOpAtomicSMax, IR_GLSL + GlslSMax, "signed_max"},
    {SpvOpAtomicUMax, IR_GLSL + GlslUMax, "max"},
    {SpvOpAtomicAnd, SpvOpBitwiseAnd, "and"},
    {SpvOpAtomicOr, SpvOpBitwiseOr, "or"},
    {SpvOpAtomicXor, SpvOpBitwiseXor, "xor"},
    {SpvOpAtomicFAddEXT, SpvOpFAdd, "double_add"},
    {SpvOpAtomicFMinEXT, IR_GLSL + GlslNMin, "double_min"},
    {SpvOpAtomicFMaxEXT, IR_GLSL + GlslNMax, "double_max"},
};

typedef struct Pass {
    Shader *shader;
    IrInst *threadgroup_locks; /* once they are needed */
    Map functions;             /* by the target's pointer type and the atomic */
} Pass;

static const IrType *atomic_words(Shader *shader, IrSpace space, uint32_t qualifiers) {
    return ir_pointer(shader, ir_named(shader, "atomic_uint", NULL), space, qualifiers);
}

/* The first thread opens them all, and the others wait for that. */
static IrInst *add_threadgroup_locks(Shader *shader) {
    const IrType *uint = ir_basic(shader, IR_UINT, 1),
                 *words = ir_array(shader, uint, THREADGROUP_LOCKS, IR_ARRAY_PLAIN);
    IrInst *locks = ir_add_global(shader, ir_pointer(shader, words, IR_THREADGROUP, 0), "threadgroup_locks"), *i;
    locks->variable->storage = SpvStorageClassWorkgroup;
    IrBuilder b = ir_at_start(shader, &shader->entry->body);
    IrInst *thread = ir_load_builtin(&b, SpvBuiltInLocalInvocationIndex, IR_UINT, 1);
    IrInst *is_first = ir_binary(&b, ir_basic(shader, IR_BOOL, 1), thread, IR_EQ, ir_uint(shader, 0));
    IrBuilder first = ir_at_end(shader, &ir_if(&b, is_first)->regions[0]);
    IrBuilder each = ir_counted_loop(&first, ir_uint(shader, THREADGROUP_LOCKS), &i);
    ir_store(&each, ir_element(&each, locks, i), ir_uint(shader, 0));
    ir_metal(
        &b, NULL,
        METAL("threadgroup_barrier(mem_flags::mem_threadgroup)", .effects = IR_WRITES_THREADGROUP | IR_WRITES_LANES),
        IR_NO_ARGS);
    return locks;
}

/* Neighbours in memory have different locks. */
static IrInst *lock_of(Pass *pass, IrBuilder *b, IrInst *words) {
    Shader *shader = b->shader;
    bool is_device = words->type->space == IR_DEVICE;
    const IrType *pointer = atomic_words(shader, (IrSpace)words->type->space, 0);
    if (!is_device && !pass->threadgroup_locks)
        pass->threadgroup_locks = add_threadgroup_locks(shader);
    IrInst *table =
        is_device
            ? ir_load(b, resource_aux_buffer(shader, SMELT_AUX_LOCKS, ir_pointer(shader, pointer, IR_THREAD, IR_CONST)))
            : ir_pointer_cast(b, pointer, pass->threadgroup_locks);
    IrInst *count = ir_uint(shader, is_device ? DEVICE_LOCKS : THREADGROUP_LOCKS);
    IrInst *number = ir_metal(b, count->type, METAL("uint(reinterpret_cast<ulong>($&0)) / 8u % $1", .is_loose = true),
                              IR_ARGS(words, count));
    IrInst *lock = ir_offset(b, table, number, 0);
    ir_give_name(lock, "lock");
    return lock;
}

static IrInst *updated(IrBuilder *b, const struct Update *update, IrInst *old, const IrFunction *function) {
    IrInst *const *parameters = function->parameters.items;
    if (update->atomic == SpvOpAtomicLoad)
        return old;
    IrInst *value = function->parameters.count > 1 ? parameters[1] : ir_constant(b->shader, old->type, 1);
    if (update->atomic != SpvOpAtomicCompareExchange)
        return update->op ? ir_build(b, update->op, old->type, IR_ARGS(old, value)) : value;
    return ir_ternary(b, ir_binary(b, ir_basic(b->shader, IR_BOOL, 1), old, IR_EQ, parameters[2]), value, old);
}

/* One attempt, which sets `old`. The result is whether it has succeeded. */
static IrInst *attempt(IrBuilder *b, const IrFunction *function, const struct Update *update, IrInst *lock,
                       IrInst *words, IrInst *old) {
#define STEP(name, arguments) \
    METAL("smelt_" name arguments, .helper = name, .effects = IR_WRITES_DEVICE | IR_WRITES_THREADGROUP)
    Shader *shader = b->shader;
    const IrType *bits = ir_basic(shader, IR_ULONG, 1);
    IrInst *version = ir_metal(b, ir_basic(shader, IR_UINT, 1), STEP("lock_version", "($&0)"), IR_ARGS(lock));
    version->name = "version";
    ir_store(b, old,
             ir_bitcast(b, function->return_type, ir_metal(b, bits, STEP("load_words", "($&0)"), IR_ARGS(words))));
    IrInst *before = ir_load(b, old), *after = ir_bitcast(b, bits, updated(b, update, before, function));
    return ir_metal(b, ir_basic(shader, IR_BOOL, 1), STEP("try_update", "($&0, $1, $&2, $3, $4)"),
                    IR_ARGS(lock, version, words, ir_bitcast(b, bits, before), after));
#undef STEP
}

/* A helper invocation could take no lock, nor give one back. */
static IrInst *takes_part(IrBuilder *b) {
    if (!ir_in_stage(b->shader, SpvExecutionModelFragment))
        return ir_bool(b->shader, true);
    return ir_unary(b, IR_LOGICAL_NOT,
                    ir_build(b, SpvOpIsHelperInvocationEXT, ir_basic(b->shader, IR_BOOL, 1), IR_NO_ARGS));
}

/* It votes with simd_or, because simd_any may count inactive lanes, which would then wait for ever. */
static void build_body(Pass *pass, IrFunction *function, const struct Update *update) {
    Shader *shader = pass->shader;
    const IrType *boolean = ir_basic(shader, IR_BOOL, 1), *type = function->return_type;
    IrBuilder top = ir_at_end(shader, &function->body);
    IrInst *target = function->parameters.items[0];
    uint32_t qualifiers = target->type->qualifiers & (IR_VOLATILE | IR_COHERENT);
    IrInst *words = ir_pointer_cast(&top, atomic_words(shader, (IrSpace)target->type->space, qualifiers), target);
    ir_give_name(words, "words");
    IrInst *lock = lock_of(pass, &top, words);
    IrInst *old = ir_local(&top, type, "old", ir_zero(shader, type));
    IrInst *waits = ir_local(&top, boolean, "waits", takes_part(&top));
    IrInst *loop = ir_loop(&top);

    IrBuilder body = ir_at_end(shader, &loop->regions[0]);
    MetalOp vote = METAL("simd_or(uint($0)) != 0u", .effects = IR_READS_LANES, .is_loose = true);
    IrInst *any_waits = ir_metal(&body, boolean, vote, IR_ARGS(ir_load(&body, waits)));
    IrBuilder done = ir_at_end(shader, &ir_if(&body, any_waits)->regions[1]);
    ir_jump(&done, IR_BREAK, loop);
    IrBuilder trying = ir_at_end(shader, &ir_if(&body, ir_load(&body, waits))->regions[0]);
    ir_store(&trying, waits, ir_unary(&trying, IR_LOGICAL_NOT, attempt(&trying, function, update, lock, words, old)));
    ir_return(&top, ir_load(&top, old));
}

static uint32_t value_count(uint32_t atomic) {
    if (atomic == SpvOpAtomicLoad || atomic == SpvOpAtomicIIncrement || atomic == SpvOpAtomicIDecrement)
        return 0;
    return atomic == SpvOpAtomicCompareExchange ? 2 : 1;
}

static IrFunction *function_for(Pass *pass, IrFunction *caller, const IrType *pointer, const struct Update *update) {
    Shader *shader = pass->shader;
    MapKey key = map_key(pointer, update->atomic);
    IrFunction *function = map_get(&pass->functions, key);
    if (function)
        return function;
    function =
        ir_add_function(shader, caller, arena_format(&shader->arena, "locked_%s", update->name), pointer->element);
    ir_add_parameter(shader, function, pointer, "target");
    for (uint32_t i = 0; i < value_count(update->atomic); i++)
        ir_add_parameter(shader, function, pointer->element, i ? "comparator" : "value");
    build_body(pass, function, update);
    map_set(&shader->arena, &pass->functions, key, function);
    return function;
}

/* The lock's own fences order buffers and threadgroup memory, but not images. */
static void order_images(IrBuilder *b, const IrInst *inst, uint32_t direction) {
    enum { BOTH = SpvMemorySemanticsAcquireReleaseMask | SpvMemorySemanticsSequentiallyConsistentMask };
    uint32_t semantics = ir_literal(b->shader, inst, SEMANTICS_OPERAND);
    if (semantics & (direction | BOTH) && semantics & SpvMemorySemanticsImageMemoryMask)
        ir_build(b, SpvOpMemoryBarrier, NULL,
                 IR_ARGS(ir_operand(inst, SCOPE_OPERAND), ir_operand(inst, SEMANTICS_OPERAND)));
}

static void lower(Pass *pass, IrFunction *caller, IrInst *inst, const struct Update *update) {
    Shader *shader = pass->shader;
    IrBuilder b = ir_before(shader, inst);
    ir_require(shader, 32, 32, "a 64-bit atomic under a lock");
    IrInst *arguments[3] = {ir_operand(inst, 0)};
    const IrType *type = arguments[0]->type->element;
    uint32_t count = value_count(inst->op), first = inst->op == SpvOpAtomicCompareExchange ? 4 : 3;
    ir_expect(shader, inst, !update->op || ir_is_double(type) == (inst->op >= SpvOpAtomicFMinEXT),
              "a target of the wrong type");
    for (uint32_t i = 0; i < count; i++)
        arguments[1 + i] = ir_operand_as(&b, inst, first + i, (IrScalar)type->basic, 1);
    order_images(&b, inst, SpvMemorySemanticsReleaseMask);
    IrInst *old = ir_call(&b, function_for(pass, caller, arguments[0]->type, update), 1 + count, arguments);
    order_images(&b, inst, SpvMemorySemanticsAcquireMask);
    if (inst->type->kind == IR_TYPE_VOID)
        ir_remove(inst);
    else
        ir_replace_converted(&b, inst, old);
}

/* Null unless it is an atomic on 64 bits that threads share. */
static const struct Update *update_of(const IrInst *inst) {
    const IrType *pointer = ir_class(inst) == SPIRV_CLASS_ATOMIC ? ir_operand(inst, 0)->type : NULL;
    if (!pointer || pointer->kind != IR_TYPE_POINTER || !ir_is_scalar(pointer->element) ||
        pointer->element->bits != 64 || (pointer->space != IR_DEVICE && pointer->space != IR_THREADGROUP))
        return NULL;
    for (const struct Update *update = updates; update < updates + COUNT_OF(updates); update++)
        if (update->atomic == inst->op)
            return update;
    return NULL;
}

void feature_locked_atomics(Shader *shader) {
    Pass pass = {.shader = shader};
    ir_for_each_function (function, shader) {
        ir_for_each_deep (inst, function) {
            const struct Update *update = update_of(inst);
            if (update)
                lower(&pass, function, inst, update);
        }
    }
}
