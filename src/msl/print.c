/* Prints the file as a whole: its head, what is declared at program scope, and the functions.
 *
 *     %1 = load %x;  %2 = binary `*` %1, 2.0;  store %y, %2   ->   y = x * 2.0; */
#include "msl/passes.h"
#include "msl/printer.h"
#include "msl/support.h"

/* Constants that share a macro and differ in their defaults each choose between the two. */
static void print_shared_macro(Printer *p, IrInst *inst) {
    text_format(p->out, "#ifdef SPIRV_CROSS_CONSTANT_ID_%u\n", inst->constant->constant_id);
    for (uint32_t i = 2; i-- > 0;) {
        put(p, "constant ");
        print_declaration(p, inst->type, inst->name, false);
        put(p, " = ");
        print_value(p, ir_operand(inst, i), PRECEDENCE_ANY);
        put(p, i ? ";\n#else\n" : ";\n#endif");
    }
}

static void print_spec_constant(Printer *p, IrInst *inst) {
    const SmeltConstant *constant = inst->constant;
    if (constant->kind == SMELT_CONSTANT_MACRO) {
        text_format(p->out, "#ifndef SPIRV_CROSS_CONSTANT_ID_%u\n#define SPIRV_CROSS_CONSTANT_ID_%u ",
                    constant->constant_id, constant->constant_id);
        print_value(p, ir_operand(inst, 0), PRECEDENCE_UNARY);
        put(p, "\n#endif\n");
    }
    put(p, "constant ");
    print_declaration(p, inst->type, inst->name, false);
    if (constant->kind == SMELT_CONSTANT_FUNCTION_CONSTANT) {
        text_format(p->out, " [[function_constant(%u)]]", constant->constant_id);
    } else if (constant->kind == SMELT_CONSTANT_MACRO) {
        text_format(p->out, " = SPIRV_CROSS_CONSTANT_ID_%u", constant->constant_id);
    } else {
        put(p, " = ");
        print_value(p, ir_operand(inst, 0), PRECEDENCE_ANY);
    }
}

static void print_global_variable(Printer *p, IrInst *inst) {
    const IrType *type = ir_stored_type(inst->type);

    bool is_handle = ir_is_handle(ir_innermost(type));
    put(p, is_handle ? "constexpr " : "constant ");
    print_declaration(p, type, inst->name, false);
    if (inst->variable->sampler_arguments)
        text_format(p->out, "(%s)", inst->variable->sampler_arguments);
    if (inst->operand_count) {
        put(p, " = ");
        p->is_in_table = true;
        print_initializer(p, ir_operand(inst, 0));
        p->is_in_table = false;
    }
}

static void print_globals(Printer *p) {
    Text line = {.arena = &p->shader->arena}, *out = p->out;
    p->out = &line;
    ir_for_each (inst, &p->shader->globals->body) {
        if (place_of(p, inst)->fate != FATE_STATEMENT)
            continue;
        line.length = 0;
        give_name(p, inst, msl_global_name(&p->names, inst->name, inst->op == IR_VARIABLE ? "table" : "spec"));
        bool shares_macro = inst->op == IR_SPEC_CONSTANT && inst->operand_count == 2;
        if (shares_macro) {
            print_shared_macro(p, inst);
        } else if (inst->op == IR_SPEC_CONSTANT) {
            print_spec_constant(p, inst);
        } else if (inst->op == IR_VARIABLE) {
            print_global_variable(p, inst);
        } else {
            put(p, "constant ");
            print_declaration(p, inst->type, inst->name, false);
            put(p, " = ");
            print_expression(p, inst, PRECEDENCE_ANY);
        }
        text_format(&p->declarations, shares_macro ? "%s\n" : "%s;\n", text_string(&line));
    }
    p->out = out;
    if (line.length)
        text_char(&p->declarations, '\n');
}

static bool is_left_out(const Printer *p, const IrInst *parameter) {
    return parameter->op == IR_VARIABLE && !place_of(p, parameter)->uses && !(parameter->flags & IR_KEEP);
}

static void print_parameter(Printer *p, const IrInst *parameter) {
    const IrType *type = parameter->type;
    bool is_input = parameter->op == IR_VARIABLE;
    bool is_copy = is_input ? type->space == IR_THREAD : (parameter->flags & IR_BY_VALUE) != 0;
    if (is_copy)
        type = ir_stored_type(type);
    else if (parameter->flags & IR_HOLDS_RESTRICT && type->kind == IR_TYPE_POINTER)
        type = ir_qualified(p->shader, type, IR_RESTRICT);
    print_declaration(p, type, parameter->name, !is_copy && !(parameter->flags & IR_NULLABLE));
    if (is_input)
        print_attribute(p, parameter->variable->attribute);
}

