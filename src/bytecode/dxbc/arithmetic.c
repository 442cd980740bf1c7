/* Arithmetic on floats and integers. It computes only the components that the result's mask has. */
#include "bytecode/dxbc/reader.h"

static DxValue source(DxbcReader *r, const DxbcInst *inst, uint32_t index, uint32_t mask) {
    return dxbc_source(r, &inst->operands[index], mask, dxbc_scalar_of_letter(inst->info->letters[index]));
}

/* A term of a sum. DXBC has no subtraction, so its sign is kept apart. */
typedef struct Term {
    DxValue value;
    bool is_negative;
} Term;

static Term term(DxbcReader *r, const DxbcInst *inst, uint32_t index) {
    DxbcOperand positive = inst->operands[index];
    positive.modifiers &= DXBC_ABSOLUTE;
    Term term = {dxbc_source(r, &positive, inst->operands->mask, dxbc_scalar_of_letter(inst->info->letters[index])),
                 inst->operands[index].modifiers & DXBC_NEGATE};
    if (term.value.is_constant && term.value.bits > INT32_MAX)
        return (Term){dxbc_modify(r->writer, term.value, DXBC_NEGATE), !term.is_negative};
    return term;
}

/* add and iadd; or mad, imad and umad, which Metal may fuse as Direct3D may. */
static DxValue sum(DxbcReader *r, const DxbcInst *inst) {
    DxWriter *w = r->writer;
    bool is_float = inst->info->detail == SpvOpFAdd;
    Term x = term(r, inst, 1);
    if (inst->operand_count == 4) {
        Term factor = term(r, inst, 2);
        x = (Term){dx_binary(w, is_float ? SpvOpFMul : SpvOpIMul, x.value, factor.value),
                   x.is_negative != factor.is_negative};
    }
    Term y = term(r, inst, inst->operand_count - 1U);
    if (x.is_negative && !y.is_negative)
        return dx_binary(w, is_float ? SpvOpFSub : SpvOpISub, y.value, x.value);
    x.value = dxbc_modify(w, x.value, x.is_negative ? DXBC_NEGATE : 0);
    if (y.is_negative)
        return dx_binary(w, is_float ? SpvOpFSub : SpvOpISub, x.value, y.value);
    return is_float ? dx_binary(w, SpvOpFAdd, x.value, y.value) : dx_add(w, x.value, y.value);
}

static DxValue compute(DxWriter *w, const DxbcInst *inst, DxType type, const DxValue *x) {
    SpvOp op = (SpvOp)inst->info->detail;
    if (inst->info->kind == DXBC_KIND_GLSL)
        return dx_glsl(w, op, inst->operand_count - 1U, x);
    if (op >= SpvOpDPdxFine && op <= SpvOpDPdyCoarse)
        dx_capability(w, SpvCapabilityDerivativeControl, NULL);
    switch (inst->opcode) {
    case DXBC_FTOI:
    case DXBC_FTOU: return dx_float_to_integer(w, type.scalar, x[0]);
    case DXBC_RCP: return dx_binary(w, SpvOpFDiv, dx_float(w, type, 1), x[0]);
    case DXBC_F32TOF16: return dx_float_to_half_bits(w, x[0]);
    case DXBC_F16TOF32: return dx_half_bits_to_float(w, x[0]);
    case DXBC_INEG: return dxbc_modify(w, x[0], DXBC_NEGATE);
    case DXBC_ISHL:
    case DXBC_ISHR:
    case DXBC_USHR: return dx_shift(w, op, x[0], x[1]);
    case DXBC_FIRSTBIT_HI:
    case DXBC_FIRSTBIT_SHI: return dx_first_bit_from_top(w, x[0]);
    case DXBC_UBFE:
    case DXBC_IBFE: return dx_extract_bits(w, x[0], x[1], x[2]);
    case DXBC_BFI: return dx_insert_bits(w, x[0], x[1], x[2], x[3]);
    case DXBC_MSAD: return dx_msad(w, x[0], x[1], x[2]);
    case DXBC_CHECK_ACCESS_FULLY_MAPPED: return x[0]; /* the status is that very answer */
    default: return dx_op(w, op, type, inst->operand_count - 1U, x);
    }
}

