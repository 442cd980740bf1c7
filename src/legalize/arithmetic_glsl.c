/* The extended instructions: GLSL.std.450, and AMD's three-way min and max. Most are one row. */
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
    const char *pattern;
    Rule rule;
    const char *other;
} rows[] = {
#define CALL(name) {name "($*)", AS_IS, NULL}
    [GlslRound] = CALL("round"),
    [GlslRoundEven] = CALL("rint"),
    [GlslTrunc] = CALL("trunc"),
    [GlslFAbs] = CALL("abs"),
    [GlslFSign] = CALL("sign"),
    [GlslFloor] = CALL("floor"),
    [GlslCeil] = CALL("ceil"),
    [GlslFract] = CALL("fract"),
    [GlslRadians] = CALL("smelt_radians"),
    [GlslDegrees] = CALL("smelt_degrees"),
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
    [GlslFMix] = CALL("smelt_mix"),
    [GlslStep] = CALL("step"),
    [GlslSmoothStep] = CALL("smoothstep"),
    [GlslFma] = CALL("fma"),
    [GlslCross] = CALL("cross"),
    [GlslPackSnorm4x8] = {"pack_float_to_snorm4x8($0)", AS_IS, NULL},
    [GlslPackUnorm4x8] = {"pack_float_to_unorm4x8($0)", AS_IS, NULL},
    [GlslPackSnorm2x16] = {"pack_float_to_snorm2x16($0)", AS_IS, NULL},
    [GlslPackUnorm2x16] = {"pack_float_to_unorm2x16($0)", AS_IS, NULL},
    [GlslPackHalf2x16] = {"as_type<uint>(half2($0))", AS_IS, NULL},
    [GlslUnpackSnorm2x16] = {"unpack_snorm2x16_to_float($0)", AS_IS, NULL},
    [GlslUnpackUnorm2x16] = {"unpack_unorm2x16_to_float($0)", AS_IS, NULL},
    [GlslUnpackHalf2x16] = {"float2(as_type<half2>($0))", AS_IS, NULL},
    [GlslUnpackSnorm4x8] = {"unpack_snorm4x8_to_float($0)", AS_IS, NULL},
    [GlslUnpackUnorm4x8] = {"unpack_unorm4x8_to_float($0)", AS_IS, NULL},
    [GlslSAbs] = {"abs($0)", SIGNED, NULL},
    [GlslSSign] = {"clamp($0, $T(-1), $T(1))", SIGNED, NULL},
    [GlslSMin] = {"min($*)", SIGNED, NULL},
    [GlslSMax] = {"max($*)", SIGNED, NULL},
    [GlslSClamp] = {"clamp($*)", SIGNED, NULL},
    [GlslUMin] = {"min($*)", UNSIGNED, NULL},
    [GlslUMax] = {"max($*)", UNSIGNED, NULL},
    [GlslUClamp] = {"clamp($*)", UNSIGNED, NULL},
    [GlslFindILsb] = {"smelt_lowest_bit($0)", UNSIGNED, NULL},
    [GlslFindUMsb] = {"smelt_highest_bit($0)", UNSIGNED, NULL},
    [GlslFindSMsb] = {"smelt_highest_signed_bit($0)", SIGNED, NULL},
    [GlslLength] = {"length($0)", GEOMETRIC, "abs($0)"},
    [GlslDistance] = {"distance($*)", GEOMETRIC, "abs($0 - $1)"},
    [GlslNormalize] = {"normalize($0)", GEOMETRIC, "sign($0)"},
    [GlslFaceForward] = {"faceforward($*)", GEOMETRIC, "($2 * $1 < $T(0) ? $0 : -$0)"},
    [GlslReflect] = {"reflect($*)", GEOMETRIC, "($0 - $T(2) * ($1 * $0) * $1)"},
    [GlslRefract] = {"refract($*)", GEOMETRIC, "refract(vec<$T, 2>($0, $T(0)), vec<$T, 2>($1, $T(0)), $2).x"},
    [GlslTanh] = {"precise::tanh($0)", PRECISE, NULL},
    [GlslAtan2] = {"precise::atan2($*)", PRECISE, NULL},
    [GlslNMin] = {"precise::min($*)", NAN_AWARE, "min($*)"},
    [GlslNMax] = {"precise::max($*)", NAN_AWARE, "max($*)"},
    [GlslNClamp] = {"precise::clamp($*)", NAN_AWARE, "clamp($*)"},
};

static IrInst *in_float(IrBuilder *b, IrInst *inst, const char *pattern) {
    const IrType *type = ir_basic(b->shader, IR_FLOAT, inst->type->count);
    IrInst *operands[3];
    for (uint32_t i = 0; i < inst->operand_count; i++)
        operands[i] = ir_convert(b, type, ir_operand(inst, i));
    return ir_convert(b, inst->type, ir_metal(b, type, IR_PURE, pattern, inst->operand_count, operands));
}

