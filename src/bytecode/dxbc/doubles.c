/* A double lies in two components, xy or zw. An operand of 32 bits has one component for each double. */
#include "bytecode/dxbc/reader.h"

static const char origin_key[] = "doubles"; /* its address sets these apart from all else that is remembered */

/* The place of the double whose low word an instruction has put into this component of a vector. */
static uint32_t *origin_of(DxWriter *w, DxValue vector, uint32_t component) {
    return dx_remembered_id(w, map_key(origin_key, (uint64_t)vector.id << 2 | component));
}

/* Two words that are known, or that were a double before, need no cast. */
static DxValue join_words(DxWriter *w, const DxbcLanes *words) {
    DxbcLane low = words->at[0], high = words->at[1];
    DxType type = dx_type(DX_DOUBLE, 1);
    if (!low.vector.id && !high.vector.id)
        return dx_constant(w, type, high.vector.bits << 32 | low.vector.bits);
    bool is_pair = high.vector.id == low.vector.id && high.component == low.component + 1;
    uint32_t origin = is_pair ? *origin_of(w, low.vector, low.component) : 0;
    return origin ? dx_value(origin, type) : dx_bitcast(w, DX_DOUBLE, dxbc_join(w, words, DX_UINT));
}

DxValue dxbc_words_of_doubles(DxWriter *w, uint32_t count, const DxValue *doubles) {
    DxValue pairs[2] = {0};
    for (uint32_t i = 0; i < count; i++)
        pairs[i] = dx_bitcast(w, DX_UINT, doubles[i]);
    DxValue words = dx_construct(w, count, pairs);
    for (uint32_t i = 0; i < count; i++)
        *origin_of(w, words, 2 * i) = doubles[i].id;
    return words;
}

static DxValue double_source(DxbcReader *r, const DxbcOperand *source, uint32_t pair) {
    DxbcLanes words = dxbc_fetch(r, source, 3U << 2 * pair, DX_UINT);
    return dxbc_modify(r->writer, join_words(r->writer, &words), source->modifiers);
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
    return dxbc_saturates(inst) ? dx_saturate(r->writer, value) : value;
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
    dxbc_result(r, inst, 0, (gives_doubles ? dxbc_words_of_doubles : dx_construct)(r->writer, count, results));
}
