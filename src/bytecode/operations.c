/* Where an operation takes more than an expression, it is a helper function with a plain name:
 *
 *     udiv r0.x, null, r1.x, r2.x   ->   r0.x = quotient_uint(r1.x, r2.x); */
#include "bytecode/operations.h"

#include "base/text.h"

static DxValue like(DxWriter *w, DxValue model, uint64_t bits) {
    return dx_constant(w, model.type, bits);
}

static DxValue with(DxWriter *w, SpvOp op, DxValue x, uint64_t bits) {
    return dx_binary(w, op, x, like(w, x, bits));
}

static DxValue equals(DxWriter *w, DxValue x, uint64_t bits) {
    return dx_compare(w, SpvOpIEqual, x, like(w, x, bits));
}

/* The name gains a type, as each type needs a function of its own. */
static DxValue call(DxWriter *w, DxHelper helper, DxType result, uint32_t count, const DxValue *arguments) {
    helper.name = arena_format(w->arena, "%s_%s", helper.name, dx_type_name(w, result));
    return dx_call_helper(w, &helper, result, count, arguments);
}

/* ---- Floats */

DxValue dx_saturate(DxWriter *w, DxValue x) {
    return dx_glsl(w, GlslNClamp, DX_VALUES(x, like(w, x, 0), dx_float(w, x.type, 1)));
}

static DxValue float_to_integer(DxWriter *w, const DxValue *x, const void *context) {
    DxType type = *(const DxType *)context;
    bool is_signed = dx_is_signed(type.scalar);
    uint64_t highest = UINT64_MAX >> (64 - dx_bit_width(type.scalar) + is_signed);
    uint64_t half_of_end = highest / 2 + 1;
    float end = 2 * (float)half_of_end;
    DxValue zero = like(w, *x, 0), lowest = is_signed ? dx_float(w, x->type, -end) : zero;
    DxValue limit = dx_float(w, x->type, end);

    /* NaN fails both comparisons, and so becomes zero. */
    DxValue fits = dx_compare(w, SpvOpFOrdLessThan, *x, limit);
    DxValue inside = dx_select(w, fits, dx_glsl(w, GlslFMax, DX_VALUES(*x, lowest)), zero);
    DxValue converted = dx_op(w, is_signed ? SpvOpConvertFToS : SpvOpConvertFToU, type, 1, &inside);
    DxValue is_past = dx_compare(w, SpvOpFOrdGreaterThanEqual, *x, limit);
    return dx_select(w, is_past, dx_constant(w, type, highest), converted);
}

DxValue dx_float_to_integer(DxWriter *w, DxScalar integer, DxValue x) {
    DxType type = dx_type(integer, x.type.count);
    if (x.type.scalar == DX_HALF) /* it cannot hold the limits */
        x = dx_op(w, SpvOpFConvert, dx_type(DX_FLOAT, x.type.count), 1, &x);
    return call(w, (DxHelper){"to", {"x"}, float_to_integer, .context = &type}, type, 1, &x);
}

/* SPIR-V can ask for rounding toward zero only in a store, so this works on the bits. */
static DxValue float_to_half_bits(DxWriter *w, const DxValue *x, const void *context) {
    enum { SMALLEST_NORMAL = 0x38800000, INFINITE = 0x7f800000, BIAS_DIFFERENCE = (127 - 15) << 10 };
    enum { HALF_LARGEST = 0x7bff, HALF_INFINITE = 0x7c00, HALF_NAN = 0x7e00, HALF_SIGN = 0x8000 };
    (void)context;
    DxValue bits = dx_bitcast(w, DX_UINT, *x), magnitude = with(w, SpvOpBitwiseAnd, bits, INT32_MAX);
    DxValue half = with(w, SpvOpISub, with(w, SpvOpShiftRightLogical, magnitude, 13), BIAS_DIFFERENCE);
    half = dx_glsl(w, GlslUMin, DX_VALUES(half, like(w, half, HALF_LARGEST)));

    DxValue smallest_normal = like(w, bits, SMALLEST_NORMAL), infinite = like(w, bits, INFINITE);
    DxValue small = dx_bitcast(w, DX_FLOAT, dx_glsl(w, GlslUMin, DX_VALUES(magnitude, smallest_normal)));
    small = dx_binary(w, SpvOpFMul, small, dx_float(w, small.type, 0x1p24F));
    DxValue denormal = dx_op(w, SpvOpConvertFToU, bits.type, 1, &small);
    DxValue half_infinite = like(w, half, HALF_INFINITE), half_nan = like(w, half, HALF_NAN);
    half = dx_select(w, dx_compare(w, SpvOpULessThan, magnitude, smallest_normal), denormal, half);
    half = dx_select(w, dx_compare(w, SpvOpIEqual, magnitude, infinite), half_infinite, half);
    half = dx_select(w, dx_compare(w, SpvOpUGreaterThan, magnitude, infinite), half_nan, half);
    return dx_binary(w, SpvOpBitwiseOr, half,
                     with(w, SpvOpBitwiseAnd, with(w, SpvOpShiftRightLogical, bits, 16), HALF_SIGN));
}

