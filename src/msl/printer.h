/* What the printer's files share. Structs, tables and helpers are declared when they are first mentioned. */
#ifndef MSL_PRINTER_H
#define MSL_PRINTER_H

#include "ir/build.h"
#include "msl/names.h"
#include "msl/place.h"

typedef struct Printer {
    Shader *shader;
    Place *places;
    Names names;
    Text *out;
    Text support, declarations;      /* the parts of the output that precede the functions */
    bool *has_support;               /* by support file */
    LIST(const IrType *) pointed_to; /* structs that so far are only named */
    Map aliased_names;               /* by type */
    const IrStruct *enclosing;       /* the struct whose members are being printed */
    uint32_t indent, type_depth;
    bool is_in_table;
} Printer;

/* C's levels, the loosest first. */
typedef enum Precedence {
    PRECEDENCE_ANY,
    PRECEDENCE_TERNARY,
    PRECEDENCE_LOGICAL,
    PRECEDENCE_BITWISE,
    PRECEDENCE_COMPARISON,
    PRECEDENCE_SHIFT,
    PRECEDENCE_SUM,
    PRECEDENCE_PRODUCT,
    PRECEDENCE_NEGATIVE, /* a leading minus, which must not follow another sign */
    PRECEDENCE_UNARY,
    PRECEDENCE_POSTFIX,
} Precedence;

static inline void put(Printer *p, const char *string) {
    text_put(p->out, string);
}

/* A name that names.h has given. */
static inline void put_name(Printer *p, const char *name) {
    msl_put_name(p->out, name);
}

/* A scalar, vector or matrix. */
static inline void put_numeric_type(Printer *p, const IrType *type) {
    text_append_padded(p->out, type->name, type->name_length, IR_NUMERIC_NAME_SIZE);
}

/* A literal costs less this way than through a ?: with an empty string. */
static inline void put_if(Printer *p, bool condition, const char *string) {
    if (condition)
        put(p, string);
}

static inline Place *place_of(const Printer *p, const IrInst *inst) {
    return &p->places[inst->number];
}

static inline void give_name(const Printer *p, IrInst *inst, const char *name) {
    inst->name = name;
    place_of(p, inst)->is_named = true;
}

static inline bool is_folded(const Printer *p, const IrInst *inst, uint32_t op) {
    return inst->op == op && place_of(p, inst)->fate == FATE_FOLDED;
}

/* Whether it is a smelt_array. A matrix of doubles is one of its columns. */
static inline bool is_wrapped_array(const IrType *type) {
    return type->kind == IR_TYPE_ARRAY ? type->array_form == IR_ARRAY_VALUE && type->count
                                       : type->kind == IR_TYPE_MATRIX && ir_is_double(type);
}

/* Whether its parts are given in braces. */
static inline bool is_listed(const IrType *type) {
    return ir_is_aggregate(type) || is_wrapped_array(type);
}

static inline bool is_runtime_array(const IrType *type) {
    return type->kind == IR_TYPE_ARRAY && type->count == 0;
}

/* print_types.c */
void print_type(Printer *p, const IrType *type);
/* `T name`, with the declarator around a name that names.h has given. `as_reference` prints a pointer type as a
 * reference. */
void print_declaration(Printer *p, const IrType *type, const char *name, bool as_reference);
void print_attribute(Printer *p, IrAttribute attribute);
void print_define_struct(Printer *p, const IrType *type);

/* print_support.c: includes support/NAME.metal, once. */
void print_helper(Printer *p, const char *name);

/* print_constants.c */
void print_constant(Printer *p, IrInst *constant, Precedence context);
void print_initializer(Printer *p, IrInst *value);
void print_list(Printer *p, IrInst *composite);

/* print_expressions.c */
void print_name(Printer *p, const IrInst *value);
void print_value(Printer *p, IrInst *value, Precedence context);
/* The instruction's own expression, even if it has a name. */
void print_expression(Printer *p, IrInst *inst, Precedence context);
void print_target(Printer *p, IrInst *pointer, Precedence context);
/* Prints a pattern from the end of an item on, and moves to the next item. False at the pattern's end. */
bool print_up_to_item(Printer *p, MetalItem *item);
void print_negated(Printer *p, IrInst *condition);

/* wrap.c */
void msl_wrap_long_lines(Text *text);

/* print_statements.c */
void print_body(Printer *p, const IrFunction *function);

#endif
