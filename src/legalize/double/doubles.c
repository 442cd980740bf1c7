/* Computes with doubles, which Metal lacks, in integers. A double is held as its bits in a ulong, so loads, stores,
 * swizzles and bit casts need nothing. Arithmetic calls helpers, and on a vector or a matrix a generated function:
 *
 *     double x = a * b;    ->   smelt_double x = smelt_dmul(a, b);
 *     dvec3 v = p + q;     ->   smelt_double3 v = dadd3(p, q); */
#include "legalize/double/double.h"
#include "legalize/passes.h"

static const char *name_of(const DoubleOperation *operation) {
    const char *name = double_formula_name(operation->op);
    return name ? name : double_scalar_name(operation);
}

static IrInst *by_component(DoubleBuilder *d, const DoubleOperation *operation) {
    IrInst *parts[4], *operands[DOUBLE_MOST_OPERANDS];
    for (uint32_t part = 0; part < operation->type->count; part++) {
        for (uint32_t i = 0; i < operation->count; i++) {
            IrInst *operand = operation->operands[i];
            operands[i] = ir_is_scalar(operand->type) ? operand : ir_extract(&d->b, operand, part);
        }
        parts[part] = double_compute(d, operation->op, operation->type->element, operation->count, operands);
    }
    return ir_construct(&d->b, operation->type, operation->type->count, parts);
}

static IrInst *expand(DoubleBuilder *d, const DoubleOperation *operation) {
    return double_formula_name(operation->op) ? double_by_formula(d, operation) : by_component(d, operation);
}

/* As in dadd3, and dmul3_1 for a vector and a scalar. */
static const char *function_name(Shader *shader, const DoubleOperation *operation) {
    Text name = {.arena = &shader->arena};
    text_put(&name, name_of(operation));
    for (uint32_t i = 0; i < operation->count; i++) {
        const IrType *type = operation->operands[i]->type;
        if (i && type == operation->operands[i - 1]->type)
            continue;
        text_format(&name, i ? "_%u" : "%u", type->count);
        if (type->kind == IR_TYPE_MATRIX)
            text_format(&name, "x%u", type->element->count);
    }
    return text_string(&name);
}

static IrFunction *function_for(DoubleBuilder *d, DoubleOperation operation) {
    static const char *const parameter_names[DOUBLE_MOST_OPERANDS] = {"a", "b", "c"};
    Shader *shader = d->b.shader;
    const void *signature[2 + DOUBLE_MOST_OPERANDS] = {name_of(&operation), operation.type};
    for (uint32_t i = 0; i < operation.count; i++)
        signature[2 + i] = operation.operands[i]->type;
    MapKey key = map_key_of_bytes(signature, sizeof signature);
    IrFunction *function = map_get(d->generated, key);
    if (function)
        return function;
    function = ir_add_function(shader, d->function, function_name(shader, &operation), operation.type);
    for (uint32_t i = 0; i < operation.count; i++)
        operation.operands[i] = ir_add_parameter(shader, function, operation.operands[i]->type, parameter_names[i]);
    DoubleBuilder inside = {ir_at_end(shader, &function->body), function, d->generated};
    ir_return(&inside.b, expand(&inside, &operation));
    map_set(&shader->arena, d->generated, key, function);
    return function;
}

IrInst *double_compute(DoubleBuilder *d, uint32_t op, const IrType *type, uint32_t count, IrInst *const *operands) {
    Shader *shader = d->b.shader;
    DoubleOperation operation = {op == SpvOpVectorTimesScalar ? SpvOpFMul : op, type, count, {0}};
    bool is_typed = ir_is_scalar(type->scalar) && count <= DOUBLE_MOST_OPERANDS;
    for (uint32_t i = 0; is_typed && i < count; i++) {
        operation.operands[i] = ir_resolve(operands[i]);
        is_typed = ir_is_scalar(operation.operands[i]->type->scalar);
    }
    if (!is_typed)
        ir_invalid(shader, "%s has an operand or a result that is no number", ir_op_name(op));
    if (!name_of(&operation))
        ir_unsupported(shader, "%s is not defined for doubles; convert them to float, or pass --doubles-as-float",
                       ir_op_name(op));
    if (ir_is_scalar(type) && !double_formula_name(op))
        return double_on_scalars(&d->b, &operation);
    /* What is computed at module scope can call no function, as all of them follow it. */
    if (d->function == shader->globals)
        return expand(d, &operation);
    return ir_call(&d->b, function_for(d, operation), count, operation.operands);
}

/* ---- Instructions that are no plain operation */

static IrInst *two_results(DoubleBuilder *d, const IrInst *inst) {
    Shader *shader = d->b.shader;
    IrInst *x = ir_operand(inst, 0), *first, *second;
    if (inst->op == IR_GLSL + GlslModfStruct) {
        first = double_compute(d, IR_GLSL + GlslModf, x->type, IR_ARGS(x));
        second = double_compute(d, IR_GLSL + GlslTrunc, x->type, IR_ARGS(x));
    } else {
        second = double_compute(d, IR_GLSL + GlslFrexp, ir_basic(shader, IR_INT, x->type->count), IR_ARGS(x));
        first = double_compute(d, IR_GLSL + GlslLdexp, x->type, IR_ARGS(x, ir_unary(&d->b, IR_NEGATE, second)));
    }
    second = ir_convert(&d->b, ir_part_type(shader, inst->type, 1), second);
    return ir_construct(&d->b, inst->type, IR_ARGS(first, second));
}

