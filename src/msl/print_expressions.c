/* Expressions, with the parentheses that C needs and those that clang warns without. */
#include "msl/printer.h"

static Precedence precedence_of(IrOperator symbol) {
    switch (symbol) {
    case IR_MUL:
    case IR_DIV:
    case IR_MOD: return PRECEDENCE_PRODUCT;
    case IR_ADD:
    case IR_SUB: return PRECEDENCE_SUM;
    case IR_SHL:
    case IR_SHR: return PRECEDENCE_SHIFT;
    case IR_AND:
    case IR_OR:
    case IR_XOR: return PRECEDENCE_BITWISE;
    case IR_LOGICAL_AND:
    case IR_LOGICAL_OR: return PRECEDENCE_LOGICAL;
    default: return PRECEDENCE_COMPARISON;
    }
}

static bool open_if(Printer *p, Precedence own, Precedence context) {
    if (own < context)
        put(p, "(");
    return own < context;
}

static void close_if(Printer *p, bool is_open) {
    if (is_open)
        put(p, ")");
}

static void print_operation(Printer *p, IrInst *left, IrOperator symbol, IrInst *right, Precedence context) {
    Precedence own = precedence_of(symbol), of_left = own, of_right = own + 1;
    if (own < PRECEDENCE_SUM) {
        of_right = own == PRECEDENCE_LOGICAL      ? PRECEDENCE_COMPARISON
                   : own == PRECEDENCE_COMPARISON ? PRECEDENCE_SUM
                                                  : PRECEDENCE_NEGATIVE;
        bool is_chain = own <= PRECEDENCE_BITWISE && is_folded(p, left, IR_BINARY) && left->symbol == symbol;
        of_left = is_chain ? own : of_right;
        if (own != PRECEDENCE_LOGICAL && is_folded(p, left, IR_UNARY) && left->symbol == IR_LOGICAL_NOT)
            of_left = PRECEDENCE_POSTFIX;
    }
    bool is_open = open_if(p, own, context);
    print_value(p, left, of_left);
    const char *spelling = ir_operator_text(symbol);
    const char spaced[] = {' ', spelling[0], spelling[1] ? spelling[1] : ' ', ' '};
    text_append_padded(p->out, spaced, spelling[1] ? 4 : 3, sizeof spaced);
    print_value(p, right, of_right);
    close_if(p, is_open);
}

/* An ordering of floats has no opposite, because of NaN. */
static bool has_opposite(const IrInst *comparison) {
    IrOperator last = ir_operand(comparison, 0)->type->kind == IR_TYPE_FLOAT ? IR_NE : IR_LE;
    return comparison->symbol >= IR_EQ && comparison->symbol <= last;
}

static IrOperator opposite_of(const IrInst *comparison) {
    static const IrOperator opposites[] = {
        [IR_EQ] = IR_NE, [IR_NE] = IR_EQ, [IR_LT] = IR_GE, [IR_GE] = IR_LT, [IR_GT] = IR_LE, [IR_LE] = IR_GT};
    return opposites[comparison->symbol];
}

void print_negated(Printer *p, IrInst *condition) {
    if (is_folded(p, condition, IR_UNARY)) {
        print_value(p, ir_operand(condition, 0), PRECEDENCE_ANY);
    } else if (is_folded(p, condition, IR_BINARY) && has_opposite(condition)) {
        print_operation(p, ir_operand(condition, 0), opposite_of(condition), ir_operand(condition, 1), PRECEDENCE_ANY);
    } else {
        put(p, "!");
        print_value(p, condition, PRECEDENCE_POSTFIX);
    }
}

/* ---- Pointers. A variable, a reference or a path is spelled as its target; any other pointer as itself. */

static inline bool is_spelled_as_target(const IrInst *pointer) {
    if (is_runtime_array(ir_stored_type(pointer->type)))
        return false;
    return pointer->op == IR_VARIABLE || ir_is_path_step(pointer) ||
           (pointer->op == IR_PARAMETER && !(pointer->flags & IR_NULLABLE));
}

