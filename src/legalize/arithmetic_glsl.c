/* The extended instructions: GLSL.std.450, and AMD's three-way min and max. Most are one row. */
#include "ir/operands.h"
#include "legalize/arithmetic.h"

typedef enum Rule {
    AS_IS,
    SIGNED,
    UNSIGNED,
    GEOMETRIC, /* Metal has it for vectors only; `other` is for scalars */
    PRECISE,   /* the fast form is wrong for some inputs, and the precise one exists for float only */
    NAN_AWARE, /* as PRECISE; `other` is for when NaN is of no concern */
} Rule;

static const struct Row {
    MetalOp op;
    Rule rule;
    MetalOp other;
} rows[] = {
#define CALL(name)                        \
    {                                     \
        .op = { METAL_CALL_FIELDS(name) } \
    }
#define UNIT_CALL(name)                                                 \
    {                                                                   \
        .op = { METAL_CALL_FIELDS(name), .meaning = METAL_WITHIN_UNIT } \
    }
    [GlslRound] = CALL("round"),
    [GlslRoundEven] = CALL("rint"),
    [GlslTrunc] = CALL("trunc"),
    [GlslFAbs] = CALL("abs"),
    [GlslFSign] = CALL("sign"),
    [GlslFloor] = CALL("floor"),
    [GlslCeil] = CALL("ceil"),
    [GlslFract] = UNIT_CALL("fract"),
    [GlslRadians] = {.op = {METAL_HELPER_FIELDS("radians")}},
    [GlslDegrees] = {.op = {METAL_HELPER_FIELDS("degrees")}},
    [GlslSin] = CALL("sin"),
    [GlslCos] = CALL("cos"),
    [GlslTan] = CALL("tan"),
    [GlslAsin] = CALL("asin"),
    [GlslAcos] = CALL("acos"),
    [GlslAtan] = CALL("atan"),
    [GlslSinh] = CALL("sinh"),
    [GlslCosh] = CALL("cosh"),
    [GlslAsinh] = CALL("asinh"),
    [GlslAcosh] = CALL("acosh"),
    [GlslAtanh] = CALL("atanh"),
    [GlslPow] = CALL("powr"),
    [GlslExp] = CALL("exp"),
    [GlslLog] = CALL("log"),
    [GlslExp2] = CALL("exp2"),
    [GlslLog2] = CALL("log2"),
    [GlslSqrt] = CALL("sqrt"),
    [GlslInverseSqrt] = CALL("rsqrt"),
    [GlslDeterminant] = CALL("determinant"),
    [GlslFMin] = CALL("min"),
    [GlslFMax] = CALL("max"),
    [GlslFClamp] = CALL("clamp"),
    [GlslFMix] = {.op = {METAL_HELPER_FIELDS("mix")}},
    [GlslStep] = UNIT_CALL("step"),
    [GlslSmoothStep] = UNIT_CALL("smoothstep"),
    [GlslFma] = CALL("fma"),
    [GlslCross] = CALL("cross"),
    [GlslPackSnorm4x8] = CALL("pack_float_to_snorm4x8"),
    [GlslPackUnorm4x8] = CALL("pack_float_to_unorm4x8"),
    [GlslPackSnorm2x16] = CALL("pack_float_to_snorm2x16"),
    [GlslPackUnorm2x16] = CALL("pack_float_to_unorm2x16"),
    [GlslPackHalf2x16] = {.op = {.pattern = "as_type<uint>(half2($0))"}},
    [GlslUnpackSnorm2x16] = CALL("unpack_snorm2x16_to_float"),
    [GlslUnpackUnorm2x16] = CALL("unpack_unorm2x16_to_float"),
    [GlslUnpackHalf2x16] = {.op = {.pattern = "float2(as_type<half2>($0))"}},
    [GlslUnpackSnorm4x8] = CALL("unpack_snorm4x8_to_float"),
    [GlslUnpackUnorm4x8] = CALL("unpack_unorm4x8_to_float"),
    [GlslSAbs] = {.op = {METAL_CALL_FIELDS("abs")}, SIGNED},
    [GlslSSign] = {.op = {.pattern = "clamp($0, $T(-1), $T(1))"}, SIGNED},
    [GlslSMin] = {.op = {METAL_CALL_FIELDS("min")}, SIGNED},
    [GlslSMax] = {.op = {METAL_CALL_FIELDS("max")}, SIGNED},
    [GlslSClamp] = {.op = {METAL_CALL_FIELDS("clamp")}, SIGNED},
    [GlslUMin] = {.op = {METAL_CALL_FIELDS("min")}, UNSIGNED},
    [GlslUMax] = {.op = {METAL_CALL_FIELDS("max")}, UNSIGNED},
    [GlslUClamp] = {.op = {METAL_CALL_FIELDS("clamp")}, UNSIGNED},
    [GlslFindILsb] = {.op = {METAL_HELPER_FIELDS("lowest_bit")}, UNSIGNED},
    [GlslFindUMsb] = {.op = {METAL_HELPER_FIELDS("highest_bit")}, UNSIGNED},
    [GlslFindSMsb] = {.op = {METAL_HELPER_FIELDS("highest_signed_bit")}, SIGNED},
    [GlslLength] = {.op = {METAL_CALL_FIELDS("length")}, GEOMETRIC, {METAL_CALL_FIELDS("abs")}},
    [GlslDistance] = {.op = {METAL_CALL_FIELDS("distance")}, GEOMETRIC, {.pattern = "abs($0 - $1)"}},
    [GlslNormalize] = {.op = {METAL_CALL_FIELDS("normalize")}, GEOMETRIC, {METAL_CALL_FIELDS("sign")}},
    [GlslFaceForward] = {.op = {METAL_CALL_FIELDS("faceforward")},
                         GEOMETRIC,
                         {.pattern = "($2 * $1 < $T(0) ? $0 : -$0)", .is_lazy = true}},
    [GlslReflect] = {.op = {METAL_CALL_FIELDS("reflect")}, GEOMETRIC, {.pattern = "($0 - $T(2) * ($1 * $0) * $1)"}},
    [GlslRefract] = {.op = {METAL_CALL_FIELDS("refract")},
                     GEOMETRIC,
                     {.pattern = "refract(vec<$T, 2>($0, $T(0)), vec<$T, 2>($1, $T(0)), $2).x"}},
    [GlslTanh] = {.op = {METAL_CALL_FIELDS("precise::tanh")}, PRECISE},
    [GlslAtan2] = {.op = {METAL_CALL_FIELDS("precise::atan2")}, PRECISE},
    [GlslNMin] = {.op = {METAL_CALL_FIELDS("precise::min")}, NAN_AWARE, {METAL_CALL_FIELDS("min")}},
    [GlslNMax] = {.op = {METAL_CALL_FIELDS("precise::max")}, NAN_AWARE, {METAL_CALL_FIELDS("max")}},
    [GlslNClamp] = {.op = {METAL_CALL_FIELDS("precise::clamp")}, NAN_AWARE, {METAL_CALL_FIELDS("clamp")}},
};

