/* Instructions that take any bits, and so keep the types of their sources. Compilers build logic out of them:
 *
 *     lt r0.x, a, b;  and r0.x, r0.x, l(0x3f800000)   ->   a < b ? 1.0 : 0.0 */
#include "bytecode/dxbc/reader.h"

/* What some lanes hold, as a set. */
enum { HAS_TRUTH = 1, HAS_FLOAT = 2, HAS_INTEGER = 4, HAS_OTHER_CONSTANT = 8 };

static uint32_t contents(const DxbcLanes *lanes) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < lanes->count; i++) {
        DxValue vector = lanes->at[i].vector;
        if (vector.id)
            found |= vector.type.scalar == DX_BOOL    ? HAS_TRUTH
                     : vector.type.scalar == DX_FLOAT ? HAS_FLOAT
                                                      : HAS_INTEGER;
        else if (vector.bits == UINT32_MAX)
            found |= HAS_TRUTH;
        else if (vector.bits)
            found |= dxbc_floats_keep((uint32_t)vector.bits) ? HAS_OTHER_CONSTANT : HAS_INTEGER;
    }
    return found;
}

bool dxbc_holds_floats(const DxbcLanes *lanes) {
    return (contents(lanes) | HAS_OTHER_CONSTANT) == (HAS_FLOAT | HAS_OTHER_CONSTANT);
}

/* The type that keeps the bits of all these contents with the fewest casts. */
static DxScalar common_scalar(DxbcReader *r, const DxbcOperand *result, uint32_t found) {
    if (found == HAS_TRUTH)
        return DX_BOOL;
    if (found & (HAS_TRUTH | HAS_INTEGER))
        return DX_UINT;
    return found & HAS_FLOAT ? DX_FLOAT : dxbc_result_scalar(r, result);
}

static DxValue choose_together(DxbcReader *r, const DxbcOperand *result, const DxbcLanes *condition,
                               const DxbcLanes *yes, const DxbcLanes *no) {
    DxWriter *w = r->writer;
    DxbcLanes test = *condition;
    bool is_uniform = true; /* one condition for all components reads better */
    for (uint32_t i = 1; i < test.count; i++)
        is_uniform &= test.at[i].vector.id && test.at[i].vector.id == test.at[0].vector.id &&
                      test.at[i].component == test.at[0].component;
    test.count = is_uniform ? 1 : test.count;
    DxScalar scalar = common_scalar(r, result, contents(yes) | contents(no));
    DxValue holds = dxbc_join(w, &test, DX_BOOL), if_yes = dxbc_join(w, yes, scalar);
    return dx_select(w, holds, if_yes, dxbc_join(w, no, scalar));
}

/* One instruction may choose both a counter and a float. Those are kept apart, so that neither needs a cast. */
static DxbcLanes choose(DxbcReader *r, const DxbcOperand *result, const DxbcLanes *condition, const DxbcLanes *yes,
                        const DxbcLanes *no) {
    uint32_t found = contents(yes) | contents(no);
    if (!(found & HAS_FLOAT) || !(found & (HAS_INTEGER | HAS_TRUTH)))
        return dxbc_split(choose_together(r, result, condition, yes, no));
    DxbcLanes chosen = {.count = yes->count};
    for (uint32_t i = 0; i < chosen.count; i++) {
        DxbcLanes test = {{condition->at[i]}, 1}, if_yes = {{yes->at[i]}, 1}, if_no = {{no->at[i]}, 1};
        dxbc_spread(chosen.at, i, choose_together(r, result, &test, &if_yes, &if_no));
    }
    return chosen;
}

/* A modifier or saturation makes it a float. */
static DxbcLanes moved(DxbcReader *r, const DxbcInst *inst, uint32_t index, const DxbcOperand *result) {
    const DxbcOperand *source = &inst->operands[index];
    if (!source->modifiers && !dxbc_saturates(inst))
        return dxbc_fetch(r, source, result->mask, dxbc_result_scalar(r, result));
    DxValue value = dxbc_source(r, source, result->mask, DX_FLOAT);
    return dxbc_split(dxbc_saturates(inst) ? dx_saturate(r->writer, value) : value);
}

void dxbc_move(DxbcReader *r, const DxbcInst *inst) {
    DxbcLanes lanes[2] = {0};
    uint32_t first = inst->result_count;
    for (uint32_t i = 0; i < inst->result_count; i++) {
        const DxbcOperand *result = &inst->operands[i];
        if (inst->opcode == DXBC_MOV) {
            lanes[i] = moved(r, inst, first, result);
        } else if (result->mask) {
            /* The first result of swapc is the second source if the condition holds. */
            bool swaps = inst->opcode == DXBC_SWAPC && i == 0;
            DxbcLanes condition = dxbc_fetch(r, &inst->operands[first], result->mask, DX_UINT);
            DxbcLanes yes = moved(r, inst, first + 1 + swaps, result), no = moved(r, inst, first + 2 - swaps, result);
            lanes[i] = choose(r, result, &condition, &yes, &no);
        }
    }
    for (uint32_t i = 0; i < inst->result_count; i++)
        dxbc_put(r, &inst->operands[i], &lanes[i]);
}

static SpvOp logical_form(SpvOp op) {
    return op == SpvOpBitwiseAnd   ? SpvOpLogicalAnd
           : op == SpvOpBitwiseOr  ? SpvOpLogicalOr
           : op == SpvOpBitwiseXor ? SpvOpLogicalNotEqual
                                   : SpvOpLogicalNot;
}

static DxbcLanes combine(DxbcReader *r, const DxbcInst *inst, const DxbcLanes lanes[2]) {
    SpvOp op = (SpvOp)inst->info->detail;
    bool is_logical = (contents(&lanes[0]) | contents(&lanes[1])) == HAS_TRUTH;
    for (uint32_t i = 0; i < 2 && op == SpvOpBitwiseAnd && !is_logical; i++)
        if (contents(&lanes[i]) == HAS_TRUTH)
            return choose(r, inst->operands, &lanes[i], &lanes[1 - i], &(DxbcLanes){.count = lanes->count});
    DxValue values[2] = {0};
    for (uint32_t i = 0; i + 1 < inst->operand_count; i++)
        values[i] = dxbc_join(r->writer, &lanes[i], is_logical ? DX_BOOL : DX_UINT);
    return dxbc_split(
        dx_op(r->writer, is_logical ? logical_form(op) : op, values->type, inst->operand_count - 1U, values));
}

void dxbc_bitwise(DxbcReader *r, const DxbcInst *inst) {
    DxbcLanes lanes[2] = {0};
    for (uint32_t i = 1; i < inst->operand_count; i++) {
        const DxbcOperand *source = &inst->operands[i];
        lanes[i - 1] = source->modifiers ? dxbc_split(dxbc_source(r, source, inst->operands->mask, DX_UINT))
                                         : dxbc_fetch(r, source, inst->operands->mask, DX_UINT);
    }
    DxbcLanes result = combine(r, inst, lanes);
    dxbc_put(r, inst->operands, &result);
}
