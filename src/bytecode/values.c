/* Constants, and instructions on scalars and vectors. */
#include "base/text.h"
#include "bytecode/writer.h"

enum { MOST_OPERANDS = 8 };

const char *dx_type_name(DxWriter *w, DxType type) {
    static const char *const names[] = {"void", "bool",  "short", "ushort", "half",  "int",
                                        "uint", "float", "long",  "ulong",  "double"};
    return type.count > 1 ? arena_format(w->arena, "%s%u", names[type.scalar], type.count) : names[type.scalar];
}

static uint32_t scalar_constant(DxWriter *w, DxScalar scalar, uint64_t bits) {
    uint32_t type = dx_type_id(w, dx_type(scalar, 1)), words[] = {(uint32_t)bits, (uint32_t)(bits >> 32)};
    if (scalar == DX_BOOL)
        return dx_declare(w, bits ? SpvOpConstantTrue : SpvOpConstantFalse, type, DX_NONE);
    if (scalar == DX_INT16 && bits >> 15)
        words[0] |= 0xffff0000; /* SPIR-V extends the sign of a short literal */
    return dx_declare(w, SpvOpConstant, type, dx_bit_width(scalar) == 64 ? 2 : 1, words);
}

DxValue dx_constant(DxWriter *w, DxType type, uint64_t bits) {
    bits &= UINT64_MAX >> (64 - dx_bit_width(type.scalar));
    uint32_t id = scalar_constant(w, type.scalar, bits);
    if (type.count > 1)
        id = dx_declare(w, SpvOpConstantComposite, dx_type_id(w, type), type.count, (uint32_t[]){id, id, id, id});
    return (DxValue){id, type, true, .bits = bits};
}

DxValue dx_uint(DxWriter *w, uint32_t number) {
    DxType type = dx_type(DX_UINT, 1);
    if (number >= COUNT_OF(w->small_uints))
        return dx_constant(w, type, number);
    if (!w->small_uints[number])
        w->small_uints[number] = scalar_constant(w, DX_UINT, number);
    return (DxValue){w->small_uints[number], type, true, .bits = number};
}

DxValue dx_float(DxWriter *w, DxType type, float number) {
    union {
        double wide;
        float single;
        uint64_t wide_bits;
        uint32_t bits;
    } as = {.single = number};
    if (type.scalar == DX_DOUBLE) {
        as.wide = number;
        return dx_constant(w, type, as.wide_bits);
    }
    if (type.scalar != DX_HALF)
        return dx_constant(w, type, as.bits);
    enum { BIAS_DIFFERENCE = (127 - 15) << 10 };
    uint32_t magnitude = as.bits & INT32_MAX;
    return dx_constant(w, type, (as.bits >> 31) << 15 | (magnitude ? (magnitude >> 13) - BIAS_DIFFERENCE : 0));
}

static uint32_t copy_ids(DxWriter *w, uint32_t *ids, uint32_t count, const DxValue *operands) {
    if (count > MOST_OPERANDS)
        dx_invalid(w, "an operation has too many operands");
    for (uint32_t i = 0; i < count; i++) {
        ids[i] = operands[i].id;
        if (!ids[i])
            dx_invalid(w, "an operation lacks an operand that it needs");
    }
    return count;
}

DxValue dx_op(DxWriter *w, SpvOp op, DxType type, uint32_t count, const DxValue *operands) {
    uint32_t ids[MOST_OPERANDS];
    uint32_t id = dx_emit(w, op, dx_type_id(w, type), copy_ids(w, ids, count, operands), ids);
    if (w->is_precise && (op == SpvOpFAdd || op == SpvOpFSub || op == SpvOpFMul || op == SpvOpDot))
        dx_decorate(w, id, SMELT_NONE, DX_WORDS(SpvDecorationNoContraction));
    return dx_value(id, type);
}

DxValue dx_unary(DxWriter *w, SpvOp op, DxValue x) {
    return dx_op(w, op, x.type, 1, &x);
}

DxValue dx_binary(DxWriter *w, SpvOp op, DxValue x, DxValue y) {
    return dx_op(w, op, x.type, DX_VALUES(x, y));
}

DxValue dx_compare(DxWriter *w, SpvOp op, DxValue x, DxValue y) {
    return dx_op(w, op, dx_type(DX_BOOL, x.type.count), DX_VALUES(x, y));
}

DxValue dx_select(DxWriter *w, DxValue condition, DxValue yes, DxValue no) {
    if (condition.is_constant)
        return condition.bits ? yes : no;
    return dx_op(w, SpvOpSelect, yes.type, DX_VALUES(condition, yes, no));
}

DxValue dx_select_or_zero(DxWriter *w, DxValue condition, DxValue yes) {
    return dx_select(w, condition, yes, dx_constant(w, yes.type, 0));
}

