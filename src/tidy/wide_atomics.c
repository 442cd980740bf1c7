/* Metal's 64-bit atomics give no result. This pass takes the result away wherever nothing depends on it, although the
 * module may store it, pass it on or compute with it, as HLSL's `InterlockedMax(dest, value, original)` always does:
 *
 *     ulong original = atomicMax(dest, value);   ->   atomicMax(dest, value); ulong original = 0;
 *
 * A value is needed if it reaches something that the host can see. That is found by a search backward from the
 * instructions with effects, which visits each instruction once. A result that is needed is refused later. */
#include "ir/operands.h"
#include "tidy/passes.h"

/* An instruction, or what a function returns. A variable or a pointer parameter is needed if it may be read. */
typedef struct Node {
    IrInst *inst;
    LIST(struct Node *) needs; /* beside the instruction's operands */
    bool is_needed;
} Node;

typedef struct Search {
    Shader *shader;
    Node *values, *results; /* by the number of the instruction, and of the function */
    LIST(Node *) pending;
} Search;

static Node *node_of(const Search *search, IrInst *inst) {
    Node *node = &search->values[inst->number];
    node->inst = inst;
    return node;
}

static void need(Search *search, Node *node) {
    if (!node->is_needed)
        list_push(&search->shader->arena, &search->pending, node);
    node->is_needed = true;
}

/* If the first is needed, so is the second. A null first one stands for what the host can see. */
static void depend(Search *search, Node *first, Node *second) {
    if (first)
        list_push(&search->shader->arena, &first->needs, second);
    else
        need(search, second);
}

/* The variable or parameter that a pointer leads into, if only this invocation can read it; else null. */
static Node *private_root(const Search *search, IrInst *pointer) {
    IrInst *root = ir_path_root(pointer);
    bool is_private =
        root->op == IR_VARIABLE ? ir_is_private_storage(root->variable->storage) : root->op == IR_PARAMETER;
    return is_private && root->type->space == IR_THREAD ? node_of(search, root) : NULL;
}

/* Whether it can do no harm with zeros for operands. A divisor, an index or an address can. */
static bool is_harmless(const IrInst *inst) {
    if (inst->op >= SpvOpUDiv && inst->op <= SpvOpFMod)
        return false;
    if (inst->op == IR_ELEMENT)
        return ir_is_constant(ir_operand(inst, 1));
    if (inst->op == IR_LOAD)
        return ir_operand(inst, 0)->type->space == IR_THREAD;
    SpirvClass op_class = ir_class(inst);
    return op_class == SPIRV_CLASS_ARITHMETIC || op_class == SPIRV_CLASS_BIT || op_class == SPIRV_CLASS_CONVERSION ||
           op_class == SPIRV_CLASS_RELATIONAL_AND_LOGICAL || (inst->op >= IR_GLSL && inst->op < IR_FIRST_OP) ||
           inst->op == IR_VARIABLE || inst->op == IR_MEMBER || inst->op == IR_CONSTRUCT || inst->op == IR_EXTRACT ||
           inst->op == IR_SWIZZLE || inst->op == IR_IF || inst->op == IR_LINE;
}

/* It is run whether or not its value is needed, so the conditions that lead to it are needed. */
static void need_conditions(Search *search, const IrInst *inst) {
    if (inst->region->owner)
        need(search, node_of(search, inst->region->owner));
}

static void link_call(Search *search, IrInst *call) {
    depend(search, node_of(search, call), &search->results[call->callee->number]);
    for (uint32_t i = 0; i < call->operand_count; i++) {
        IrInst *argument = ir_operand(call, i);
        Node *parameter = node_of(search, call->callee->parameters.items[i]);
        depend(search, parameter, node_of(search, argument));
        if (argument->type->kind == IR_TYPE_POINTER)
            depend(search, private_root(search, argument), parameter);
    }
}

static void link_inst(Search *search, const IrFunction *function, IrInst *inst) {
    if (inst->op == IR_STORE) {
        depend(search, private_root(search, ir_operand(inst, 0)), node_of(search, inst));
        return;
    }
    if (is_harmless(inst))
        return;
    if (inst->op == IR_CALL)
        link_call(search, inst);
    else if (inst->op == IR_RETURN)
        depend(search, &search->results[function->number], node_of(search, inst));
    else /* the pointer that a step starts from is not read by that */
        for (uint32_t i = inst->op == IR_ELEMENT; i < inst->operand_count; i++)
            need(search, node_of(search, ir_operand(inst, i)));
    need_conditions(search, inst);
}

static void spread(Search *search, const Node *node) {
    list_for_each (Node *const, other, &node->needs)
        need(search, *other);
    const IrInst *inst = node->inst;
    if (!inst || !inst->region)
        return;
    for (uint32_t i = 0; inst->op != IR_CALL && i < inst->operand_count; i++)
        need(search, node_of(search, ir_operand(inst, i)));
    need_conditions(search, inst);
}

static void drop_result(Shader *shader, IrInst *atomic) {
    IrBuilder b = ir_before(shader, atomic);
    ir_build(&b, atomic->op, NULL, atomic->operand_count, atomic->operands);
    ir_replace(atomic, ir_zero(shader, atomic->type));
}

void tidy_wide_atomics(Shader *shader) {
    Search search = {.shader = shader,
                     .values = arena_array(&shader->arena, Node, shader->inst_count),
                     .results = arena_array(&shader->arena, Node, shader->function_count)};
    ir_for_each_function (function, shader)
        ir_for_each_deep (inst, function)
            link_inst(&search, function, inst);
    while (search.pending.count)
        spread(&search, search.pending.items[--search.pending.count]);
    ir_for_each_function (function, shader)
        ir_for_each_deep (inst, function)
            if ((inst->op == SpvOpAtomicUMin || inst->op == SpvOpAtomicUMax) && inst->type->bits == 64 &&
                !search.values[inst->number].is_needed)
                drop_result(shader, inst);
}
