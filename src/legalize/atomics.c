/* Atomics on buffers and threadgroup memory. Memory keeps its plain type and is cast where it is used:
 *
 *     OpAtomicSMax %p %v   ->   atomic_fetch_max_explicit((device atomic_int*)&p, int(v), memory_order_relaxed) */
#include "legalize/passes.h"

typedef enum Sign { OWN_SIGN, SIGNED, UNSIGNED } Sign;

#define FETCH(operation) .pattern = "atomic_fetch_" operation "_explicit($&0, $1, memory_order_relaxed)"
#define FLOAT_UPDATE(how) \
    .pattern = "smelt_atomic_float($&0, $1, smelt_float_update::" how ")", .helper = "atomic_float"

static const struct Atomic {
    uint16_t op;
    Sign sign;
    MetalOp metal;
    bool retries; /* in a loop, until an exchange succeeds */
} atomics[] = {
    {SpvOpAtomicLoad, OWN_SIGN, {.pattern = "atomic_load_explicit($&0, memory_order_relaxed)"}, false},
    {SpvOpAtomicStore, OWN_SIGN, {.pattern = "atomic_store_explicit($&0, $1, memory_order_relaxed)"}, false},
    {SpvOpAtomicExchange, OWN_SIGN, {.pattern = "atomic_exchange_explicit($&0, $1, memory_order_relaxed)"}, false},
    {SpvOpAtomicCompareExchange,
     OWN_SIGN,
     {.pattern = "smelt_compare_exchange($&0, $2, $1)", .helper = "compare_exchange"},
     true},
    {SpvOpAtomicIIncrement, OWN_SIGN, {FETCH("add")}, false},
    {SpvOpAtomicIDecrement, OWN_SIGN, {FETCH("sub")}, false},
    {SpvOpAtomicIAdd, OWN_SIGN, {FETCH("add")}, false},
    {SpvOpAtomicISub, OWN_SIGN, {FETCH("sub")}, false},
    {SpvOpAtomicSMin, SIGNED, {FETCH("min")}, false},
    {SpvOpAtomicUMin, UNSIGNED, {FETCH("min")}, false},
    {SpvOpAtomicSMax, SIGNED, {FETCH("max")}, false},
    {SpvOpAtomicUMax, UNSIGNED, {FETCH("max")}, false},
    {SpvOpAtomicAnd, OWN_SIGN, {FETCH("and")}, false},
    {SpvOpAtomicOr, OWN_SIGN, {FETCH("or")}, false},
    {SpvOpAtomicXor, OWN_SIGN, {FETCH("xor")}, false},
    {SpvOpAtomicFAddEXT, OWN_SIGN, {FLOAT_UPDATE("add")}, true},
    {SpvOpAtomicFMinEXT, OWN_SIGN, {FLOAT_UPDATE("minimum")}, true},
    {SpvOpAtomicFMaxEXT, OWN_SIGN, {FLOAT_UPDATE("maximum")}, true},
};

static IrInst *as_atomic(IrBuilder *b, IrInst *pointer, const IrType *type) {
    const IrType *atomic = ir_named(b->shader, arena_format(&b->shader->arena, "atomic_%s", type->name), NULL);
    uint32_t qualifiers = pointer->type->qualifiers & (IR_VOLATILE | IR_COHERENT);
    return ir_pointer_cast(b, ir_pointer(b->shader, atomic, (IrSpace)pointer->type->space, qualifiers), pointer);
}

/* A helper lane's exchange never succeeds, so it must stay out of a loop that retries. */
static IrInst *build_atomic(IrBuilder *b, const IrType *type, const struct Atomic *atomic, uint32_t count,
                            IrInst *const *operands) {
    Shader *shader = b->shader;
    MetalOp op = atomic->metal;
    op.effects = operands[0]->type->space == IR_DEVICE ? IR_WRITES_DEVICE : IR_WRITES_THREADGROUP;
    if (atomic->retries && shader->info.stage == SMELT_STAGE_FRAGMENT && ir_prefer_version(shader, 21, 23)) {
        op.pattern = arena_format(&shader->arena, "(simd_is_helper_thread() ? $T(0) : %s)", op.pattern);
        op.call_length = 0;
        op.is_lazy = true;
    }
    return ir_metal(b, type, op, count, operands);
}

/* The `wide_atomics` pass has taken away each result that nothing depends on. */
static IrInst *lower_wide(IrBuilder *b, IrInst *inst) {
    IrInst *pointer = ir_operand(inst, 0);
    if ((inst->op != SpvOpAtomicUMin && inst->op != SpvOpAtomicUMax) || pointer->type->space != IR_DEVICE ||
        inst->type->kind != IR_TYPE_VOID)
        ir_unsupported(b->shader,
                       "Metal's only 64-bit atomics are unsigned min and max on a buffer, with the result unused; "
                       "pass --emulate-64-bit-atomics, or use 32-bit atomics");
    ir_require(b->shader, 24, 24, "a 64-bit atomic");
    const IrType *ulong = ir_basic(b->shader, IR_ULONG, 1);
    const char *pattern = inst->op == SpvOpAtomicUMin ? "atomic_min_explicit($&0, $1, memory_order_relaxed)"
                                                      : "atomic_max_explicit($&0, $1, memory_order_relaxed)";
    return ir_metal(b, NULL, METAL(pattern, .effects = IR_WRITES_DEVICE),
                    IR_ARGS(as_atomic(b, pointer, ulong), ir_convert(b, ulong, ir_operand(inst, 3))));
}