static IrInst *in_float(IrBuilder *b, IrInst *inst, MetalOp op) {
    const IrType *type = ir_basic(b->shader, IR_FLOAT, inst->type->count);
    IrInst *operands[3];
    for (uint32_t i = 0; i < inst->operand_count; i++)
        operands[i] = ir_convert(b, type, ir_operand(inst, i));
    return ir_convert(b, inst->type, ir_metal(b, type, op, inst->operand_count, operands));
}

static IrInst *lower_row(IrBuilder *b, IrInst *inst, const struct Row *row) {
    arithmetic_require_library(b->shader, ir_operand(inst, 0)->type);
    switch (row->rule) {
    case SIGNED:
    case UNSIGNED: return arithmetic_signed_metal(b, inst, row->rule == SIGNED, row->op);
    case GEOMETRIC:
        return ir_set_metal(b->shader, inst, ir_is_scalar(ir_operand(inst, 0)->type) ? row->other : row->op);
    case NAN_AWARE:
        return b->shader->options->relax_nan_checks || (inst->flags & IR_RELAXED && inst->type->basic == IR_HALF)
                   ? ir_set_metal(b->shader, inst, row->other)
                   : in_float(b, inst, row->op);
    case PRECISE: return in_float(b, inst, row->op);
    default: return ir_set_metal(b->shader, inst, row->op);
    }
}

/* Metal returns the second result through a reference, which must name a whole variable in thread space. */
static IrInst *split(IrBuilder *b, IrInst *inst, uint32_t glsl) {
    IrInst *x = ir_operand(inst, 0);
    bool is_modf = glsl == GlslModfStruct;
    IrInst *second = ir_local(b, is_modf ? x->type : ir_basic(b->shader, IR_INT, x->type->count),
                              is_modf ? "whole" : "exponent", NULL);
    IrInst *first = ir_metal(b, x->type, METAL(is_modf ? "modf($0, $1)" : "frexp($0, $1)", .effects = IR_WRITES_THREAD),
                             IR_ARGS(x, second));
    return ir_construct(b, inst->type,
                        IR_ARGS(first, ir_convert(b, ir_part_type(b->shader, inst->type, 1), ir_load(b, second))));
}

static bool is_within_unit(const IrInst *value) {
    if (value->op == IR_CONSTANT)
        return value->type->kind == IR_TYPE_FLOAT && ir_float_value(value) >= 0 && ir_float_value(value) <= 1;
    for (uint32_t i = 0; (value->op == IR_COMPOSITE || value->op == IR_CONSTRUCT) && i < value->operand_count; i++)
        if (ir_operand(value, i)->op == IR_CONSTRUCT || !is_within_unit(ir_operand(value, i)))
            return false;
    if (value->op != IR_METAL)
        return value->op == IR_COMPOSITE || value->op == IR_CONSTRUCT;
    return value->metal->meaning == METAL_WITHIN_UNIT;
}

