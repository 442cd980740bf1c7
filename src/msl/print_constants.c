/* Literals. Each has exactly its type, because Metal's overloads resolve on it. */
#include "msl/printer.h"
#include <math.h>

static void print_magnitude(Printer *p, uint64_t value) {
    bool is_bit_pattern = value >= 0xffff && value % 1000 != 0;
    if (!is_bit_pattern)
        text_unsigned(p->out, value);
    else
        text_hexadecimal(p->out, value);
}

static void print_integer(Printer *p, const IrInst *constant) {
    const IrType *type = constant->type;
    int64_t value = ir_signed_value(constant);
    /* The lowest value has no literal: its magnitude would take a wider type. */
    bool is_lowest = type->is_signed && type->bits >= 32 && constant->bits == UINT64_C(1) << (type->bits - 1);
    bool needs_cast = type->bits < 32 || is_lowest;
    if (needs_cast)
        text_format(p->out, "%s(", type->name);
    if (type->is_signed && !is_lowest)
        text_signed(p->out, value);
    else
        print_magnitude(p, constant->bits);
    if (type->bits >= 32 && (!type->is_signed || is_lowest))
        put(p, "u");
    put_if(p, type->bits == 64, "l");
    put_if(p, needs_cast, ")");
}

/* The number with the fewest decimal places that still reads back as this half: 0.1 for 0.099975586. */
static float shortest_for_half(const IrInst *constant, float value) {
    if (value == 0)
        return value;
    IrInst nearer_zero = {.type = constant->type, .bits = constant->bits - 1};
    double sign = value < 0 ? -1 : 1, magnitude = value * sign;
    double slack = (magnitude - ir_float_value(&nearer_zero) * sign) * 0.49;
    for (int64_t scale = 1;; scale *= 10) {
        int64_t digits = ((int64_t)(magnitude * (double)scale * 2) + 1) / 2;
        double rounded = (double)digits / (double)scale;
        if (rounded - magnitude < slack && magnitude - rounded < slack)
            return (float)(rounded * sign);
    }
}

static void print_float(Printer *p, const IrInst *constant) {
    const IrType *type = constant->type;
    float value = ir_float_value(constant);
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    if ((bits >> 23 & 0xff) == 0xff) {
        text_format(p->out, type->bits == 32 ? "as_type<%s>(0x%xu)" : "as_type<%s>(ushort(0x%x))", type->name,
                    (uint32_t)constant->bits);
        return;
    }
    put_if(p, type->basic == IR_BFLOAT, "bfloat(");
    text_float(p->out, type->basic == IR_HALF ? shortest_for_half(constant, value) : value);
    put_if(p, type->basic == IR_BFLOAT, ")");
    put_if(p, type->basic == IR_HALF, "h");
}

/* Its bits, and for the reader its value as far as a float can show it. */
static void print_double(Printer *p, const IrInst *constant) {
    float value = ir_float_value(constant);
    print_integer(p, constant);
    if (!isnormal(value))
        return;
    float in_units = fabsf(value) < 1000 ? value * 16 : value; /* so few digits are all printed */
    bool is_exact =
        value == ir_double_value(constant) && fabsf(in_units) < 1e7f && in_units == (float)(int32_t)in_units;
    put(p, is_exact ? " /* " : " /* about ");
    text_float(p->out, value);
    put(p, " */");
}

NOT_INLINED static void print_scalar(Printer *p, const IrInst *constant, Precedence context) {
    const IrType *type = constant->type;
    bool is_negative = (type->is_signed || type->kind == IR_TYPE_FLOAT) && constant->bits >> (type->bits - 1);
    bool wrap = is_negative && context >= PRECEDENCE_UNARY;
    put_if(p, wrap, "(");
    if (type->kind == IR_TYPE_BOOL)
        put(p, constant->bits ? "true" : "false");
    else if (type->kind == IR_TYPE_INT)
        print_integer(p, constant);
    else if (ir_is_double(type))
        print_double(p, constant);
    else
        print_float(p, constant);
    put_if(p, wrap, ")");
}

static bool is_splat(const IrInst *composite) {
    for (uint32_t i = 1; composite->type->kind == IR_TYPE_VECTOR && i < composite->operand_count; i++)
        if (ir_operand(composite, i)->bits != ir_operand(composite, 0)->bits)
            return false;
    return composite->type->kind == IR_TYPE_VECTOR;
}

