/* Gives each operation on values its Metal spelling. Where Metal's like-named operation differs, SPIR-V's meaning wins.
 *
 *     OpIAdd %int a, b   ->   int(uint(a) + uint(b))        because signed overflow is undefined in Metal
 *
 * This file has the logic and the conversions; arithmetic_*.c have the rest. */
#include "legalize/arithmetic.h"
#include "ir/operands.h"

bool arithmetic_is_sign_cast(const IrInst *value) {
    if (value->op != IR_CONSTRUCT || value->operand_count != 1 || value->type->scalar->kind != IR_TYPE_INT)
        return false;
    const IrType *to = value->type, *from = ir_operand(value, 0)->type;
    return from->scalar->kind == IR_TYPE_INT && from->is_signed != to->is_signed && from->bits == to->bits &&
           from->count == to->count && !from->packed && !to->packed;
}

static bool joins_sign_casts(const IrInst *value) {
    if (value->op != IR_CONSTRUCT || value->type->kind != IR_TYPE_VECTOR || value->name)
        return false;
    for (uint32_t i = 0; i < value->operand_count; i++) {
        const IrInst *part = ir_operand(value, i);
        if (part->type->scalar != value->type->scalar || (!ir_is_constant(part) && !arithmetic_is_sign_cast(part)))
            return false;
    }
    return true;
}

/* Casts cancel, also through a vector: uint2(int2(int(x), int(y))) is uint2(x, y). */
IrInst *arithmetic_with_sign(IrBuilder *b, IrInst *value, bool is_signed) {
    const IrType *type = ir_with_sign(b->shader, value->type, is_signed);
    if (value->type == type || !joins_sign_casts(value))
        return ir_convert(b, type, value);
    IrInst *parts[4];
    for (uint32_t i = 0; i < value->operand_count; i++)
        parts[i] = arithmetic_with_sign(b, ir_operand(value, i), is_signed);
    return ir_construct(b, type, value->operand_count, parts);
}

void arithmetic_require_library(Shader *shader, const IrType *type) {
    if (type->scalar->kind == IR_TYPE_INT && type->bits == 64)
        ir_require(shader, 23, 23, "a function such as min, abs or select on 64-bit integers");
}

IrInst *arithmetic_signed_metal(IrBuilder *b, const IrInst *inst, bool is_signed, MetalOp op) {
    IrInst *operands[3];
    uint32_t count = 0;
    for (; count < inst->operand_count && count < COUNT_OF(operands); count++)
        operands[count] = arithmetic_with_sign(b, ir_operand(inst, count), is_signed);
    const IrType *type = ir_with_sign(b->shader, ir_operand(inst, 0)->type, is_signed);
    return ir_convert(b, inst->type, ir_metal(b, type, op, count, operands));
}

bool arithmetic_is_all(const IrInst *value, float number) {
    if (ir_is_double(value->type)) /* Metal would take its bits for an integer */
        return false;
    if (value->op == IR_CONSTANT)
        return value->type->kind == IR_TYPE_FLOAT ? ir_float_value(value) == number && (number != 0 || !value->bits)
                                                  : value->bits == (uint64_t)number;
    for (uint32_t i = 0; value->op == IR_COMPOSITE && i < value->operand_count; i++)
        if (!arithmetic_is_all(ir_operand(value, i), number))
            return false;
    return value->op == IR_COMPOSITE && value->type->kind == IR_TYPE_VECTOR;
}

/* The arms of ?: must share an address space, which aggregates in place need not. */
static IrInst *select_by_branch(IrBuilder *b, IrInst *inst) {
    IrInst *result = ir_local(b, inst->type, NULL, NULL), *branch = ir_if(b, ir_operand(inst, 0));
    for (uint32_t i = 0; i < 2; i++) {
        IrBuilder arm = ir_at_end(b->shader, &branch->regions[i]);
        ir_store(&arm, result, ir_operand(inst, 1 + i));
    }
    return ir_load(b, result);
}

/* Metal's select takes no bfloats, and 64-bit integers only from MSL 2.3. */
static IrInst *select_components(IrBuilder *b, IrInst *inst) {
    const IrType *type = inst->type;
    if (type->basic != IR_BFLOAT && (type->bits < 64 || ir_has_version(b->shader, 23, 23)))
        return ir_set_metal(b->shader, inst, METAL("select($2, $1, $0)"));
    IrInst *parts[4];
    for (uint32_t i = 0; i < type->count; i++) {
        IrInst *condition = ir_extract(b, ir_operand(inst, 0), i), *if_true = ir_extract(b, ir_operand(inst, 1), i);
        parts[i] = ir_ternary(b, condition, if_true, ir_extract(b, ir_operand(inst, 2), i));
    }
    return ir_construct(b, type, type->count, parts);
}

