/* The verifier's walk, and the rules that hold between any two passes: links, operands, jumps, types and templates. */
#include "ir/verify.h"

/* The reader keeps a module's own faults, so what is wrong straight after it is blamed on the module. */
static void expect(const IrVerifier *v, const IrInst *inst, bool rule, const char *fault) {
    if (rule)
        return;
    v->shader->arena.failure->word_offset = inst->word_offset;
    if (!v->has_accepted)
        ir_invalid(v->shader, "a %s %s; check the module with spirv-val", ir_op_name(inst->op), fault);
    ir_bug(v->shader, "after the pass `%s`, %%%u (%s) %s", v->pass, inst->number, ir_op_name(inst->op), fault);
}

/* ---- Operands and jumps */

static void verify_operands(const IrVerifier *v, const IrInst *inst) {
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        expect(v, inst, inst->operands[i] != NULL, "has a null operand");
        const IrInst *operand = ir_operand(inst, i);
        uint32_t stamp = v->stamps[operand->number];
        expect(v, inst, ir_is_constant(operand) || stamp == v->stamp || stamp == v->globals_stamp,
               "has an operand that is not defined before it, in its function or at module scope");
    }
}

static bool encloses(const IrInst *outer, const IrInst *inst) {
    while (inst && inst != outer)
        inst = inst->region->owner;
    return inst != NULL;
}

static void verify_jump(const IrVerifier *v, const IrInst *jump) {
    expect(v, jump, !jump->next, "is a jump that something follows");
    if (jump->op != IR_BREAK && jump->op != IR_CONTINUE)
        return;
    const IrInst *target = jump->target;
    expect(v, jump, target && encloses(target, jump), "has a target that does not enclose it");
    bool can_break = target && (target->op == IR_BLOCK || target->op == IR_SWITCH);
    expect(v, jump, (target && target->op == IR_LOOP) || (can_break && jump->op == IR_BREAK),
           "has the wrong kind of target");
}

/* ---- Types */

/* Metal converts between a vector and its packed form, and tells handles only by their spelling. */
static bool is_assignable(const IrType *target, const IrType *value) {
    if (target == value || ir_is_same_handle(target, value))
        return true;
    if (target->kind != value->kind)
        return false;
    if (target->kind == IR_TYPE_POINTER)
        return target->space == value->space;
    return target->kind == IR_TYPE_VECTOR && target->scalar == value->scalar && target->count == value->count;
}

static void verify_access(const IrVerifier *v, const IrInst *inst, const IrType *value) {
    const IrType *pointer = ir_operand(inst, 0)->type;
    expect(v, inst, pointer->kind == IR_TYPE_POINTER, "goes through something that is no pointer");
    const IrType *target = v->facts & FACT(STORED_TYPES) ? ir_stored_type(pointer) : pointer->element;
    expect(v, inst, is_assignable(target, value) || value == pointer->element,
           "has another type than its pointer's target");
}

static void verify_call(const IrVerifier *v, const IrInst *call) {
    const IrFunction *callee = call->callee;
    expect(v, call, is_assignable(call->type, callee->return_type), "has another type than its callee returns");
    for (uint32_t i = 0; i < call->operand_count; i++) {
        const IrInst *parameter = callee->parameters.items[i];
        const IrType *wanted = parameter->type, *given = ir_operand(call, i)->type;
        if (parameter->flags & IR_BY_VALUE) {
            wanted = wanted->element;
            given = given->kind == IR_TYPE_POINTER && !is_assignable(wanted, given) ? given->element : given;
        }
        expect(v, call, is_assignable(wanted, given), "has an argument of another type than its parameter");
    }
}

/* `specialize` skips paths unless it is told that one is stale. */
static void verify_step(const IrVerifier *v, const IrInst *step) {
    if (v->shader->has_stale_pointers || v->facts & FACT(STORED_TYPES))
        return;
    const IrType *derived = ir_step_type(v->shader, ir_operand(step, 0)->type, step->op == IR_MEMBER ? step->index : 0);
    expect(v, step, step->type == derived, "has another type than follows from its base");
}

