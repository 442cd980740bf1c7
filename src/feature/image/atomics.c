/* Atomics on an OpImageTexelPointer. They become methods of the texture, or atomics on the memory behind it, which the
 * `atomics` pass lowers.
 *
 *     imageAtomicAdd(counts, p, 1u)   ->   counts.atomic_fetch_add(uint2(p), 1u).x */
#include "feature/image/image.h"
#include "feature/passes.h"

enum { VALUE_OPERAND = 3, EXCHANGED_OPERAND = 4, COMPARATOR_OPERAND = 5 };
enum { MODIFIES = IR_READS_DEVICE | IR_WRITES_DEVICE };

static const char *method_of(uint32_t op) {
    switch (op) {
    case SpvOpAtomicExchange: return "atomic_exchange";
    case SpvOpAtomicIIncrement:
    case SpvOpAtomicIAdd: return "atomic_fetch_add";
    case SpvOpAtomicIDecrement:
    case SpvOpAtomicISub: return "atomic_fetch_sub";
    case SpvOpAtomicSMin:
    case SpvOpAtomicUMin: return "atomic_fetch_min";
    case SpvOpAtomicSMax:
    case SpvOpAtomicUMax: return "atomic_fetch_max";
    case SpvOpAtomicAnd: return "atomic_fetch_and";
    case SpvOpAtomicOr: return "atomic_fetch_or";
    case SpvOpAtomicXor: return "atomic_fetch_xor";
    default: return NULL;
    }
}

static const IrType *texels_of(Shader *shader, const ImageCall *call) {
    return ir_vector(shader, call->operands[0]->type->element, 4);
}

static IrInst *channel_operand(IrBuilder *b, const IrInst *inst, uint32_t index, const ImageCall *call) {
    IrInst *value = ir_components(b, ir_number_operand(b->shader, inst, index), 0, 1);
    return ir_convert(b, call->operands[0]->type->element, value);
}

/* Calls a method that gives the old texel, and takes its one channel. */
static IrInst *old_value(IrBuilder *b, const ImageCall *call, const char *method) {
    const char *pattern = arena_format(&b->shader->arena, "$0.%s(%s).x", method, call->arguments);
    return ir_metal(b, call->operands[0]->type->element, METAL(pattern, .effects = MODIFIES), call->count,
                    call->operands);
}

static IrInst *try_exchange(IrBuilder *b, ImageCall call, IrInst *found, IrInst *value) {
    image_add(&call, "$&", found, NULL);
    image_add(&call, "$", value, NULL);
    IrInst *done = image_call(b, &call, "atomic_compare_exchange_weak", ir_basic(b->shader, IR_BOOL, 1), MODIFIES);
    done->name = "exchanged";
    return done;
}

/* A helper invocation's exchange never succeeds, so it stays out of the loop. */
static IrInst *retry_loop(IrBuilder *b) {
    if (!ir_in_stage(b->shader, SpvExecutionModelFragment))
        return ir_loop(b);
    IrInst *is_helper = ir_build(b, SpvOpIsHelperInvocationEXT, ir_basic(b->shader, IR_BOOL, 1), IR_NO_ARGS);
    IrBuilder then = ir_at_end(b->shader, &ir_if(b, ir_unary(b, IR_LOGICAL_NOT, is_helper))->regions[0]);
    return ir_loop(&then);
}

static void break_if(IrBuilder *b, IrInst *condition, IrInst *loop) {
    IrBuilder then = ir_at_end(b->shader, &ir_if(b, condition)->regions[0]);
    ir_jump(&then, IR_BREAK, loop);
}

/* Metal's exchange may fail although the texel matches, so it is repeated until it succeeds or differs. */
static IrInst *compare_exchange(IrBuilder *b, const IrInst *inst, const ImageCall *call) {
    const IrType *texels = texels_of(b->shader, call);
    IrInst *value = channel_operand(b, inst, EXCHANGED_OPERAND, call);
    IrInst *comparator = channel_operand(b, inst, COMPARATOR_OPERAND, call);
    IrInst *found = ir_local(b, texels, "found", ir_convert(b, texels, comparator));
    IrInst *loop = retry_loop(b);
    IrBuilder body = ir_at_end(b->shader, &loop->regions[0]);
    IrInst *done = try_exchange(&body, *call, found, value);
    IrInst *differs = ir_binary(&body, done->type, ir_extract(&body, ir_load(&body, found), 0), IR_NE, comparator);
    break_if(&body, ir_binary(&body, done->type, done, IR_LOGICAL_OR, differs), loop);
    return ir_extract(b, ir_load(b, found), 0);
}

/* Metal's minimum and maximum take their sign from the texture, and SPIR-V's from the opcode. */
static IrInst *bound_with_other_sign(IrBuilder *b, const IrInst *inst, const ImageCall *call) {
    const IrType *texels = texels_of(b->shader, call);
    const IrType *other = ir_with_sign(b->shader, texels->scalar, !texels->is_signed);
    IrInst *value = ir_convert(b, other, channel_operand(b, inst, VALUE_OPERAND, call));
    IrInst *found = ir_local(b, texels, "found", image_call(b, call, "atomic_load", texels, MODIFIES));
    IrInst *loop = retry_loop(b);
    IrBuilder body = ir_at_end(b->shader, &loop->regions[0]);
    IrInst *old = ir_convert(&body, other, ir_extract(&body, ir_load(&body, found), 0));
    const char *pattern = inst->op == SpvOpAtomicSMin || inst->op == SpvOpAtomicUMin ? "min($*)" : "max($*)";
    IrInst *bound = ir_convert(&body, texels->scalar, ir_metal(&body, other, METAL(pattern), IR_ARGS(old, value)));
    break_if(&body, try_exchange(&body, *call, found, bound), loop);
    return ir_extract(b, ir_load(b, found), 0);
}

