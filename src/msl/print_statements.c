/* Statements: declarations, assignments and control flow. */
#include "msl/printer.h"

static inline void start_line(Printer *p) {
    static const char spaces[] = "                                ";
    size_t width = 4 * (size_t)p->indent;
    if (width < sizeof spaces)
        text_append_padded(p->out, spaces, width, sizeof spaces - 1);
    else
        text_repeat(p->out, ' ', width);
}

static bool is_same_value(const Printer *p, IrInst *a, IrInst *b) {
    for (; a != b; a = ir_operand(a, 0), b = ir_operand(b, 0)) {
        if (a->op != b->op || a->type != b->type || a->bits != b->bits)
            return false;
        if (a->op == IR_CONSTANT)
            return true;
        bool are_fresh_loads = is_folded(p, a, IR_LOAD) && is_folded(p, b, IR_LOAD);
        if ((!ir_is_path_step(a) && !are_fresh_loads) ||
            (a->op == IR_ELEMENT && !is_same_value(p, ir_operand(a, 1), ir_operand(b, 1))))
            return false;
    }
    return true;
}

/* clang warns of `x = x`. */
static bool does_nothing(const Printer *p, const IrInst *inst) {
    if (inst->op != IR_STORE)
        return inst->op == IR_UNREACHABLE;
    IrInst *pointer = ir_operand(inst, 0), *value = ir_operand(inst, 1);
    return is_folded(p, value, IR_LOAD) && !(pointer->type->qualifiers & IR_VOLATILE) &&
           is_same_value(p, ir_operand(value, 0), pointer);
}

/* The first statement from `inst` on, or null. */
static IrInst *statement_from(const Printer *p, IrInst *inst) {
    for (; inst; inst = inst->next) {
        inst = place_of(p, inst)->statement;
        if (!inst || !does_nothing(p, inst) || place_of(p, inst)->declarations)
            return inst;
    }
    return NULL;
}

/* The region's statement if it has exactly one. */
static IrInst *only_statement(const Printer *p, const IrRegion *region) {
    IrInst *first = statement_from(p, region->first);
    return first && !place_of(p, first)->declarations && !statement_from(p, first->next) ? first : NULL;
}

/* ---- Simple statements */

static void declare(Printer *p, IrInst *inst) {
    bool is_variable = inst->op == IR_VARIABLE;
    const IrType *type = is_variable ? ir_stored_type(inst->type) : inst->type;
    if (inst->flags & IR_HOLDS_RESTRICT && type->kind == IR_TYPE_POINTER)
        type = ir_qualified(p->shader, type, IR_RESTRICT);
    bool has_name = inst->name && *inst->name;
    give_name(p, inst, has_name ? msl_local_name(&p->names, inst->name, "v") : msl_temporary_name(&p->names));
    if (is_variable && inst->type->space == IR_THREADGROUP)
        put(p, "threadgroup ");
    print_declaration(p, type, inst->name, false);
}

/* x = x + y is x += y, and x += 1 is x++. */
static bool print_update(Printer *p, IrInst *pointer, IrInst *value) {
    if (!is_folded(p, value, IR_BINARY) || value->type->scalar->kind == IR_TYPE_BOOL)
        return false;
    IrInst *old = ir_operand(value, 0), *change = ir_operand(value, 1);
    if (!is_folded(p, old, IR_LOAD) || old->type != value->type || old->type->kind == IR_TYPE_MATRIX ||
        change->type->kind == IR_TYPE_MATRIX || !is_same_value(p, ir_operand(old, 0), pointer))
        return false;
    if (value->type->kind == IR_TYPE_INT && change->op == IR_CONSTANT && change->bits == 1 &&
        (value->symbol == IR_ADD || value->symbol == IR_SUB)) {
        print_target(p, pointer, PRECEDENCE_POSTFIX);
        put(p, value->symbol == IR_ADD ? "++" : "--");
        return true;
    }
    print_target(p, pointer, PRECEDENCE_ANY);
    put(p, " ");
    ir_put_operator(p->out, value->symbol);
    put(p, "= ");
    print_value(p, change, PRECEDENCE_ANY);
    return true;
}

static void print_first_value(Printer *p, IrInst *value) {
    if (value->op == IR_COMPOSITE && place_of(p, value)->uses > 1 && ir_can_be_at_program_scope(value->type))
        print_value(p, value, PRECEDENCE_ANY);
    else
        print_initializer(p, value);
}