static void name_parameters(Printer *p, const IrFunction *function, uint32_t exact) {
    list_for_each (IrInst *, parameter, &function->parameters)
        if (((*parameter)->flags & IR_EXACT_NAME) == exact && !is_left_out(p, *parameter))
            give_name(
                p, *parameter,
                msl_local_name(&p->names, (*parameter)->name, (*parameter)->op == IR_VARIABLE ? "_resource" : "p"));
}

static void print_function(Printer *p, IrFunction *function) {
    bool is_entry = function == p->shader->entry;
    const char *qualifier = is_entry ? p->shader->entry_qualifier : function->qualifier;
    if (!is_entry)
        function->name = msl_global_name(&p->names, function->name, "function");
    msl_start_function(&p->names);
    name_parameters(p, function, IR_EXACT_NAME);
    name_parameters(p, function, 0);
    if (qualifier)
        put(p, qualifier);
    else if (function->is_never_inlined)
        put(p, "static __attribute__((noinline))");
    else
        put(p, "static inline __attribute__((always_inline))");
    text_char(p->out, qualifier ? ' ' : '\n');
    print_type(p, function->return_type);
    put(p, " ");
    put_name(p, function->name);
    put(p, "(");
    uint32_t count = 0;
    list_for_each (IrInst *, parameter, &function->parameters) {
        if (is_left_out(p, *parameter))
            continue;
        put_if(p, count, ",");
        put_if(p, qualifier, "\n    ");
        put_if(p, count++ && !qualifier, " ");
        print_parameter(p, *parameter);
    }
    put(p, ")\n");
    print_body(p, function);
    put(p, "\n");
    put_if(p, !is_entry, "\n");
    msl_leave_scope(&p->names, 0);
}

/* The names that hosts look up go first. */
static void claim_host_names(Printer *p) {
    IrFunction *entry = p->shader->entry;
    p->shader->info.entry_point = entry->name = msl_global_name(&p->names, entry->name, "main0");
    list_for_each (IrInst *, parameter, &entry->parameters)
        msl_promise_name(&p->names, (*parameter)->name);
}

static void put_lines(Text *text, const char *const *lines, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        text_format(text, "%s\n", lines[i]);
}

/* It is known only once the functions have been printed. */
static void prepend_head(Printer *p) {
    Shader *shader = p->shader;
    Text head = {.arena = &shader->arena};
    text_reserve(&head, p->support.length + p->declarations.length + 64);
    const char *include = "#include <metal_stdlib>\n";
    bool include_is_first = shader->options->place_like_spirv_cross;
    if (shader->math_pragmas) /* first, so that they hold for the library's inline functions too */
        text_put(&head, shader->math_pragmas);
    if (include_is_first)
        text_put(&head, include);
    put_lines(&head, shader->options->header_lines.items, shader->options->header_lines.count);
    if (!include_is_first)
        text_put(&head, include);
    put_lines(&head, shader->preamble.items, shader->preamble.count);
    text_put(&head, "\nusing namespace metal;\n\n");
    if (p->support.length)
        text_append(&head, p->support.bytes, p->support.length);
    text_append(&head, p->declarations.bytes, p->declarations.length);
    text_prepend(&shader->msl, &head);
}

void msl_print(Shader *shader) {
    enum { USUAL_BYTES_PER_INST = 12 };
    Arena *arena = &shader->arena;
    size_t indentation, usual_head = (size_t)shader->module->functions_offset * 2;
    Printer p = {.shader = shader,
                 .places = msl_place(shader, &indentation),
                 .names = msl_create_names(shader),
                 .out = &shader->msl,
                 .support = {.arena = arena},
                 .declarations = {.arena = arena},
                 .has_support = arena_array(arena, bool, msl_support_file_count)};
    text_reserve(p.out, usual_head + (size_t)shader->inst_count * USUAL_BYTES_PER_INST + indentation * 4);
    text_reserve(&p.declarations, usual_head);
    if (ir_has_doubles(shader))
        print_helper(&p, "double");
    if (shader->has_double_matrices)
        print_helper(&p, "double_matrix");
    claim_host_names(&p);
    print_globals(&p);
    for (IrFunction *function = shader->globals->next; function; function = function->next)
        print_function(&p, function);
    msl_wrap_long_lines(&p.declarations);
    msl_wrap_long_lines(p.out);
    prepend_head(&p);
    text_string(p.out);
}