DxValue dx_float_to_half_bits(DxWriter *w, DxValue x) {
    return call(w, (DxHelper){"f32tof16", {"x"}, .body = float_to_half_bits}, dx_type(DX_UINT, x.type.count), 1, &x);
}

DxValue dx_half_bits_to_float(DxWriter *w, DxValue bits) {
    DxValue half = dx_bitcast(w, DX_HALF, dx_op(w, SpvOpUConvert, dx_type(DX_UINT16, bits.type.count), 1, &bits));
    return dx_op(w, SpvOpFConvert, dx_type(DX_FLOAT, bits.type.count), 1, &half);
}

/* ---- Integers */

static DxValue low_bits(DxWriter *w, DxValue amount, uint32_t mask) {
    return amount.is_constant ? like(w, amount, amount.bits & mask) : with(w, SpvOpBitwiseAnd, amount, mask);
}

DxValue dx_shift(DxWriter *w, SpvOp op, DxValue x, DxValue amount) {
    return dx_binary(w, op, x, low_bits(w, amount, dx_bit_width(x.type.scalar) - 1));
}

static DxValue divide(DxWriter *w, const DxValue *operands, const void *context) {
    SpvOp op = *(const SpvOp *)context;
    DxValue x = operands[0], y = operands[1], is_zero = equals(w, y, 0), is_undefined = is_zero;
    if (op == SpvOpSDiv || op == SpvOpSRem) {
        DxValue is_lowest = equals(w, x, 1ULL << (dx_bit_width(x.type.scalar) - 1));
        DxValue overflows = dx_binary(w, SpvOpLogicalAnd, is_lowest, equals(w, y, UINT64_MAX));
        is_undefined = dx_binary(w, SpvOpLogicalOr, is_zero, overflows);
    }
    DxValue result = dx_binary(w, op, x, dx_select(w, is_undefined, like(w, y, 1), y));
    return dx_select(w, is_zero, like(w, x, UINT64_MAX), result);
}

DxValue dx_divide(DxWriter *w, SpvOp op, DxValue x, DxValue y) {
    if (y.is_constant && y.bits && y.bits != UINT64_MAX >> (64 - dx_bit_width(y.type.scalar)))
        return dx_binary(w, op, x, y);
    DxHelper helper = {op == SpvOpUDiv || op == SpvOpSDiv ? "quotient" : "remainder",
                       {"x", "y"},
                       divide,
                       .context = &op,
                       .variant = op};
    return call(w, helper, x.type, DX_VALUES(x, y));
}

/* SPIR-V's own instructions take one width for a whole vector, and no field that passes bit 31. */
static bool is_plain_field(DxValue width, DxValue offset) {
    return width.is_constant && offset.is_constant && (width.bits & 31) + (offset.bits & 31) <= 32;
}

static DxValue scalar_amount(DxWriter *w, DxValue amount) {
    return dx_uint(w, amount.bits & 31);
}

/* Ones in the lowest `width` bits. */
static DxValue field_mask(DxWriter *w, DxValue width) {
    return with(w, SpvOpISub, dx_shift(w, SpvOpShiftLeftLogical, like(w, width, 1), width), 1);
}