static void print_store(Printer *p, IrInst *store) {
    IrInst *pointer = ir_operand(store, 0), *value = ir_operand(store, 1);
    if (place_of(p, store)->declares_variable) {
        declare(p, pointer);
        put(p, " = ");
        print_first_value(p, value);
    } else if (!print_update(p, pointer, value)) {
        print_target(p, pointer, PRECEDENCE_ANY);
        put(p, " = ");
        print_value(p, value, PRECEDENCE_ANY);
    }
}

/* Without its semicolon, so that it also serves in a `for`. */
static void print_simple(Printer *p, IrInst *inst) {
    const Place *place = place_of(p, inst);
    if (inst->op == IR_STORE) {
        print_store(p, inst);
    } else if (inst->op == IR_VARIABLE) {
        declare(p, inst);
        if (inst->operand_count) {
            put(p, " = ");
            print_first_value(p, ir_operand(inst, 0));
        }
    } else if (place->uses) {
        if (place->is_declared_apart)
            print_name(p, inst);
        else
            declare(p, inst);
        put(p, " = ");
        print_expression(p, inst, PRECEDENCE_ANY);
    } else {
        bool is_call = inst->op == IR_CALL || inst->op == IR_METAL;
        put(p, is_call ? "" : "(void)");
        print_expression(p, inst, is_call ? PRECEDENCE_ANY : PRECEDENCE_UNARY);
    }
}

/* ---- Control flow */

static void print_statements(Printer *p, IrInst *first, const IrInst *end);

static void print_braced(Printer *p, IrInst *first, const IrInst *end) {
    put(p, "{\n");
    uint32_t outer_names = p->names.in_scope.count;
    p->indent++;
    print_statements(p, first, end);
    p->indent--;
    msl_leave_scope(&p->names, outer_names);
    start_line(p);
    put(p, "}");
}

static void print_condition(Printer *p, IrInst *condition, bool negated) {
    if (negated)
        print_negated(p, condition);
    else
        print_value(p, condition, PRECEDENCE_ANY);
}

static void print_if(Printer *p, IrInst *inst) {
    for (;;) {
        IrInst *if_true = statement_from(p, inst->regions[0].first),
               *if_false = statement_from(p, inst->regions[1].first);
        bool is_flipped = !if_true && if_false;
        put(p, "if (");
        print_condition(p, ir_operand(inst, 0), is_flipped);
        put(p, ") ");
        print_braced(p, is_flipped ? if_false : if_true, NULL);
        if (!if_false || is_flipped)
            return;
        put(p, " else ");
        inst = only_statement(p, &inst->regions[1]);
        if (!inst || inst->op != IR_IF) {
            print_braced(p, if_false, NULL);
            return;
        }
    }
}

/* If the statement does nothing but leave the loop on a condition, the region that breaks; else -1. */
static int breaking_side(const Printer *p, const IrInst *inst, const IrInst *loop) {
    for (int side = 0; inst && inst->op == IR_IF && !place_of(p, inst)->declarations && side < 2; side++) {
        const IrInst *jump = only_statement(p, &inst->regions[side]);
        if (jump && jump->op == IR_BREAK && jump->target == loop && !statement_from(p, inst->regions[!side].first))
            return side;
    }
    return -1;
}

/* A declaration moves into the `for` that follows it, if nothing else uses the variable. */
static bool is_loop_start(const Printer *p, const IrInst *store, const IrInst *loop) {
    if (!loop || loop->op != IR_LOOP || !place_of(p, store)->declares_variable ||
        !statement_from(p, loop->regions[1].first))
        return false;
    const IrInst *last_use = place_of(p, ir_operand(store, 0))->last_use;
    return place_of(p, last_use)->position < place_of(p, loop)->end && last_use->region == &loop->regions[1];
}

/* Whether the expression mentions only names from before the loop. */
static bool is_visible_outside(const Printer *p, const IrInst *value, const IrInst *loop) {
    const Place *place = place_of(p, value);
    if (ir_is_constant(value) || value->op == IR_PARAMETER || !place->first_use)
        return true;
    if (place->fate != FATE_FOLDED) {
        const Place *declaration = value->op == IR_VARIABLE ? place_of(p, place->first_use) : place;
        return declaration->position < place_of(p, loop)->position;
    }
    for (uint32_t i = 0; i < value->operand_count; i++)
        if (!is_visible_outside(p, ir_operand(value, i), loop))
            return false;
    return true;
}

static bool print_do_while(Printer *p, IrInst *loop) {
    IrInst *test = loop->regions[0].last;
    int side = breaking_side(p, test, loop);
    if (side < 0 || place_of(p, loop)->is_continued || !is_visible_outside(p, ir_operand(test, 0), loop))
        return false;
    put(p, "do ");
    print_braced(p, loop->regions[0].first, test);
    put(p, " while (");
    print_condition(p, ir_operand(test, 0), side == 0);
    put(p, ");");
    return true;
}