/* reflect(-L, N) is -reflect(L, N), but for the sign of a zero. The second can share dot(N, L) with the diffuse term,
 * which the optimiser does not see through the negation. */
static IrInst *lower_reflect(IrBuilder *b, IrInst *inst) {
    const IrInst *incident = ir_operand(inst, 0);
    if (incident->op != IR_UNARY || incident->symbol != IR_NEGATE || incident->name ||
        !(b->shader->info.fast_math_mask & SMELT_FAST_MATH_NO_SIGNED_ZERO))
        return lower_row(b, inst, &rows[GlslReflect]);
    IrInst *opposite = ir_build(b, inst->op, inst->type, IR_ARGS(ir_operand(incident, 0), ir_operand(inst, 1)));
    return ir_unary(b, IR_NEGATE, lower_row(b, opposite, &rows[GlslReflect]));
}

static IrInst *lower_trinary(IrBuilder *b, IrInst *inst) {
    enum { FLOAT_KIND, UNSIGNED_KIND, SIGNED_KIND, KINDS };
    static const char *const patterns[] = {"min3($*)", "max3($*)", "median3($*)"};
    uint32_t number = inst->index - 1;
    if (number >= KINDS * COUNT_OF(patterns))
        return NULL;
    ir_require(b->shader, 21, 21, "a minimum, maximum or median of three");
    arithmetic_require_library(b->shader, inst->type);
    if (number % KINDS == FLOAT_KIND)
        return ir_set_metal(b->shader, inst, METAL(patterns[number / KINDS]));
    return arithmetic_signed_metal(b, inst, number % KINDS == SIGNED_KIND, METAL(patterns[number / KINDS]));
}

static IrInst *with_operand_as(IrBuilder *b, IrInst *inst, uint32_t index, const IrType *type) {
    inst->operands[index] = ir_convert(b, type, ir_operand(inst, index));
    return inst;
}

IrInst *arithmetic_as_exponent(IrBuilder *b, IrInst *value) {
    value = arithmetic_with_sign(b, value, true);
    if (value->type->bits == 64)
        value = ir_metal(b, value->type, METAL("clamp($0, $T(-4096), $T(4096))"), IR_ARGS(value));
    return ir_convert_components(b, IR_INT, value);
}

IrInst *arithmetic_of_glsl(IrBuilder *b, IrInst *inst) {
    static const MetalOp inverses[] = {
        {METAL_HELPER_FIELDS("inverse2")}, {METAL_HELPER_FIELDS("inverse3")}, {METAL_HELPER_FIELDS("inverse4")}};
    if (inst->op == IR_TRINARY_MINMAX)
        return lower_trinary(b, inst);
    uint32_t glsl = inst->op - (uint32_t)IR_GLSL;
    if (glsl == GlslModfStruct || glsl == GlslFrexpStruct)
        return split(b, inst, glsl);
    if (glsl == GlslMatrixInverse)
        return inst->type->kind == IR_TYPE_MATRIX ? ir_set_metal(b->shader, inst, inverses[inst->type->count - 2])
                                                  : NULL;
    if (glsl == GlslLdexp) {
        inst->operands[1] = arithmetic_as_exponent(b, ir_operand(inst, 1));
        return ir_set_metal(b->shader, inst, METAL_CALL("ldexp"));
    }
    if (glsl == GlslFClamp && arithmetic_is_all(ir_operand(inst, 1), 0) && arithmetic_is_all(ir_operand(inst, 2), 1))
        return ir_set_metal(b->shader, inst, METAL("saturate($0)", .meaning = METAL_WITHIN_UNIT));
    if (glsl == GlslFMix && is_within_unit(ir_operand(inst, 2)))
        return ir_set_metal(b->shader, inst, METAL_CALL("mix"));
    if (glsl == GlslReflect)
        return lower_reflect(b, inst);
    if (glsl == GlslRefract)
        with_operand_as(b, inst, 2, inst->type->scalar);
    if (glsl >= GlslUnpackSnorm2x16 && glsl <= GlslUnpackUnorm4x8)
        with_operand_as(b, inst, 0, ir_basic(b->shader, IR_UINT, 1));
    if (glsl >= COUNT_OF(rows) || !rows[glsl].op.pattern)
        return NULL;
    if (glsl < GlslPackSnorm4x8 || glsl > GlslPackHalf2x16)
        return lower_row(b, inst, &rows[glsl]);
    const IrType *uint = ir_basic(b->shader, IR_UINT, 1);
    return ir_convert(b, inst->type, ir_metal(b, uint, rows[glsl].op, inst->operand_count, inst->operands));
}
