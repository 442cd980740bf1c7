/* Kills, demotion, and the question whether an invocation is a helper.
 *
 * From MSL 2.3 discard_fragment() only demotes, so a kill also returns, and so do the callers of its function:
 *
 *     void reject() { discard; }          void reject(thread bool& discarded) { discard_fragment(); discarded = true; }
 *     reject();                     ->    reject(discarded);
 *                                         if (discarded) return {};
 *
 * The stage's outputs are in place by now, and those of a killed invocation do not matter. */
#include "ir/operands.h"
#include "legalize/passes.h"

typedef struct Discard {
    Shader *shader;
    IrInst *discarded; /* tells callers of a kill; null if none needs to know */
    IrInst *is_helper; /* null if Metal is asked each time */
    bool hide_discards;
} Discard;

static bool is_kill(const IrInst *inst) {
    return inst->op == SpvOpKill || inst->op == SpvOpTerminateInvocation;
}

static bool points_to_device(const IrInst *value) {
    return value->type->kind == IR_TYPE_POINTER && value->type->space == IR_DEVICE;
}

static bool writes_resource(const IrInst *inst) {
    if (inst->op == IR_METAL) /* barriers have no operands */
        return inst->metal->effects & IR_WRITES_DEVICE && inst->operand_count;
    bool is_atomic = ir_class(inst) == SPIRV_CLASS_ATOMIC && inst->op != SpvOpAtomicLoad;
    return (inst->op == IR_STORE || is_atomic) && points_to_device(ir_operand(inst, 0));
}

static bool has_side_effects(Shader *shader) {
    ir_for_each_function (function, shader) {
        ir_for_each_deep (inst, function) {
            if (writes_resource(inst))
                return true;
        }
    }
    return false;
}

static IrInst *add_flag(Shader *shader, const char *name, IrInst *initializer) {
    IrInst *flag = ir_add_global(shader, ir_pointer(shader, ir_basic(shader, IR_BOOL, 1), IR_THREAD, 0), name);
    if (initializer)
        ir_add_operand(shader, flag, initializer);
    return flag;
}

static IrInst *ask_metal(IrBuilder *b) {
    ir_require(b->shader, 21, 23, "telling helper invocations apart");
    return ir_metal(b, ir_basic(b->shader, IR_BOOL, 1), METAL("simd_is_helper_thread()", .effects = IR_READS_LANES),
                    IR_NO_ARGS);
}

static IrInst *load_is_helper(const Discard *discard, IrBuilder *b) {
    return discard->is_helper ? ir_load(b, discard->is_helper) : ask_metal(b);
}

/* A builder for what helper invocations skip. */
static IrBuilder unless_helper(const Discard *discard, IrBuilder *b) {
    IrInst *test = ir_if(b, ir_unary(b, IR_LOGICAL_NOT, load_is_helper(discard, b)));
    return ir_at_end(b->shader, &test->regions[0]);
}

static void emit_discard(const Discard *discard, IrBuilder *b) {
    IrBuilder at = discard->hide_discards ? unless_helper(discard, b) : *b;
    ir_metal(&at, NULL, METAL("discard_fragment()", .effects = IR_WRITES_LANES | IR_WRITES_DEVICE), IR_NO_ARGS);
}

static void emit_return(IrBuilder *b, const IrFunction *function) {
    const IrType *type = function->return_type;
    ir_return(b, type && type->kind != IR_TYPE_VOID ? ir_zero(b->shader, type) : NULL);
}

static bool returns_next(const IrInst *inst) {
    return inst->next ? inst->next->op == IR_RETURN : !inst->region->owner;
}

/* Makes each function return when one that it called has killed the invocation. */
static void return_after_calls(Discard *discard) {
    Shader *shader = discard->shader;
    bool *kills = arena_array(&shader->arena, bool, shader->function_count);
    ir_for_each_function (function, shader) {
        ir_for_each_deep (inst, function) {
            bool calls_killer = inst->op == IR_CALL && kills[inst->callee->number];
            kills[function->number] |= calls_killer || is_kill(inst);
            if (!calls_killer || returns_next(inst))
                continue;
            if (!discard->discarded)
                discard->discarded = add_flag(shader, "discarded", ir_bool(shader, false));
            IrBuilder b = ir_after(shader, inst);
            IrBuilder then = ir_at_end(shader, &ir_if(&b, ir_load(&b, discard->discarded))->regions[0]);
            emit_return(&then, function);
        }
    }
}

