/* Building values, with the simplifications that keep the output free of noise. */
#include "ir/create.h"

static bool all_constant(uint32_t count, IrInst *const *values) {
    for (uint32_t i = 0; i < count; i++)
        if (!ir_is_constant(ir_resolve(values[i])))
            return false;
    return true;
}

static bool is_part_by_part(Shader *shader, const IrType *type, uint32_t count, IrInst *const *parts) {
    bool matches = count == ir_part_count(type);
    for (uint32_t i = 0; matches && i < count; i++)
        matches = parts[i]->type == ir_part_type(shader, type, i);
    return matches;
}

static IrInst *build_swizzle(IrBuilder *b, IrInst *vector, uint32_t components, uint32_t count) {
    enum { IDENTITY = 0xe4 /* 3, 2, 1, 0 */ };
    if (vector->op == IR_SWIZZLE) {
        uint32_t outer = components;
        components = 0;
        for (uint32_t i = 0; i < count; i++)
            components |= (vector->index >> 2 * (outer >> 2 * i & 3) & 3) << 2 * i;
        vector = ir_operand(vector, 0);
    }
    if (vector->op == IR_CONSTRUCT && vector->operand_count > 1 &&
        ir_operand(vector, 0)->type == ir_vector(b->shader, vector->type->scalar, count) &&
        components == (IDENTITY & ((1u << 2 * count) - 1)))
        return ir_operand(vector, 0);
    if (count == vector->type->count && components == (IDENTITY & ((1u << 2 * count) - 1)))
        return vector;
    IrInst *swizzle =
        ir_put(b, ir_new_with(b->shader, IR_SWIZZLE, ir_vector(b->shader, vector->type->scalar, count), vector));
    swizzle->index = components;
    return swizzle;
}

static bool is_component(const IrInst *value) {
    return value->op == IR_EXTRACT && ir_operand(value, 0)->type->kind == IR_TYPE_VECTOR;
}

/* float4(v.x, v.y, v.z, 1.0) is float4(v, 1.0), and float3(s, s, s) is float3(s). */
static IrInst *construct_vector(IrBuilder *b, const IrType *type, uint32_t count, IrInst *const *parts) {
    IrInst *merged[4] = {0};
    uint32_t merged_count = 0;
    bool is_splat = count == type->count;
    for (uint32_t i = 1; i < count; i++)
        is_splat &= ir_resolve(parts[i]) == ir_resolve(parts[0]);
    for (uint32_t i = 0, run; i < (is_splat ? 1 : count); i += run) {
        IrInst *part = ir_resolve(parts[i]);
        uint32_t components = part->index;
        for (run = 1; !is_splat && is_component(part) && i + run < count; run++) {
            IrInst *next = ir_resolve(parts[i + run]);
            if (!is_component(next) || ir_operand(next, 0) != ir_operand(part, 0))
                break;
            components |= next->index << 2 * run;
        }
        merged[merged_count++] = run > 1 ? build_swizzle(b, ir_operand(part, 0), components, run) : part;
    }
    if (merged_count == 1 && merged[0]->type == type)
        return merged[0];
    IrInst *vector = ir_put(b, ir_new(b->shader, IR_CONSTRUCT, type, COUNT_OF(merged)));
    memcpy((void *)vector->operands, (void *)merged, sizeof merged);
    vector->operand_count = merged_count;
    return vector;
}

IrInst *ir_construct(IrBuilder *b, const IrType *type, uint32_t count, IrInst *const *parts) {
    if (count == 1 && parts[0]->type == type)
        return parts[0];
    if (all_constant(count, parts) && is_part_by_part(b->shader, type, count, parts))
        return ir_create(b->shader, IR_COMPOSITE, type, count, parts);
    if (type->kind == IR_TYPE_VECTOR && count > 1 && count <= 4)
        return construct_vector(b, type, count, parts);
    return ir_build(b, IR_CONSTRUCT, type, count, parts);
}

/* The operand of a constructor that is exactly this part, or null. */
static IrInst *find_part(IrInst *construct, const IrType *part_type, uint32_t index) {
    IrInst *part = NULL;
    if (construct->operand_count == ir_part_count(construct->type) && index < construct->operand_count)
        part = ir_operand(construct, index);
    else if (construct->type->kind == IR_TYPE_VECTOR && construct->operand_count == 1)
        part = ir_operand(construct, 0);
    return part && part->type == part_type ? part : NULL;
}