static DxValue extract_bits(DxWriter *w, const DxValue *operands, const void *context) {
    (void)context;
    DxValue width = operands[0], offset = operands[1], x = operands[2];
    bool is_signed = dx_is_signed(x.type.scalar);
    DxValue lowered = dx_shift(w, is_signed ? SpvOpShiftRightArithmetic : SpvOpShiftRightLogical, x, offset);
    if (!is_signed)
        return dx_binary(w, SpvOpBitwiseAnd, lowered, field_mask(w, width));
    DxValue rest = dx_binary(w, SpvOpISub, like(w, width, 32), width);
    DxValue extended = dx_shift(w, SpvOpShiftRightArithmetic, dx_shift(w, SpvOpShiftLeftLogical, lowered, rest), rest);
    DxValue is_empty = equals(w, low_bits(w, width, 31), 0);
    return dx_select(w, is_empty, like(w, x, 0), extended);
}

DxValue dx_extract_bits(DxWriter *w, DxValue width, DxValue offset, DxValue x) {
    if (is_plain_field(width, offset))
        return dx_op(w, dx_is_signed(x.type.scalar) ? SpvOpBitFieldSExtract : SpvOpBitFieldUExtract, x.type,
                     DX_VALUES(x, scalar_amount(w, offset), scalar_amount(w, width)));
    DxHelper helper = {"extract_field", {"width", "offset", "x"}, .body = extract_bits};
    return call(w, helper, x.type, DX_VALUES(width, offset, x));
}

static DxValue insert_bits(DxWriter *w, const DxValue *operands, const void *context) {
    (void)context;
    DxValue width = operands[0], offset = operands[1], field = operands[2], base = operands[3];
    DxValue mask = dx_shift(w, SpvOpShiftLeftLogical, field_mask(w, width), offset);
    DxValue inserted = dx_binary(w, SpvOpBitwiseAnd, dx_shift(w, SpvOpShiftLeftLogical, field, offset), mask);
    return dx_binary(w, SpvOpBitwiseOr, dx_binary(w, SpvOpBitwiseAnd, base, dx_unary(w, SpvOpNot, mask)), inserted);
}

DxValue dx_insert_bits(DxWriter *w, DxValue width, DxValue offset, DxValue field, DxValue base) {
    if (is_plain_field(width, offset))
        return dx_op(w, SpvOpBitFieldInsert, base.type,
                     DX_VALUES(base, field, scalar_amount(w, offset), scalar_amount(w, width)));
    DxHelper helper = {"insert_field", {"width", "offset", "field", "base"}, .body = insert_bits};
    return call(w, helper, base.type, DX_VALUES(width, offset, field, base));
}

DxValue dx_first_bit_from_top(DxWriter *w, DxValue x) {
    DxValue bit = dx_bitcast(w, DX_UINT, dx_glsl(w, dx_is_signed(x.type.scalar) ? GlslFindSMsb : GlslFindUMsb, 1, &x));
    DxValue is_none = equals(w, bit, UINT32_MAX);
    return dx_select(w, is_none, bit, dx_binary(w, SpvOpISub, like(w, bit, 31), bit));
}

static DxValue msad(DxWriter *w, const DxValue *operands, const void *context) {
    (void)context;
    DxValue sum = operands[2], eight = dx_uint(w, 8);
    for (uint32_t at = 0; at < 32; at += 8) {
        DxValue reference = dx_extract_bits(w, eight, dx_uint(w, at), operands[0]);
        DxValue source = dx_extract_bits(w, eight, dx_uint(w, at), operands[1]);
        DxValue larger = dx_glsl(w, GlslUMax, DX_VALUES(reference, source));
        DxValue difference = dx_binary(w, SpvOpISub, larger, dx_glsl(w, GlslUMin, DX_VALUES(reference, source)));
        sum = dx_add(w, sum, dx_select(w, equals(w, reference, 0), reference, difference));
    }
    return sum;
}

DxValue dx_msad(DxWriter *w, DxValue reference, DxValue source, DxValue sum) {
    DxHelper helper = {"msad", {"reference", "source", "sum"}, .body = msad};
    return call(w, helper, sum.type, DX_VALUES(reference, source, sum));
}

/* ---- Samples */