static IrInst *of_three(DoubleBuilder *d, const IrInst *inst) {
    enum { MINIMUM = 1, MAXIMUM = 4 };
    IrInst *x = ir_operand(inst, 0), *y = ir_operand(inst, 1), *z = ir_operand(inst, 2);
    uint32_t bound = IR_GLSL + (inst->index == MINIMUM ? GlslFMin : GlslFMax);
    IrInst *of_two = double_compute(d, bound, inst->type, IR_ARGS(x, y));
    if (inst->index == MINIMUM || inst->index == MAXIMUM)
        return double_compute(d, bound, inst->type, IR_ARGS(of_two, z));
    IrInst *lower = double_compute(d, IR_GLSL + GlslFMin, inst->type, IR_ARGS(x, y));
    return double_compute(d, IR_GLSL + GlslFClamp, inst->type, IR_ARGS(z, lower, of_two));
}

/* Earlier passes convert with a constructor, which would take the bits for a ulong. Null for any other constructor. */
static IrInst *convert(DoubleBuilder *d, const IrInst *inst) {
    IrInst *value = inst->operand_count == 1 ? ir_operand(inst, 0) : NULL;
    if (!value || !ir_is_scalar_or_vector(inst->type) || value->type->scalar == inst->type->scalar)
        return NULL;
    uint32_t op = inst->type->scalar->kind != IR_TYPE_FLOAT    ? SpvOpConvertFToS
                  : value->type->scalar->kind == IR_TYPE_FLOAT ? SpvOpFConvert
                  : value->type->is_signed                     ? SpvOpConvertSToF
                                                               : SpvOpConvertUToF;
    return double_compute(d, op, inst->type, IR_ARGS(value));
}

/* The `arithmetic` pass rounds to half as the instruction and the modes say. It gets a float that loses nothing. */
static IrInst *narrow_to_16_bits(DoubleBuilder *d, IrInst *inst) {
    IrInst *value = ir_operand(inst, 0), *parts[4];
    const IrType *floats = ir_basic(d->b.shader, IR_FLOAT, value->type->count);
    for (uint32_t i = 0; i < floats->count; i++)
        parts[i] =
            ir_metal(&d->b, floats->scalar, METAL_HELPER("double_to_odd_float"), IR_ARGS(ir_extract(&d->b, value, i)));
    inst->operands[0] = ir_construct(&d->b, floats, floats->count, parts);
    return NULL;
}

static bool has_doubles(const IrInst *inst) {
    return ir_is_double(inst->type) || (inst->operand_count && ir_is_double(ir_operand(inst, 0)->type));
}

static IrInst *lower(DoubleBuilder *d, IrInst *inst) {
    switch (inst->op) {
    case SpvOpSelect:
    case SpvOpBitcast: return NULL;
    case IR_GLSL + GlslPackDouble2x32:
    case IR_GLSL + GlslUnpackDouble2x32: return ir_bitcast(&d->b, inst->type, ir_operand(inst, 0));
    case IR_GLSL + GlslModfStruct:
    case IR_GLSL + GlslFrexpStruct: return two_results(d, inst);
    case IR_TRINARY_MINMAX: return of_three(d, inst);
    case IR_CONSTRUCT: return convert(d, inst);
    default:
        if (inst->op == SpvOpFConvert && inst->type->bits == 16)
            return narrow_to_16_bits(d, inst);
        return inst->op < IR_FIRST_OP ? double_compute(d, inst->op, inst->type, inst->operand_count, inst->operands)
                                      : NULL;
    }
}

/* The printer drops a value that nothing uses, but not a call, which is what it might become here. */
static void remove_unused(IrRegion *region, bool *is_used) {
    for (IrInst *inst = region->last, *previous; inst; inst = previous) {
        previous = inst->previous;
        bool is_pure = ir_computes(inst) || ir_class(inst) == SPIRV_CLASS_CONVERSION || inst->op == SpvOpTranspose ||
                       inst->op == IR_CONSTRUCT || inst->op == IR_EXTRACT || inst->op == IR_SWIZZLE;
        if (is_pure && has_doubles(inst) && !is_used[inst->number]) {
            ir_remove(inst);
            continue;
        }
        for (uint32_t i = inst->region_count; i-- > 0;)
            remove_unused(&inst->regions[i], is_used);
        for (uint32_t i = 0; i < inst->operand_count; i++)
            is_used[ir_operand(inst, i)->number] = true;
    }
}

void legalize_doubles(Shader *shader) {
    bool *is_used = arena_array(&shader->arena, bool, shader->inst_count);
    for (IrFunction *function = shader->globals->next; function; function = function->next)
        remove_unused(&function->body, is_used);
    Map generated = {0};
    uint32_t operations = 0;
    ir_for_each_function (function, shader) {
        ir_for_each_deep (inst, function) {
            if (!has_doubles(inst))
                continue;
            DoubleBuilder d = {ir_before(shader, inst), function, &generated};
            operations += ir_computes(inst);
            IrInst *value = lower(&d, inst);
            if (value)
                ir_replace(inst, value);
        }
    }
    shader->arena.failure->word_offset = 0;
    if (operations && !shader->options->doubles_as_float)
        ir_warn(shader, "Metal has no double, so each sum or product of doubles takes about a hundred integer "
                        "instructions; if the precision of float will do, pass --doubles-as-float");
}
