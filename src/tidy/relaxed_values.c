/* Types and values in half, for the `relaxed_precision` pass. */
#include "tidy/relaxed.h"

static const float largest_half = 65504;

const IrType *relaxed_narrow_type(Shader *shader, const IrType *type) {
    if (type->kind == IR_TYPE_ARRAY)
        return ir_array_like(shader, type, relaxed_narrow_type(shader, type->element), (IrArrayForm)type->array_form);
    if (!relaxed_is_single(type))
        return type;
    if (type->kind == IR_TYPE_MATRIX)
        return ir_matrix(shader, relaxed_narrow_type(shader, type->element), type->count);
    return ir_basic(shader, IR_HALF, type->count);
}

static bool is_finite(const IrInst *single) {
    return (single->bits >> 23 & 0xff) != 0xff;
}

RelaxedFit relaxed_fit(Shader *shader, const IrInst *constant) {
    if (constant->type->kind == IR_TYPE_ARRAY) /* arrays may share their parts */
        ir_spend(shader, constant->operand_count);
    RelaxedFit fit = RELAXED_EXACT;
    for (uint32_t i = 0; i < constant->operand_count; i++) {
        RelaxedFit part = relaxed_fit(shader, ir_operand(constant, i));
        fit = part < fit ? part : fit;
    }
    if (constant->op != IR_CONSTANT || !is_finite(constant))
        return fit;
    float value = ir_float_value(constant), magnitude = value < 0 ? -value : value;
    if (magnitude == 0)
        return RELAXED_EXACT;
    if (magnitude > largest_half || magnitude < 0x1p-24f)
        return RELAXED_LOST;
    enum { DROPPED_BITS = 0x1fff };
    return constant->bits & DROPPED_BITS || magnitude < 0x1p-14f ? RELAXED_ROUNDED : RELAXED_EXACT;
}

/* A large number stays finite: fast math assumes that there is no infinity. */
static IrInst *convert_number(Shader *shader, const IrType *type, const IrInst *number) {
    float value = ir_float_value(number);
    if (type->basic == IR_HALF && is_finite(number))
        value = value > largest_half ? largest_half : value < -largest_half ? -largest_half : value;
    return ir_float(shader, type, value);
}

/* A struct may have been narrowed since its constant was made, so even one of the right type is looked into. */
static IrInst *convert_constant(Shader *shader, Map *constants, const IrType *type, IrInst *constant) {
    if (constant->type == type && (constant->op != IR_COMPOSITE || !ir_holds(type, IR_TYPE_STRUCT)))
        return constant;
    if (constant->op != IR_COMPOSITE)
        return constant->op == IR_ZERO ? ir_zero(shader, type) : convert_number(shader, type, constant);
    MapKey key = map_key(constant, (uintptr_t)type);
    IrInst *copy = map_get(constants, key);
    if (!copy) {
        copy = ir_copy(shader, constant);
        copy->type = type;
        for (uint32_t i = 0; i < copy->operand_count; i++)
            copy->operands[i] = convert_constant(shader, constants, ir_part_type(shader, type, i), copy->operands[i]);
        map_set(&shader->arena, constants, key, copy);
    }
    return copy;
}

static IrInst *convert_array(IrBuilder *b, Map *constants, const IrType *type, IrInst *array) {
    IrInst *source = ir_local(b, array->type, "source", NULL), *target = ir_local(b, type, "converted", NULL), *i;
    ir_store(b, source, array);
    IrBuilder body = ir_counted_loop(b, type->length ? type->length : ir_uint(b->shader, type->count), &i);
    IrInst *element = relaxed_convert(&body, constants, type->element, ir_load(&body, ir_element(&body, source, i)));
    ir_store(&body, ir_element(&body, target, i), element);
    return ir_load(b, target);
}

IrInst *relaxed_convert(IrBuilder *b, Map *constants, const IrType *type, IrInst *value) {
    if (ir_is_constant(value))
        return convert_constant(b->shader, constants, type, value);
    if (value->type == type)
        return value;
    return type->kind == IR_TYPE_ARRAY ? convert_array(b, constants, type, value) : ir_convert(b, type, value);
}