static IrInst *lower_select(IrBuilder *b, IrInst *inst) {
    IrInst *condition = ir_operand(inst, 0), *if_true = ir_operand(inst, 1), *if_false = ir_operand(inst, 2);
    if (condition->type->count == inst->type->count && arithmetic_is_all(if_true, 1) && arithmetic_is_all(if_false, 0))
        return ir_convert(b, inst->type, condition);
    if (condition->op == IR_CONSTRUCT && condition->operand_count == 1 &&
        ir_operand(condition, 0)->type->kind == IR_TYPE_BOOL)
        condition = ir_operand(condition, 0);
    if (condition->type->kind == IR_TYPE_VECTOR)
        return select_components(b, inst);
    bool is_struct = ir_is_aggregate(inst->type) || (inst->type->kind == IR_TYPE_MATRIX && ir_is_double(inst->type));
    if (is_struct && b->region != &b->shader->globals->body)
        return select_by_branch(b, inst);
    IrInst *result = ir_ternary(b, condition, if_true, if_false);
    result->type = inst->type;
    return result;
}

static IrInst *by_component(IrBuilder *b, const IrType *type, MetalOp op, IrInst *value) {
    IrInst *parts[4];
    for (uint32_t i = 0; i < type->count; i++)
        parts[i] = ir_metal(b, type->scalar, op, IR_ARGS(ir_extract(b, value, i)));
    return ir_construct(b, type, type->count, parts);
}

static IrInst *lower_float_conversion(IrBuilder *b, IrInst *inst) {
    IrInst *value = ir_operand(inst, 0);
    const SpirvNote *mode = ir_mode(b->shader, SpvExecutionModeRoundingModeRTZ);
    bool truncates =
        inst->flags & IR_ROUND_TO_ZERO || (mode && mode->operand_count && mode->operands[0] == inst->type->bits);
    if (value->type->bits == 16 && inst->type->bits == 16)
        value = ir_convert(b, ir_basic(b->shader, IR_FLOAT, value->type->count), value);
    if (!truncates || inst->type->bits != 16)
        return ir_convert(b, inst->type, value);
    if (inst->type->scalar->basic != IR_HALF)
        ir_unsupported(b->shader, "Metal cannot round to bfloat toward zero; use FPRoundingMode RTE");
    return by_component(b, inst->type, METAL_HELPER("half_toward_zero"), value);
}

NOT_INLINED static IrInst *lower_conversion(IrBuilder *b, IrInst *inst) {
    IrInst *value = ir_operand(inst, 0);
    switch (inst->op) {
    case SpvOpConvertFToU:
    case SpvOpConvertFToS:
        return ir_convert(b, inst->type,
                          ir_convert(b, ir_with_sign(b->shader, inst->type, inst->op == SpvOpConvertFToS), value));
    case SpvOpConvertSToF:
    case SpvOpSConvert: return ir_convert(b, inst->type, arithmetic_with_sign(b, value, true));
    case SpvOpConvertUToF:
    case SpvOpUConvert: return ir_convert(b, inst->type, arithmetic_with_sign(b, value, false));
    case SpvOpFConvert: return lower_float_conversion(b, inst);
    case SpvOpQuantizeToF16: return by_component(b, inst->type, METAL_HELPER("quantize"), value);
    case SpvOpBitcast: return ir_bitcast(b, inst->type, value);
    default: return NULL;
    }
}

NOT_INLINED static IrInst *lower_logic(IrBuilder *b, IrInst *inst) {
    static const IrOperator symbols[] = {IR_EQ, IR_NE, IR_LOGICAL_OR, IR_LOGICAL_AND};
    switch (inst->op) {
    case SpvOpAny: return ir_set_metal(b->shader, inst, METAL("any($0)"));
    case SpvOpAll: return ir_set_metal(b->shader, inst, METAL("all($0)"));
    case SpvOpLogicalNot: return ir_unary(b, IR_LOGICAL_NOT, ir_operand(inst, 0));
    case SpvOpSelect: return lower_select(b, inst);
    case SpvOpLogicalEqual:
    case SpvOpLogicalNotEqual:
    case SpvOpLogicalOr:
    case SpvOpLogicalAnd:
        return arithmetic_binary(inst, ir_operand(inst, 0), symbols[inst->op - SpvOpLogicalEqual], ir_operand(inst, 1));
    default: return NULL;
    }
}