static void verify_types(const IrVerifier *v, const IrInst *inst) {
    switch (inst->op) {
    case IR_MEMBER:
    case IR_ELEMENT: verify_step(v, inst); break;
    case IR_LOAD: verify_access(v, inst, inst->type); break;
    case IR_STORE: verify_access(v, inst, ir_operand(inst, 1)->type); break;
    case IR_CALL: verify_call(v, inst); break;
    case IR_RETURN:
        expect(v, inst,
               is_assignable(v->function->return_type,
                             inst->operand_count ? ir_operand(inst, 0)->type : v->shader->nothing),
               "gives another type than its function returns");
        break;
    case IR_IF:
    case IR_TERNARY:
        expect(v, inst, ir_operand(inst, 0)->type->kind == IR_TYPE_BOOL, "has a condition that is no bool");
        break;
    default: break;
    }
}

/* ---- Templates. Passes trust a template's fields, so they must say what its pattern does. */

/* Looks for a word in the pattern's code, which ends at a string literal. */
static const char *find_in_code(const char *pattern, const char *word) {
    const char *found = strstr(pattern, word);
    return found && (size_t)(found - pattern) < strcspn(pattern, "\"") ? found : NULL;
}

static void verify_template(const IrVerifier *v, const IrInst *inst) {
    static const char prefix[] = "smelt_";
    const MetalOp *op = inst->metal;
    for (MetalItem item = {.end = op->pattern}; ir_next_item(item.end, &item);)
        expect(v, inst, item.operand < inst->operand_count || item.kind == METAL_ITEM_RESULT_TYPE,
               "names an operand that it lacks");

    expect(v, inst, !op->call_length || strcmp(op->pattern + op->call_length - 1, "($*)") == 0, "is no plain call");

    const char *helper = find_in_code(op->pattern, prefix);
    expect(v, inst,
           helper ? op->helper && strncmp(helper + strlen(prefix), op->helper, strlen(op->helper)) == 0 : !op->helper,
           "calls another helper than it states");
    bool is_lazy = find_in_code(op->pattern, "?") || find_in_code(op->pattern, "&&") || find_in_code(op->pattern, "||");
    expect(v, inst, op->is_lazy || !is_lazy, "may skip an operand, and is not marked lazy");
}

/* ---- The walk */

static void verify_inst(IrVerifier *v, const IrInst *inst) {
    expect(v, inst, !inst->replaced_by, "is replaced, and still linked");

    verify_operands(v, inst);
    if (ir_is_jump(inst))
        verify_jump(v, inst);
    if (inst->op == IR_METAL)
        verify_template(v, inst);
    if (inst->op == IR_CALL)
        expect(v, inst, inst->operand_count == inst->callee->parameters.count, "has the wrong number of arguments");
    if (v->facts & FACT(TYPED))
        verify_types(v, inst);

    IrFacts refuted = ir_facts_refuted_by(v->shader, inst) | (inst->position < v->position ? FACT(ORDERED) : 0);
    if (refuted & v->facts)
        expect(v, inst, false, arena_format(&v->shader->arena, "contradicts %s", ir_describe_fact(refuted & v->facts)));
    v->position = inst->position;
    v->stamps[inst->number] = v->stamp;
}

/* Recursion follows the nesting of regions, which the reader limits. */
static void verify_region(IrVerifier *v, const IrRegion *region) {
    const IrInst *previous = NULL;
    ir_for_each (inst, region) {
        expect(v, inst, inst->region == region, "does not know its region");
        expect(v, inst, inst->previous == previous, "does not know what precedes it");
        expect(v, inst, inst->next || region->last == inst, "ends a region that does not know it");
        verify_inst(v, inst);
        for (uint32_t i = 0; i < inst->region_count; i++) {
            expect(v, inst, inst->regions[i].owner == inst, "has a region with another owner");
            verify_region(v, &inst->regions[i]);
        }
        previous = inst;
    }
}

static void verify_function(IrVerifier *v, const IrFunction *function) {
    v->function = function;
    v->position = 0;
    v->stamp++;
    if (function == v->shader->globals)
        v->globals_stamp = v->stamp;
    list_for_each (IrInst *, parameter, &function->parameters)
        v->stamps[(*parameter)->number] = v->stamp;
    verify_region(v, &function->body);
}

void ir_verify(IrVerifier *verifier, const char *pass, IrFacts facts) {
    Shader *shader = verifier->shader;
    if (verifier->stamp_capacity < shader->inst_count) {
        verifier->stamp_capacity = shader->inst_count * 2;
        verifier->stamps = arena_array(&shader->arena, uint32_t, verifier->stamp_capacity);
    }
    verifier->pass = pass;
    verifier->facts = facts;
    ir_for_each_function (function, shader)
        verify_function(verifier, function);
    verifier->has_accepted = true;
}