static void print_index(Printer *p, const IrType *whole, IrInst *index, uint64_t known) {
    bool steps_back = index && whole->kind == IR_TYPE_POINTER && index->op == IR_CONSTANT && index->type->is_signed &&
                      ir_signed_value(index) < 0;
    if (index && index->op == IR_CONSTANT && !steps_back) {
        known = index->bits;
        index = NULL;
    }
    if (!index && whole->kind == IR_TYPE_VECTOR && !whole->packed) {
        text_char(p->out, '.');
        text_char(p->out, "xyzw"[known < whole->count ? known : 0]);
        return;
    }
    text_char(p->out, '[');
    if (index)
        print_value(p, index, PRECEDENCE_ANY);
    else
        text_unsigned(p->out, known);
    text_char(p->out, ']');
}

static void print_member_name(Printer *p, const IrType *type, uint32_t member) {
    if (!type->record || !type->record->is_defined)
        print_define_struct(p, type);
    if (!type->record->is_defined || member >= type->record->members.count)
        ir_refuse_part(p->shader, type, member);
    put_name(p, type->record->members.items[member].name);
}

/* The wrapper has an operator[] only for the usual kinds of memory: see support/array.metal. */
static bool has_subscript(const IrType *pointer) {
    return pointer->space != IR_OBJECT_DATA && !(pointer->qualifiers & (IR_VOLATILE | IR_COHERENT)) &&
           !(pointer->space == IR_THREADGROUP && pointer->qualifiers & IR_CONST);
}

static void print_step(Printer *p, IrInst *step) {
    IrInst *base = ir_operand(step, 0);
    const IrType *whole = ir_stored_type(base->type);
    if (step->op == IR_ELEMENT) {
        print_target(p, base, PRECEDENCE_POSTFIX);
        if (is_wrapped_array(whole) && !has_subscript(base->type))
            put(p, ".elements");
        print_index(p, whole, ir_operand(step, 1), 0);
        return;
    }
    if (is_spelled_as_target(base) || is_folded(p, base, IR_OFFSET)) {
        print_target(p, base, PRECEDENCE_POSTFIX);
        text_char(p->out, '.');
    } else {
        print_value(p, base, PRECEDENCE_POSTFIX);
        put(p, "->");
    }
    print_member_name(p, whole, step->index);
}

NOT_INLINED void print_name(Printer *p, const IrInst *value) {
    if (!place_of(p, value)->is_named)
        ir_invalid(p->shader, "a value is used where its definition does not reach; check the module with spirv-val");
    put_name(p, value->name);
}

NOT_INLINED static void print_dereference(Printer *p, IrInst *pointer, Precedence context) {
    if (is_runtime_array(ir_stored_type(pointer->type))) {
        print_value(p, pointer, context);
    } else if (is_folded(p, pointer, IR_OFFSET)) {
        print_value(p, ir_operand(pointer, 0), PRECEDENCE_POSTFIX);
        print_index(p, pointer->type, ir_operand(pointer, 1), 0);
    } else {
        bool is_open = open_if(p, PRECEDENCE_UNARY, context);
        put(p, "*");
        print_value(p, pointer, PRECEDENCE_UNARY);
        close_if(p, is_open);
    }
}

void print_target(Printer *p, IrInst *pointer, Precedence context) {
    if (ir_is_path_step(pointer))
        print_step(p, pointer);
    else if (is_spelled_as_target(pointer))
        print_name(p, pointer);
    else
        print_dereference(p, pointer, context);
}

NOT_INLINED static void print_cast(Printer *p, IrInst *cast, Precedence context) {
    IrInst *source = ir_operand(cast, 0);
    while (is_folded(p, source, IR_POINTER_CAST) && cast->type->kind == IR_TYPE_POINTER)
        source = ir_operand(source, 0);
    bool is_open = open_if(p, PRECEDENCE_UNARY, context);
    put(p, "(");
    print_type(p, cast->type);
    put(p, ")");
    print_value(p, source, PRECEDENCE_UNARY);
    close_if(p, is_open);
}

/* ---- Values */