DxValue dx_glsl(DxWriter *w, uint32_t instruction, uint32_t count, const DxValue *operands) {
    uint32_t words[2 + MOST_OPERANDS] = {w->glsl, instruction};
    count = 2 + copy_ids(w, words + 2, count, operands);
    return dx_value(dx_emit(w, SpvOpExtInst, dx_type_id(w, operands->type), count, words), operands->type);
}

DxValue dx_bitcast(DxWriter *w, DxScalar scalar, DxValue x) {
    if (x.type.scalar == scalar)
        return x;
    uint32_t from = dx_bit_width(x.type.scalar), to = dx_bit_width(scalar);
    DxType type = dx_type(scalar, x.type.count * from / to);
    return x.is_constant && from == to ? dx_constant(w, type, x.bits) : dx_op(w, SpvOpBitcast, type, 1, &x);
}

DxValue dx_add(DxWriter *w, DxValue x, DxValue y) {
    if (x.is_constant && y.is_constant)
        return dx_constant(w, x.type, x.bits + y.bits);
    if (x.is_constant && !x.bits)
        return y;
    return y.is_constant && !y.bits ? x : dx_binary(w, SpvOpIAdd, x, y);
}

DxValue dx_swizzle(DxWriter *w, DxValue x, uint32_t count, const uint32_t *components) {
    DxType type = dx_type(x.type.scalar, count);
    uint32_t type_id = dx_type_id(w, type), words[6] = {x.id, x.id};
    bool is_whole = count == x.type.count;
    for (uint32_t i = 0; i < count; i++) {
        if (components[i] >= x.type.count)
            dx_invalid(w, "a value has fewer components than its use needs");
        is_whole &= components[i] == i;
        words[2 + i] = components[i];
    }
    if (is_whole)
        return x;
    if (x.is_constant)
        return dx_constant(w, type, x.bits);
    if (x.type.count == 1)
        return dx_op(w, SpvOpCompositeConstruct, type, count, (DxValue[]){x, x, x, x});
    if (count == 1)
        return dx_value(dx_emit(w, SpvOpCompositeExtract, type_id, 2, words + 1), type);
    return dx_value(dx_emit(w, SpvOpVectorShuffle, type_id, 2 + count, words), type);
}

DxValue dx_extract(DxWriter *w, DxValue x, uint32_t component) {
    return dx_swizzle(w, x, 1, &component);
}

DxValue dx_slice(DxWriter *w, DxValue x, uint32_t first, uint32_t count) {
    return dx_swizzle(w, x, count, (uint32_t[]){first, first + 1, first + 2, first + 3});
}

DxValue dx_construct(DxWriter *w, uint32_t count, const DxValue *parts) {
    if (count == 1)
        return *parts;
    uint32_t total = 0, ids[MOST_OPERANDS];
    bool is_constant = true, is_uniform = true;
    for (uint32_t i = 0; i < count; i++) {
        total += parts[i].type.count;
        is_constant &= parts[i].is_constant;
        is_uniform &= parts[i].bits == parts->bits;
    }
    DxType type = dx_type(parts->type.scalar, total);
    if (is_constant && is_uniform)
        return dx_constant(w, type, parts->bits);
    if (!is_constant || total != count)
        return dx_op(w, SpvOpCompositeConstruct, type, count, parts);
    uint32_t type_id = dx_type_id(w, type);
    uint32_t id = dx_declare(w, SpvOpConstantComposite, type_id, copy_ids(w, ids, count, parts), ids);
    return (DxValue){id, type, .is_mixed_constant = true};
}

uint32_t dx_access(DxWriter *w, SpvStorageClass storage, DxType part, uint32_t count, const uint32_t *words) {
    if (count == 1)
        return *words;
    return dx_emit(w, SpvOpAccessChain, dx_pointer_type(w, storage, dx_type_id(w, part)), count, words);
}

DxValue dx_load(DxWriter *w, DxType type, uint32_t pointer) {
    return dx_value(dx_emit(w, SpvOpLoad, dx_type_id(w, type), 1, &pointer), type);
}

void dx_store(DxWriter *w, uint32_t pointer, DxValue value) {
    dx_emit(w, SpvOpStore, 0, DX_WORDS(pointer, value.id));
}

void dx_store_masked(DxWriter *w, SpvStorageClass storage, uint32_t pointer, DxType whole, uint32_t mask,
                     DxValue value) {
    if (value.type.count == whole.count) {
        dx_store(w, pointer, value);
        return;
    }
    for (uint32_t i = 0, taken = 0; i < whole.count; i++) {
        if (!(mask >> i & 1))
            continue;
        DxValue component = dx_extract(w, value, taken++);
        dx_store(w, dx_access(w, storage, component.type, DX_WORDS(pointer, dx_uint(w, i).id)), component);
    }
}
