// Writes a function, with the statements of structure.c as SPIR-V's constructs.
//
// The result is what smelt reads, which is more than SPIR-V allows: a branch may leave several loops at once, and a
// value may be used wherever the DXIL had it, even if flags now hide that it is always computed by then.
#include "bytecode/dxil/structure.h"
#include "bytecode/dxil/translator.h"

enum { NO_HINTS };

typedef struct Flow {
    Translator *t;
    DxWriter *w;
    Graph graph;
    PhiEdges phis;
} Flow;

static void write_statements(Flow *f, const Statement *statement);

static DxValue truth(Flow *f, bool value) {
    return dx_constant(f->w, dx_type(DX_BOOL, 1), value);
}

static void write_code(Flow *f, const LlvmBlock *block) {
    Translator *t = f->t;
    t->epoch++;
    for (const LlvmValue *inst = block->first; inst != block->terminator; inst = inst->next) {
        t->constant_steps = 0;
        if (!dxil_chooses_double_literals(inst))
            dxil_translate_instruction(t, inst);
    }
    const LlvmValue *end = block->terminator;
    t->constant_steps = 0;
    if (!f->w->function->block) // an any-hit shader has ended
        return;
    if (end->op == LLVM_RETURN && end->operand_count)
        dx_end_block(f->w, SpvOpReturnValue, DX_WORDS(dxil_id(t, end->operands[0])));
    else if (end->op == LLVM_RETURN || end->op == LLVM_UNREACHABLE)
        dx_end_block(f->w, SpvOpReturn, DX_NONE);
}

static void write_edge(Flow *f, const Statement *edge) {
    Node *target = edge->target;
    if (edge->kind == STATEMENT_RETURN) {
        dx_end_block(f->w, SpvOpReturn, DX_NONE);
        return;
    }
    dxil_store_phis(f->t, &f->phis, (uint32_t)(edge->node - f->graph.nodes), target->block);
    target->is_reached = true;
    if (edge->kind == STATEMENT_CONTINUE) {
        dx_end_block(f->w, SpvOpBranch, DX_WORDS(target->loop->continue_label));
        return;
    }
    if (target->is_guarded)
        dx_store(f->w, target->flag, truth(f, true));
    if (edge->kind == STATEMENT_BREAK)
        dx_end_block(f->w, SpvOpBranch, DX_WORDS(edge->loop->merge_label));
}

static void write_arm(Flow *f, uint32_t label, const Statement *body, uint32_t merge) {
    dx_begin_block(f->w, label);
    write_statements(f, body);
    if (f->w->function->block)
        dx_end_block(f->w, SpvOpBranch, DX_WORDS(merge));
}

static void write_if(Flow *f, const Statement *branch) {
    DxWriter *w = f->w;
    DxValue condition = dxil_fit(f->t, dxil_value(f->t, branch->node->block->terminator->operands[0]), DX_BOOL);
    if (condition.is_constant) {
        write_statements(f, branch->bodies[!condition.bits]);
        return;
    }
    uint32_t merge = dx_new_id(w), labels[2];
    for (uint32_t i = 0; i < 2; i++)
        labels[i] = branch->bodies[i] ? dx_new_id(w) : merge;
    dx_emit(w, SpvOpSelectionMerge, 0, DX_WORDS(merge, NO_HINTS));
    dx_end_block(w, SpvOpBranchConditional, DX_WORDS(condition.id, labels[0], labels[1]));
    for (uint32_t i = 0; i < 2; i++)
        if (branch->bodies[i])
            write_arm(f, labels[i], branch->bodies[i], merge);
    dx_begin_block(w, merge);
}

static void write_switch(Flow *f, const Statement *branch) {
    DxWriter *w = f->w;
    const LlvmValue *inst = branch->node->block->terminator;
    const Nodes *targets = &branch->node->successors;
    DxValue selector = dxil_with_sign(f->t, dxil_value(f->t, inst->operands[0]), false);
    if (selector.type.scalar == DX_BOOL)
        selector = dxil_fit(f->t, selector, DX_UINT);
    uint32_t merge = dx_new_id(w), *labels = arena_array(w->arena, uint32_t, targets->count);
    for (uint32_t i = 0; i < targets->count; i++)
        labels[i] = targets->items[i]->case_label = dx_new_id(w);
    SpirvWords words = {0};
    list_push(w->arena, &words, selector.id);
    list_push(w->arena, &words, labels[0]);
    for (uint32_t i = 1; i < inst->operand_count; i++) {
        if (inst->operands[i]->op != LLVM_NUMBER)
            dxil_damaged(w->arena, "a case of a switch is no constant");
        for (uint32_t shift = 0; shift < dx_bit_width(selector.type.scalar); shift += 32)
            list_push(w->arena, &words, (uint32_t)(inst->operands[i]->bits >> shift));
        list_push(w->arena, &words, f->graph.nodes[inst->numbers[i]].case_label);
    }
    dx_emit(w, SpvOpSelectionMerge, 0, DX_WORDS(merge, NO_HINTS));
    dx_end_block(w, SpvOpSwitch, words.count, words.items);
    for (uint32_t i = 0; i < targets->count; i++)
        write_arm(f, labels[i], branch->bodies[i], merge);
    dx_begin_block(w, merge);
}