static IrInst *lower_row(IrBuilder *b, IrInst *inst, const struct Row *row) {
    switch (row->rule) {
    case SIGNED:
    case UNSIGNED: return arithmetic_signed_pattern(b, inst, row->rule == SIGNED, row->pattern);
    case GEOMETRIC:
        return arithmetic_pattern(inst, ir_is_scalar(ir_operand(inst, 0)->type) ? row->other : row->pattern);
    case NAN_AWARE:
        return b->shader->options->relax_nan_checks ? arithmetic_pattern(inst, row->other)
                                                    : in_float(b, inst, row->pattern);
    case PRECISE: return in_float(b, inst, row->pattern);
    default: return arithmetic_pattern(inst, row->pattern);
    }
}

/* Metal returns the second result through a reference, which must name a whole variable in thread space. */
static IrInst *split(IrBuilder *b, IrInst *inst, uint32_t glsl) {
    IrInst *x = ir_operand(inst, 0);
    bool is_modf = glsl == GlslModfStruct;
    IrInst *second = ir_local(b, is_modf ? x->type : ir_basic(b->shader, IR_INT, x->type->count),
                              is_modf ? "whole" : "exponent", NULL);
    IrInst *first =
        ir_metal(b, x->type, IR_WRITES_THREAD, is_modf ? "modf($0, $1)" : "frexp($0, $1)", IR_ARGS(x, second));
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
    return value->text == rows[GlslStep].pattern || value->text == rows[GlslSmoothStep].pattern ||
           value->text == rows[GlslFract].pattern || strcmp(value->text, "saturate($0)") == 0;
}

static IrInst *lower_trinary(IrBuilder *b, IrInst *inst) {
    enum { FLOAT_KIND, UNSIGNED_KIND, SIGNED_KIND, KINDS };
    static const char *const patterns[] = {"min3($*)", "max3($*)", "median3($*)"};
    uint32_t number = inst->index - 1;
    if (number >= KINDS * COUNT_OF(patterns))
        return NULL;
    ir_require(b->shader, 21, 21, "a minimum, maximum or median of three");
    if (number % KINDS == FLOAT_KIND)
        return arithmetic_pattern(inst, patterns[number / KINDS]);
    return arithmetic_signed_pattern(b, inst, number % KINDS == SIGNED_KIND, patterns[number / KINDS]);
}

static IrInst *with_operand_as(IrBuilder *b, IrInst *inst, uint32_t index, const IrType *type) {
    inst->operands[index] = ir_convert(b, type, ir_operand(inst, index));
    return inst;
}

IrInst *arithmetic_of_glsl(IrBuilder *b, IrInst *inst) {
    static const char *const inverses[] = {"smelt_inverse2($0)", "smelt_inverse3($0)", "smelt_inverse4($0)"};
    if (inst->op == IR_TRINARY_MINMAX)
        return lower_trinary(b, inst);
    uint32_t glsl = inst->op - (uint32_t)IR_GLSL;
    if (glsl == GlslModfStruct || glsl == GlslFrexpStruct)
        return split(b, inst, glsl);
    if (glsl == GlslMatrixInverse)
        return inst->type->kind == IR_TYPE_MATRIX ? arithmetic_pattern(inst, inverses[inst->type->count - 2]) : NULL;
    if (glsl == GlslLdexp) {
        IrInst *exponent = inst->operands[1] = arithmetic_with_sign(b, ir_operand(inst, 1), true);
        return arithmetic_pattern(with_operand_as(b, inst, 1, ir_basic(b->shader, IR_INT, exponent->type->count)),
                                  "ldexp($*)");
    }
    if (glsl == GlslFClamp && arithmetic_is_all(ir_operand(inst, 1), 0) && arithmetic_is_all(ir_operand(inst, 2), 1))
        return arithmetic_pattern(inst, "saturate($0)");
    if (glsl == GlslFMix && is_within_unit(ir_operand(inst, 2)))
        return arithmetic_pattern(inst, "mix($*)");
    if (glsl == GlslRefract)
        with_operand_as(b, inst, 2, inst->type->scalar);
    if (glsl >= GlslUnpackSnorm2x16 && glsl <= GlslUnpackUnorm4x8)
        with_operand_as(b, inst, 0, ir_basic(b->shader, IR_UINT, 1));
    if (glsl >= COUNT_OF(rows) || !rows[glsl].pattern)
        return NULL;
    if (glsl < GlslPackSnorm4x8 || glsl > GlslPackHalf2x16)
        return lower_row(b, inst, &rows[glsl]);
    const IrType *uint = ir_basic(b->shader, IR_UINT, 1);
    return ir_convert(b, inst->type,
                      ir_metal(b, uint, IR_PURE, rows[glsl].pattern, inst->operand_count, inst->operands));
}