/* An operator cannot tell what a bare nullptr points to. */
static void print_null(Printer *p, const IrType *type, Precedence context) {
    if (context <= PRECEDENCE_LOGICAL) {
        put(p, "nullptr");
        return;
    }
    put(p, "((");
    print_type(p, type);
    put(p, ")nullptr)");
}

static void print_zero(Printer *p, const IrType *type) {
    print_type(p, type);
    bool takes_scalar = (type->kind == IR_TYPE_MATRIX && !is_listed(type)) ||
                        (type->kind == IR_TYPE_NAMED && ir_is_scalar(type->element));
    put(p, !takes_scalar                               ? "{}"
           : type->element->scalar->basic == IR_HALF   ? "(0.0h)"
           : type->element->scalar->basic == IR_BFLOAT ? "(bfloat(0.0))"
                                                       : "(0.0)");
}

/* A constant or a constructor, where its type is already known. Parts are spelled out, so that the whole is constant.
 */
void print_initializer(Printer *p, IrInst *value) {
    bool is_list = value->op == IR_COMPOSITE || is_folded(p, value, IR_CONSTRUCT);
    if (value->op == IR_ZERO && is_listed(value->type))
        put(p, "{}");
    else if (is_list && is_listed(value->type))
        print_list(p, value);
    else
        print_value(p, value, PRECEDENCE_ANY);
}

void print_list(Printer *p, IrInst *composite) {
    bool is_wrapped = is_wrapped_array(composite->type);
    bool is_table = p->is_in_table && composite->type->kind == IR_TYPE_ARRAY && composite->operand_count > 4;
    uint32_t per_line = ir_is_scalar(composite->type->element) ? 8 : 1;
    ir_spend(p->shader, composite->operand_count);
    put(p, is_wrapped ? "{{" : "{");
    for (uint32_t i = 0; i < composite->operand_count; i++) {
        put_if(p, i, ",");
        put(p, is_table && i % per_line == 0 ? "\n    " : i ? " " : "");
        print_initializer(p, ir_operand(composite, i));
    }
    put_if(p, is_table, "\n");
    put(p, is_wrapped ? "}}" : "}");
}

/* An array or struct that is used more than once is declared once. */
static void declare_table(Printer *p, IrInst *constant) {
    Text line = {.arena = &p->shader->arena}, *out = p->out;
    p->out = &line;
    constant->name = msl_global_name(&p->names, constant->name, "table");
    put(p, "constant ");
    print_declaration(p, constant->type, constant->name, false);
    put(p, " = ");
    p->is_in_table = true;
    print_list(p, constant);
    p->is_in_table = false;
    p->out = out;
    text_format(&p->declarations, "%s;\n\n", text_string(&line));
    place_of(p, constant)->is_declared_apart = true;
}

NOT_INLINED static void print_whole(Printer *p, IrInst *constant, Precedence context) {
    if (constant->type->kind == IR_TYPE_POINTER) {
        print_null(p, constant->type, context);
    } else if (constant->op == IR_ZERO) {
        print_zero(p, constant->type);
    } else if (!is_listed(constant->type)) {
        print_type(p, constant->type);
        for (uint32_t i = 0, count = is_splat(constant) ? 1 : constant->operand_count; i < count; i++) {
            put_if(p, !i, "(");
            put_if(p, i, ", ");
            print_constant(p, ir_operand(constant, i), PRECEDENCE_ANY);
        }
        put(p, ")");
    } else if (place_of(p, constant)->uses > 1 && constant->operand_count &&
               ir_can_be_at_program_scope(constant->type)) {
        if (!place_of(p, constant)->is_declared_apart)
            declare_table(p, constant);
        put(p, constant->name);
    } else {
        print_type(p, constant->type);
        print_list(p, constant);
    }
}

void print_constant(Printer *p, IrInst *constant, Precedence context) {
    enum { INFINITY_BITS = 0x7f800000 }; /* a negative number's are higher still */
    bool is_plain_float = constant->type->basic == IR_FLOAT && constant->bits < INFINITY_BITS;
    if (constant->op != IR_CONSTANT)
        print_whole(p, constant, context);
    else if (is_plain_float)
        text_float(p->out, ir_float_value(constant));
    else
        print_scalar(p, constant, context);
}