/* Steps from a swizzle or a joined vector to the operand that has the component. False if there is none. */
static bool trace_component(IrInst **vector, uint32_t *index) {
    IrInst *whole = *vector;
    if (whole->op == IR_SWIZZLE) {
        *vector = ir_operand(whole, 0);
        *index = whole->index >> 2 * *index & 3;
        return true;
    }
    if (whole->op != IR_CONSTRUCT || whole->type->kind != IR_TYPE_VECTOR || whole->operand_count < 2)
        return false;
    for (uint32_t i = 0, first = 0; i < whole->operand_count; first += ir_operand(whole, i++)->type->count) {
        IrInst *part = ir_operand(whole, i);
        if (*index < first + part->type->count) {
            if (part->type->scalar != whole->type->scalar)
                return false;
            *vector = part;
            *index -= first;
            return true;
        }
    }
    return false;
}

static inline IrInst *build_extract(IrBuilder *b, const IrType *type, IrInst *composite, uint32_t index) {
    IrInst *part = ir_put(b, ir_new_with(b->shader, IR_EXTRACT, type, composite));
    part->index = index;
    return part;
}

NOT_INLINED static IrInst *extract_by_tracing(IrBuilder *b, IrInst *composite, uint32_t index) {
    enum { MOST_STEPS_TRACED = 8 };
    if (index >= (ir_is_scalar(composite->type) ? 1 : ir_part_count(composite->type)) && !composite->type->length)
        ir_invalid(b->shader, "a composite of %u parts has no part %u", ir_part_count(composite->type), index);
    for (uint32_t steps = 0; steps < MOST_STEPS_TRACED && trace_component(&composite, &index);)
        steps++;
    if (ir_is_scalar(composite->type))
        return composite;
    const IrType *type = ir_part_type(b->shader, composite->type, index);
    if (composite->op == IR_ZERO)
        return ir_zero(b->shader, type);
    IrInst *part =
        composite->op == IR_COMPOSITE || composite->op == IR_CONSTRUCT ? find_part(composite, type, index) : NULL;
    return part ? part : build_extract(b, type, composite, index);
}

IrInst *ir_extract(IrBuilder *b, IrInst *composite, uint32_t index) {
    composite = ir_resolve(composite);
    const IrType *type = composite->type;
    bool has_known_parts = ir_is_constant(composite) || composite->op == IR_CONSTRUCT || composite->op == IR_SWIZZLE;
    if (has_known_parts || (type->kind != IR_TYPE_VECTOR && type->kind != IR_TYPE_MATRIX) || index >= type->count)
        return extract_by_tracing(b, composite, index);
    return build_extract(b, type->element, composite, index);
}

IrInst *ir_swizzle(IrBuilder *b, IrInst *vector, const char *letters) {
    vector = ir_resolve(vector);
    uint32_t indices[4], components = 0, count = 0;
    for (; count < 4 && letters[count]; count++) {
        indices[count] = letters[count] == 'w' ? 3 : (uint32_t)(letters[count] - 'x');
        if (!ir_is_scalar_or_vector(vector->type) || indices[count] >= vector->type->count)
            ir_invalid(b->shader, "a vector with a component %c is expected here", letters[count]);
        components |= indices[count] << 2 * count;
    }
    bool has_known_parts = ir_is_constant(vector) || ir_is_scalar(vector->type) ||
                           (vector->op == IR_CONSTRUCT && find_part(vector, vector->type->scalar, 0));
    if (count > 1 && !has_known_parts)
        return build_swizzle(b, vector, components, count);
    IrInst *parts[4];
    for (uint32_t i = 0; i < count; i++)
        parts[i] = ir_extract(b, vector, indices[i]);
    return ir_construct(b, ir_vector(b->shader, vector->type->scalar, count), count, parts);
}

static bool is_integer(const IrType *type) {
    return type->scalar->kind == IR_TYPE_INT && !type->packed;
}

static bool differ_only_in_sign(const IrType *a, const IrType *b) {
    return is_integer(a) && is_integer(b) && a->bits == b->bits && a->count == b->count;
}

static IrInst *convert_constant(IrBuilder *b, const IrType *type, IrInst *value) {
    if (value->op == IR_CONSTANT)
        return ir_constant(b->shader, type, value->type->is_signed ? (uint64_t)ir_signed_value(value) : value->bits);
    IrInst *parts[4];
    for (uint32_t i = 0; i < type->count; i++)
        parts[i] = convert_constant(b, type->scalar, ir_extract(b, value, i));
    return ir_construct(b, type, type->count, parts);
}

