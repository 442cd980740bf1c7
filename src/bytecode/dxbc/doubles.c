/* A double lies in two components, xy or zw. An operand of 32 bits has one component for each double. */
#include "bytecode/dxbc/reader.h"

static DxValue double_source(DxbcReader *r, const DxbcOperand *source, uint32_t pair) {
    DxbcLanes words = dxbc_fetch(r, source, 3U << 2 * pair, DX_UINT);
    DxValue value = dx_bitcast(r->writer, DX_DOUBLE, dxbc_join(r->writer, &words, DX_UINT));
    return dxbc_modify(r->writer, value, source->modifiers);
}

static DxValue compute(DxWriter *w, const DxbcInst *inst, DxScalar scalar, const DxValue *x) {
    switch (inst->opcode) {
    case DXBC_DMAX: return dx_glsl(w, GlslNMax, 2, x);
    case DXBC_DMIN: return dx_glsl(w, GlslNMin, 2, x);
    case DXBC_DFMA: return dx_glsl(w, GlslFma, 3, x);
    case DXBC_DRCP: return dx_binary(w, SpvOpFDiv, dx_float(w, x->type, 1), *x);
    case DXBC_DTOI:
    case DXBC_DTOU: return dx_float_to_integer(w, scalar, *x);
    default: return dx_op(w, (SpvOp)inst->info->detail, dx_type(scalar, 1), inst->operand_count - 1U, x);
    }
}

/* `pair` tells where its doubles are, and `ordinal` which result this is. */
static DxValue one_result(DxbcReader *r, const DxbcInst *inst, uint32_t pair, uint32_t ordinal) {
    const char *letters = inst->info->letters;
    DxValue sources[3] = {0};
    for (uint32_t i = 1; i < inst->operand_count; i++)
        sources[i - 1] = letters[i] == 'd'
                             ? double_source(r, &inst->operands[i], pair)
                             : dxbc_source(r, &inst->operands[i], 1U << ordinal, dxbc_scalar_of_letter(letters[i]));
    if (*letters != 'D')
        return compute(r->writer, inst, dxbc_scalar_of_letter(*letters), sources);
    DxValue value = compute(r->writer, inst, DX_DOUBLE, sources);
    return dx_bitcast(r->writer, DX_UINT, dxbc_saturates(inst) ? dx_saturate(r->writer, value) : value);
}

void dxbc_double(DxbcReader *r, const DxbcInst *inst) {
    uint32_t mask = inst->operands->mask;
    bool gives_doubles = inst->info->letters[0] == 'D';
    if (gives_doubles ? mask != 3 && mask != 12 && mask != 15 : dxbc_count(mask) > 2)
        dx_invalid(r->writer, "the result of %s has a mask that does not suit doubles", inst->info->name);
    DxValue results[2];
    uint32_t count = dxbc_count(mask) / (gives_doubles ? 2 : 1);
    for (uint32_t i = 0; i < count; i++)
        results[i] = one_result(r, inst, gives_doubles && mask == 12 ? 1 : i, i);
    dxbc_result(r, inst, 0, dx_construct(r->writer, count, results));
}