/* The old texel; null if the operation gives none. */
static IrInst *call_method(IrBuilder *b, const IrInst *inst, ImageCall call) {
    Shader *shader = b->shader;
    const IrType *texels = texels_of(shader, &call);
    uint32_t op = inst->op;
    if (texels->bits == 64 && op != SpvOpAtomicUMin && op != SpvOpAtomicUMax)
        ir_unsupported(shader, "of the atomics on 64-bit images, Metal has only the unsigned minimum and maximum; use "
                               "a buffer or a typed buffer, and pass --emulate-64-bit-atomics");
    if (op == SpvOpAtomicLoad)
        return old_value(b, &call, "atomic_load");
    if (op == SpvOpAtomicCompareExchange || op == SpvOpAtomicCompareExchangeWeak)
        return compare_exchange(b, inst, &call);
    if (op >= SpvOpAtomicSMin && op <= SpvOpAtomicUMax &&
        texels->is_signed != (op == SpvOpAtomicSMin || op == SpvOpAtomicSMax))
        return bound_with_other_sign(b, inst, &call);

    bool steps = op == SpvOpAtomicIIncrement || op == SpvOpAtomicIDecrement;
    image_add(&call, "$",
              steps ? ir_constant(shader, texels->scalar, 1) : channel_operand(b, inst, VALUE_OPERAND, &call), NULL);
    if (op == SpvOpAtomicStore || texels->bits == 64) {
        const char *method = op == SpvOpAtomicStore  ? "atomic_store"
                             : op == SpvOpAtomicUMin ? "atomic_min"
                                                     : "atomic_max";
        image_call(b, &call, method, NULL, MODIFIES);
        return NULL;
    }
    ir_expect(shader, inst, method_of(op) != NULL, "an image of integers");
    return old_value(b, &call, method_of(op));
}

/* Metal's atomics are relaxed, so one that acquires or releases takes a barrier. */
static void order(IrBuilder *b, const IrInst *inst, uint32_t direction) {
    enum { BOTH = SpvMemorySemanticsAcquireReleaseMask | SpvMemorySemanticsSequentiallyConsistentMask };
    if (ir_literal(b->shader, inst, 2) & (direction | BOTH))
        ir_build(b, SpvOpMemoryBarrier, NULL, IR_ARGS(ir_operand(inst, 1), ir_operand(inst, 2)));
}

static void lower_atomic(Shader *shader, IrInst *inst) {
    IrBuilder b = ir_before(shader, inst);
    const IrInst *texel = ir_operand(inst, 0);
    IrInst *image = ir_load(&b, ir_checked_operand(shader, texel, 0));
    IrInst *coordinates = ir_number_operand(shader, texel, 1);
    IrInst *result = NULL;
    if (image_is_in_memory(image)) {
        IrBuilder inside;
        inst->operands[0] = image_texel_pointer(&b, image, coordinates, true, &inside);
        ir_expect(shader, inst,
                  ir_is_scalar(inst->operands[0]->type->element) && inst->operands[0]->type->element->bits >= 32,
                  "a typed buffer whose format is not one channel of 32 or 64 bits");
        IrInst *copy = ir_build(&inside, inst->op, inst->type, inst->operand_count, inst->operands);
        result = inst->type->kind == IR_TYPE_VOID ? NULL : image_checked_result(&b, &inside, copy);
    } else {
        ir_expect(shader, inst,
                  image->type->kind == IR_TYPE_IMAGE && image->type->name && image->type->image.sampled != 1,
                  "a pointer to no storage image");
        ImageCall call = {.operands = {image}, .count = 1};
        image_add_texel(&b, &call, coordinates, NULL);
        image_fence(&b, image);
        order(&b, inst, SpvMemorySemanticsReleaseMask);
        result = call_method(&b, inst, call);
        order(&b, inst, SpvMemorySemanticsAcquireMask);
    }
    if (result)
        ir_replace_converted(&b, inst, result);
    else
        ir_remove(inst);
}

static bool is_atomic(const IrInst *inst) {
    return ir_class(inst) == SPIRV_CLASS_ATOMIC;
}

static bool is_image_atomic(const IrInst *inst) {
    return is_atomic(inst) && ir_operand(inst, 0)->op == SpvOpImageTexelPointer;
}

/* An image atomic that gave a result has been replaced by the time its users are reached. */
static void check_operands(Shader *shader, IrInst *inst) {
    for (uint32_t i = is_atomic(inst); i < inst->operand_count; i++) {
        const IrInst *operand = ir_operand(inst, i);
        if (operand->op != SpvOpImageTexelPointer && !is_image_atomic(operand))
            continue;
        ir_before(shader, inst);
        ir_unsupported(shader,
                       operand->op == SpvOpImageTexelPointer
                           ? "a pointer to a texel can only go straight to an atomic; inline the function that takes it"
                           : "Metal's atomics on 64-bit images give no result; leave it unused, or use a buffer or a "
                             "typed buffer and pass --emulate-64-bit-atomics");
    }
}

void feature_image_atomics(Shader *shader) {
    ir_for_each_function (function, shader) {
        ir_for_each_deep (inst, function) {
            check_operands(shader, inst);
            if (inst->op == SpvOpImageTexelPointer)
                ir_remove(inst);
            else if (is_image_atomic(inst))
                lower_atomic(shader, inst);
        }
    }
}
