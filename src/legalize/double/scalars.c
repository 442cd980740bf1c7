/* Operations on single doubles. Each is one helper of msl/support. */
#include "legalize/arithmetic.h"
#include "legalize/double/double.h"

typedef enum Form { AS_IS = 0, SWAPPED = 1, NEGATED = 2 } Form;

static const struct Row {
    uint16_t op;
    uint8_t form;
    char helper[13];
} rows[] = {
    {SpvOpFNegate, AS_IS, "dneg"},
    {SpvOpFAdd, AS_IS, "dadd"},
    {SpvOpFSub, AS_IS, "dsub"},
    {SpvOpFMul, AS_IS, "dmul"},
    {SpvOpVectorTimesScalar, AS_IS, "dmul"},
    {SpvOpMatrixTimesScalar, AS_IS, "dmul"},
    {SpvOpFDiv, AS_IS, "ddiv"},
    {SpvOpFRem, AS_IS, "drem"},
    {SpvOpFMod, AS_IS, "dmod"},
    {SpvOpFmaKHR, AS_IS, "dfma"},
    {SpvOpIsNan, AS_IS, "disnan"},
    {SpvOpIsInf, AS_IS, "disinf"},
    {SpvOpFOrdEqual, AS_IS, "dequal"},
    {SpvOpFOrdNotEqual, AS_IS, "ddiffer"},
    {SpvOpFOrdLessThan, AS_IS, "dless"},
    {SpvOpFOrdLessThanEqual, AS_IS, "dless_equal"},
    {SpvOpFOrdGreaterThan, SWAPPED, "dless"},
    {SpvOpFOrdGreaterThanEqual, SWAPPED, "dless_equal"},
    {SpvOpFUnordEqual, NEGATED, "ddiffer"},
    {SpvOpFUnordNotEqual, NEGATED, "dequal"},
    {SpvOpFUnordLessThan, SWAPPED | NEGATED, "dless_equal"},
    {SpvOpFUnordLessThanEqual, SWAPPED | NEGATED, "dless"},
    {SpvOpFUnordGreaterThan, NEGATED, "dless_equal"},
    {SpvOpFUnordGreaterThanEqual, NEGATED, "dless"},
    {IR_GLSL + GlslRound, AS_IS, "drint"},
    {IR_GLSL + GlslRoundEven, AS_IS, "drint"},
    {IR_GLSL + GlslTrunc, AS_IS, "dtrunc"},
    {IR_GLSL + GlslFloor, AS_IS, "dfloor"},
    {IR_GLSL + GlslCeil, AS_IS, "dceil"},
    {IR_GLSL + GlslFract, AS_IS, "dfract"},
    {IR_GLSL + GlslFAbs, AS_IS, "dabs"},
    {IR_GLSL + GlslFSign, AS_IS, "dsign"},
    {IR_GLSL + GlslSqrt, AS_IS, "dsqrt"},
    {IR_GLSL + GlslInverseSqrt, AS_IS, "drsqrt"},
    {IR_GLSL + GlslFMin, AS_IS, "dmin"},
    {IR_GLSL + GlslNMin, AS_IS, "dmin"},
    {IR_GLSL + GlslFMax, AS_IS, "dmax"},
    {IR_GLSL + GlslNMax, AS_IS, "dmax"},
    {IR_GLSL + GlslFClamp, AS_IS, "dclamp"},
    {IR_GLSL + GlslNClamp, AS_IS, "dclamp"},
    {IR_GLSL + GlslFMix, AS_IS, "dmix"},
    {IR_GLSL + GlslStep, AS_IS, "dstep"},
    {IR_GLSL + GlslSmoothStep, AS_IS, "dsmoothstep"},
    {IR_GLSL + GlslFma, AS_IS, "dfma"},
    {IR_GLSL + GlslLdexp, AS_IS, "dldexp"},
    /* The reader leaves only the Struct forms of these two, so here they stand for one result of each. */
    {IR_GLSL + GlslModf, AS_IS, "dmodf"},
    {IR_GLSL + GlslFrexp, AS_IS, "dexponent"},
};

static const struct Row *find_row(uint32_t op) {
    for (const struct Row *row = rows; row < rows + COUNT_OF(rows); row++)
        if (row->op == op)
            return row;
    return NULL;
}

/* A conversion to or from a narrower type goes through the one in the helper's name. */
static const char *helper_of(const DoubleOperation *operation) {
    const struct Row *row = find_row(operation->op);
    switch (operation->op) {
    case SpvOpConvertSToF: return "long_to_double";
    case SpvOpConvertUToF: return "ulong_to_double";
    case SpvOpConvertFToS:
    case SpvOpConvertFToU: return "double_to_integer";
    case SpvOpFConvert: return ir_is_double(operation->type) ? "float_to_double" : "double_to_float";
    default: return row ? row->helper : NULL;
    }
}

const char *double_scalar_name(const DoubleOperation *operation) {
    const struct Row *row = find_row(operation->op);
    if (!row || !row->form)
        return helper_of(operation);
    return spirv_op_name(operation->op) + strlen("OpF");
}

/* An argument that is no double is converted to the type that the helper takes. */
static IrInst *as_argument(IrBuilder *b, uint32_t op, IrInst *value) {
    if (ir_is_double(value->type))
        return value;
    if (op == SpvOpFConvert)
        return ir_convert_components(b, IR_FLOAT, value);
    if (op == IR_GLSL + GlslLdexp)
        return arithmetic_as_exponent(b, value);
    bool is_signed = op != SpvOpConvertUToF;
    value = ir_convert(b, ir_with_sign(b->shader, value->type, is_signed), value);
    return ir_convert_components(b, is_signed ? IR_LONG : IR_ULONG, value);
}

static const IrType *returned_type(Shader *shader, const DoubleOperation *operation) {
    if (operation->type->kind == IR_TYPE_INT)
        return ir_basic(shader, operation->op == IR_GLSL + GlslFrexp ? IR_INT : IR_ULONG, 1);
    return operation->type->bits == 16 ? ir_basic(shader, IR_FLOAT, 1) : operation->type;
}

IrInst *double_on_scalars(IrBuilder *b, const DoubleOperation *operation) {
    Shader *shader = b->shader;
    const struct Row *row = find_row(operation->op);
    uint32_t form = row ? row->form : AS_IS;
    IrInst *arguments[DOUBLE_MOST_OPERANDS];
    for (uint32_t i = 0; i < operation->count; i++)
        arguments[form & SWAPPED ? operation->count - 1 - i : i] =
            as_argument(b, operation->op, operation->operands[i]);
    const char *helper = helper_of(operation), *pattern = arena_format(&shader->arena, "smelt_%s($*)", helper);
    IrInst *result =
        ir_metal(b, returned_type(shader, operation), METAL(pattern, .helper = helper), operation->count, arguments);
    return form & NEGATED ? ir_unary(b, IR_LOGICAL_NOT, result) : ir_convert(b, operation->type, result);
}