void dxbc_arithmetic(DxbcReader *r, const DxbcInst *inst) {
    uint32_t mask = inst->operands->mask, detail = inst->info->detail;
    if (inst->info->kind == DXBC_KIND_ARITHMETIC && (detail == SpvOpFAdd || detail == SpvOpIAdd)) {
        dxbc_result(r, inst, 0, sum(r, inst));
        return;
    }
    DxValue sources[4] = {0};
    for (uint32_t i = 1; i < inst->operand_count; i++)
        sources[i - 1] = source(r, inst, i, mask);
    DxType type = dx_type(dxbc_scalar_of_letter(inst->info->letters[0]), dxbc_count(mask));
    dxbc_result(r, inst, 0, compute(r->writer, inst, type, sources));
}

void dxbc_dot(DxbcReader *r, const DxbcInst *inst) {
    uint32_t mask = (1U << inst->info->detail) - 1;
    DxValue x = source(r, inst, 1, mask), y = source(r, inst, 2, mask);
    dxbc_result(r, inst, 0, dx_op(r->writer, SpvOpDot, dx_type(DX_FLOAT, 1), DX_VALUES(x, y)));
}

/* ---- Two results */

static DxValue high_product(DxWriter *w, SpvOp op, DxValue x, DxValue y) {
    DxScalar scalar = op == SpvOpSMulExtended ? DX_INT : DX_UINT;
    x = dx_bitcast(w, scalar, x);
    y = dx_bitcast(w, scalar, y);
    uint32_t half = dx_type_id(w, x.type);
    uint32_t both = dx_emit(w, op, dx_declare(w, SpvOpTypeStruct, 0, DX_WORDS(half, half)), DX_WORDS(x.id, y.id));
    return dx_value(dx_emit(w, SpvOpCompositeExtract, half, DX_WORDS(both, 1)), x.type);
}

static DxValue one_if_less(DxWriter *w, DxValue x, DxValue y) {
    DxValue one = dx_constant(w, x.type, 1), zero = dx_constant(w, x.type, 0);
    return dx_select(w, dx_compare(w, SpvOpULessThan, x, y), one, zero);
}

static DxValue half_of_pair(DxbcReader *r, const DxbcInst *inst, bool is_second) {
    DxWriter *w = r->writer;
    uint32_t mask = inst->operands[is_second].mask;
    DxValue x = source(r, inst, 2, mask);
    if (inst->opcode == DXBC_SINCOS)
        return dx_glsl(w, is_second ? GlslCos : GlslSin, 1, &x);
    DxValue y = source(r, inst, 3, mask);
    switch (inst->opcode) {
    case DXBC_UDIV: return dx_divide(w, is_second ? SpvOpUMod : SpvOpUDiv, x, y);
    case DXBC_UADDC: return is_second ? one_if_less(w, dx_add(w, x, y), x) : dx_add(w, x, y);
    case DXBC_USUBB: return is_second ? one_if_less(w, x, y) : dx_binary(w, SpvOpISub, x, y);
    default: return is_second ? dx_binary(w, SpvOpIMul, x, y) : high_product(w, (SpvOp)inst->info->detail, x, y);
    }
}

void dxbc_pair(DxbcReader *r, const DxbcInst *inst) {
    DxValue results[2] = {0};
    for (uint32_t i = 0; i < 2; i++)
        if (inst->operands[i].mask)
            results[i] = half_of_pair(r, inst, i);
    for (uint32_t i = 0; i < 2; i++)
        if (results[i].id)
            dxbc_result(r, inst, i, results[i]);
}