static IrInst *lower_float_update(IrBuilder *b, IrInst *inst, const struct Atomic *atomic) {
    static const struct Atomic native_add = {SpvOpAtomicFAddEXT, OWN_SIGN, {FETCH("add")}, false};
    IrInst *pointer = ir_operand(inst, 0);
    bool is_native =
        inst->op == SpvOpAtomicFAddEXT && pointer->type->space == IR_DEVICE && ir_has_version(b->shader, 30, 30);
    IrInst *target = as_atomic(b, pointer, is_native ? inst->type : ir_basic(b->shader, IR_UINT, 1));
    return build_atomic(b, inst->type, is_native ? &native_add : atomic, IR_ARGS(target, ir_operand(inst, 3)));
}

static IrInst *lower_operation(IrBuilder *b, IrInst *inst, const struct Atomic *atomic) {
    IrInst *pointer = ir_operand(inst, 0);
    const IrType *own = pointer->type->element;
    if (ir_is_scalar(own) && own->bits == 64)
        return lower_wide(b, inst);
    if (!ir_is_scalar(own) || own->bits != 32)
        ir_unsupported(b->shader, "Metal's atomics work on 32-bit scalars; use a 32-bit type");
    if (inst->op != SpvOpAtomicStore && (!ir_is_scalar(inst->type) || inst->type->bits != own->bits))
        ir_invalid(b->shader, "an atomic's result must have the type of its target");
    if (inst->op >= SpvOpAtomicFMinEXT)
        return lower_float_update(b, inst, atomic);
    const IrType *type =
        ir_with_sign(b->shader, own, atomic->sign == OWN_SIGN ? own->is_signed : atomic->sign == SIGNED);
    IrInst *operands[3] = {as_atomic(b, pointer, type)};
    uint32_t count = 1;
    for (uint32_t i = inst->op == SpvOpAtomicCompareExchange ? 4 : 3; i < inst->operand_count && count < 3; i++)
        operands[count++] = ir_bitcast(b, type, ir_operand(inst, i));
    if (count == 1 && (inst->op == SpvOpAtomicIIncrement || inst->op == SpvOpAtomicIDecrement))
        operands[count++] = ir_constant(b->shader, type, 1);
    bool has_result = inst->op != SpvOpAtomicStore;
    IrInst *result = build_atomic(b, has_result ? type : NULL, atomic, count, operands);
    return has_result ? ir_bitcast(b, inst->type, result) : result;
}

/* Metal's atomics are relaxed, so an order takes a fence. */
static void order(IrBuilder *b, uint32_t semantics, uint32_t direction) {
    const uint32_t both = SpvMemorySemanticsAcquireReleaseMask | SpvMemorySemanticsSequentiallyConsistentMask;
    const uint32_t memories =
        SpvMemorySemanticsUniformMemoryMask | SpvMemorySemanticsWorkgroupMemoryMask | SpvMemorySemanticsImageMemoryMask;
    if (!(semantics & (direction | both)) || !(semantics & memories))
        return;
    if (ir_prefer_version(b->shader, 32, 32)) {
        ir_metal(
            b, NULL,
            METAL("atomic_thread_fence(mem_flags::mem_device | mem_flags::mem_threadgroup | mem_flags::mem_texture, "
                  "memory_order_seq_cst)",
                  .effects = IR_WRITES_DEVICE | IR_WRITES_THREADGROUP),
            IR_NO_ARGS);
    } else {
        ir_warn(b->shader, "atomics that acquire or release are only relaxed before MSL 3.2; use --msl-version 30200");
    }
}

static IrInst *lower(Shader *shader, IrInst *inst) {
    for (const struct Atomic *atomic = atomics; atomic < atomics + COUNT_OF(atomics); atomic++) {
        if (atomic->op != inst->op)
            continue;
        IrBuilder b = ir_before(shader, inst);
        const IrType *pointer = ir_operand(inst, 0)->type;
        if (pointer->kind != IR_TYPE_POINTER || (pointer->space != IR_DEVICE && pointer->space != IR_THREADGROUP))
            ir_unsupported(shader, "Metal has atomics only in storage buffers, images and threadgroup memory");
        uint32_t semantics = ir_literal(shader, inst, 2);
        order(&b, semantics, SpvMemorySemanticsReleaseMask);
        IrInst *result = lower_operation(&b, inst, atomic);
        order(&b, semantics, SpvMemorySemanticsAcquireMask);
        return result;
    }
    return NULL;
}

void legalize_atomics(Shader *shader) {
    ir_rewrite(shader, lower);
}