/* Bit casts, and operations with two results, have just been turned into constructors. */
static IrInst *look_through(Shader *shader, IrInst *inst) {
    IrInst *whole = inst->operand_count == 1 ? ir_operand(inst, 0) : NULL;
    if (!whole || whole->op != IR_CONSTRUCT)
        return NULL;
    if (inst->op == IR_EXTRACT)
        return whole->type->kind == IR_TYPE_STRUCT && inst->index < whole->operand_count
                   ? ir_operand(whole, inst->index)
                   : NULL;
    if (!arithmetic_is_sign_cast(inst) || inst->name || (!arithmetic_is_sign_cast(whole) && !joins_sign_casts(whole)))
        return NULL;
    IrBuilder b = ir_before(shader, inst);
    return arithmetic_with_sign(&b, whole, inst->type->is_signed);
}

static bool is_bfloat(const IrType *type) {
    return ir_is_scalar_or_vector(type) && type->basic == IR_BFLOAT;
}

/* Metal has operators for bfloat, but no functions. */
static bool needs_float(const IrInst *inst) {
    bool is_function = inst->op >= IR_GLSL || inst->op == SpvOpDot || inst->op == SpvOpFRem || inst->op == SpvOpFMod ||
                       inst->op == SpvOpFmaKHR || inst->op == SpvOpIsNan || inst->op == SpvOpIsInf;
    return is_function && inst->operand_count && is_bfloat(ir_operand(inst, 0)->type) &&
           ir_is_scalar_or_vector(inst->type);
}

static IrInst *translate(IrBuilder *b, IrInst *inst);

COLD static IrInst *translate_in_float(IrBuilder *b, const IrInst *inst) {
    IrInst *wide = ir_copy(b->shader, inst);
    wide->name = NULL;
    for (uint32_t i = 0; i < wide->operand_count; i++)
        if (is_bfloat(wide->operands[i]->type))
            wide->operands[i] = ir_convert_components(b, IR_FLOAT, wide->operands[i]);
    if (is_bfloat(inst->type))
        wide->type = ir_basic(b->shader, IR_FLOAT, inst->type->count);
    ir_insert(wide, b->region, b->before);
    IrBuilder before = ir_before(b->shader, wide);
    IrInst *result = translate(&before, wide);
    if (!result)
        return NULL;
    ir_replace(wide, result);
    return ir_convert(b, inst->type, result);
}

/* Null if there is no translation. */
static inline IrInst *translate(IrBuilder *b, IrInst *inst) {
    if (!ir_is_scalar(inst->type->scalar) && inst->type->kind != IR_TYPE_STRUCT && inst->op != SpvOpSelect)
        return NULL;
    if (ir_has_bfloats(b->shader) && needs_float(inst))
        return translate_in_float(b, inst);
    if (inst->flags & IR_NOT_FAST)
        b->shader->info.fast_math = false;
    if (inst->op >= IR_GLSL)
        return inst->op < IR_FIRST_OP || inst->op == IR_TRINARY_MINMAX ? arithmetic_of_glsl(b, inst) : NULL;
    IrInst *result = arithmetic_on_floats(b, inst);
    if (!result)
        result = arithmetic_on_integers(b, inst);
    if (!result)
        result = lower_logic(b, inst);
    return result || !inst->operand_count ? result : lower_conversion(b, inst);
}

/* No later pass translates SPIR-V, so what is left here is refused, and never becomes wrong code. */
static IrInst *lower(Shader *shader, IrInst *inst) {
    IrBuilder b = ir_before(shader, inst);
    IrInst *result = translate(&b, inst);
    if (!result)
        ir_refuse_op(shader, inst);
    return result;
}

void legalize_arithmetic(Shader *shader) {
    ir_for_each_function (function, shader) {
        ir_for_each_deep (inst, function) {
            bool is_printable = inst->op >= IR_FIRST_OP && inst->op <= IR_LINE;
            IrInst *value = !is_printable                                        ? lower(shader, inst)
                            : inst->op == IR_EXTRACT || inst->op == IR_CONSTRUCT ? look_through(shader, inst)
                                                                                 : NULL;
            if (value && value != inst)
                ir_replace(inst, value);
        }
    }
}