static void print_operands(Printer *p, const IrInst *inst, uint32_t first) {
    for (uint32_t i = first; i < inst->operand_count; i++) {
        put_if(p, i > first, ", ");
        bool takes_target =
            inst->op == IR_METAL || (inst->op == IR_CALL && !(inst->callee->parameters.items[i]->flags & IR_NULLABLE));
        if (takes_target && ir_operand(inst, i)->type->kind == IR_TYPE_POINTER)
            print_target(p, ir_operand(inst, i), PRECEDENCE_ANY);
        else
            print_value(p, ir_operand(inst, i), PRECEDENCE_ANY);
    }
}

bool print_up_to_item(Printer *p, MetalItem *item) {
    const char *rest = item->end;
    bool is_found = ir_next_item(rest, item);
    text_append(p->out, rest, (size_t)(item->start - rest));
    return is_found;
}

static void print_item(Printer *p, IrInst *inst, const MetalItem *item) {
    static const Precedence contexts[] = {[METAL_BETWEEN_COMMAS] = PRECEDENCE_ANY,
                                          [METAL_BESIDE_BINARY] = PRECEDENCE_NEGATIVE,
                                          [METAL_BESIDE_UNARY] = PRECEDENCE_POSTFIX};
    IrInst *operand = ir_operand(inst, item->operand);
    bool is_pointer = operand->type->kind == IR_TYPE_POINTER;
    Precedence context = contexts[ir_item_neighbours(inst->metal->pattern, item)];
    if (item->kind == METAL_ITEM_OPERAND_TYPE)
        print_type(p, is_pointer ? ir_stored_type(operand->type) : operand->type);
    else if (is_pointer && item->kind == METAL_ITEM_OPERAND)
        print_target(p, operand, context);
    else
        print_value(p, operand, context);
}

static void print_items(Printer *p, IrInst *inst) {
    for (MetalItem item = {.end = inst->metal->pattern}; print_up_to_item(p, &item);) {
        if (item.kind == METAL_ITEM_OPERANDS)
            print_operands(p, inst, item.operand);
        else if (item.kind == METAL_ITEM_RESULT_TYPE)
            print_type(p, inst->type);
        else
            print_item(p, inst, &item);
    }
}

NOT_INLINED static void print_pattern(Printer *p, IrInst *inst, Precedence context) {
    const MetalOp *op = inst->metal;
    bool is_open = open_if(p, op->is_loose ? PRECEDENCE_ANY : PRECEDENCE_POSTFIX, context);
    if (op->helper)
        print_helper(p, op->helper);
    if (op->call_length) {
        text_append(p->out, op->pattern, op->call_length);
        print_operands(p, inst, 0);
        put(p, ")");
    } else {
        print_items(p, inst);
    }
    close_if(p, is_open);
}

/* A temporary has no address space to choose an operator[] by. */
static bool value_has_subscript(const Printer *p, const IrInst *value) {
    while (is_folded(p, value, IR_EXTRACT) || is_folded(p, value, IR_SUBSCRIPT))
        value = ir_operand(value, 0);
    if (is_folded(p, value, IR_LOAD))
        return has_subscript(ir_operand(value, 0)->type);
    return !ir_is_constant(value) && place_of(p, value)->fate != FATE_FOLDED;
}

NOT_INLINED static void print_part(Printer *p, IrInst *inst) {
    IrInst *whole = ir_operand(inst, 0);
    print_value(p, whole, PRECEDENCE_POSTFIX);
    if (whole->type->kind == IR_TYPE_STRUCT) {
        put(p, ".");
        print_member_name(p, whole->type, inst->index);
        return;
    }
    if (is_wrapped_array(whole->type) && !value_has_subscript(p, whole))
        put(p, ".elements");
    print_index(p, whole->type, inst->op == IR_SUBSCRIPT ? ir_operand(inst, 1) : NULL, inst->index);
}

NOT_INLINED static void print_construct(Printer *p, IrInst *inst) {
    print_type(p, inst->type);
    if (is_listed(inst->type)) {
        print_list(p, inst);
    } else {
        put(p, "(");
        print_operands(p, inst, 0);
        put(p, ")");
    }
}