static void print_unroll_hint(Printer *p, uint32_t copies) {
    if (copies > 1)
        text_format(p->out, "#pragma clang loop unroll_count(%u)\n", copies);
    else
        text_format(p->out, "#pragma clang loop unroll(%s)\n", copies ? "disable" : "full");
    start_line(p);
}

static void print_loop(Printer *p, IrInst *loop, IrInst *start) {
    if (loop->operand_count)
        print_unroll_hint(p, (uint32_t)ir_operand(loop, 0)->bits);
    IrInst *first = statement_from(p, loop->regions[0].first), *step = statement_from(p, loop->regions[1].first);
    int side = breaking_side(p, first, loop);
    if (!step && side < 0 && print_do_while(p, loop))
        return;
    uint32_t outer_names = p->names.in_scope.count;
    put(p, step ? "for (" : "while (");
    if (start)
        print_simple(p, start);
    put(p, !step ? "" : side >= 0 ? "; " : ";");
    if (side >= 0)
        print_condition(p, ir_operand(first, 0), side == 0);
    else if (!step)
        put(p, "true");
    for (const char *separator = "; "; step; step = statement_from(p, step->next), separator = ", ") {
        put(p, separator);
        print_simple(p, step);
    }
    put(p, ") ");
    print_braced(p, side >= 0 ? first->next : first, NULL);
    msl_leave_scope(&p->names, outer_names);
}

static void print_switch(Printer *p, IrInst *inst) {
    IrInst *selector = ir_operand(inst, 0);
    put(p, "switch (");
    print_value(p, selector, PRECEDENCE_ANY);
    put(p, ") {");
    for (IrRegion *region = inst->regions; region < inst->regions + inst->region_count; region++) {
        list_for_each (const uint64_t, bits, &region->label->values) {
            IrInst value = {
                .op = IR_CONSTANT, .type = selector->type, .bits = *bits & UINT64_MAX >> (64 - selector->type->bits)};
            put(p, "\n");
            start_line(p);
            put(p, "case ");
            print_constant(p, &value, PRECEDENCE_ANY);
            put(p, ":");
        }
        if (region->label->is_default) {
            put(p, "\n");
            start_line(p);
            put(p, "default:");
        }
        put(p, " ");
        print_braced(p, region->first, NULL);
    }
    put(p, "\n");
    start_line(p);
    put(p, "}");
}

static void print_statement(Printer *p, IrInst *inst) {
    switch (inst->op) {
    case IR_IF: print_if(p, inst); return;
    case IR_LOOP: print_loop(p, inst, NULL); return;
    case IR_SWITCH: print_switch(p, inst); return;
    case IR_LINE: put(p, inst->text); return;
    case IR_BLOCK:
        put(p, "do ");
        print_braced(p, inst->regions[0].first, NULL);
        put(p, " while (false)");
        break;
    case IR_BREAK: put(p, "break"); break;
    case IR_CONTINUE: put(p, "continue"); break;
    case IR_RETURN:
        put(p, "return");
        if (inst->operand_count) {
            put(p, " ");
            print_value(p, ir_operand(inst, 0), PRECEDENCE_ANY);
        }
        break;
    default: print_simple(p, inst); break;
    }
    put(p, ";");
}

static void print_declarations(Printer *p, const IrInst *statement) {
    for (IrInst *inst = place_of(p, statement)->declarations; inst; inst = place_of(p, inst)->next_declared) {
        start_line(p);
        declare(p, inst);
        put(p, ";\n");
    }
}

static void print_statements(Printer *p, IrInst *first, const IrInst *end) {
    for (IrInst *inst = statement_from(p, first), *next; inst != end; inst = next) {
        next = statement_from(p, inst->next);
        p->shader->arena.failure->word_offset = inst->word_offset;
        bool starts_loop = is_loop_start(p, inst, next);
        print_declarations(p, inst);
        if (starts_loop)
            print_declarations(p, next);
        if (place_of(p, inst)->declarations && does_nothing(p, inst))
            continue;
        if (inst->op != IR_LINE)
            start_line(p);
        if (starts_loop) {
            print_loop(p, next, inst);
            next = statement_from(p, next->next);
        } else {
            print_statement(p, inst);
        }
        put(p, "\n");
    }
}

void print_body(Printer *p, const IrFunction *function) {
    print_braced(p, function->body.first, NULL);
}