static uint32_t sample_table(DxWriter *w, DxType type) {
    /* In 16ths of a pixel. The pattern of n samples starts at n, and entry 0 serves for what does not exist. */
    static const int8_t positions[32][2] = {
        {0, 0},   {0, 0},  {4, 4},   {-4, -4}, {-2, -6}, {6, -2}, {-6, 2},  {2, 6},  {1, -3}, {-1, 3},  {5, 1},
        {-3, -5}, {-5, 5}, {-7, -1}, {3, 7},   {7, -7},  {1, 1},  {-1, -3}, {-3, 2}, {4, -1}, {-5, -2}, {2, 5},
        {5, 3},   {3, -5}, {-2, 6},  {0, -7},  {-4, -6}, {-6, 4}, {-8, 0},  {7, -4}, {6, 7},  {-7, -8}};
    uint32_t ids[COUNT_OF(positions)];
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        DxValue x = dx_float(w, dx_type(DX_FLOAT, 1), (float)positions[i][0] / 16);
        ids[i] = dx_construct(w, DX_VALUES(x, dx_float(w, x.type, (float)positions[i][1] / 16))).id;
    }
    uint32_t array = dx_array_type(w, dx_type_id(w, type), COUNT_OF(ids));
    uint32_t table = dx_declare(w, SpvOpConstantComposite, array, COUNT_OF(ids), ids);
    return dx_variable(w, SpvStorageClassPrivate, array, "sample_positions", table);
}

static DxValue sample_position(DxWriter *w, const DxValue *operands, const void *context) {
    (void)context;
    DxType type = dx_type(DX_FLOAT, 2);
    DxValue count = operands[0], index = operands[1];
    DxValue is_standard = dx_compare(w, SpvOpULessThanEqual, count, dx_uint(w, 16));
    DxValue exists = dx_binary(w, SpvOpLogicalAnd, is_standard, dx_compare(w, SpvOpULessThan, index, count));
    DxValue entry = dx_select_or_zero(w, exists, dx_add(w, count, index));
    uint32_t table = sample_table(w, type);
    return dx_load(w, type, dx_access(w, SpvStorageClassPrivate, type, DX_WORDS(table, entry.id)));
}

DxValue dx_sample_position(DxWriter *w, DxValue sample_count, DxValue index) {
    DxHelper helper = {"sample_position", {"count", "index"}, .body = sample_position};
    return dx_call_helper(w, &helper, dx_type(DX_FLOAT, 2), DX_VALUES(sample_count, index));
}

/* ---- Threads and memory */

void dx_barrier(DxWriter *w, uint32_t flags) {
    uint32_t memories = flags & DX_FENCE_GROUPSHARED ? SpvMemorySemanticsWorkgroupMemoryMask : 0;
    if (flags & (DX_FENCE_UAV_GLOBAL | DX_FENCE_UAV_GROUP))
        memories |= SpvMemorySemanticsUniformMemoryMask | SpvMemorySemanticsImageMemoryMask;
    uint32_t semantics = dx_uint(w, memories ? memories | SpvMemorySemanticsAcquireReleaseMask : 0).id;
    uint32_t scope = dx_uint(w, flags & DX_FENCE_UAV_GLOBAL ? SpvScopeDevice : SpvScopeWorkgroup).id;
    if (flags & DX_SYNC_THREADS)
        dx_emit(w, SpvOpControlBarrier, 0, DX_WORDS(dx_uint(w, SpvScopeWorkgroup).id, scope, semantics));
    else if (memories)
        dx_emit(w, SpvOpMemoryBarrier, 0, DX_WORDS(scope, semantics));
}

void dx_discard(DxWriter *w) {
    dx_capability(w, SpvCapabilityDemoteToHelperInvocation, NULL);
    dx_emit(w, SpvOpDemoteToHelperInvocation, 0, DX_NONE);
}

DxValue dx_atomic(DxWriter *w, uint32_t pointer, SpvScope scope, const DxAtomic *atomic) {
    DxValue value = atomic->value, target = {.id = pointer}, within = dx_uint(w, scope), relaxed = dx_uint(w, 0);
    if (dx_bit_width(value.type.scalar) == 64)
        dx_capability(w, SpvCapabilityInt64Atomics, NULL);
    if (atomic->op != SpvOpAtomicCompareExchange)
        return dx_op(w, atomic->op, value.type, DX_VALUES(target, within, relaxed, value));
    return dx_op(w, atomic->op, value.type, DX_VALUES(target, within, relaxed, relaxed, value, atomic->expected));
}