NOT_INLINED static void print_swizzle(Printer *p, IrInst *inst) {
    print_value(p, ir_operand(inst, 0), PRECEDENCE_POSTFIX);
    char letters[5] = ".";
    UNROLLED
    for (uint32_t i = 0; i < 4; i++)
        letters[1 + i] = "xyzw"[inst->index >> 2 * i & 3];
    text_append_padded(p->out, letters, 1 + inst->type->count, sizeof letters);
}

NOT_INLINED static void print_unary(Printer *p, IrInst *inst, Precedence context) {
    bool is_open = open_if(p, inst->symbol == IR_NEGATE ? PRECEDENCE_NEGATIVE : PRECEDENCE_UNARY, context);
    ir_put_operator(p->out, inst->symbol);
    print_value(p, ir_operand(inst, 0), PRECEDENCE_UNARY);
    close_if(p, is_open);
}

NOT_INLINED static void print_ternary(Printer *p, IrInst *inst, Precedence context) {
    bool has_no_typed_arm =
        inst->type->kind == IR_TYPE_POINTER && ir_operand(inst, 2)->op == IR_ZERO && ir_operand(inst, 1)->op == IR_ZERO;
    bool is_open = open_if(p, PRECEDENCE_TERNARY, context);
    print_value(p, ir_operand(inst, 0), PRECEDENCE_COMPARISON);
    put(p, " ? ");
    print_value(p, ir_operand(inst, 1), has_no_typed_arm ? PRECEDENCE_UNARY : PRECEDENCE_LOGICAL);
    put(p, " : ");
    print_value(p, ir_operand(inst, 2), PRECEDENCE_LOGICAL);
    close_if(p, is_open);
}

NOT_INLINED static void print_call(Printer *p, IrInst *inst) {
    put_name(p, inst->callee->name);
    put(p, "(");
    print_operands(p, inst, 0);
    put(p, ")");
}

void print_expression(Printer *p, IrInst *inst, Precedence context) {
    switch (inst->op) {
    case IR_LOAD: print_target(p, ir_operand(inst, 0), context); break;
    case IR_POINTER_CAST: print_cast(p, inst, context); break;
    case IR_OFFSET: print_operation(p, ir_operand(inst, 0), IR_ADD, ir_operand(inst, 1), context); break;
    case IR_BINARY: print_operation(p, ir_operand(inst, 0), inst->symbol, ir_operand(inst, 1), context); break;
    case IR_CONSTRUCT: print_construct(p, inst); break;
    case IR_EXTRACT:
    case IR_SUBSCRIPT: print_part(p, inst); break;
    case IR_METAL: print_pattern(p, inst, context); break;
    case IR_SWIZZLE: print_swizzle(p, inst); break;
    case IR_UNARY: print_unary(p, inst, context); break;
    case IR_TERNARY: print_ternary(p, inst, context); break;
    case IR_CALL: print_call(p, inst); break;
    default: ir_invalid(p->shader, "%s is used as a value; check the module with spirv-val", ir_op_name(inst->op));
    }
}

NOT_INLINED static void print_pointer(Printer *p, IrInst *pointer, Precedence context) {
    if (is_spelled_as_target(pointer)) {
        bool is_open = open_if(p, PRECEDENCE_UNARY, context);
        put(p, "&");
        print_target(p, pointer, PRECEDENCE_POSTFIX);
        close_if(p, is_open);
    } else if (ir_is_path_step(pointer)) {
        print_step(p, pointer);
    } else {
        print_name(p, pointer);
    }
}

void print_value(Printer *p, IrInst *value, Precedence context) {
    if (ir_is_constant(value))
        print_constant(p, value, context);
    else if (value->op >= IR_VARIABLE && value->op <= IR_ELEMENT && value->type->kind == IR_TYPE_POINTER)
        print_pointer(p, value, context);
    else if (place_of(p, value)->fate == FATE_FOLDED)
        print_expression(p, value, context);
    else
        print_name(p, value);
}