static void lower_kill(const Discard *discard, IrInst *inst, const IrFunction *function) {
    Shader *shader = discard->shader;
    IrBuilder b = ir_before(shader, inst);
    emit_discard(discard, &b);
    if (discard->discarded && function != shader->entry)
        ir_store(&b, discard->discarded, ir_bool(shader, true));
    emit_return(&b, function);
    if (inst->next && inst->next->op == IR_UNREACHABLE)
        ir_remove(inst->next);
    ir_remove(inst);
}

static void lower_demote(const Discard *discard, IrInst *inst) {
    IrBuilder b = ir_before(discard->shader, inst);
    ir_require(discard->shader, 23, 23, "demoting to a helper invocation");
    emit_discard(discard, &b);
    if (discard->is_helper)
        ir_store(&b, discard->is_helper, ir_bool(discard->shader, true));
    ir_remove(inst);
}

/* Puts a copy of a store or an atomic under a test. Helper invocations get zero for its result. */
static void guard(const Discard *discard, IrInst *inst) {
    Shader *shader = discard->shader;
    IrBuilder b = ir_before(shader, inst);
    bool has_result = inst->type->kind != IR_TYPE_VOID;
    IrInst *result = has_result ? ir_local(&b, inst->type, inst->name, ir_zero(shader, inst->type)) : NULL;
    IrBuilder then = unless_helper(discard, &b);
    IrInst *copy = ir_copy(shader, inst);
    ir_insert(copy, then.region, NULL);
    if (result) {
        ir_store(&then, result, copy);
        ir_replace(inst, ir_load(&b, result));
    } else {
        ir_remove(inst);
    }
}

void legalize_discard(Shader *shader) {
    bool kills = ir_uses(shader, SpvOpKill) || ir_uses(shader, SpvOpTerminateInvocation);
    bool demotes = ir_uses(shader, SpvOpDemoteToHelperInvocation);
    bool asks = ir_uses(shader, SpvOpIsHelperInvocationEXT);
    if (!ir_in_stage(shader, SpvExecutionModelFragment))
        ir_invalid(shader, "only a fragment shader can discard or have helper invocations");

    const SmeltOptions *options = shader->options;
    Discard discard = {.shader = shader};
    discard.hide_discards = options->force_fragment_with_side_effects_execution && has_side_effects(shader);
    /* A killed invocation has returned, so only a demoted one can still store. */
    bool guards_stores =
        demotes && (options->check_discarded_frag_stores || options->discard_as_demote) && has_side_effects(shader);
    /* Its compare-exchange would never succeed, and be retried for ever. */
    bool guards_retries = demotes && ir_uses(shader, SpvOpAtomicCompareExchange);
    if (demotes && (asks || guards_stores || guards_retries) && options->manual_helper_invocation_updates) {
        discard.is_helper = add_flag(shader, "is_helper", NULL);
        IrBuilder b = ir_at_start(shader, &shader->entry->body);
        ir_store(&b, discard.is_helper, ask_metal(&b));
    }
    if (kills && shader->globals->next != shader->entry)
        return_after_calls(&discard);

    ir_for_each_function (function, shader) {
        ir_for_each_deep (inst, function) {
            if (is_kill(inst)) {
                lower_kill(&discard, inst, function);
            } else if (inst->op == SpvOpDemoteToHelperInvocation) {
                lower_demote(&discard, inst);
            } else if (inst->op == SpvOpIsHelperInvocationEXT) {
                IrBuilder b = ir_before(shader, inst);
                ir_replace_converted(&b, inst, load_is_helper(&discard, &b));
            } else if ((guards_stores && writes_resource(inst)) ||
                       (guards_retries && inst->op == SpvOpAtomicCompareExchange)) {
                guard(&discard, inst);
            }
        }
    }
}