// Every edge back to the header passes through one block, where the lanes meet for the next pass.
static void write_loop(Flow *f, const Statement *statement) {
    DxWriter *w = f->w;
    Loop *loop = statement->node->loop;
    uint32_t header = dx_new_id(w), body = dx_new_id(w);
    loop->continue_label = dx_new_id(w);
    loop->merge_label = dx_new_id(w);
    dx_begin_block(w, header);
    dx_emit(w, SpvOpLoopMerge, 0, DX_WORDS(loop->merge_label, loop->continue_label, NO_HINTS));
    dx_end_block(w, SpvOpBranch, DX_WORDS(body));
    write_arm(f, body, statement->bodies[0], loop->continue_label);
    write_arm(f, loop->continue_label, NULL, header);
    dx_begin_block(w, loop->merge_label);
}

static void write_guard(Flow *f, const Statement *guard) {
    uint32_t merge = dx_begin_if(f->w, dx_load(f->w, dx_type(DX_BOOL, 1), guard->node->flag));
    write_statements(f, guard->bodies[0]);
    dx_begin_block(f->w, merge);
}

static void reset_flags(Flow *f, const Nodes *guarded) {
    list_for_each (Node *const, node, guarded) {
        DxValue no = truth(f, false);
        (*node)->flag = dx_variable(f->w, SpvStorageClassFunction, dx_type_id(f->w, no.type), "reached", 0);
        dx_store(f->w, (*node)->flag, no);
    }
}

// A branch on a constant leaves out its other side, and with it each block that no edge has reached. When it jumps, the
// rest of these statements is that other side.
static void write_statements(Flow *f, const Statement *statement) {
    for (; statement && f->w->function->block; statement = statement->next) {
        if (!statement->node->is_reached)
            continue;
        reset_flags(f, &statement->resets);
        switch (statement->kind) {
        case STATEMENT_CODE: write_code(f, statement->node->block); break;
        case STATEMENT_LOOP: write_loop(f, statement); break;
        case STATEMENT_GUARD: write_guard(f, statement); break;
        case STATEMENT_BRANCH:
            if (statement->node->block->terminator->op == LLVM_SWITCH)
                write_switch(f, statement);
            else
                write_if(f, statement);
            break;
        default: write_edge(f, statement); break;
        }
    }
}

// Anything but arithmetic and the reading of constants may depend on, or be seen by, other lanes.
static bool sees_other_lanes(const LlvmValue *inst) {
    DxilOp op = dxil_opcode(inst);
    if (inst->op == LLVM_CALL)
        return op > DXIL_CBUFFER_LOAD_ROW;
    return inst->op == LLVM_ATOMIC || inst->op == LLVM_COMPARE_EXCHANGE;
}

static void begin_function(Translator *t, const LlvmValue *function) {
    // The parameters of a ray-tracing shader are variables already.
    const LlvmValues *arguments = &function->function->arguments;
    const LlvmValues none = {0};
    if (arguments->count && t->meanings[arguments->items[0]->index].kind)
        arguments = &none;
    uint32_t *ids = arena_array(t->arena, uint32_t, arguments->count);
    for (uint32_t i = 0; i < arguments->count; i++) {
        const LlvmType *type = arguments->items[i]->type;
        ids[i] = type->kind != LLVM_POINTER ? dxil_type_id(t, type)
                                            : dx_pointer_type(t->w, dxil_storage_of(t, type, SpvStorageClassFunction),
                                                              dxil_type_id(t, type->element));
    }
    uint32_t id = dxil_function_id(t, function);
    dx_begin_function(t->w, id, dxil_plain_name(t, function->name), dxil_type_id(t, function->type->element),
                      arguments->count, ids);
    for (uint32_t i = 0; i < arguments->count; i++) {
        const LlvmType *type = (t->inst = arguments->items[i])->type;
        dx_name(t->w, ids[i], SMELT_NONE, dxil_plain_name(t, t->inst->name));
        if (type->kind == LLVM_POINTER)
            dxil_define(t,
                        dxil_pointer_to(t, ids[i], dxil_storage_of(t, type, SpvStorageClassFunction), type->element));
        else
            dxil_define_id(t, ids[i]);
    }
}

void dxil_translate_function(Translator *t, const LlvmValue *function) {
    Flow f = {t, t->w, dxil_build_graph(t->arena, function->function), dxil_find_phi_edges(t, function->function)};
    const Statement *body = dxil_structure(t->arena, &f.graph, sees_other_lanes);
    begin_function(t, function);
    f.graph.nodes->is_reached = true;
    write_statements(&f, body);
    if (t->w->function->block)
        dx_end_block(t->w, SpvOpUnreachable, DX_NONE);
    dx_end_function(t->w, 0);
}