/* What the author has computed from specialization constants and named. Looking through it would lose the name. */
static bool is_named_constant(const IrBuilder *b, const IrInst *value) {
    return value->name && value->region == &b->shader->globals->body;
}

IrInst *ir_convert(IrBuilder *b, const IrType *type, IrInst *value) {
    value = ir_resolve(value);
    while (value->op == IR_CONSTRUCT && value->operand_count == 1 && value->type != type &&
           !is_named_constant(b, value) && differ_only_in_sign(type, value->type) &&
           differ_only_in_sign(type, ir_operand(value, 0)->type))
        value = ir_operand(value, 0);
    if (value->type == type)
        return value;
    if (ir_is_constant(value) && is_integer(type) && is_integer(value->type) &&
        (value->type->count == type->count || value->type->count == 1))
        return convert_constant(b, type, value);
    if (value->op == IR_CONSTANT && value->type == type->scalar && type->kind == IR_TYPE_VECTOR && !type->packed)
        return ir_constant(b->shader, type, value->bits);
    return ir_build(b, IR_CONSTRUCT, type, IR_ARGS(value));
}

IrInst *ir_bitcast(IrBuilder *b, const IrType *type, IrInst *value) {
    if (value->type == type || differ_only_in_sign(type, value->type))
        return ir_convert(b, type, value);
    return ir_metal(b, type, METAL("as_type<$T>($0)"), IR_ARGS(value));
}

static IrInst *with_symbol(IrInst *inst, IrOperator symbol) {
    inst->symbol = symbol;
    return inst;
}

IrInst *ir_unary(IrBuilder *b, IrOperator symbol, IrInst *operand) {
    return with_symbol(ir_build(b, IR_UNARY, operand->type, IR_ARGS(operand)), symbol);
}

IrInst *ir_binary(IrBuilder *b, const IrType *type, IrInst *left, IrOperator symbol, IrInst *right) {
    return with_symbol(ir_put(b, ir_new_with_two(b->shader, IR_BINARY, type, left, right)), symbol);
}

IrInst *ir_ternary(IrBuilder *b, IrInst *condition, IrInst *if_true, IrInst *if_false) {
    return ir_build(b, IR_TERNARY, if_true->type, IR_ARGS(condition, if_true, if_false));
}

IrInst *ir_set_metal(Shader *shader, IrInst *inst, MetalOp op) {
    MetalOp *kept = arena_new(&shader->arena, MetalOp);
    *kept = op;
    inst->op = IR_METAL;
    inst->metal = kept;
    return inst;
}

IrInst *ir_metal(IrBuilder *b, const IrType *type, MetalOp op, uint32_t count, IrInst *const *operands) {
    return ir_set_metal(b->shader, ir_build(b, IR_METAL, type, count, operands), op);
}

IrInst *ir_add_indices(IrBuilder *b, IrInst *left, IrInst *right) {
    const IrType *uint = ir_basic(b->shader, IR_UINT, 1);
    if (!left || (left->op == IR_CONSTANT && left->bits == 0))
        return right;
    if (left->op == IR_CONSTANT && right->op == IR_CONSTANT)
        return ir_uint(b->shader, (uint32_t)(left->bits + right->bits));
    return ir_binary(b, uint, ir_convert(b, uint, left), IR_ADD, ir_convert(b, uint, right));
}

IrInst *ir_scale_index(IrBuilder *b, IrInst *index, uint32_t stride) {
    const IrType *uint = ir_basic(b->shader, IR_UINT, 1);
    if (stride == 1)
        return index;
    if (index->op == IR_CONSTANT)
        return ir_uint(b->shader, (uint32_t)index->bits * stride);
    return ir_binary(b, uint, ir_convert(b, uint, index), IR_MUL, ir_uint(b->shader, stride));
}

IrInst *ir_saturate_to_uint(IrBuilder *b, IrInst *index) {
    const IrType *uint = ir_basic(b->shader, IR_UINT, 1);
    if (index->type->bits < 64)
        return ir_convert(b, uint, index);
    MetalOp op = METAL("($0 > 0xffffffffu ? 0xffffffffu : uint($0))", .is_lazy = true);
    return ir_metal(b, uint, op, IR_ARGS(ir_convert(b, ir_basic(b->shader, IR_ULONG, 1), index)));
}
