/* DXBC's control flow is nested as SPIR-V's is, so each construct maps to one of SPIR-V. webs.c has checked the
 * nesting. */
#include "bytecode/dxbc/reader.h"

static DxValue condition(DxbcReader *r, const DxbcInst *inst) {
    DxWriter *w = r->writer;
    DxbcLanes lane = dxbc_fetch(r, inst->operands, 1, DX_UINT);
    if (dxbc_controls(inst, 18, 1))
        return dxbc_join(w, &lane, DX_BOOL);
    if (lane.at->vector.type.scalar == DX_BOOL)
        return dx_unary(w, SpvOpLogicalNot, dxbc_join(w, &lane, DX_BOOL));
    DxValue word = dxbc_join(w, &lane, DX_UINT);
    return dx_compare(w, SpvOpIEqual, word, dx_uint(w, 0));
}

static DxbcConstruct *open_construct(DxbcReader *r, const DxbcInst *inst) {
    DxbcConstruct *construct = &r->constructs[r->depth++];
    *construct = (DxbcConstruct){inst, .merge = dx_new_id(r->writer)};
    construct->other = dx_new_id(r->writer);
    return construct;
}

static void branch(DxWriter *w, uint32_t label) {
    if (w->function->block)
        dx_end_block(w, SpvOpBranch, 1, &label);
}

static void open_if(DxbcReader *r, const DxbcInst *inst) {
    DxWriter *w = r->writer;
    DxValue holds = condition(r, inst);
    const DxbcConstruct *construct = open_construct(r, inst);
    uint32_t then = dx_new_id(w), otherwise = inst->next_case ? construct->other : construct->merge;
    dx_emit(w, SpvOpSelectionMerge, 0, DX_WORDS(construct->merge, 0));
    dx_end_block(w, SpvOpBranchConditional, DX_WORDS(holds.id, then, otherwise));
    dx_begin_block(w, then);
}

static void open_loop(DxbcReader *r, const DxbcInst *inst) {
    DxWriter *w = r->writer;
    DxbcConstruct *construct = open_construct(r, inst);
    construct->header = dx_new_id(w);
    dx_begin_block(w, construct->header);
    dx_emit(w, SpvOpLoopMerge, 0, DX_WORDS(construct->merge, construct->other, 0));
    dx_begin_block(w, dx_new_id(w));
}

/* Cases that follow one another share a block. */
static bool starts_block(const DxbcInst *label) {
    return label[-1].opcode != DXBC_CASE && label[-1].opcode != DXBC_DEFAULT;
}

/* The blocks of the cases get consecutive ids, from the construct's `other` on. */
static void open_switch(DxbcReader *r, const DxbcInst *inst) {
    DxWriter *w = r->writer;
    DxValue selector = dxbc_source(r, inst->operands, 1, DX_UINT);
    const DxbcConstruct *construct = open_construct(r, inst);
    SpirvWords operands = {0};
    dx_copy_words(w, &operands, DX_WORDS(selector.id, construct->merge));
    uint32_t block = construct->other;
    for (const DxbcInst *label = inst->next_case; label; label = label->next_case) {
        if (starts_block(label) && label != inst->next_case)
            block = dx_new_id(w);
        if (label->opcode == DXBC_DEFAULT)
            operands.items[1] = block;
        else if (label->operands->file == DXBC_IMMEDIATE)
            dx_copy_words(w, &operands, DX_WORDS(label->operands->immediate[0], block));
        else
            dx_invalid(w, "the value of a case is no constant");
    }
    dx_emit(w, SpvOpSelectionMerge, 0, DX_WORDS(construct->merge, 0));
    dx_end_block(w, SpvOpSwitch, operands.count, operands.items);
}

static void close_construct(DxbcReader *r) {
    const DxbcConstruct *construct = &r->constructs[--r->depth];
    if (construct->header) {
        dx_begin_block(r->writer, construct->other);
        branch(r->writer, construct->header);
    }
    dx_begin_block(r->writer, construct->merge);
}

static uint32_t jump_target(const DxbcReader *r, bool breaks) {
    const DxbcConstruct *construct = &r->constructs[r->depth - 1];
    while (!construct->header && !(breaks && construct->inst->opcode == DXBC_SWITCH))
        construct--;
    return breaks ? construct->merge : construct->other;
}

uint32_t dxbc_subroutine(DxbcReader *r, const DxbcOperand *label) {
    const uint32_t *id = map_get(&r->labels, (MapKey){label->indices[0].literal, 0});
    if (!id)
        dx_invalid(r->writer, "the shader calls the label %u, which it lacks", label->indices[0].literal);
    return *id;
}

void dxbc_call(DxWriter *w, uint32_t function) {
    dx_emit(w, SpvOpFunctionCall, dx_type_id(w, dx_type(DX_VOID, 1)), 1, &function);
}

/* The instructions that may have a condition. */
static void act(DxbcReader *r, const DxbcInst *inst) {
    DxWriter *w = r->writer;
    uint32_t end = inst->info->letters[0] == 'b' ? dx_begin_if(w, condition(r, inst)) : 0;
    switch (inst->opcode) {
    case DXBC_BREAK:
    case DXBC_BREAKC: branch(w, jump_target(r, true)); break;
    case DXBC_CONTINUE:
    case DXBC_CONTINUEC: branch(w, jump_target(r, false)); break;
    case DXBC_CALL:
    case DXBC_CALLC: dxbc_call(w, dxbc_subroutine(r, dxbc_operand(inst, 't'))); break;
    case DXBC_DISCARD: dx_discard(w); break;
    default: dx_end_block(w, SpvOpReturn, DX_NONE); break;
    }
    if (end)
        dx_begin_block(w, end);
}

void dxbc_flow(DxbcReader *r, const DxbcInst *inst) {
    switch (inst->opcode) {
    case DXBC_IF: open_if(r, inst); break;
    case DXBC_LOOP: open_loop(r, inst); break;
    case DXBC_SWITCH: open_switch(r, inst); break;
    case DXBC_ELSE:
        branch(r->writer, r->constructs[r->depth - 1].merge);
        dx_begin_block(r->writer, r->constructs[r->depth - 1].other);
        break;
    case DXBC_CASE:
    case DXBC_DEFAULT:
        if (starts_block(inst))
            dx_begin_block(r->writer, r->constructs[r->depth - 1].other++);
        break;
    case DXBC_ENDIF:
    case DXBC_ENDLOOP:
    case DXBC_ENDSWITCH: close_construct(r); break;
    default:
        if (!inst->is_dead)
            act(r, inst);
    }
}
